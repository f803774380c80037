package dev.sluice.credentials;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.time.Duration.ofMinutes;
import static org.assertj.core.api.Assertions.assertThat;

import dev.sluice.testkit.Scratch;
import dev.sluice.trigger.StandIn;
import dev.sluice.trigger.StandIn.Reply;
import dev.sluice.trigger.cloud.LocalIssuer;
import java.util.Base64;
import java.util.Map;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;

/** Against stand-ins that follow the protocols of Google's token endpoint and of versions.access. */
class GcpStoreTest extends ResolverCase {

    private final StandIn issuer = server(LocalIssuer::google);
    private final StandIn manager = server(call -> {
        if (!call.hasBearer(LocalIssuer.GOOGLE_TOKEN)) {
            return Reply.status(401);
        }
        return switch (call.path()) {
            case "/v1/projects/shop-prod/secrets/db/versions/latest:access" -> payload("pässword");
            case "/v1/projects/shop-prod/secrets/db/versions/1:access" -> payload("older");
            default -> Reply.json(404, "{\"error\": {\"status\": \"NOT_FOUND\", \"message\": \"PRIVATE\"}}");
        };
    });

    @BeforeEach
    void pointAtTheStandIns() {
        environment.put("CLOUDSDK_API_ENDPOINT_OVERRIDES_SECRETMANAGER", manager.url() + "/");
        identityHosts.add("127.0.0.1");
        secret(namespace, "login", Map.of("key", LocalIssuer.googleKey(issuer.url() + "/token")));
    }

    @Test
    void aDamagedValueIsNeverUsed() {
        // The check value of CRC-32C, which is that of the digits 1 to 9.
        String answer = "{\"payload\": {\"data\": \"DATA\", \"dataCrc32c\": \"3808858755\"}}";
        manager.answer(call ->
                Reply.json(answer.replace("DATA", call.path().contains("/sound/") ? "MTIzNDU2Nzg5" : "MTIzNDU2Nzgw")));

        withKey("{parameter: p, id: sound}");
        assertThat(values()).containsEntry("p", "123456789");
        withKey("{parameter: p, id: damaged}");
        assertThat(failure()).endsWith("does not match its checksum");
    }

    @Test
    void aKeyReadsVersionsInItsProjectWithOneToken() {
        withKey("{parameter: a, id: db}, {parameter: b, id: db, version: '1'}");

        assertThat(values()).isEqualTo(Map.of("a", "pässword", "b", "older"));
        pass(ofMinutes(1));

        assertThat(manager.calls()).hasSize(6);
        assertThat(issuer.calls()).hasSize(1);
    }

    @Test
    void sluicesIdentityReadsInItsOwnProject() {
        environment.put(
                "GOOGLE_APPLICATION_CREDENTIALS",
                Scratch.file("key.json", LocalIssuer.googleKey(issuer.url() + "/token"))
                        .toString());
        given("gcpSecretManager: {podIdentity: {provider: gcp}, secrets: [{parameter: p, id: db}]}");

        assertThat(values()).containsEntry("p", "pässword");
    }

    @Test
    void aMissingSecretIsNamed() {
        withKey("{parameter: p, id: absent}");

        assertThat(failure()).endsWith("Google secret absent, version latest does not exist");
    }

    @Test
    void anIdCannotLeadToAnotherProject() {
        withKey("{parameter: p, id: ../../other/secrets/db}");

        assertThat(failure()).endsWith("does not exist");
        assertThat(manager.lastCall().uri().getRawPath()).startsWith("/v1/projects/shop-prod/secrets/..%2F..%2Fother");
    }

    private void withKey(String secrets) {
        given("gcpSecretManager: {credentials: {clientSecret: %s}, secrets: [%s]}", login("key"), secrets);
    }

    private static Reply payload(String text) {
        return Reply.json(
                "{\"payload\": {\"data\": \"" + Base64.getEncoder().encodeToString(text.getBytes(UTF_8)) + "\"}}");
    }
}
