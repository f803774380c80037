package dev.sluice.trigger.prometheus;

import static dev.sluice.trigger.Harness.assertFailure;
import static dev.sluice.trigger.Harness.assertValue;
import static dev.sluice.trigger.Harness.with;
import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import dev.sluice.decision.Reading.Failure.Kind;
import dev.sluice.net.Urls;
import dev.sluice.trigger.Harness;
import dev.sluice.trigger.PodIdentity;
import dev.sluice.trigger.StandIn;
import dev.sluice.trigger.StandIn.Call;
import dev.sluice.trigger.StandIn.Reply;
import dev.sluice.trigger.cloud.LocalIssuer;
import java.security.GeneralSecurityException;
import java.security.MessageDigest;
import java.util.HexFormat;
import java.util.List;
import java.util.Map;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import javax.crypto.Mac;
import javax.crypto.spec.SecretKeySpec;
import org.junit.jupiter.api.AutoClose;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.EnumSource;

class ManagedAuthTest {
    private static final String TYPE = "prometheus";

    @AutoClose
    private final Harness harness = new Harness();

    @AutoClose
    private final StandIn prometheus = StandIn.http(
            _ -> Reply.json(
                    "{\"status\":\"success\",\"data\":{\"resultType\":\"vector\",\"result\":[{\"metric\":{},\"value\":[1,\"4\"]}]}}"));

    @AutoClose
    private final StandIn google = StandIn.http(call ->
            call.method().equals("GET") ? LocalIssuer.token(LocalIssuer.GOOGLE_TOKEN) : LocalIssuer.google(call));

    @AutoClose
    private final StandIn entra = LocalIssuer.entra(harness);

    private final Map<String, String> metadata = Map.of(
            "serverAddress", prometheus.url() + "/workspaces/ws-1",
            "query", "sum(rate(http_requests{path=~\"/a b.*\", size=\"é+\"}[2m]))",
            "queryParameters", "dedup=true",
            "threshold", "1",
            "awsRegion", "eu-west-1");

    @BeforeEach
    void giveSluiceAnIdentityInEveryCloud() {
        harness.identity(null)
                .environment("AWS_ACCESS_KEY_ID", "SLUICE")
                .environment("AWS_SECRET_ACCESS_KEY", "sluices-secret")
                .environment("GCE_METADATA_HOST", "127.0.0.1:" + google.port());
    }

    @Test
    void signsWithTheManifestsAwsKeysForAnyServer() throws Exception {
        assertValue(
                harness.read(
                        TYPE,
                        metadata,
                        Map.of(
                                "awsAccessKeyID",
                                "TENANT",
                                "awsSecretAccessKey",
                                "tenants-secret",
                                "awsSessionToken",
                                "session")),
                4);

        assertSigned(prometheus.lastCall(), "TENANT", "tenants-secret");
        assertThat(prometheus.lastCall().header("X-Amz-Security-Token")).isEqualTo("session");
    }

    @Test
    void signsWithSluicesOwnAwsIdentity() throws Exception {
        harness.trust("127.0.0.1").identity(PodIdentity.of(PodIdentity.Provider.AWS));

        assertValue(harness.read(TYPE, metadata), 4);
        assertSigned(prometheus.lastCall(), "SLUICE", "sluices-secret");
        assertFailure(harness.read(TYPE, with(metadata, "awsRegion", null)), Kind.CREDENTIAL)
                .contains("awsRegion");
    }

    @ParameterizedTest
    @CsvSource({
        ", https://prometheus.monitor.azure.com/.default",
        "AzureChinaCloud, https://prometheus.monitor.azure.cn/.default",
        "Private, https://own.test/.default"
    })
    void sendsAnAzureTokenForTheCloudsPrometheus(String cloud, String scope) {
        harness.trust("127.0.0.1").identity(PodIdentity.of(PodIdentity.Provider.AZURE_WORKLOAD));

        assertValue(
                harness.read(
                        TYPE,
                        with(
                                metadata,
                                "cloud",
                                cloud,
                                "azureManagedPrometheusResourceURL",
                                "https://own.test/.default")),
                4);
        assertThat(prometheus.lastCall().hasBearer(LocalIssuer.AZURE_TOKEN)).isTrue();
        assertThat(entra.lastCall().form("scope")).isEqualTo(scope);
    }

    @Test
    void sendsAGoogleTokenForAKey() {
        harness.trust("127.0.0.1");

        assertValue(
                harness.read(
                        TYPE,
                        metadata,
                        Map.of("GoogleApplicationCredentials", LocalIssuer.googleKey(google.url() + "/token"))),
                4);
        assertThat(prometheus.lastCall().hasBearer(LocalIssuer.GOOGLE_TOKEN)).isTrue();
    }

    @Test
    void sendsNothingOfSluicesUnlessAsked() {
        harness.trust("127.0.0.1");

        assertValue(harness.read(TYPE, metadata), 4);
        assertThat(prometheus.lastCall().header("Authorization")).isNull();
    }

    @ParameterizedTest
    @EnumSource(names = {"AWS", "AZURE_WORKLOAD", "GCP"})
    void sluicesIdentityDoesNotGoToAServerThatIsNotListed(PodIdentity.Provider provider) {
        harness.identity(PodIdentity.of(provider));

        assertFailure(harness.read(TYPE, metadata), Kind.INVALID).contains("own identity is not sent to 127.0.0.1");
        assertThat(prometheus.calls()).isEmpty();
    }

    @ParameterizedTest
    @EnumSource(names = {"AWS", "AZURE_WORKLOAD", "GCP"})
    void aHostHeaderCannotTakeItToAnotherSite(PodIdentity.Provider provider) {
        harness.trust("127.0.0.1").identity(PodIdentity.of(provider));

        assertValue(harness.read(TYPE, with(metadata, "customHeaders", "host=tenant.test")), 4);
        assertThat(prometheus.lastCall().header("Authorization")).isNotBlank();
        assertThat(prometheus.lastCall().headers().get("Host")).containsExactly("127.0.0.1:" + prometheus.port());
    }

    /** Works out Signature Version 4 from the request as it arrived. */
    private static void assertSigned(Call call, String keyId, String secret) throws GeneralSecurityException {
        String time = call.header("X-Amz-Date");
        List<String> scope = List.of(time.substring(0, 8), "eu-west-1", "aps", "aws4_request");
        String names = call.header("Authorization").replaceAll(".*SignedHeaders=([^,]+),.*", "$1");
        String canonical = String.join(
                "\n",
                "GET",
                call.uri().getRawPath(),
                Stream.of("dedup", "query")
                        .map(name -> name + "="
                                + Urls.encode(call.query(name))
                                        .replace("*", "%2A")
                                        .replace("%7E", "~"))
                        .collect(Collectors.joining("&")),
                Stream.of(names.split(";"))
                        .map(name -> name + ":" + call.header(name) + "\n")
                        .collect(Collectors.joining()),
                names,
                sha256(""));
        byte[] key = ("AWS4" + secret).getBytes(UTF_8);
        for (String part : scope) {
            key = hmac(key, part);
        }
        String signature = HexFormat.of()
                .formatHex(hmac(
                        key, String.join("\n", "AWS4-HMAC-SHA256", time, String.join("/", scope), sha256(canonical))));
        assertThat(call.header("Authorization"))
                .contains("Credential=" + keyId + "/")
                .endsWith("Signature=" + signature);
    }

    private static String sha256(String text) throws GeneralSecurityException {
        return HexFormat.of().formatHex(MessageDigest.getInstance("SHA-256").digest(text.getBytes(UTF_8)));
    }

    private static byte[] hmac(byte[] key, String text) throws GeneralSecurityException {
        Mac mac = Mac.getInstance("HmacSHA256");
        mac.init(new SecretKeySpec(key, "HmacSHA256"));
        return mac.doFinal(text.getBytes(UTF_8));
    }
}
