package dev.sluice.credentials;

import static java.time.Duration.ofMinutes;
import static java.time.Duration.ofSeconds;
import static org.assertj.core.api.Assertions.assertThat;

import dev.sluice.net.Tls;
import dev.sluice.testkit.LocalPostgres;
import dev.sluice.testkit.LocalVault;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;

/** Against a real Vault, which checks service-account tokens with the real API server. */
class VaultTest extends ResolverCase {

    private final LocalVault vault = LocalVault.shared();
    private final String own = namespace.name();
    private final String password = "{parameter: password, path: secret/data/" + own + ", key: password}";

    @BeforeEach
    void storePassword() {
        vault.put(own, Map.of("password", "first"));
    }

    @Test
    void bothKeyValueVersionsAreReadWithOrWithoutTheirType() {
        vault.write("kv/" + own, Map.of("data", "one", "port", 5432));
        withToken(LocalVault.ROOT_TOKEN, """
                {parameter: a, path: kv/%1$s, key: data},
                {parameter: b, path: /kv/%1$s, key: port, type: secret},
                {parameter: c, path: secret/data/%1$s, key: password},
                {parameter: d, path: secret/data/%1$s, key: password, type: secretV2}""".formatted(own));

        assertThat(values()).isEqualTo(Map.of("a", "one", "b", "5432", "c", "first", "d", "first"));
        assertThat(vault.requests("kv/" + own))
                .as("the write above, and one read")
                .isEqualTo(2);
    }

    @Test
    void oneLoginServesEveryRefreshUntilItsTokenNearsItsEnd() {
        asReader();
        assertThat(values()).containsEntry("password", "first");

        vault.put(own, Map.of("password", "second"));
        pass(ofSeconds(30));
        assertThat(values()).containsEntry("password", "second");

        pass(ofMinutes(14));
        assertThat(vault.requests("auth/" + own + "/login")).isEqualTo(1);

        pass(ofMinutes(1));
        assertThat(vault.requests("auth/" + own + "/login")).isEqualTo(2);
    }

    @Test
    void aRevokedLoginIsReplacedAtOnce() {
        asReader();
        values();
        vault.write("sys/leases/revoke-prefix/auth/" + own, Map.of("sync", true));
        vault.put(own, Map.of("password", "second"));

        pass(ofSeconds(30));

        assertThat(values()).containsEntry("password", "second");
        assertThat(vault.requests("auth/" + own + "/login")).isEqualTo(2);
    }

    @Test
    void aDatabaseLoginIsKeptUntilItsLeaseIsRevoked() {
        String url = "postgresql://{{username}}:{{password}}@127.0.0.1:"
                + LocalPostgres.shared().port() + "/postgres";
        vault.write("sys/mounts/" + own, Map.of("type", "database"));
        vault.write(
                own + "/config/db",
                Map.of(
                        "plugin_name",
                        "postgresql-database-plugin",
                        "allowed_roles",
                        "app",
                        "connection_url",
                        url,
                        "username",
                        LocalPostgres.USER,
                        "password",
                        LocalPostgres.PASSWORD));
        vault.write(
                own + "/roles/app",
                Map.of(
                        "db_name",
                        "db",
                        "default_ttl",
                        "1h",
                        "creation_statements",
                        "CREATE ROLE \"{{name}}\"",
                        "revocation_statements",
                        "DROP ROLE \"{{name}}\""));
        withToken(LocalVault.ROOT_TOKEN, "{parameter: user, path: " + own + "/creds/app, key: username}");
        Map<String, String> first = values();

        pass(ofMinutes(1));
        assertThat(values()).isEqualTo(first);

        vault.write("sys/leases/revoke-prefix/" + own + "/creds", Map.of("sync", true));
        pass(ofSeconds(30));
        assertThat(values()).isNotEqualTo(first);
    }

    @Test
    void aForbiddenPathCausesNoFurtherLogins() {
        account(namespace, "reader", Map.of());
        vault.trust(namespace, "reader");
        withAccount(own, "{serviceAccountName: reader}", "{parameter: p, path: sys/mounts, key: k}");
        assertThat(failure()).endsWith("its policies do not allow sys/mounts");

        pass(ofMinutes(2));

        assertThat(vault.requests("auth/" + own + "/login")).isEqualTo(1);
    }

    @Test
    void anAccountThatTheRoleDoesNotAdmitIsToldWhatToCheck() {
        account(namespace, "stranger", Map.of());
        vault.trust(namespace, "reader");
        withAccount(own, "{serviceAccountName: stranger}", password);

        assertThat(failure()).contains("refused the login", "role reader", "audience vault");
    }

    @Test
    void aRenewableTokenIsRenewed() {
        String token = vault.write("auth/token/create", Map.of("policies", List.of("reader"), "ttl", "20m"))
                .at("/auth/client_token")
                .asString();
        withToken(token, password);

        assertThat(values()).containsEntry("password", "first");
        assertThat(vault.write("auth/token/lookup", Map.of("token", token))
                        .path("data")
                        .has("last_renewal_time"))
                .isTrue();
    }

    @Test
    void oneCertificateGivesEveryPartAndIsIssuedAgainBeforeItExpires() throws Exception {
        vault.write("sys/mounts/pki", Map.of("type", "pki"));
        vault.write("pki/root/generate/internal", Map.of("common_name", "root", "key_type", "ec", "ttl", "24h"));
        vault.write("pki/roles/client", Map.of("allow_any_name", true, "key_type", "ec"));
        withToken(LocalVault.ROOT_TOKEN, """
                {parameter: cert, key: certificate, %1$s},
                {parameter: key, key: private_key, %1$s},
                {parameter: ca, key: ca_chain, %1$s}""".formatted(
                        "type: pki, path: pki/issue/client, pkiData: {commonName: shop.test, ttl: 20m}"));
        Map<String, String> first = values();
        assertThat(new Tls(first.get("ca"), first.get("cert"), first.get("key"), null, false).keyManagers())
                .hasSize(1);

        pass(ofMinutes(14));
        assertThat(values()).isEqualTo(first);
        assertThat(vault.requests("pki/issue/client")).isEqualTo(1);

        time.advance(ofMinutes(5));
        pass(ofSeconds(1));
        assertThat(values().get("cert")).isNotEqualTo(first.get("cert"));
    }

    @Test
    void aMissingPathOrKeyAndAWrongTokenAreNamed() {
        vault.put(own, Map.of("other", PRIVATE));

        withToken(LocalVault.ROOT_TOKEN, password);
        assertThat(failure()).endsWith("Vault path secret/data/" + own + " has no key password");
        withToken(LocalVault.ROOT_TOKEN, "{parameter: p, path: kv/absent, key: k}");
        assertThat(failure()).endsWith("Vault has nothing at kv/absent");
        withToken(PRIVATE, password);
        assertThat(failure()).contains("HTTP 403", "the token has expired");
    }

    @Test
    void sluiceLogsInAsItselfToAListedVault() {
        vaultAddresses.add(vault.url() + "/");
        vault.trust(HOME, "sluice");

        withAccount(HOME.name(), "{}", password);
        assertThat(values()).containsEntry("password", "first");
        withAccount(HOME.name(), "{serviceAccount: /var/run/secrets/kubernetes.io/serviceaccount/token}", password);
        assertThat(values()).containsEntry("password", "first");
    }

    @Test
    void sluicesOwnVaultTokenReadsSecretsButCannotBeExtractedOrMadeToWrite() {
        vaultAddresses.add(vault.url());
        environment.put("VAULT_TOKEN", LocalVault.ROOT_TOKEN);

        withToken("", password);
        assertThat(values()).containsEntry("password", "first");
        withToken("", "{parameter: p, path: auth/token/lookup-self, key: id}");
        assertThat(failure()).endsWith("the Vault token itself is never given to a trigger");
        withToken("", "{parameter: p, path: kv/" + own + ", key: k, type: pki}");
        assertThat(failure()).endsWith("must end in issue/ROLE");
        withToken("", "{parameter: p, path: pki/../kv/issue/a, key: k, type: pki}");
        assertThat(failure()).endsWith("cannot have . or .. as a part");
    }

    private void asReader() {
        account(namespace, "reader", Map.of());
        vault.trust(namespace, "reader");
        withAccount(own, "{serviceAccountName: reader}", password);
    }

    private void withAccount(String mount, String credential, String secrets) {
        given(
                "hashiCorpVault: {address: '%s', authentication: kubernetes, mount: %s, role: reader, credential: %s, secrets: [%s]}",
                vault.url(), mount, credential, secrets);
    }

    private void withToken(String token, String secrets) {
        given(
                "hashiCorpVault: {address: '%s', authentication: token, credential: {token: '%s'}, secrets: [%s]}",
                vault.url(), token, secrets);
    }
}
