package dev.sluice.history;

import dev.sluice.decision.Decision;
import dev.sluice.decision.JobCounts;
import dev.sluice.decision.Reason;
import dev.sluice.decision.ResourceId;
import org.jspecify.annotations.Nullable;

/** Something that waits to be stored. {@code resource} is the {@link Columns#key key} of the resource's row. */
@SuppressWarnings("ArrayRecordComponent") // Writes are never compared, and their arrays are never changed.
sealed interface Write {

    /** A row's fixed columns and its index entries, and likewise the object's share of the heap. */
    int OVERHEAD = 80;

    /** What this counts against the buffer's limit, and then against the database's. */
    default int bytes() {
        return OVERHEAD;
    }

    /** The resource exists. */
    record Seen(long resource, long millis, ResourceId id) implements Write {}

    record Deleted(long resource, long millis) implements Write {}

    record Chunk(long resource, long millis, byte[] points, byte[] readings, int observations) implements Write {
        @Override
        public int bytes() {
            return OVERHEAD + points.length + readings.length;
        }
    }

    record Decided(
            long resource,
            long millis,
            int from,
            int to,
            Reason reason,
            boolean trouble,
            boolean applied,
            String explanation,
            byte[] details)
            implements Write {

        static Decided of(long resource, Decision decision, @Nullable JobCounts jobs, boolean applied) {
            String explanation = Columns.text(decision.explanation());
            return new Decided(
                    resource,
                    Columns.millis(decision.time()),
                    decision.from(),
                    decision.to(),
                    decision.reason(),
                    DecisionFormat.inTrouble(decision),
                    applied,
                    explanation,
                    DecisionFormat.encode(decision, jobs, explanation));
        }

        @Override
        public int bytes() {
            return OVERHEAD + explanation.length() + details.length;
        }
    }

    record Acted(long resource, long millis, String user, String action) implements Write {
        @Override
        public int bytes() {
            return OVERHEAD + user.length() + action.length();
        }
    }

    record Finished(long resource, FinishedJob job) implements Write {
        @Override
        public int bytes() {
            // The name is in an index too.
            return OVERHEAD + 2 * job.name().length();
        }
    }
}
