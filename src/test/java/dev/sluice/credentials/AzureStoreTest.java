package dev.sluice.credentials;

import static java.time.Duration.ofMinutes;
import static org.assertj.core.api.Assertions.assertThat;

import dev.sluice.trigger.StandIn;
import dev.sluice.trigger.StandIn.Reply;
import dev.sluice.trigger.cloud.LocalIssuer;
import java.util.Map;
import org.junit.jupiter.api.Test;

/** Against stand-ins that follow the protocols of Entra ID and of Key Vault's Get Secret. */
class AzureStoreTest extends ResolverCase {

    private final StandIn entra = server(LocalIssuer::entra);
    private final StandIn vault = server(call -> {
        if (!call.hasBearer(LocalIssuer.AZURE_TOKEN) || !"7.4".equals(call.query("api-version"))) {
            return Reply.status(401);
        }
        return switch (call.path()) {
            case "/secrets/db" -> Reply.json("{\"value\": \"latest\"}");
            case "/secrets/db/4387e9f3" -> Reply.json("{\"value\": \"older\"}");
            case "/secrets/locked" ->
                Reply.json(403, "{\"error\": {\"code\": \"Forbidden\", \"message\": \"PRIVATE\"}}");
            default -> Reply.json(404, "{\"error\": {\"code\": \"SecretNotFound\", \"message\": \"PRIVATE\"}}");
        };
    });

    @Test
    void aServicePrincipalReadsVersionsWithOneToken() {
        asPrincipal("application-secret", "{parameter: a, name: db}, {parameter: b, name: db, version: 4387e9f3}");

        assertThat(values()).isEqualTo(Map.of("a", "latest", "b", "older"));
        pass(ofMinutes(1));

        assertThat(vault.calls()).hasSize(6);
        assertThat(entra.calls()).hasSize(1);
        assertThat(entra.lastCall().form("scope")).isEqualTo("https://vault.private.test/.default");
    }

    @Test
    void failuresNameTheSecretAndQuoteNothing() {
        asPrincipal("application-secret", "{parameter: p, name: absent}");
        assertThat(failure()).endsWith("Key Vault secret absent does not exist");
        asPrincipal("application-secret", "{parameter: p, name: locked}");
        assertThat(failure()).contains("HTTP 403", "Key Vault secret locked");
    }

    @Test
    void aWrongClientSecretIsReportedWithEntrasCode() {
        asPrincipal(PRIVATE, "{parameter: p, name: db}");

        assertThat(failure()).contains("invalid_client");
    }

    @Test
    void sluicesIdentityReadsFromAListedHost() {
        identityHosts.add("127.0.0.1");
        asSluice();

        assertThat(values()).containsEntry("p", "latest");
        assertThat(entra.lastCall().form("scope")).isEqualTo("https://vault.azure.net/.default");
    }

    @Test
    void sluicesIdentityIsNotSentToATenantsAddress() {
        asSluice();

        assertThat(failure()).contains("own identity is not sent");
        assertThat(vault.calls()).isEmpty();
    }

    private void asSluice() {
        environment.putAll(Map.of(
                "AZURE_AUTHORITY_HOST",
                entra.url(),
                "AZURE_TENANT_ID",
                "home",
                "AZURE_CLIENT_ID",
                "sluice",
                "AZURE_FEDERATED_TOKEN_FILE",
                LocalIssuer.tokenFile()));
        given(
                "azureKeyVault: {vaultUri: '%s/', podIdentity: {provider: azure-workload}, secrets: [{parameter: p, name: db}]}",
                vault.url());
    }

    private void asPrincipal(String clientSecret, String secrets) {
        secret(namespace, "login", Map.of("secret", clientSecret));
        given("""
                azureKeyVault:
                  vaultUri: %s
                  credentials: {clientId: shop, tenantId: home, clientSecret: %s}
                  cloud: {type: private, keyVaultResourceURL: 'https://vault.private.test', activeDirectoryEndpoint: '%s'}
                  secrets: [%s]
                """, vault.url(), login("secret"), entra.url(), secrets);
    }
}
