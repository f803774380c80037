package dev.sluice.credentials;

import static dev.sluice.credentials.Fields.within;

import dev.sluice.cluster.Authentications;
import dev.sluice.cluster.Json;
import dev.sluice.decision.ResourceId;
import dev.sluice.net.Urls;
import dev.sluice.resource.AuthenticationSpec;
import dev.sluice.resource.ClusterTriggerAuthentication;
import dev.sluice.resource.KedaResource;
import dev.sluice.resource.TriggerAuthentication;
import dev.sluice.resource.TriggerSpec;
import dev.sluice.trigger.Credentials;
import dev.sluice.trigger.PodIdentity;
import dev.sluice.trigger.ReadException;
import dev.sluice.trigger.TriggerContext;
import java.util.HashMap;
import java.util.Map;
import java.util.Set;
import java.util.concurrent.Executor;
import java.util.function.Function;
import java.util.function.Supplier;
import java.util.stream.Collectors;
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
    private final AccountTokens accounts;
    private final Function<ResourceId, TriggerContext> contexts;
    private final StoreCache stores;

    public CredentialResolver(
            KeyedData data,
            Authentications authentications,
            String ownNamespace,
            String clusterObjectNamespace,
            CredentialSettings settings,
            Function<ResourceId, TriggerContext> contexts) {
        this.data = data;
        this.authentications = authentications;
        this.clusterObjectNamespace = clusterObjectNamespace;
        this.contexts = contexts;
        accounts = new AccountTokens(settings, ownNamespace);
        stores = new StoreCache(authentications);
    }

    /** Starts the fetches from secret stores that are due, and forgets stores out of use. Call it every second. */
    public void refresh(Executor background) {
        stores.refresh(background);
    }

    public static Authentications.Name nameOf(TriggerSpec.AuthenticationRef reference, String namespace) {
        return new Authentications.Name(reference.clusterWide() ? "" : namespace, reference.name());
    }

    /** The object as a resource of its own kind, since what is valid in it depends on the kind. */
    public KedaResource<AuthenticationSpec, ?> resource(Authentications.Name name) {
        KedaResource<AuthenticationSpec, ?> resource =
                name.namespace().isEmpty() ? new ClusterTriggerAuthentication() : new TriggerAuthentication();
        resource.setSpec(authentication(name));
        return resource;
    }

    private AuthenticationSpec authentication(Authentications.Name name) {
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
                within(authentication.toString(), () -> parameters(subject, authentication, spec, home)),
                Map.copyOf(env),
                identity(subject, spec.podIdentity()));
    }

    /** In KEDA's order: for one parameter, a later source overrides an earlier one. */
    private Map<String, Credentials.Value> parameters(
            Subject subject, Authentications.Name name, AuthenticationSpec spec, String home) {
        var external =
                new ExternalSources(stores, data, accounts, name, spec, home, subject, contexts.apply(subject.id));
        String file = Fields.given(spec.filePath());
        if (file != null) {
            return external.file(file);
        }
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
        if (spec.hashiCorpVault() != null) {
            parameters.putAll(external.vault(spec.hashiCorpVault()));
        }
        if (spec.azureKeyVault() != null) {
            parameters.putAll(external.azure(spec.azureKeyVault()));
        }
        if (spec.gcpSecretManager() != null) {
            parameters.putAll(external.gcp(spec.gcpSecretManager()));
        }
        if (spec.awsSecretManager() != null) {
            parameters.putAll(external.aws(spec.awsSecretManager()));
        }
        spec.boundServiceAccountToken().forEach(wanted -> parameters.putAll(external.token(wanted)));
        if (spec.oauth2() != null) {
            addClient(spec.oauth2(), home, parameters);
        }
        return Map.copyOf(parameters);
    }

    /** The trigger asks for the access tokens, so that it can drop one that its source refuses. */
    private void addClient(AuthenticationSpec.OAuth2 client, String home, Map<String, Credentials.Value> parameters) {
        parameters.put("oauthTokenURI", new Credentials.Value(client.tokenUrl(), "oauth2.tokenUrl"));
        parameters.put("clientID", new Credentials.Value(client.clientId(), "oauth2.clientId"));
        if (client.clientSecret() != null) {
            parameters.put("clientSecret", data.require(home, client.clientSecret()));
        }
        if (client.scopes() != null && !client.scopes().isEmpty()) {
            parameters.put("scopes", new Credentials.Value(String.join(",", client.scopes()), "oauth2.scopes"));
        }
        if (client.tokenUrlParams() != null && !client.tokenUrlParams().isEmpty()) {
            String query = client.tokenUrlParams().entrySet().stream()
                    .map(field -> Urls.encode(field.getKey()) + "=" + Urls.encode(field.getValue()))
                    .sorted()
                    .collect(Collectors.joining("&"));
            parameters.put("endpointParams", new Credentials.Value(query, "oauth2.tokenUrlParams"));
        }
    }

    private ContainerEnv env(Subject subject, @Nullable String container) {
        return new ContainerEnv(data, subject.id.namespace(), subject.podSpec.get(), container);
    }

    static @Nullable PodIdentity identity(Subject subject, dev.sluice.resource.@Nullable PodIdentity given) {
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
}
