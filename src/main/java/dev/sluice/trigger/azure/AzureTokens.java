package dev.sluice.trigger.azure;

import static java.util.Objects.requireNonNull;

import dev.sluice.net.Request;
import dev.sluice.net.Urls;
import dev.sluice.trigger.PodIdentity;
import dev.sluice.trigger.ReadException;
import dev.sluice.trigger.TriggerContext;
import dev.sluice.trigger.cloud.AccessToken;
import dev.sluice.trigger.cloud.OwnIdentity;
import java.net.URI;
import java.util.HashMap;
import java.util.Map;
import java.util.function.Supplier;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/** Access tokens from Microsoft Entra ID. */
public final class AzureTokens {
    private static final Pattern LOGIN_HOSTS =
            Pattern.compile("login\\.((partner\\.)?microsoftonline|chinacloudapi)\\.[a-z]+");
    private static final Pattern TENANT = Pattern.compile("[A-Za-z0-9][A-Za-z0-9.-]{0,250}");

    private record Key(
            URI endpoint,
            String clientId,
            String scope,
            @Nullable String secret) {}

    private AzureTokens() {}

    /** Whether the pod identity is Azure's. */
    public static boolean isWorkload(@Nullable PodIdentity identity) {
        return identity != null && identity.provider() == PodIdentity.Provider.AZURE_WORKLOAD;
    }

    /**
     * Tokens for Sluice's federated service account. The caller must {@link OwnIdentity#permit} wherever it sends them.
     *
     * @param resource such as {@code https://vault.azure.net}
     */
    public static AccessToken workload(PodIdentity identity, AzureCloud cloud, String resource, TriggerContext context)
            throws Exception {
        Map<String, String> environment = context.environment();
        String tokenFile = setting(null, environment, "AZURE_FEDERATED_TOKEN_FILE");
        String clientId = setting(identity.identityId(), environment, "AZURE_CLIENT_ID");
        String tenant = setting(identity.identityTenantId(), environment, "AZURE_TENANT_ID");
        var key = new Key(endpoint(authority(identity, cloud, context), tenant), clientId, scope(resource), null);
        return tokens(
                key,
                context,
                () -> Map.of(
                        "client_assertion_type",
                        "urn:ietf:params:oauth:client-assertion-type:jwt-bearer",
                        "client_assertion",
                        OwnIdentity.file(tokenFile)));
    }

    /** Tokens for an application whose secret the manifest's author supplied. */
    public static AccessToken clientSecret(
            URI authority, String tenant, String clientId, String secret, String resource, TriggerContext context)
            throws Exception {
        var key = new Key(endpoint(authority, tenant), clientId, scope(resource), secret);
        return tokens(key, context, () -> Map.of("client_secret", secret));
    }

    private static AccessToken tokens(Key key, TriggerContext context, Supplier<Map<String, String>> proof)
            throws Exception {
        return new AccessToken(context, key, () -> {
            Map<String, String> form = new HashMap<>(proof.get());
            form.put("grant_type", "client_credentials");
            form.put("client_id", key.clientId());
            form.put("scope", key.scope());
            return AccessToken.grant(
                    context.outbound(),
                    context.clock(),
                    Request.of("POST", key.endpoint()).form(form));
        });
    }

    private static URI authority(PodIdentity identity, AzureCloud cloud, TriggerContext context) {
        String stated = identity.identityAuthorityHost();
        String own = OwnIdentity.variable(context.environment(), "AZURE_AUTHORITY_HOST");
        boolean unstated = stated == null || stated.isBlank();
        if (unstated && own != null) {
            return Urls.parse(own);
        }
        URI authority;
        try {
            authority = unstated
                    ? cloud.authority()
                    : Urls.parse(requireNonNull(stated).strip());
        } catch (IllegalArgumentException e) {
            throw ReadException.invalid("identityAuthorityHost " + e.getMessage());
        }
        OwnIdentity.permit(context.outbound(), authority, LOGIN_HOSTS);
        return authority;
    }

    private static URI endpoint(URI authority, String tenant) {
        if (!TENANT.matcher(tenant).matches()) {
            throw ReadException.invalid("the Azure tenant must be an ID or a domain name");
        }
        return Request.get(authority).path("/" + tenant + "/oauth2/v2.0/token").url();
    }

    private static String scope(String resource) {
        return resource.replaceFirst("/?(\\.default)?$", "") + "/.default";
    }

    private static String setting(@Nullable String stated, Map<String, String> environment, String variable) {
        String value =
                stated == null || stated.isBlank() ? OwnIdentity.variable(environment, variable) : stated.strip();
        if (value == null) {
            throw ReadException.credential(
                    "Sluice has no Azure workload identity: " + variable + " is not set in its pod");
        }
        return value;
    }
}
