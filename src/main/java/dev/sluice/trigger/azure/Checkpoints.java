package dev.sluice.trigger.azure;

import static java.util.Objects.requireNonNullElse;

import dev.sluice.net.Response;
import dev.sluice.trigger.ReadException;
import java.io.IOException;
import java.util.Locale;
import java.util.Map;
import java.util.OptionalLong;
import java.util.stream.Stream;
import tools.jackson.databind.JsonNode;

/** The checkpoints that an event hub's consumers keep in Blob Storage. Each family of SDKs has a layout of its own. */
record Checkpoints(
        StorageAccount storage, Layout layout, String container, String namespace, String hub, String group) {

    /** The layouts, by the names that {@code checkpointStrategy} takes. */
    enum Layout {
        AZURE_FUNCTION("azureFunction"),
        BLOB_METADATA("blobMetadata"),
        GO_SDK("goSdk"),
        DAPR("dapr"),
        /** The first .NET, Java and Python processor hosts'. */
        LEGACY("default");

        private final String spelling;

        Layout(String spelling) {
            this.spelling = spelling;
        }

        @Override
        public String toString() {
            return spelling;
        }
    }

    /** The sequence number of the last event that was processed; empty if consumers have recorded none. */
    OptionalLong of(String partition) throws IOException {
        return storage.send(layout == Layout.BLOB_METADATA ? "HEAD" : "GET", path(partition), Map.of(), response -> {
            String code = StorageAccount.errorCode(response);
            if (code.equals("BlobNotFound") || code.equals("ContainerNotFound")) {
                return OptionalLong.empty();
            }
            String number = sequenceNumber(StorageAccount.ok(response));
            if (!number.matches("-?\\d{1,18}")) {
                throw ReadException.source("the checkpoint of partition " + partition
                        + " has no sequence number; is checkpointStrategy the one that the consumers use?");
            }
            return OptionalLong.of(Long.parseLong(number));
        });
    }

    private String path(String partition) {
        return switch (layout) {
            case AZURE_FUNCTION -> String.join("/", "azure-webjobs-eventhub", namespace, hub, group, partition);
            case BLOB_METADATA ->
                String.join("/", container, namespace, hub, group.toLowerCase(Locale.ROOT), "checkpoint", partition);
            case GO_SDK -> container + "/" + partition;
            case DAPR -> container + "/" + String.join("-", "dapr", hub, group, partition);
            case LEGACY -> String.join("/", container, group, partition);
        };
    }

    private String sequenceNumber(Response response) {
        if (layout == Layout.BLOB_METADATA) {
            return requireNonNullElse(response.header("x-ms-meta-sequencenumber"), "");
        }
        JsonNode lease = response.json();
        boolean nested = layout == Layout.GO_SDK || layout == Layout.DAPR;
        if (nested && lease.has("partitionID") && !lease.hasNonNull("checkpoint")) {
            // The partition is leased, but nothing in it has been processed yet.
            return "-1";
        }
        JsonNode fields = nested ? lease.path("checkpoint") : lease;
        return Stream.of("SequenceNumber", "sequenceNumber", "sequence_number")
                .filter(fields::has)
                .map(name ->
                        fields.path(name).isNull() ? "-1" : fields.path(name).asString(""))
                .findFirst()
                .orElse("");
    }
}
