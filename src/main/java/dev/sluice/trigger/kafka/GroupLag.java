package dev.sluice.trigger.kafka;

import dev.sluice.decision.Reading;
import dev.sluice.trigger.ReadException;
import dev.sluice.trigger.Source;
import java.time.Clock;
import java.time.Duration;
import java.time.Instant;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.Collectors;
import org.apache.kafka.clients.admin.OffsetSpec;
import org.apache.kafka.common.TopicPartition;

/** Reads one consumer group's lag. */
final class GroupLag implements Source {
    /**
     * KEDA compares with the previous read. At a read every 5 s, a healthy consumer that commits every 5 s, as Kafka's
     * does by default, would then be stuck every so often. This is KEDA's default time between polls.
     */
    static final Duration STUCK_AFTER = Duration.ofSeconds(30);

    /** Partitions are seldom added, and asking for them is two of a read's requests. */
    static final Duration PARTITIONS_KEPT = Duration.ofSeconds(30);

    /** A partition that has had lag at this offset since then. */
    private record Standstill(long offset, Instant since) {}

    private final KafkaTrigger.Parameters p;
    private final KafkaCluster kafka;
    private final Clock clock;
    private Map<TopicPartition, Standstill> standstills = Map.of();
    private Set<String> describedTopics = Set.of();
    private List<TopicPartition> described = List.of();
    private Instant describeAgain = Instant.MIN;

    GroupLag(KafkaTrigger.Parameters parameters, KafkaCluster kafka, Clock clock) {
        this.p = parameters;
        this.kafka = kafka;
        this.clock = clock;
    }

    @Override
    public Reading read() throws Exception {
        try {
            if (!p.topic().isEmpty()) {
                List<TopicPartition> partitions = partitions(Set.copyOf(p.topic()));
                return reading(lag(partitions, kafka.committed(p.consumerGroup(), partitions)));
            }
            Map<TopicPartition, Long> committed = kafka.committed(p.consumerGroup(), null);
            Set<String> topics =
                    committed.keySet().stream().map(TopicPartition::topic).collect(Collectors.toSet());
            return topics.isEmpty() ? new Reading.NoData() : reading(lag(partitions(topics), committed));
        } catch (Exception e) {
            describeAgain = Instant.MIN;
            throw e;
        }
    }

    private List<TopicPartition> partitions(Set<String> topics) throws Exception {
        Instant now = clock.instant();
        if (!now.isBefore(describeAgain) || !topics.equals(describedTopics)) {
            Set<Integer> only = p.topic().isEmpty() ? Set.of() : Set.copyOf(p.partitionLimitation());
            described = kafka.partitions(topics).stream()
                    .filter(partition -> only.isEmpty() || only.contains(partition.partition()))
                    .toList();
            describedTopics = topics;
            describeAgain = now.plus(PARTITIONS_KEPT);
        }
        if (described.isEmpty()) {
            throw ReadException.source("the topic has none of the partitions in partitionLimitation");
        }
        return described;
    }

    /** The ends are read after the commits, so a fast consumer is never seen ahead of them. */
    private Lag lag(List<TopicPartition> partitions, Map<TopicPartition, Long> committed) throws Exception {
        Map<TopicPartition, Long> ends = kafka.offsets(partitions, OffsetSpec.latest());
        List<TopicPartition> behind = partitions.stream()
                .filter(partition -> committed.getOrDefault(partition, 0L) < ends.getOrDefault(partition, 0L))
                .toList();
        // Retention deletes records whether or not they were read, and nobody can consume those.
        Map<TopicPartition, Long> starts = kafka.offsets(behind, OffsetSpec.earliest());

        Instant now = clock.instant();
        Map<TopicPartition, Standstill> standing = new HashMap<>();
        Lag total = Lag.NONE;
        for (TopicPartition partition : partitions) {
            long start = starts.getOrDefault(partition, 0L);
            long end = ends.getOrDefault(partition, 0L);
            Long offset = committed.get(partition);
            if (offset == null) {
                total = total.plus(withoutCommit(end - start), false);
                continue;
            }
            long lag = Math.max(0, end - Math.max(offset, start));
            boolean stuck = false;
            if (p.excludePersistentLag() && lag > 0) {
                Standstill before = standstills.get(partition);
                Standstill current = before != null && before.offset == offset ? before : new Standstill(offset, now);
                standing.put(partition, current);
                stuck = !now.isBefore(current.since.plus(STUCK_AFTER));
            }
            total = total.plus(lag, stuck);
        }
        standstills = standing;
        return total;
    }

    private long withoutCommit(long retained) {
        if (p.scaleToZeroOnInvalidOffset()) {
            return 0;
        }
        // Under "latest" nothing waits for the group, but a consumer must be running when the first record comes.
        return p.offsetResetPolicy() == KafkaTrigger.ResetPolicy.LATEST ? 1 : Math.max(0, retained);
    }

    private Reading reading(Lag lag) {
        long amount;
        if (p.ensureEvenDistributionOfPartitions()) {
            amount = lag.evenlySpread(p.lagThreshold());
        } else if (p.limitToPartitionsWithLag()) {
            amount = lag.atMost(lag.lagging(), p.lagThreshold());
        } else {
            amount = p.allowIdleConsumers() ? lag.moving() : lag.atMost(lag.partitions(), p.lagThreshold());
        }
        Reading.Value value = Reading.of(amount);
        return amount == lag.total() ? value : value.withActive(lag.total() > p.activationLagThreshold());
    }
}
