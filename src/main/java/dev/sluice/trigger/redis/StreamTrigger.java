package dev.sluice.trigger.redis;

import dev.sluice.decision.Reading;
import dev.sluice.decision.Signal;
import dev.sluice.trigger.About;
import dev.sluice.trigger.Checks;
import dev.sluice.trigger.Param;
import dev.sluice.trigger.Source;
import dev.sluice.trigger.TriggerContext;
import dev.sluice.trigger.TriggerType;
import dev.sluice.trigger.broker.Work;
import java.math.BigDecimal;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/** The {@code redis-streams}, {@code redis-sentinel-streams} and {@code redis-cluster-streams} triggers. */
abstract class StreamTrigger implements TriggerType<StreamTrigger.Parameters> {
    record Parameters(
            @Param("The stream's key.") String stream,

            @Param("The consumer group. Without one, the stream's length is read.") @Nullable
            String consumerGroup,

            @Param(
                    value = "With a group: the entries not yet delivered to it, for each replica.",
                    otherwise = "0",
                    min = 0)
            BigDecimal lagCount,

            @Param(
                    value =
                            "With a group and no lagCount: the entries delivered and not yet acknowledged, for each replica.",
                    otherwise = "5",
                    min = 0)
            BigDecimal pendingEntriesCount,

            @Param(value = "Without a group: the entries in the stream, for each replica.", otherwise = "5", min = 0)
            BigDecimal streamLength,

            @Param(value = "The trigger is active above this number, whichever of the three is read.", otherwise = "0")
            BigDecimal activationLagCount,

            RedisAccess access) {

        Measure measure() {
            if (consumerGroup == null) {
                return Measure.LENGTH;
            }
            return lagCount.signum() > 0 ? Measure.LAG : Measure.PENDING;
        }
    }

    enum Measure {
        LENGTH,
        LAG,
        PENDING
    }

    static final class Single extends StreamTrigger {
        Single() {
            super(Topology.SINGLE);
        }
    }

    static final class Sentinel extends StreamTrigger {
        Sentinel() {
            super(Topology.SENTINEL);
        }
    }

    static final class Cluster extends StreamTrigger {
        Cluster() {
            super(Topology.CLUSTER);
        }
    }

    private final Topology topology;

    private StreamTrigger(Topology topology) {
        this.topology = topology;
    }

    @Override
    public Class<Parameters> parameters() {
        return Parameters.class;
    }

    @Override
    public About about() {
        return About.real(
                        "A stream's length, or a consumer group's lag or pending entries, on " + topology.words + ".",
                        "Redis")
                .note("Redis reports no lag once an unread entry has been deleted, and KEDA then sees no work. Sluice"
                        + " counts the unread entries instead, with EVAL; from " + Stream.MAX_COUNTED
                        + " of them it takes the"
                        + " stream's length. The lag is never more than the length, and a group that does not exist yet"
                        + " lags by the whole stream.");
    }

    @Override
    public void check(Parameters p, Checks checks) {
        p.access.check(topology, checks);
        BigDecimal target = signal(p).target();
        if (target != null && target.signum() == 0 && !checks.hasFormula()) {
            String name = p.measure() == Measure.LENGTH ? "streamLength" : "pendingEntriesCount";
            checks.invalid(name, name + " must be above 0");
        }
        if (p.measure() == Measure.PENDING) {
            checks.advise(
                    "pending-entries",
                    "consumerGroup",
                    "pending entries are those that a consumer has taken, so new entries never wake a workload from zero",
                    "set lagCount to scale on the entries that wait");
        } else if (p.measure() == Measure.LENGTH && (checks.given("lagCount") || checks.given("pendingEntriesCount"))) {
            checks.advise(
                    "no-effect",
                    "consumerGroup",
                    "without consumerGroup the stream's length is read, so lagCount and pendingEntriesCount have no effect",
                    "set consumerGroup");
        }
    }

    @Override
    public Signal.Measured signal(Parameters p) {
        return switch (p.measure()) {
            case LENGTH -> new Signal.Measured(p.streamLength, p.activationLagCount, Signal.Nature.UNFINISHED);
            case LAG -> new Signal.Measured(p.lagCount, p.activationLagCount, Signal.Nature.WAITING);
            // No queue's depth: it is 0 while any number of entries wait.
            case PENDING -> new Signal.Measured(p.pendingEntriesCount, p.activationLagCount, Signal.Nature.METRIC);
        };
    }

    @Override
    public String metricStem(Parameters p) {
        return "redis-streams-" + p.stream;
    }

    @Override
    public boolean cheap(Parameters p) {
        return true;
    }

    @Override
    public Source open(Parameters p, TriggerContext context) {
        var stream = new Stream(p.stream, Objects.toString(p.consumerGroup, ""));
        Work<RedisKey.Commands, Long> measure = switch (p.measure()) {
            case LENGTH -> stream::length;
            case LAG -> stream::lag;
            case PENDING -> stream::pending;
        };
        var key = new RedisKey(topology, p.access, context);
        Source source = () -> Reading.of(key.read(measure));
        return source.closing(key);
    }
}
