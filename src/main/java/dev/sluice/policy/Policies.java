package dev.sluice.policy;

import dev.sluice.decision.JobPolicy;
import dev.sluice.decision.ReplicaPolicy;
import dev.sluice.resource.AuthenticationSpec;
import dev.sluice.resource.ClusterTriggerAuthentication;
import dev.sluice.resource.KedaResource;
import dev.sluice.resource.ScaledJob;
import dev.sluice.resource.ScaledObject;
import dev.sluice.resource.TriggerAuthentication;
import java.time.Instant;
import java.util.List;

/**
 * Turns a resource into the policy that the deciders follow, with every problem and all advice at once. It does no
 * I/O, and trusts no schema, since the resource may have come in under KEDA's CRDs. No finding quotes a secret.
 */
public final class Policies {

    private Policies() {}

    public static Compiled<ReplicaPolicy> compile(ScaledObject resource) {
        return ReplicaPolicies.compile(resource, Instant.now());
    }

    public static Compiled<JobPolicy> compile(ScaledJob resource) {
        return JobPolicies.compile(resource, Instant.now());
    }

    /** The findings about a TriggerAuthentication or a ClusterTriggerAuthentication. With an error, it is not to be used. */
    public static List<Finding> validate(KedaResource<AuthenticationSpec, ?> resource) {
        AuthenticationSpec spec = resource.getSpec();
        return spec == null
                ? List.of(Findings.NO_SPEC)
                : AuthenticationRules.check(spec, resource instanceof ClusterTriggerAuthentication);
    }

    /** The findings about a resource of any kind. Advice on cron windows looks a year ahead from now. */
    public static List<Finding> findings(KedaResource<?, ?> resource, Instant now) {
        return switch (resource) {
            case ScaledObject object -> ReplicaPolicies.compile(object, now).findings();
            case ScaledJob job -> JobPolicies.compile(job, now).findings();
            case TriggerAuthentication authentication -> validate(authentication);
            case ClusterTriggerAuthentication authentication -> validate(authentication);
        };
    }
}
