package dev.sluice.trigger;

import dev.sluice.decision.Reading;
import java.math.BigDecimal;
import java.util.Map;

/**
 * A working source for one trigger type, and the manifest that reads it. The contract suite and the benchmark both
 * get theirs from {@link TriggerContract#fixture}. Servers may be shared; closing frees only what is this fixture's own.
 */
public interface Fixture extends AutoCloseable {

    /** Ends a fault. */
    interface Repair extends AutoCloseable {}

    /** Valid metadata, with a target, and with no timeout or activation threshold. */
    Map<String, String> metadata();

    /** The TriggerAuthentication's parameters. No value of eight characters or more may appear in any message. */
    default Map<String, String> auth() {
        return Map.of();
    }

    /** Parameters that the source refuses; null if it takes no credentials. */
    default Map<String, String> wrongAuth() {
        return null;
    }

    /** The metadata key of the activation threshold; null if the type has none. */
    String activationKey();

    /** Makes the source read as this amount, soon if not at once. The suite asks for 7, then 3, then 0. */
    void set(long amount) throws Exception;

    /** False for a type that answers from a clock or a watch, and so has no read that can fail or hang. */
    default boolean canFail() {
        return true;
    }

    /** Makes the source refuse connections and drop those it has. */
    Repair down() throws Exception;

    /** Makes the source accept requests and never answer.  */
    Repair hang() throws Exception;

    /** For a source that needs the cluster, an owner, variables or a clock. */
    default void prepare(Harness harness) {}

    /** What a read gives after {@link #set}, for a source that cannot be made to give just any number. */
    default long expected(long amount) {
        return amount;
    }

    /** The number in a reading that is not a failure. */
    default BigDecimal amount(Reading reading) {
        return reading instanceof Reading.Value value ? value.amount() : BigDecimal.ZERO;
    }

    @Override
    default void close() throws Exception {}
}
