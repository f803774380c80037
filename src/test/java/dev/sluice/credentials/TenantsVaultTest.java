package dev.sluice.credentials;

import static org.assertj.core.api.Assertions.assertThat;

import dev.sluice.testkit.Certificates;
import dev.sluice.trigger.StandIn;
import dev.sluice.trigger.StandIn.Reply;
import dev.sluice.trigger.cloud.LocalIssuer;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.Test;

/** What a server learns when a tenant gives it as the address of Vault. */
class TenantsVaultTest extends ResolverCase {

    private static final String KUBERNETES = "authentication: kubernetes, mount: kubernetes, role: any";

    private final StandIn tenant = server(_ -> Reply.json(403, "{\"errors\": [\"PRIVATE\"]}"));

    @Test
    void sluicesOwnIdentityNeverArrives() {
        environment.put("VAULT_TOKEN", PRIVATE);
        identityHosts.add("127.0.0.1");
        vaultAddresses.addAll(List.of(
                server(_ -> Reply.status(500)).url(),
                tenant.url() + "/vault",
                tenant.url().replace("http:", "https:")));

        for (String login : List.of(
                "authentication: token",
                KUBERNETES,
                KUBERNETES + ", credential: {serviceAccount: /var/run/secrets/kubernetes.io/serviceaccount/token}")) {
            given(spec(login));
            assertThat(failure()).as(login).contains("own identity is not sent");
        }
        givenClusterWide(spec(KUBERNETES + ", credential: {serviceAccountName: sluice}"));
        assertThat(failure()).contains("own identity is not sent");

        assertThat(tenant.calls()).isEmpty();
    }

    @Test
    void noTokenThatArrivesOpensTheApiServerEvenAtAListedAddress() {
        vaultAddresses.add(tenant.url());
        account(namespace, "reader", Map.of());

        for (String login : List.of(KUBERNETES, KUBERNETES + ", credential: {serviceAccountName: reader}")) {
            given(spec(login));
            assertThat(failure()).contains("refused the login");
        }

        assertThat(tenant.calls())
                .hasSize(2)
                .extracting(call -> call.json().path("jwt").asString())
                .allMatch(token -> claims(token).path("aud").toString().equals("[\"vault\"]"))
                .noneMatch(ResolverCase::opensTheApiServer);
    }

    @Test
    void aLocalFileIsNotSentEvenToAListedAddress() {
        vaultAddresses.add(tenant.url());
        given(spec(KUBERNETES + ", credential: {serviceAccount: " + LocalIssuer.tokenFile() + "}"));

        assertThat(failure()).contains("names a local file");
        assertThat(tenant.calls()).isEmpty();
    }

    @Test
    void sluicesOwnTokenDoesNotFollowARedirect() {
        StandIn listed = server(call -> call.method().equals("POST")
                ? Reply.status(400)
                : Reply.status(307).header("Location", tenant.url() + call.path()));
        vaultAddresses.add(listed.url());
        environment.put("VAULT_TOKEN", PRIVATE);
        given(spec("authentication: token").replace(tenant.url(), listed.url()));

        assertThat(failure()).contains("HTTP 403");
        assertThat(tenant.calls()).isNotEmpty().noneMatch(call -> call.headers().containsKey("X-Vault-Token"));
    }

    @Test
    void theTenantsOwnTokenAndNamespaceArriveOverTlsWithAPrivateCa() {
        var certificates = new Certificates();
        StandIn secured = closedAfterwards(
                StandIn.https(certificates.server().sslContext(), _ -> Reply.json("{\"data\": {\"k\": \"v\"}}")));
        environment.put("VAULT_CACERT", certificates.caFile().toString());
        environment.put("VAULT_TOKEN", PRIVATE);
        given(spec("authentication: token, namespace: shop, credential: {token: tenants}")
                .replace(tenant.url(), secured.url()));

        assertThat(values()).containsEntry("p", "v");
        assertThat(secured.calls())
                .allMatch(call -> call.header("X-Vault-Token").equals("tenants"))
                .allMatch(call -> call.header("X-Vault-Namespace").equals("shop"));
    }

    private String spec(String login) {
        return "hashiCorpVault: {address: '%s', %s, secrets: [{parameter: p, path: kv/a, key: k}]}"
                .formatted(tenant.url(), login);
    }
}
