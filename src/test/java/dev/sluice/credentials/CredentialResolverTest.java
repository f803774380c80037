package dev.sluice.credentials;

import static dev.sluice.testkit.Await.eventually;
import static org.assertj.core.api.Assertions.assertThat;

import dev.sluice.trigger.PodIdentity;
import dev.sluice.trigger.StandIn;
import dev.sluice.trigger.StandIn.Reply;
import java.util.Map;
import org.junit.jupiter.api.Test;

class CredentialResolverTest extends ResolverCase {

    @Test
    void laterSourcesOverrideEarlierOnes() {
        podSpec = "containers: [{name: main, env: [{name: V, value: env}]}]";
        namespace.kubectl("create", "configmap", "plain", "--from-literal=k=configmap");
        secret(namespace, "login", Map.of("k", "secret"));
        StandIn vault = server(_ -> Reply.json("{\"data\": {\"k\": \"vault\"}}"));
        given("""
                env: [{parameter: a, name: V}, {parameter: b, name: V}]
                configMapTargetRef: [{parameter: b, name: plain, key: k}, {parameter: c, name: plain, key: k}]
                secretTargetRef: [{parameter: c, name: login, key: k}, {parameter: d, name: login, key: k}]
                hashiCorpVault:
                  address: %s
                  authentication: token
                  credential: {token: t}
                  secrets: [{parameter: d, path: kv/a, key: k}, {parameter: clientID, path: kv/a, key: k}]
                oauth2: {clientId: oauth2, tokenUrl: 'https://login.test/token'}
                """, vault.url());

        assertThat(values())
                .containsAllEntriesOf(
                        Map.of("a", "env", "b", "configmap", "c", "secret", "d", "vault", "clientID", "oauth2"));
        assertThat(resolve().auth().get("d").origin()).isEqualTo("Vault path kv/a, key k");
    }

    @Test
    void whatIsMissingIsNamed() {
        given("secretTargetRef: [{parameter: p, name: login, key: password}]");
        assertThat(failure())
                .isEqualTo("TriggerAuthentication auth: Secret login does not exist in namespace " + namespace.name());

        secret(namespace, "login", Map.of("user", PRIVATE));
        eventually(() -> assertThat(failure()).endsWith("Secret login has no key password"));

        deleteAuthentication();
        assertThat(failure()).isEqualTo("authenticationRef: TriggerAuthentication auth does not exist");
    }

    @Test
    void theClusterKindReadsSecretsInSluicesNamespace() {
        secret(namespace, "shared", Map.of("k", "tenant"));
        secret(HOME, "shared", Map.of("k", "administrator"));
        givenClusterWide("secretTargetRef: [{parameter: p, name: shared, key: k}]");

        assertThat(values()).isEqualTo(Map.of("p", "administrator"));
    }

    @Test
    void aWorkloadsIdentityIsThatOfItsServiceAccount() {
        podSpec = "serviceAccountName: orders";
        given("podIdentity: {provider: aws, identityOwner: workload}");

        assertThat(resolve().podIdentity())
                .isEqualTo(new PodIdentity(PodIdentity.Provider.AWS, null, null, null, null, null, true, "orders"));
    }

    @Test
    void anOAuth2ClientBecomesTheParametersThatTriggersTake() {
        secret(namespace, "login", Map.of("secret", "s3"));
        given("""
                oauth2:
                  clientId: shop
                  clientSecret: %s
                  tokenUrl: https://login.test/token
                  scopes: [read, list]
                  tokenUrlParams: {resource: 'a&b=c', audience: metrics}
                """, login("secret"));

        assertThat(values())
                .isEqualTo(Map.of(
                        "oauthTokenURI", "https://login.test/token",
                        "clientID", "shop",
                        "clientSecret", "s3",
                        "scopes", "read,list",
                        "endpointParams", "audience=metrics&resource=a%26b%3Dc"));
    }
}
