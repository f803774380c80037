package dev.sluice.trigger;

import dev.sluice.decision.Signal;
import java.time.Duration;
import org.jspecify.annotations.Nullable;

/**
 * One kind of trigger. It has a constructor without arguments and a line in {@code types.properties}.
 *
 * <p>{@link #check} and {@link #signal} also run on a manifest alone, with no credentials. A value that may come later
 * from a TriggerAuthentication or a variable is then null if it is nullable, and otherwise its default or an empty
 * stand-in.
 *
 * @param <P> a record of {@link Param}s. Triggers whose records are equal share one read, so its components have value
 *     equality
 */
public interface TriggerType<P extends Record> {

    /** What a reading depends on, beyond the parameters. */
    enum Scope {
        NONE,
        NAMESPACE,
        /** The resource itself: its name, its target, or what was read for it before. */
        OWNER
    }

    Class<P> parameters();

    About about();

    /** What the reading means for scaling. An IllegalArgumentException's message is reported as the manifest's problem. */
    Signal signal(P parameters);

    /** Prepares to read. It is called within the first read's deadline, and again at the next read if it throws. */
    Source open(P parameters, TriggerContext context) throws Exception;

    /** Rules that span parameters, and advice. It runs once each parameter is valid by itself. */
    default void check(P parameters, Checks checks) {}

    /** Whether a read is a cheap look at a queue's depth, which may be made every 5 s by default. */
    default boolean cheap(P parameters) {
        return false;
    }

    /** A source that uses the context's owner must say so here, or another owner's reading would be shared with it. */
    default Scope scope(P parameters) {
        return Scope.NONE;
    }

    /** The stem of the name that KEDA gives this metric, such as {@code aws-sqs-orders}; null for the type's name.
     * The text <code>{namespace}</code> in it stands for the owner's namespace. */
    default @Nullable String metricStem(P parameters) {
        return null;
    }

    /** How long a whole read may take; null for the administrator's default. */
    default @Nullable Duration timeout(P parameters) {
        return null;
    }

    /** How many times the default timeout a read gets, where it must make several requests in a row. */
    default int timeoutFactor(P parameters) {
        return 1;
    }
}
