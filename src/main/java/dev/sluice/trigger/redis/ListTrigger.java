package dev.sluice.trigger.redis;

import dev.sluice.decision.Reading;
import dev.sluice.decision.Signal;
import dev.sluice.trigger.About;
import dev.sluice.trigger.Checks;
import dev.sluice.trigger.Param;
import dev.sluice.trigger.Source;
import dev.sluice.trigger.TriggerContext;
import dev.sluice.trigger.TriggerType;
import java.math.BigDecimal;

/** The {@code redis}, {@code redis-sentinel} and {@code redis-cluster} triggers. */
abstract class ListTrigger implements TriggerType<ListTrigger.Parameters> {
    record Parameters(
            @Param("The key of a list, set, sorted set or hash.")
            String listName,

            @Param(value = "The number of items for each replica.", otherwise = "5", target = true)
            BigDecimal listLength,

            @Param(value = "The trigger is active above this number.", otherwise = "0")
            BigDecimal activationListLength,

            RedisAccess access) {}

    static final class Single extends ListTrigger {
        Single() {
            super(Topology.SINGLE);
        }
    }

    static final class Sentinel extends ListTrigger {
        Sentinel() {
            super(Topology.SENTINEL);
        }
    }

    static final class Cluster extends ListTrigger {
        Cluster() {
            super(Topology.CLUSTER);
        }
    }

    private final Topology topology;

    private ListTrigger(Topology topology) {
        this.topology = topology;
    }

    @Override
    public Class<Parameters> parameters() {
        return Parameters.class;
    }

    @Override
    public About about() {
        return About.real("The number of items in a list, set, sorted set or hash on " + topology.words + ".", "Redis")
                .note("A key that does not exist counts as 0. The user needs LLEN, and for the other types TYPE and"
                        + " SCARD, ZCARD or HLEN. Unlike KEDA, it needs no EVAL.");
    }

    @Override
    public void check(Parameters p, Checks checks) {
        p.access.check(topology, checks);
    }

    @Override
    public Signal signal(Parameters p) {
        return new Signal.Measured(p.listLength, p.activationListLength, Signal.Nature.WAITING);
    }

    @Override
    public String metricStem(Parameters p) {
        return "redis-" + p.listName;
    }

    @Override
    public boolean cheap(Parameters p) {
        return true;
    }

    @Override
    public Source open(Parameters p, TriggerContext context) {
        var key = new RedisKey(topology, p.access, context);
        var size = new Size(p.listName);
        Source source = () -> Reading.of(key.read(size::read));
        return source.closing(key);
    }
}
