package dev.sluice.trigger.nats;

import static dev.sluice.decision.Reading.Failure.Kind.SOURCE;
import static dev.sluice.trigger.Harness.assertFailure;
import static dev.sluice.trigger.Harness.assertValue;
import static dev.sluice.trigger.Harness.with;
import static org.assertj.core.api.Assertions.assertThat;

import dev.sluice.testkit.Await;
import dev.sluice.testkit.Ports;
import dev.sluice.trigger.Covers;
import dev.sluice.trigger.Fixture;
import dev.sluice.trigger.OpenTrigger;
import dev.sluice.trigger.Wire;
import dev.sluice.trigger.broker.BrokerContract;
import dev.sluice.trigger.broker.RelayedFixture;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.net.URI;
import java.util.List;
import java.util.Map;
import java.util.UUID;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import tools.jackson.databind.json.JsonMapper;

@Covers("nats-jetstream")
class NatsTriggerTest extends BrokerContract {
    private static final String TYPE = "nats-jetstream";
    private static final String ENDPOINT = "natsServerMonitoringEndpoint";
    private static final int MONITORING = Ports.free();
    private static final LocalNats NATS = new LocalNats("alone", "127.0.0.1", MONITORING);

    private final String stream = UUID.randomUUID().toString();
    private final Map<String, String> lag =
            Map.of(ENDPOINT, "localhost:" + MONITORING, "account", "$G", "stream", stream, "consumer", "workers");

    @Override
    protected Fixture fixture(String type) throws Exception {
        NATS.createStream(stream, 1);
        return new RelayedFixture(
                new Wire(MONITORING),
                port -> with(lag, ENDPOINT, "127.0.0.1:" + port),
                "activationLagThreshold",
                amount -> {
                    NATS.api("STREAM.PURGE." + stream, "");
                    NATS.publish(stream, amount);
                });
    }

    @Test
    void countsAMessageUntilItIsAcknowledged() throws IOException {
        NATS.createStream(stream, 1);
        NATS.publish(stream, 3);

        NATS.request("$JS.API.CONSUMER.MSG.NEXT." + stream + ".workers", "1");

        assertThat(NATS.api("CONSUMER.INFO." + stream + ".workers", "")
                        .path("num_ack_pending")
                        .asInt())
                .isOne();
        assertValue(harness.read(TYPE, lag), 3);
    }

    @Test
    void saysWhatIsMissing() throws IOException {
        NATS.createStream(stream, 1);

        assertFailure(harness.read(TYPE, with(lag, "consumer", "other")), SOURCE)
                .contains("no such consumer");
        assertFailure(harness.read(TYPE, with(lag, "stream", "other")), SOURCE).contains("no such stream");
        assertFailure(harness.read(TYPE, with(lag, "account", "other&acc=$G")), SOURCE)
                .contains("no such stream");
        assertThat(refusal(TYPE, with(lag, ENDPOINT, "localhost/varz?"), Map.of()))
                .contains("host:port");
    }

    @Test
    void fiveHundredTriggersShareAFewRequests() throws Exception {
        NATS.createStream(stream, 1);
        long before = requests();
        List<OpenTrigger> triggers = IntStream.rangeClosed(1, 500)
                .mapToObj(n -> harness.open(TYPE, with(lag, "lagThreshold", "" + n), Map.of()))
                .toList();

        triggers.forEach(trigger -> assertValue(trigger.read(), 0));

        assertThat(requests() - before).isBetween(1L, 250L);
        assertThat(harness.clients().size()).isOne();
    }

    @Test
    void readsFromTheConsumersLeaderWhicheverServerItIsGivenAndFollowsAFailover() throws Exception {
        // As in a StatefulSet, every server has its own address and the same ports.
        int monitoring = Ports.free();
        int routing = Ports.free();
        String routes = IntStream.rangeClosed(1, 3)
                .mapToObj(n -> "nats://127.0.0." + n + ":" + routing)
                .collect(Collectors.joining(","));
        List<LocalNats> servers = IntStream.rangeClosed(1, 3)
                .mapToObj(n -> new LocalNats(
                        "" + n,
                        "127.0.0." + n,
                        monitoring,
                        "--cluster_name",
                        "test",
                        "--cluster",
                        "nats://127.0.0." + n + ":" + routing,
                        "--routes",
                        routes))
                .toList();
        try {
            LocalNats first = servers.getFirst();
            Await.until("the cluster has made the stream", () -> {
                try {
                    first.createStream(stream, 3);
                    return true;
                } catch (IOException | UncheckedIOException _) {
                    return false;
                }
            });
            first.publish(stream, 4);
            int leader = first.api("CONSUMER.INFO." + stream + ".workers", "")
                    .at("/cluster/leader")
                    .asInt();
            int follower = leader % 3 + 1;
            OpenTrigger trigger =
                    harness.open(TYPE, with(lag, ENDPOINT, "127.0.0." + follower + ":" + monitoring), Map.of());
            Await.eventually(() -> assertValue(trigger.read(), 4));
            assertThat(harness.clients().size())
                    .as("the given server and the leader")
                    .isEqualTo(2);

            servers.get(leader - 1).server.stop();

            // Past the time for which the old leader's last answer is shared.
            Thread.sleep(Monitor.SHARED_FOR);
            Await.eventually(() -> assertValue(trigger.read(), 4));
        } finally {
            servers.forEach(LocalNats::close);
        }
    }

    private static long requests() throws IOException {
        try (var varz =
                URI.create("http://127.0.0.1:" + MONITORING + "/varz").toURL().openStream()) {
            return JsonMapper.shared()
                    .readTree(varz)
                    .path("http_req_stats")
                    .path("/jsz")
                    .asLong(0);
        }
    }
}
