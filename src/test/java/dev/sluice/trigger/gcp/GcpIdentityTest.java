package dev.sluice.trigger.gcp;

import static dev.sluice.trigger.Harness.assertFailure;
import static dev.sluice.trigger.Harness.assertValue;
import static dev.sluice.trigger.gcp.MonitoringTriggersTest.SUBSCRIPTION;
import static org.assertj.core.api.Assertions.assertThat;

import dev.sluice.decision.Reading;
import dev.sluice.decision.Reading.Failure.Kind;
import dev.sluice.net.Json;
import dev.sluice.testkit.Ports;
import dev.sluice.testkit.Scratch;
import dev.sluice.trigger.Harness;
import dev.sluice.trigger.OpenTrigger;
import dev.sluice.trigger.PodIdentity;
import dev.sluice.trigger.StandIn;
import dev.sluice.trigger.StandIn.Call;
import dev.sluice.trigger.StandIn.Reply;
import dev.sluice.trigger.cloud.LocalIssuer;
import dev.sluice.trigger.cloud.MovableClock;
import java.time.Duration;
import java.util.Map;
import org.junit.jupiter.api.AutoClose;
import org.junit.jupiter.api.Test;

class GcpIdentityTest {
    private static final String TYPE = "gcp-pubsub";
    private static final PodIdentity OWN = PodIdentity.of(PodIdentity.Provider.GCP);

    private final MovableClock time = new MovableClock();

    @AutoClose
    private final StandIn google = StandIn.http(this::google);

    @AutoClose
    private final Harness harness =
            new Harness().clock(time.clock).environment(MonitoringTriggersTest.ENDPOINT, google.url());

    @Test
    void workloadIdentityAsksTheMetadataServerOnceForTheTokenAndTheProject() {
        harness.identity(OWN).environment("GCE_METADATA_HOST", "127.0.0.1:" + google.port());
        OpenTrigger trigger = harness.open(TYPE, SUBSCRIPTION, Map.of());
        assertValue(trigger.read(), 4);
        assertValue(trigger.read(), 4);
        assertThat(google.lastCall().path()).startsWith("/v3/projects/node-project/");
        assertThat(tokenRequests()).isEqualTo(1);

        time.advance(Duration.ofMinutes(56));
        assertValue(trigger.read(), 4);
        assertThat(tokenRequests()).isEqualTo(2);
    }

    @Test
    void aMetadataServerThatIsDownIsAMissingCredential() {
        harness.identity(OWN).environment("GCE_METADATA_HOST", "127.0.0.1:" + Ports.free());

        assertFailure(harness.read(TYPE, SUBSCRIPTION), Kind.CREDENTIAL).contains("no identity of its own");
    }

    @Test
    void theAdministratorMayGiveSluiceAKeyFile() {
        ownFile(LocalIssuer.googleKey(google.url() + "/token"));

        assertValue(harness.read(TYPE, SUBSCRIPTION), 4);
        assertThat(google.lastCall().path()).startsWith("/v3/projects/shop-prod/");
    }

    @Test
    void theAdministratorMayFederateSluicesServiceAccount() {
        ownFile(externalAccount());
        harness.environment("CLOUDSDK_CORE_PROJECT", "stated");

        assertValue(harness.read(TYPE, SUBSCRIPTION), 4);
        assertThat(google.calls())
                .extracting(Call::path)
                .containsExactly("/sts", "/impersonate", "/v3/projects/stated/timeSeries");
    }

    @Test
    void aManifestMayNotNameAFileThroughItsCredentials() {
        harness.trust("127.0.0.1");

        assertFailure(withKey(externalAccount()), Kind.CREDENTIAL).contains("service_account");
        assertThat(google.calls()).isEmpty();
    }

    @Test
    void aManifestsKeyMayNotChooseItsOwnTokenEndpoint() {
        assertFailure(withKey(LocalIssuer.googleKey(google.url() + "/token")), Kind.CREDENTIAL)
                .contains("token_uri");
        assertFailure(withKey(LocalIssuer.googleKey("file://" + LocalIssuer.tokenFile())), Kind.CREDENTIAL)
                .contains("token_uri");
        assertThat(google.calls()).isEmpty();
    }

    @Test
    void aKeyIsTakenAsEditorsSaveItAndNeverQuoted() {
        harness.trust("127.0.0.1");

        assertValue(withKey("\uFEFF" + LocalIssuer.googleKey(google.url() + "/token") + "\r\n"), 4);
        assertFailure(withKey("{\"private_key\": PRIVATE"), Kind.CREDENTIAL)
                .contains("not JSON")
                .doesNotContain("PRIVATE");
    }

    private Reading withKey(String json) {
        return harness.read(TYPE, SUBSCRIPTION, Map.of("GoogleApplicationCredentials", json));
    }

    private void ownFile(String json) {
        harness.identity(OWN)
                .environment(
                        "GOOGLE_APPLICATION_CREDENTIALS",
                        Scratch.file("google.json", json).toString());
    }

    private String externalAccount() {
        return Json.MAPPER.writeValueAsString(Map.of(
                "type",
                "external_account",
                "audience",
                "//iam.test/pool",
                "subject_token_type",
                "urn:ietf:params:oauth:token-type:jwt",
                "token_url",
                google.url() + "/sts",
                "service_account_impersonation_url",
                google.url() + "/impersonate",
                "credential_source",
                Map.of("file", LocalIssuer.tokenFile())));
    }

    private long tokenRequests() {
        return google.calls().stream()
                .filter(call -> call.path().endsWith("/default/token"))
                .count();
    }

    private Reply google(Call call) throws Exception {
        if (call.path().startsWith("/computeMetadata/") && !"Google".equals(call.header("Metadata-Flavor"))) {
            return Reply.status(403);
        }
        return switch (call.path()) {
            case "/computeMetadata/v1/instance/service-accounts/default/token" ->
                LocalIssuer.token(LocalIssuer.GOOGLE_TOKEN);
            case "/computeMetadata/v1/project/project-id" -> Reply.text("node-project");
            case "/sts" ->
                LocalIssuer.SERVICE_ACCOUNT_TOKEN.equals(call.form("subject_token"))
                        ? LocalIssuer.token("federated")
                        : Reply.status(400);
            case "/impersonate" ->
                call.hasBearer("federated")
                        ? Reply.json("{\"accessToken\":\"%s\",\"expireTime\":\"%s\"}"
                                .formatted(
                                        LocalIssuer.GOOGLE_TOKEN,
                                        time.clock.instant().plusSeconds(3600)))
                        : Reply.status(401);
            default -> MonitoringTriggersTest.google(call, _ -> MonitoringTriggersTest.series("\"int64Value\":\"4\""));
        };
    }
}
