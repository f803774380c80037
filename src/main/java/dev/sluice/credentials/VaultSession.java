package dev.sluice.credentials;

import dev.sluice.net.Json;
import dev.sluice.net.Request;
import dev.sluice.net.Response;
import dev.sluice.net.Tls;
import dev.sluice.resource.HashiCorpVault;
import dev.sluice.trigger.ReadException;
import dev.sluice.trigger.TriggerContext;
import dev.sluice.trigger.cloud.CloudRequests;
import dev.sluice.trigger.cloud.OwnIdentity;
import dev.sluice.trigger.cloud.Renewed;
import dev.sluice.trigger.cloud.Renewed.Held;
import java.io.IOException;
import java.net.URI;
import java.time.Duration;
import java.time.Instant;
import java.util.Map;
import java.util.Objects;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;
import tools.jackson.databind.JsonNode;

/** A login to Vault, and the requests made under it. */
final class VaultSession {

    /** KEDA's docs put this in manifests to mean the autoscaler's own account. The file itself is never read. */
    private static final String OWN_TOKEN_PATH = "/var/run/secrets/kubernetes.io/serviceaccount/token";

    /** For a token whose end Vault does not state. */
    private static final Duration OPEN_ENDED = Duration.ofDays(1);

    private final TriggerContext context;
    private final CredentialSettings settings;
    private final URI address;
    private final @Nullable String namespace;
    private final Renewed.Fetch<String> login;
    private @Nullable Held<String> token;

    /** @param home the namespace of the authentication object's service accounts */
    VaultSession(HashiCorpVault spec, String home, AccountTokens accounts, TriggerContext context) {
        this.context = context;
        settings = accounts.settings();
        address = Fields.url("address", spec.address());
        namespace = Fields.given(spec.namespace());
        var credential = Objects.requireNonNullElse(spec.credential(), new HashiCorpVault.Credential(null, null, null));
        login = switch (spec.authentication()) {
            case "token" -> withToken(Fields.given(credential.token()));
            case "kubernetes" -> withAccount(spec, accountToken(credential, home, accounts));
            default -> throw ReadException.invalid("authentication must be token or kubernetes");
        };
    }

    /** The token in use, after logging in or renewing if it is time. */
    Held<String> token() throws IOException {
        if (token == null || !context.clock().instant().isBefore(token.renewAt())) {
            token = login.fetch();
        }
        return token;
    }

    /** Reads a path, or with a body writes to it. */
    Response call(String path, @Nullable Map<String, String> body) throws IOException {
        Held<String> before = token;
        Held<String> current = token();
        Response response = send(path, body, current.value());
        // Vault answers a revoked token and a forbidden path alike, and a new login mends only the first.
        if (response.status() == 403
                && current.equals(before)
                && send("/auth/token/lookup-self", null, current.value()).status() == 403) {
            token = null;
            return send(path, body, token().value());
        }
        return response;
    }

    private Renewed.Fetch<String> withToken(@Nullable String stated) {
        String value = stated != null ? stated : OwnIdentity.variable(context.environment(), "VAULT_TOKEN");
        if (value == null) {
            throw ReadException.credential("authentication token needs credential.token");
        }
        if (stated == null) {
            permitOwnIdentity("credential.token");
        }
        return () -> {
            Response renewal = send("/auth/token/renew-self", Map.of(), value);
            // A token that cannot be renewed may still be good. The read will tell.
            boolean fixed = renewal.status() == 400 || renewal.status() == 403;
            return held(value, fixed ? Json.MAPPER.missingNode() : renewal.ok().json());
        };
    }

    private Supplier<String> accountToken(HashiCorpVault.Credential credential, String home, AccountTokens accounts) {
        String account = Fields.given(credential.serviceAccountName());
        if (account != null && !accounts.isOwn(home, account)) {
            return () -> accounts.forVault(home, account, context);
        }
        String file = Fields.given(credential.serviceAccount());
        if (account == null && file != null && !file.equals(OWN_TOKEN_PATH)) {
            throw ReadException.invalid(
                    "credential.serviceAccount names a local file, which Sluice does not read; use credential.serviceAccountName");
        }
        permitOwnIdentity("credential.serviceAccountName to an account of your own");
        return () -> accounts.forVault(accounts.ownNamespace(), settings.serviceAccount(), context);
    }

    private Renewed.Fetch<String> withAccount(HashiCorpVault spec, Supplier<String> jwt) {
        String path = "/auth" + Fields.path("mount", spec.mount()) + "/login";
        String role = Fields.required("role", spec.role());
        return () -> {
            Response response = send(path, Map.of("role", role, "jwt", jwt.get()), null);
            if (response.status() == 400 || response.status() == 403) {
                throw ReadException.credential(Request.get(address) + " refused the login with HTTP "
                        + response.status()
                        + ": check the mount, and that role " + role + " admits the service account and the audience "
                        + settings.vaultAudience());
            }
            JsonNode answer = response.ok().json();
            return held(Fields.text(answer.path("auth"), "client_token", "the answer to the login"), answer);
        };
    }

    private void permitOwnIdentity(String alternative) {
        if (!settings.listsVault(address)) {
            throw ReadException.invalid("Sluice's own identity is not sent to " + Request.get(address)
                    + ", which is not in sluice.credentials.vault-addresses; set " + alternative);
        }
    }

    private Held<String> held(String value, JsonNode answer) {
        Instant now = context.clock().instant();
        int seconds = answer.path("auth").path("lease_duration").asInt(0);
        return Held.credential(value, now, seconds > 0 ? now.plusSeconds(seconds) : now.plus(OPEN_ENDED));
    }

    private Response send(String path, @Nullable Map<String, String> body, @Nullable String as) throws IOException {
        Request request = Request.of(body == null ? "GET" : "POST", address)
                .path("/v1" + path)
                .header("X-Vault-Request", "true")
                .tls(tls());
        if (namespace != null) {
            request = request.header("X-Vault-Namespace", namespace);
        }
        if (body != null) {
            request = request.body("application/json", Json.MAPPER.writeValueAsString(body));
        }
        return CloudRequests.send(context.outbound(), as == null ? request : request.header("X-Vault-Token", as));
    }

    /** The manifest has no field for a private CA, so it comes from the variable that Vault's own clients read. */
    private Tls tls() {
        String file = OwnIdentity.variable(context.environment(), "VAULT_CACERT");
        return file == null ? Tls.DEFAULT : new Tls(OwnIdentity.file(file), null, null, null, false);
    }
}
