package dev.sluice.trigger.azure;

import static dev.sluice.trigger.Harness.assertFailure;
import static dev.sluice.trigger.Harness.assertValue;
import static dev.sluice.trigger.Harness.with;
import static org.assertj.core.api.Assertions.assertThat;

import dev.sluice.decision.Reading;
import dev.sluice.decision.Reading.Failure.Kind;
import dev.sluice.testkit.Certificates;
import dev.sluice.testkit.LocalServiceBus;
import dev.sluice.trigger.Covers;
import dev.sluice.trigger.Fixture;
import dev.sluice.trigger.OpenTrigger;
import dev.sluice.trigger.StandIn;
import dev.sluice.trigger.StandIn.Reply;
import dev.sluice.trigger.TriggerContract;
import dev.sluice.trigger.Wire;
import dev.sluice.trigger.azure.EventHubNamespace.Partition;
import dev.sluice.trigger.cloud.WiredFixture;
import java.io.IOException;
import java.time.Duration;
import java.util.Collections;
import java.util.List;
import java.util.Map;
import java.util.stream.IntStream;
import org.junit.jupiter.api.AutoClose;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

@Covers("azure-eventhub")
class EventHubTriggerTest extends TriggerContract {
    private static final String TYPE = "azure-eventhub";
    private static final String CHECKPOINT = "leases/127.0.0.1/telemetry/$default/checkpoint/";
    private static final Map<String, String> HUB =
            Map.of("eventHubName", "telemetry", "blobContainer", "leases", "checkpointStrategy", "blobMetadata");

    @AutoClose
    private final LocalStorage storage = new LocalStorage();

    @AutoClose
    private LocalEventHubs hubs;

    @BeforeEach
    void start() throws IOException {
        hubs = new LocalEventHubs();
        hubs.partitions = List.of(new Partition(0, 50, false));
    }

    @Override
    protected Fixture fixture(String type) throws Exception {
        var own = new LocalEventHubs();
        var leases = new LocalStorage();
        leases.blobs.put(CHECKPOINT + "0", checkpoint(100));
        return new WiredFixture(own.port(), "activationUnprocessedEventThreshold", own, leases) {
            @Override
            public Map<String, String> metadata() {
                return HUB;
            }

            @Override
            public Map<String, String> auth() {
                return credentials(wire.port(), leases);
            }

            @Override
            public Map<String, String> wrongAuth() {
                return with(auth(), "connection", LocalServiceBus.connectionString(wire.port(), "not-the-key"));
            }

            @Override
            public void set(long amount) {
                own.partitions = List.of(new Partition(0, 100 + amount, false), new Partition(-1, -1, true));
            }
        };
    }

    @ParameterizedTest(name = "{0}")
    @CsvSource({
        "behind,                          0,   50,  false, 40,    10",
        "caught up,                       0,   50,  false, 50,    0",
        "never checkpointed,              0,   50,  false, ,      51",
        "one retained event,              7,   7,   false, ,      1",
        "all expired,                     50,  50,  true,  10,    0",
        "checkpoint among expired events, 41,  50,  false, 10,    10",
        "partition information is stale,  0,   50,  false, 60,    0",
        "checkpoint of an earlier hub,    0,   50,  false, 90000, 51"
    })
    void countsTheEventsThatCanStillBeProcessed(
            String name, long first, long last, boolean empty, Long done, long lag) {
        hubs.partitions = List.of(new Partition(first, last, empty));
        if (done != null) {
            storage.blobs.put(CHECKPOINT + "0", checkpoint(done));
        }
        assertValue(read(), lag);
    }

    @Test
    void asksForAtMostOneReplicaForEachPartitionAndIsActiveByTheWholeLag() {
        hubs.partitions = Collections.nCopies(32, new Partition(0, 10, false));

        assertThat(read("unprocessedEventThreshold", "10", "activationUnprocessedEventThreshold", "340"))
                .isEqualTo(Reading.of(320).withActive(true));
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
                          |        | azure-webjobs-eventhub/127.0.0.1/telemetry/$Default/0 | {"Offset":"9","SequenceNumber":45} | 5
            azureFunction | leases | azure-webjobs-eventhub/127.0.0.1/telemetry/$Default/0 | {"SequenceNumber":45}              | 5
                          | leases | leases/$Default/0                | {"SequenceNumber":45}                                   | 5
                          | leases | leases/$Default/0                | {"sequenceNumber":45}                                   | 5
                          | leases | leases/$Default/0                | {"sequence_number":45}                                  | 5
                          | leases | leases/$Default/0                | {"sequence_number":null}                                | 51
            goSdk         | leases | leases/0                         | {"partitionID":"0","checkpoint":{"sequenceNumber":45}}  | 5
            goSdk         | leases | leases/0                         | {"partitionID":"0","checkpoint":null}                   | 51
            dapr          | leases | leases/dapr-telemetry-$Default-0 | {"partitionID":"0","checkpoint":{"sequenceNumber":45}}  | 5
            """)
    void findsEachSdksCheckpoints(String strategy, String container, String path, String content, long lag) {
        storage.blobs.put(path, Reply.json(content));

        assertValue(read("checkpointStrategy", strategy, "blobContainer", container), lag);
    }

    @Test
    void anUnreadableCheckpointIsAFailure() {
        storage.put(CHECKPOINT + "0");
        assertFailure(read(), Kind.SOURCE).contains("checkpointStrategy");

        storage.server.answer(LocalStorage.error(403, "AuthorizationPermissionMismatch"));
        assertFailure(read(), Kind.CREDENTIAL).contains("AuthorizationPermissionMismatch");
    }

    @Test
    void theConnectionStringsEntityPathNamesTheHub() {
        Map<String, String> auth = credentials(hubs.port(), storage);
        Map<String, String> nameless = with(HUB, "eventHubName", null);

        assertValue(
                harness.read(
                        TYPE, nameless, with(auth, "connection", auth.get("connection") + ";EntityPath=telemetry")),
                51);
        assertFailure(harness.read(TYPE, nameless, auth), Kind.INVALID).contains("eventHubName");
        assertThat(harness.clients().size()).isZero();
    }

    @Test
    void namesAMissingHubAndABusyNamespace() {
        assertFailure(read("eventHubName", "absent"), Kind.SOURCE).contains("no event hub absent");

        hubs.failure = 503;
        assertFailure(read(), Kind.THROTTLED).doesNotContain("PRIVATE");
    }

    @Test
    void groupsShareOneConnectionWhichIsReopenedWithoutAFailedRead() throws Exception {
        try (var wire = new Wire(hubs.port())) {
            List<OpenTrigger> groups = IntStream.range(0, 10)
                    .mapToObj(i ->
                            harness.open(TYPE, with(HUB, "consumerGroup", "g" + i), credentials(wire.port(), storage)))
                    .toList();
            groups.forEach(group -> assertValue(group.read(), 51));
            assertThat(wire.connections()).isEqualTo(1);

            wire.down().close();
            assertValue(groups.getFirst().read(), 51);
        }
    }

    @Test
    void aServerThatDoesNotSpeakAmqpIsAFailure() {
        harness.timeout(Duration.ofSeconds(1));

        assertFailure(harness.read(TYPE, HUB, credentials(storage.server.port(), storage)), Kind.SOURCE)
                .isNotBlank();
    }

    @Test
    void withoutTheEmulatorFlagTheServerMustProveItself() {
        try (StandIn impostor = StandIn.https(new Certificates().server().sslContext(), _ -> Reply.status(200))) {
            Map<String, String> auth = credentials(impostor.port(), storage);
            String secured = auth.get("connection").replace(";UseDevelopmentEmulator=true", "");

            assertFailure(harness.read(TYPE, HUB, with(auth, "connection", secured)), Kind.SOURCE)
                    .contains("TLS with", "certification path");
        }
    }

    private Reading read(String... settings) {
        return harness.read(TYPE, with(HUB, settings), credentials(hubs.port(), storage));
    }

    private static Map<String, String> credentials(int port, LocalStorage leases) {
        return Map.of(
                "connection",
                LocalServiceBus.connectionString(port, LocalServiceBus.KEY),
                "storageConnection",
                leases.connection());
    }

    private static Reply checkpoint(long sequenceNumber) {
        return Reply.status(200).header("x-ms-meta-sequencenumber", Long.toString(sequenceNumber));
    }
}
