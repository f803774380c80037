package dev.sluice.decision;

import java.math.BigDecimal;
import org.jspecify.annotations.Nullable;

/** What a trigger's reading means for scaling. It follows from the manifest alone, with no credential or read. */
public sealed interface Signal {

    /**
     * A number from a source, against a target.
     *
     * @param target null when the source states it with each reading, or when a formula makes it needless
     */
    record Measured(@Nullable BigDecimal target, BigDecimal activation, Nature nature) implements Signal {}

    /** A stated count while a window is open. Needs no reading: the decision's time is enough. */
    record Scheduled(CronWindow window, int replicas) implements Signal {}

    /** Pod usage against a target: a percentage, cores or bytes, by the metric type. */
    record Resource(Name name, BigDecimal target) implements Signal {
        /** The resources that the metrics API reports. */
        public enum Name {
            CPU,
            MEMORY
        }
    }

    /** A trigger that cannot be built. It fails every cycle with this cause, and needs no reading. */
    record Invalid(String cause) implements Signal {}

    /** What a measured number counts, which settles the Job strategies that suit it. */
    enum Nature {
        /** Anything but a queue's depth. */
        METRIC,
        /** A queue in which a message stops counting once a consumer has taken it. */
        WAITING,
        /** A queue in which a message counts until it is done. */
        UNFINISHED,
        /** A queue that counts unfinished messages and tells which of them are in flight. */
        WAITING_AND_IN_FLIGHT
    }
}
