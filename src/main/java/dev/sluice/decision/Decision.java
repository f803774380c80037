package dev.sluice.decision;

import java.time.Instant;
import java.util.List;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/**
 * An outcome and the steps that led to it. A hold is a decision too. Conditions, events, logs, history, the API, the
 * dashboard and replay all render this one value.
 *
 * @param from replicas, or unfinished Jobs, before
 * @param to replicas, or unfinished Jobs, after
 * @param wanted what the triggers asked for, before any limit; it means nothing where none had a part
 * @param explanation the answer to "why this number?", in a sentence or three
 * @param triggers each trigger's part, in the manifest's order, followed by the formula's if there is one
 * @param steps what became of the winning proposal, in the order applied
 * @param fallback whether a fallback count stands in for a failing trigger
 * @param holdEnds when the limit that keeps the size from moving runs out, if it will
 */
public record Decision(
        Instant time,
        int from,
        int to,
        int wanted,
        Reason reason,
        String explanation,
        List<TriggerOutcome> triggers,
        List<Step> steps,
        Activity activity,
        boolean fallback,
        @Nullable Instant holdEnds) {

    /** A hold for a cause that lies outside the triggers. */
    public static Decision hold(Instant time, int size, Reason reason, String explanation) {
        return new Decision(
                time, size, size, size, reason, explanation, List.of(), List.of(), Activity.UNKNOWN, false, null);
    }

    public boolean changesSize() {
        return from != to;
    }

    /** Whether carrying this out writes to the cluster. Replacing a Job does, though it leaves the size as it was. */
    public boolean acts() {
        return changesSize() || reason == Reason.JOBS_REPLACED;
    }

    /** Whether this says what an earlier decision said, apart from the time and the readings. */
    public boolean repeats(Decision earlier) {
        if (from != earlier.from
                || to != earlier.to
                || reason != earlier.reason
                || fallback != earlier.fallback
                || (!changesSize() && !Objects.equals(holdEnds, earlier.holdEnds))
                || triggers.size() != earlier.triggers.size()) {
            return false;
        }
        for (int i = 0; i < triggers.size(); i++) {
            if (triggers.get(i).health() != earlier.triggers.get(i).health()) {
                return false;
            }
        }
        // Without triggers there are no readings, so other words mean another cause.
        return !triggers.isEmpty() || explanation.equals(earlier.explanation);
    }

    /** Whether there is work, as the Active condition reports it. */
    public enum Activity {
        ACTIVE,
        COOLING_DOWN,
        INACTIVE,
        UNKNOWN
    }

    /**
     * One limit or rule, and the size that it left.
     *
     * @param until when it stops applying, if it will
     */
    public record Step(
            Reason rule, int size, String text, @Nullable Instant until) {}
}
