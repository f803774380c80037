package dev.sluice.credentials;

import dev.sluice.cluster.Authentications;
import dev.sluice.cluster.Json;
import dev.sluice.decision.ResourceId;
import dev.sluice.resource.AuthenticationSpec;
import dev.sluice.resource.TriggerSpec;
import dev.sluice.trigger.Credentials;
import dev.sluice.trigger.PodIdentity;
import dev.sluice.trigger.ReadException;
import java.util.HashMap;
import java.util.Map;
import java.util.Set;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;
import tools.jackson.databind.JsonNode;

/**
 * Gathers a trigger's credentials. It runs before every read and answers from memory, which is how a rotated Secret or
 * an edited TriggerAuthentication comes into use. What is missing is a {@link ReadException} that names it.
 */
public final class CredentialResolver {

    /**
     * Whose credentials are wanted.
     *
     * @param podSpec its pod template's spec, which may cost a request and is asked for only when needed
     * @param container the manifest's envSourceContainerName
     */
    public record Subject(
            ResourceId id,
            Supplier<JsonNode> podSpec,
            @Nullable String container) {}

    private final KeyedData data;
    private final Authentications authentications;
    private final String clusterObjectNamespace;

    public CredentialResolver(KeyedData data, Authentications authentications, String clusterObjectNamespace) {
        this.data = data;
        this.authentications = authentications;
        this.clusterObjectNamespace = clusterObjectNamespace;
    }

    public static Authentications.Name nameOf(TriggerSpec.AuthenticationRef reference, String namespace) {
        return new Authentications.Name(reference.clusterWide() ? "" : namespace, reference.name());
    }

    public AuthenticationSpec authentication(Authentications.Name name) {
        Authentications.Authentication found = authentications.get(name);
        if (found == null) {
            throw ReadException.credential("authenticationRef: " + name + " does not exist");
        }
        return found.spec();
    }

    /**
     * The credentials for one trigger.
     *
     * @param variables the container variables that its metadata refers to
     */
    public Credentials resolve(Subject subject, Authentications.@Nullable Name authentication, Set<String> variables) {
        Map<String, Credentials.Value> env = new HashMap<>();
        for (String variable : variables) {
            within("variable " + variable, () -> env(subject, subject.container).get(variable))
                    .ifPresent(value -> env.put(variable, value));
        }
        if (authentication == null) {
            return new Credentials(Map.of(), Map.copyOf(env), null);
        }
        AuthenticationSpec spec = authentication(authentication);
        String home = authentication.namespace().isEmpty() ? clusterObjectNamespace : authentication.namespace();
        return new Credentials(
                within(authentication.toString(), () -> parameters(subject, spec, home)),
                Map.copyOf(env),
                identity(subject, spec));
    }

    /** In KEDA's order: for one parameter, a later source overrides an earlier one. */
    private Map<String, Credentials.Value> parameters(Subject subject, AuthenticationSpec spec, String home) {
        Map<String, Credentials.Value> parameters = new HashMap<>();
        for (AuthenticationSpec.Env variable : spec.env()) {
            parameters.put(
                    variable.parameter(),
                    env(subject, variable.containerName())
                            .get(variable.name())
                            .orElseThrow(() ->
                                    ReadException.credential("the container has no variable " + variable.name())));
        }
        for (AuthenticationSpec.KeyRef reference : spec.configMapTargetRef()) {
            parameters.put(
                    reference.parameter(),
                    KeyedData.require(data.configMaps(), home, reference.name(), reference.key()));
        }
        for (AuthenticationSpec.KeyRef reference : spec.secretTargetRef()) {
            parameters.put(
                    reference.parameter(), KeyedData.require(data.secrets(), home, reference.name(), reference.key()));
        }
        if (spec.hashiCorpVault() != null
                || spec.azureKeyVault() != null
                || spec.gcpSecretManager() != null
                || spec.awsSecretManager() != null
                || spec.oauth2() != null
                || spec.filePath() != null
                || !spec.boundServiceAccountToken().isEmpty()) {
            throw ReadException.invalid("only env, configMapTargetRef, secretTargetRef and podIdentity are supported");
        }
        return Map.copyOf(parameters);
    }

    private ContainerEnv env(Subject subject, @Nullable String container) {
        return new ContainerEnv(data, subject.id.namespace(), subject.podSpec.get(), container);
    }

    private static @Nullable PodIdentity identity(Subject subject, AuthenticationSpec spec) {
        var given = spec.podIdentity();
        if (given == null || given.provider().equals("none")) {
            return null;
        }
        PodIdentity.Provider provider = switch (given.provider()) {
            case "aws" -> PodIdentity.Provider.AWS;
            case "aws-eks" -> PodIdentity.Provider.AWS_EKS;
            case "azure-workload" -> PodIdentity.Provider.AZURE_WORKLOAD;
            case "gcp" -> PodIdentity.Provider.GCP;
            default -> throw ReadException.invalid("podIdentity.provider " + given.provider() + " is not supported");
        };
        boolean workloadOwned = "workload".equals(given.identityOwner());
        String account = workloadOwned || provider == PodIdentity.Provider.AWS_EKS
                ? Json.text(subject.podSpec.get(), "serviceAccountName")
                : "";
        return new PodIdentity(
                provider,
                given.identityId(),
                given.identityTenantId(),
                given.identityAuthorityHost(),
                given.roleArn(),
                given.externalID(),
                workloadOwned,
                account.isEmpty() ? "default" : account);
    }

    private static <T> T within(String place, Supplier<T> step) {
        try {
            return step.get();
        } catch (ReadException e) {
            throw new ReadException(e.kind(), place + ": " + e.getMessage());
        }
    }
}
