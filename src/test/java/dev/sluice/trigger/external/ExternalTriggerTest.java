package dev.sluice.trigger.external;

import static dev.sluice.decision.Reading.Failure.Kind.CREDENTIAL;
import static dev.sluice.decision.Reading.Failure.Kind.SOURCE;
import static dev.sluice.trigger.Harness.assertFailure;
import static dev.sluice.trigger.Harness.assertValue;
import static dev.sluice.trigger.Harness.with;
import static org.assertj.core.api.Assertions.assertThat;

import dev.sluice.decision.Reading;
import dev.sluice.decision.ResourceId;
import dev.sluice.testkit.Await;
import dev.sluice.testkit.Certificates;
import dev.sluice.trigger.BoundTrigger;
import dev.sluice.trigger.Covers;
import dev.sluice.trigger.Fixture;
import dev.sluice.trigger.OpenTrigger;
import dev.sluice.trigger.Wire;
import dev.sluice.trigger.broker.BrokerContract;
import dev.sluice.trigger.broker.RelayedFixture;
import dev.sluice.trigger.external.wire.ExternalScalerOuterClass;
import dev.sluice.trigger.external.wire.MetricSpec;
import dev.sluice.trigger.external.wire.MetricValue;
import io.grpc.InsecureServerCredentials;
import io.grpc.Status;
import io.grpc.TlsServerCredentials;
import java.io.IOException;
import java.math.BigDecimal;
import java.util.List;
import java.util.Map;
import java.util.concurrent.atomic.AtomicInteger;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.Test;

@Covers({"external", "external-push"})
class ExternalTriggerTest extends BrokerContract {
    private static final String TYPE = "external";

    private final LocalScaler scaler = new LocalScaler(InsecureServerCredentials.create());
    private final Map<String, String> address = Map.of("scalerAddress", "localhost:" + scaler.port());

    ExternalTriggerTest() throws IOException {}

    @AfterEach
    void stopScaler() {
        scaler.close();
    }

    @Override
    protected Fixture fixture(String type) throws Exception {
        return new RelayedFixture(
                new Wire(scaler.port()), port -> Map.of("scalerAddress", "dns:///127.0.0.1:" + port), null, amount -> {
                    scaler.active = amount > 0;
                    scaler.set(amount);
                });
    }

    @Test
    void keepsKedasNamesAndFieldNumbers() {
        var contract = ExternalScalerOuterClass.getDescriptor();

        assertThat(contract.getServices().getFirst().getMethods())
                .map(method -> method.getFullName() + "("
                        + method.getInputType().getName() + ") " + (method.isServerStreaming() ? "stream " : "")
                        + method.getOutputType().getName())
                .containsExactlyInAnyOrder(
                        "externalscaler.ExternalScaler.IsActive(ScaledObjectRef) IsActiveResponse",
                        "externalscaler.ExternalScaler.StreamIsActive(ScaledObjectRef) stream IsActiveResponse",
                        "externalscaler.ExternalScaler.GetMetricSpec(ScaledObjectRef) GetMetricSpecResponse",
                        "externalscaler.ExternalScaler.GetMetrics(GetMetricsRequest) GetMetricsResponse");
        assertThat(contract.getMessageTypes())
                .map(message -> message.getName()
                        + message.getFields().stream()
                                .map(field -> field.getNumber() + " " + field.getName() + " " + field.getType())
                                .toList())
                .containsExactlyInAnyOrder(
                        "ScaledObjectRef[1 name STRING, 2 namespace STRING, 3 scalerMetadata MESSAGE]",
                        "IsActiveResponse[1 result BOOL]",
                        "GetMetricSpecResponse[1 metricSpecs MESSAGE]",
                        "MetricSpec[1 metricName STRING, 2 targetSize INT64, 3 targetSizeFloat DOUBLE]",
                        "GetMetricsRequest[1 scaledObjectRef MESSAGE, 2 metricName STRING]",
                        "GetMetricsResponse[1 metricValues MESSAGE]",
                        "MetricValue[1 metricName STRING, 2 metricValue INT64, 3 metricValueFloat DOUBLE]");
    }

    @Test
    void tellsTheScalerWhoAsksAndTakesItsTargetAndVerdict() {
        harness.variable("TOKEN", "from-the-container");
        Map<String, String> metadata = with(address, "anything", "1", "tokenFromEnv", "TOKEN");
        scaler.set(9);

        assertThat(harness.read(TYPE, metadata))
                .isEqualTo(Reading.of(9).withTarget(BigDecimal.TWO).withActive(false));

        assertThat(scaler.asker.getNamespace() + "/" + scaler.asker.getName()).isEqualTo("shop/orders");
        assertThat(scaler.asker.getScalerMetadataMap()).isEqualTo(with(metadata, "tokenFromEnv", "from-the-container"));
        assertThat(harness.inspect(TYPE, metadata, false).problems()).isEmpty();
        BoundTrigger bound = harness.bind(TYPE, metadata, Map.of());
        assertThat(bound.key(harness.context().owner()))
                .isNotEqualTo(bound.key(new ResourceId(ResourceId.Kind.SCALED_OBJECT, "shop", "other", "uid-2")));
    }

    @Test
    void ofSeveralMetricsReadsTheOneThatAsksForTheMostReplicas() {
        scaler.active = true;
        scaler.specs = List.of(
                MetricSpec.newBuilder()
                        .setMetricName("large")
                        .setTargetSize(100)
                        .build(),
                MetricSpec.newBuilder()
                        .setMetricName("urgent")
                        .setTargetSize(1)
                        .setTargetSizeFloat(0.5)
                        .build());
        scaler.values = Map.of("large", List.of(value(300)), "urgent", List.of(value(1.5), value(0.25)));

        assertThat(harness.read(TYPE, address))
                .isEqualTo(Reading.of(new BigDecimal("1.75"))
                        .withTarget(new BigDecimal("0.5"))
                        .withActive(true));
    }

    @Test
    void neverTakesAMissingOrBrokenAnswerForZero() {
        scaler.values = Map.of("jobs", List.of(value(Double.NaN)));
        assertFailure(harness.read(TYPE, address), SOURCE).contains("not a finite number");
        scaler.values = Map.of();
        assertFailure(harness.read(TYPE, address), SOURCE).contains("no value");
        scaler.specs = List.of();
        assertFailure(harness.read(TYPE, address), SOURCE).contains("0 metrics");
        scaler.failure = Status.INTERNAL.withDescription("private");
        assertFailure(harness.read(TYPE, address), SOURCE)
                .contains("GetMetricSpec with INTERNAL")
                .doesNotContain("private");
        scaler.failure = Status.UNAUTHENTICATED;
        assertFailure(harness.read(TYPE, address), CREDENTIAL).isNotBlank();
    }

    @Test
    void aPushCausesAReadThatIsActiveAndTheStreamOutlivesABreak() {
        var pushes = new AtomicInteger();
        try (OpenTrigger trigger =
                harness.bind("external-push", address, Map.of()).open(harness.context(), pushes::incrementAndGet)) {
            assertThat(((Reading.Value) trigger.read()).active()).isFalse();
            Await.until("the stream is open", () -> scaler.streams.size() == 1);

            scaler.push(true);
            Await.until("the push arrives", () -> pushes.get() == 1);
            assertThat(((Reading.Value) trigger.read()).active()).isTrue();
            assertThat(((Reading.Value) trigger.read()).active()).isFalse();

            scaler.streams.removeFirst().onError(Status.UNAVAILABLE.asException());
            Await.until("the stream is open again", () -> scaler.streams.size() == 1);
            scaler.push(false);
            Await.until("the next push arrives", () -> pushes.get() == 2);
        }
        Await.until("the stream is closed", scaler.streams::isEmpty);
    }

    @Test
    void verifiesTheScalerAndPresentsAClientCertificate() throws IOException {
        var authority = new Certificates();
        var server = authority.server();
        var client = authority.client("sluice");
        try (var secure = new LocalScaler(TlsServerCredentials.newBuilder()
                .keyManager(server.certFile().toFile(), server.keyFile().toFile())
                .trustManager(authority.caFile().toFile())
                .clientAuth(TlsServerCredentials.ClientAuth.REQUIRE)
                .build())) {
            Map<String, String> metadata = Map.of("scalerAddress", "localhost:" + secure.port());
            Map<String, String> auth = Map.of(
                    "caCert", authority.caPem(), "tlsClientCert", client.certPem(), "tlsClientKey", client.keyPem());

            assertValue(harness.read(TYPE, metadata, auth), 0);
            assertFailure(harness.read(TYPE, Map.of("scalerAddress", "other.test:" + secure.port()), auth), SOURCE)
                    .contains("another name");
            assertFailure(harness.read(TYPE, metadata, with(auth, "caCert", null)), SOURCE)
                    .contains("not trusted");
            assertValue(harness.read(TYPE, with(metadata, "unsafeSsl", "true"), with(auth, "caCert", null)), 0);
        }
    }

    @Test
    void refusesALocalSocketOrFile() {
        for (String target : List.of("unix:///no/such.sock", "unix:no.sock", "unix-abstract:none", "xds:///scaler")) {
            assertThat(refusal(TYPE, Map.of("scalerAddress", target), Map.of())).contains("scalerAddress");
        }
        assertThat(refusal(TYPE, with(address, "tlsCertFile", "ca.pem"), Map.of()))
                .contains("caCert");
    }

    @Test
    void fiveHundredTriggersShareOneConnection() throws Exception {
        assertShared(
                n -> harness.open("external-push", with(address, "n", "" + n), Map.of()), scaler.connections::get, 1);
    }

    @Test
    void connectsOnlyThroughTheGuard() {
        assertResolvedByTheGuardAlone(TYPE, address, Map.of(), 0);
    }

    private static MetricValue value(double amount) {
        return MetricValue.newBuilder().setMetricValueFloat(amount).build();
    }
}
