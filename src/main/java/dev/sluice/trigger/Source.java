package dev.sluice.trigger;

import dev.sluice.decision.Reading;

/**
 * An open trigger. Reads come one at a time, each on a virtual thread that is interrupted at the deadline. A source
 * stays open after a failed read, so it must recover by itself.
 */
public interface Source extends AutoCloseable {

    /**
     * Throws {@link ReadException} to choose the kind of failure and its words. Any other exception is described and
     * scrubbed of secrets by the caller.
     */
    Reading read() throws Exception;

    /** For a source that learns of changes unasked: call back to have it read at once. Called once, before any read. */
    default void watch(Runnable changed) {}

    @Override
    default void close() throws Exception {}

    /** This source, with something to release when it is closed. */
    default Source closing(AutoCloseable resource) {
        Source source = this;
        return new Source() {
            @Override
            public Reading read() throws Exception {
                return source.read();
            }

            @Override
            public void watch(Runnable changed) {
                source.watch(changed);
            }

            @Override
            public void close() throws Exception {
                try (resource) {
                    source.close();
                }
            }
        };
    }
}
