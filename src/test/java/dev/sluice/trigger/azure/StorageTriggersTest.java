package dev.sluice.trigger.azure;

import static dev.sluice.trigger.Harness.assertFailure;
import static dev.sluice.trigger.Harness.assertValue;
import static dev.sluice.trigger.Harness.with;
import static org.assertj.core.api.Assertions.assertThat;

import dev.sluice.decision.Reading.Failure.Kind;
import dev.sluice.trigger.Covers;
import dev.sluice.trigger.Fixture;
import dev.sluice.trigger.StandIn.Reply;
import dev.sluice.trigger.TriggerContract;
import java.util.Map;
import java.util.stream.LongStream;
import org.junit.jupiter.api.AutoClose;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

@Covers({"azure-queue", "azure-blob"})
class StorageTriggersTest extends TriggerContract {
    private static final Map<String, String> QUEUE = Map.of("queueName", "orders");
    private static final Map<String, String> CONTAINER = Map.of("blobContainerName", "uploads");

    @AutoClose
    private final LocalStorage storage = new LocalStorage();

    private final Map<String, String> auth = Map.of("connection", storage.connection());

    @Override
    protected Fixture fixture(String type) {
        var own = new LocalStorage();
        boolean queue = type.equals("azure-queue");
        return new Fixture() {
            @Override
            public Map<String, String> metadata() {
                return queue ? QUEUE : CONTAINER;
            }

            @Override
            public Map<String, String> auth() {
                return Map.of("connection", own.connection());
            }

            @Override
            public Map<String, String> wrongAuth() {
                return Map.of("connection", own.connection("bm90LXRoZS1rZXk="));
            }

            @Override
            public String activationKey() {
                return queue ? "activationQueueLength" : "activationBlobCount";
            }

            @Override
            public void set(long amount) {
                own.visible = amount;
                own.blobs.clear();
                LongStream.range(0, amount).forEach(i -> own.put("uploads/" + i));
            }

            @Override
            public Repair down() {
                return own.server.down();
            }

            @Override
            public Repair hang() {
                return own.server.hang();
            }

            @Override
            public void close() {
                own.close();
            }
        };
    }

    @ParameterizedTest
    @CsvSource({"all, 3, 13", "visibleonly, 0, 0", "VisibleOnly, 31, 31", "visibleonly, 32, 42"})
    void countsHeldMessagesUnlessAPeekShowsTheWholeQueue(String strategy, long visible, long expected) {
        storage.visible = visible;
        storage.invisible = 10;

        assertValue(harness.read("azure-queue", with(QUEUE, "queueLengthStrategy", strategy), auth), expected);
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            prefix=           |                         | 2
            recursive=true    |                         | 7
            blobPrefix=in     |                         | 3
            blobPrefix=in/    |                         | 3
            blobPrefix=in     | recursive=true          | 5
            blobPrefix=in box | blobDelimiter=/         | 1
            globPattern=*.csv |                         | 4
            globPattern=/in/?.{csv,txt} |               | 2
            globPattern=in/[!a-b].*     |               | 1
            globPattern=in/**/*.csv     | blobPrefix=in | 1
            """)
    void countsTheBlobsThatTheSettingsSelect(String first, String second, long expected) {
        storage.put(
                "uploads/a.csv",
                "uploads/größe.txt",
                "uploads/in/a.csv",
                "uploads/in/b.txt",
                "uploads/in/c.bin",
                "uploads/in/old/d.csv",
                "uploads/in box/e.csv");
        Map<String, String> metadata = with(CONTAINER, first.split("=", 2));

        assertValue(
                harness.read("azure-blob", second == null ? metadata : with(metadata, second.split("=", 2)), auth),
                expected);
    }

    @ParameterizedTest
    @CsvSource({"globPattern, a[b", "globPattern, {a", "blobContainerName, ../other"})
    void refusesAMalformedParameter(String key, String value) {
        assertFailure(harness.read("azure-blob", with(CONTAINER, key, value), auth), Kind.INVALID)
                .contains(key);
    }

    @Test
    void takesASharedAccessSignature() {
        storage.visible = 4;
        var signed = Map.of(
                "connection",
                "QueueEndpoint=" + storage.server.url() + "/shop;SharedAccessSignature=?" + LocalStorage.SIGNATURE);

        assertValue(harness.read("azure-queue", QUEUE, signed), 4);
    }

    @Test
    void makesTheAddressFromTheAccountAndSuffix() {
        String portal = "DefaultEndpointsProtocol=http;AccountName=shop;AccountKey=%s;EndpointSuffix=core.test:%d"
                .formatted(LocalStorage.KEY, storage.server.port());
        storage.server.answer(Reply.status(200).header("x-ms-approximate-messages-count", "6"));

        assertValue(harness.read("azure-queue", QUEUE, Map.of("connection", portal)), 6);
        assertThat(storage.server.lastCall().header("Host")).startsWith("shop.queue.core.test:");
    }

    @Test
    void aMissingQueueOrContainerIsAFailureNotZero() {
        assertFailure(harness.read("azure-queue", Map.of("queueName", "absent"), auth), Kind.SOURCE)
                .contains("QueueNotFound")
                .doesNotContain("PRIVATE");
        assertFailure(harness.read("azure-blob", Map.of("blobContainerName", "absent"), auth), Kind.SOURCE)
                .contains("ContainerNotFound");
    }

    @Test
    void backsOffWhenStorageIsBusy() {
        storage.server.answer(LocalStorage.error(503, "ServerBusy"));

        assertFailure(harness.read("azure-queue", QUEUE, auth), Kind.THROTTLED).contains("ServerBusy");
    }

    @ParameterizedTest
    @ValueSource(
            strings = {
                "",
                "<html>PRIVATE</html>",
                "<EnumerationResults><Blobs>",
                "<!DOCTYPE a [<!ENTITY b 'c'>]><a>&b;</a>"
            })
    void anAnswerFromSomethingElseIsAFailureNotZero(String body) {
        storage.server.answer(Reply.of(200, "application/xml", body));

        assertFailure(harness.read("azure-blob", CONTAINER, auth), Kind.SOURCE).doesNotContain("PRIVATE");
        assertFailure(harness.read("azure-queue", QUEUE, auth), Kind.SOURCE).contains("no message count");
    }
}
