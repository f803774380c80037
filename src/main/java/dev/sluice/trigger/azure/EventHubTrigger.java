package dev.sluice.trigger.azure;

import static java.util.Objects.requireNonNull;
import static java.util.Objects.requireNonNullElse;

import dev.sluice.decision.Reading;
import dev.sluice.decision.Signal;
import dev.sluice.decision.Signal.Nature;
import dev.sluice.trigger.About;
import dev.sluice.trigger.Checks;
import dev.sluice.trigger.Parallel;
import dev.sluice.trigger.Param;
import dev.sluice.trigger.Param.Place;
import dev.sluice.trigger.PodIdentity;
import dev.sluice.trigger.ReadException;
import dev.sluice.trigger.SharedClients.Lease;
import dev.sluice.trigger.Source;
import dev.sluice.trigger.TriggerContext;
import dev.sluice.trigger.TriggerType;
import dev.sluice.trigger.azure.Checkpoints.Layout;
import dev.sluice.trigger.cloud.CloudRequests;
import java.math.BigDecimal;
import java.net.URI;
import java.util.List;
import java.util.OptionalLong;
import java.util.regex.Pattern;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/** {@code azure-eventhub}: the events that a consumer group has not yet checkpointed. */
final class EventHubTrigger implements TriggerType<EventHubTrigger.Parameters> {
    /** Hubs and groups become part of a blob's path. */
    private static final Pattern NAME = Pattern.compile("\\$?\\w[-\\w.]{0,255}");

    private static final int CHECKPOINTS_AT_ONCE = 8;

    record Parameters(
            @Param(
                    value = "The event hub, unless the connection string has an `EntityPath`.",
                    from = {Place.METADATA, Place.ENV})
            @Nullable
            String eventHubName,

            @Param(value = "The consumer group.", otherwise = "$Default")
            String consumerGroup,

            @Param(value = "Unprocessed events for each replica.", otherwise = "64", target = true, min = 1)
            long unprocessedEventThreshold,

            @Param(value = "Active above this many events.", otherwise = "0")
            long activationUnprocessedEventThreshold,

            @Param(
                    value = "How far a checkpoint may be ahead of the partition's last event and still be believed.",
                    otherwise = "10000",
                    min = 0)
            long stalePartitionInfoThreshold,

            @Param("How consumers store checkpoints. If unset: `default` with a `blobContainer`, else `azureFunction`.")
            @Nullable
            Layout checkpointStrategy,

            @Param("The container that holds the checkpoints, for every strategy but `azureFunction`.") @Nullable
            String blobContainer,

            @Param(
                    value = "The connection string of the checkpoints' storage account.",
                    from = {Place.AUTH, Place.ENV},
                    secret = true)
            @Nullable
            String storageConnection,

            @Param("That account's name, for workload identity.") @Nullable
            String storageAccountName,

            @Param("What follows `blob.` in that account's host name in a Private cloud.") @Nullable
            String storageEndpointSuffix,

            Access access) {

        Layout layout() {
            if (checkpointStrategy != null && checkpointStrategy != Layout.LEGACY) {
                return checkpointStrategy;
            }
            return blobContainer == null ? Layout.AZURE_FUNCTION : Layout.LEGACY;
        }

        boolean storageByIdentity() {
            return AzureTokens.isWorkload(access.identity()) && storageAccountName != null;
        }
    }

    record Access(
            @Param(
                    value = "The namespace's or hub's connection string.",
                    from = {Place.AUTH, Place.ENV},
                    secret = true)
            @Nullable
            String connection,

            @Param(
                    value = "The namespace's name, for workload identity.",
                    from = {Place.METADATA, Place.ENV})
            @Nullable
            String eventHubNamespace,

            @Param(value = "The cloud, for workload identity.", otherwise = "AzurePublicCloud")
            AzureCloud cloud,

            @Param("What follows the namespace's name in a Private cloud.") @Nullable
            String endpointSuffix,

            @Nullable PodIdentity identity) {

        MessagingAccess open(TriggerContext context) throws Exception {
            if (!AzureTokens.isWorkload(identity)) {
                return MessagingAccess.of(requireNonNull(connection), context.clock());
            }
            URI address = cloud.address(requireNonNull(eventHubNamespace), "servicebus", endpointSuffix);
            return MessagingAccess.of(address, requireNonNull(identity), cloud, "https://eventhubs.azure.net", context);
        }
    }

    @Override
    public Class<Parameters> parameters() {
        return Parameters.class;
    }

    @Override
    public About about() {
        return About.standIn(
                        "The events in an Azure event hub that come after a consumer group's checkpoints.",
                        "local AMQP management and Azure Storage servers")
                .note(
                        "The reading is capped so that it asks for at most one replica for each partition. Events that have"
                                + " expired do not count. A partition with no checkpoint counts all its events.")
                .note(
                        "It connects to port 5671. Workload identity needs the roles Azure Event Hubs Data Receiver and Storage Blob Data Reader.");
    }

    @Override
    public void check(Parameters p, Checks checks) {
        if (!NAME.matcher(p.consumerGroup()).matches()) {
            checks.invalid("consumerGroup", "consumerGroup must be a consumer group's name");
        }
        StorageAccount.checkName(checks, "blobContainer", p.blobContainer());
        if (p.layout() != Layout.AZURE_FUNCTION) {
            checks.require("blobContainer", "for checkpointStrategy " + p.layout());
        }
        Access access = p.access();
        if (AzureTokens.isWorkload(access.identity())) {
            AzureCloud.checkHostPart(checks, "eventHubNamespace", access.eventHubNamespace(), "for workload identity");
            checks.require("eventHubName", "for workload identity");
            access.cloud().checkSuffix(checks, "endpointSuffix", access.endpointSuffix());
        } else {
            checks.require("connection", "without the pod identity azure-workload");
        }
        if (p.storageByIdentity()) {
            AzureCloud.checkHostPart(checks, "storageAccountName", p.storageAccountName(), "for workload identity");
            access.cloud().checkSuffix(checks, "storageEndpointSuffix", p.storageEndpointSuffix());
        } else {
            checks.require("storageConnection", "without workload identity and a storageAccountName");
        }
    }

    @Override
    public Signal signal(Parameters p) {
        return new Signal.Measured(
                BigDecimal.valueOf(p.unprocessedEventThreshold()),
                BigDecimal.valueOf(p.activationUnprocessedEventThreshold()),
                Nature.UNFINISHED);
    }

    @Override
    public String metricStem(Parameters p) {
        return "azure-eventhub-" + p.consumerGroup();
    }

    @Override
    public int timeoutFactor(Parameters p) {
        return CloudRequests.TIMEOUT_FACTOR;
    }

    @Override
    public Source open(Parameters p, TriggerContext context) throws Exception {
        Lease<EventHubNamespace> lease = context.clients()
                .lease(p.access(), () -> new EventHubNamespace(p.access().open(context), context.outbound()));
        try {
            EventHubNamespace namespace = lease.get();
            String hub = requireNonNullElse(namespace.access.entityPath, requireNonNullElse(p.eventHubName(), ""));
            if (!NAME.matcher(hub).matches()) {
                throw ReadException.invalid(
                        "eventHubName, or EntityPath in the connection string, must name an event hub");
            }
            var checkpoints = new Checkpoints(
                    storage(p, context),
                    p.layout(),
                    requireNonNullElse(p.blobContainer(), ""),
                    namespace.host,
                    hub,
                    p.consumerGroup());
            Source source = () -> read(p, namespace, checkpoints);
            return source.closing(checkpoints.storage()).closing(lease);
        } catch (Exception e) {
            lease.close();
            throw e;
        }
    }

    private static StorageAccount storage(Parameters p, TriggerContext context) throws Exception {
        if (!p.storageByIdentity()) {
            var connection = new ConnectionString("storageConnection", requireNonNull(p.storageConnection()));
            return StorageAccount.of(StorageAccount.Service.BLOB, connection, context);
        }
        return StorageAccount.of(
                StorageAccount.Service.BLOB,
                requireNonNull(p.storageAccountName()),
                p.access().cloud(),
                "blob." + p.storageEndpointSuffix(),
                requireNonNull(p.access().identity()),
                context);
    }

    private static Reading read(Parameters p, EventHubNamespace namespace, Checkpoints checkpoints) throws Exception {
        List<String> ids = namespace.partitionIds(checkpoints.hub());
        // Checkpoints first: read after the partitions, one could have moved past the last event that was seen.
        List<OptionalLong> processed = Parallel.map(ids, CHECKPOINTS_AT_ONCE, checkpoints::of);
        List<EventHubNamespace.Partition> partitions = namespace.partitions(checkpoints.hub(), ids);
        BigDecimal lag = IntStream.range(0, ids.size())
                .mapToObj(i ->
                        BigDecimal.valueOf(lag(partitions.get(i), processed.get(i), p.stalePartitionInfoThreshold())))
                .reduce(BigDecimal.ZERO, BigDecimal::add);
        BigDecimal cap = BigDecimal.valueOf(p.unprocessedEventThreshold()).multiply(BigDecimal.valueOf(ids.size()));
        return Reading.of(lag.min(cap))
                .withActive(lag.compareTo(BigDecimal.valueOf(p.activationUnprocessedEventThreshold())) > 0);
    }

    /** A checkpoint far beyond the last event is left from an earlier hub of the same name, so it says nothing. */
    private static long lag(EventHubNamespace.Partition partition, OptionalLong checkpoint, long staleThreshold) {
        if (partition.empty() || partition.last() < 0) {
            return 0;
        }
        long beforeFirst = Math.max(partition.first(), 0) - 1;
        long done = checkpoint.orElse(beforeFirst);
        if (done - partition.last() > staleThreshold) {
            done = beforeFirst;
        }
        return Math.max(0, partition.last() - Math.max(done, beforeFirst));
    }
}
