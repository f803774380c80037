package dev.sluice.trigger.aws;

import dev.sluice.trigger.PodIdentity;
import dev.sluice.trigger.ReadException;
import dev.sluice.trigger.TriggerContext;
import org.jspecify.annotations.Nullable;

/** Whom Sluice acts as towards AWS. */
public sealed interface AwsIdentity {

    /** Keys that the manifest's author supplied. They may go wherever that author says. */
    record Keys(
            String accessKeyId,
            String secretAccessKey,
            @Nullable String sessionToken) implements AwsIdentity {
        @Override
        public String toString() {
            return "Keys";
        }
    }

    /** Sluice's own credentials, as its pod's environment gives them. */
    record Own() implements AwsIdentity {}

    /**
     * A role that Sluice assumes.
     *
     * @param webIdentityFirst whether to offer Sluice's service-account token for the role before its own credentials
     */
    record Role(String arn, @Nullable String externalId, boolean webIdentityFirst) implements AwsIdentity {}

    /** What a pod identity stands for; null if it is not AWS's, or is aws-eks with no role on the service account. */
    static @Nullable AwsIdentity of(PodIdentity pod, TriggerContext context) {
        if (pod.provider() == PodIdentity.Provider.AWS_EKS) {
            String arn = workloadRole(pod, context);
            return arn == null ? null : new Role(arn, null, false);
        }
        if (pod.provider() != PodIdentity.Provider.AWS) {
            return null;
        }
        String arn = pod.workloadOwned() ? workloadRole(pod, context) : pod.roleArn();
        if (arn == null && pod.workloadOwned()) {
            throw ReadException.credential("identityOwner is workload, but the service account " + pod.serviceAccount()
                    + " has no eks.amazonaws.com/role-arn annotation");
        }
        return arn == null || arn.isBlank() ? new Own() : new Role(arn, pod.externalId(), true);
    }

    private static @Nullable String workloadRole(PodIdentity pod, TriggerContext context) {
        String arn = context.cluster()
                .serviceAccountAnnotations(context.owner().namespace(), pod.serviceAccount())
                .getOrDefault("eks.amazonaws.com/role-arn", "");
        return arn.isBlank() ? null : arn.strip();
    }
}
