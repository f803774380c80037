package dev.sluice.replay;

import dev.sluice.decision.Decision;
import dev.sluice.decision.Plain;
import dev.sluice.replay.Comparison.Entry;
import dev.sluice.replay.Comparison.Figures;
import java.time.Instant;
import java.util.ArrayList;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** Adds up both sides of a replay as it runs, in memory that does not grow with its length. */
final class Tally {

    /** Work is counted in simulated pods or Jobs. This much takes some seconds. */
    private static final long MAX_WORK = 50_000_000;

    private static final long DECISION = 10;

    private final ReplayOptions options;
    private final boolean jobs;
    private final Side recorded = new Side();
    private final Side replayed = new Side();
    private final List<Entry> decisions = new ArrayList<>();
    private final Set<String> assumptions = new LinkedHashSet<>();
    private @Nullable Curve curve;
    private @Nullable Decision latest;
    private long first;
    private long time;
    private boolean interrupted;
    private long evaluations;
    private long omitted;
    private long work;

    private final class Side {
        int size = -1;
        int wanted;
        int peak = -1;
        long changes;
        double sizeMillis;
        long belowMillis;

        void moveTo(int next) {
            changes += size >= 0 && (jobs ? next > size : next != size) ? 1 : 0;
            size = next;
            peak = Math.max(peak, next);
        }

        void stay(long millis) {
            sizeMillis += (double) size * millis;
            belowMillis += size < wanted ? millis : 0;
        }

        Figures figures() {
            return new Figures(
                    Math.round(sizeMillis / 3_600) / 1_000.0, peak, changes, Math.round(belowMillis / 1_000.0));
        }
    }

    Tally(ReplayOptions options, boolean jobs) {
        this.options = options;
        this.jobs = jobs;
    }

    /** Lets the sizes stand until the given time. The clocks of two processes can disagree, so time never runs back. */
    void advance(Instant to) {
        long now = to.toEpochMilli();
        if (curve == null) {
            curve = new Curve(now, options.points());
            first = now;
        } else if (now > time && !interrupted) {
            curve.add(time, now, recorded.size, replayed.size, replayed.wanted);
            recorded.stay(now - time);
            replayed.stay(now - time);
        }
        time = Math.max(time, now);
    }

    /** Nothing is known from here until the next decision. */
    void interrupt() {
        interrupted = curve != null;
    }

    void recorded(int from, int to, int wanted) {
        recorded.moveTo(from);
        recorded.moveTo(to);
        recorded.wanted = wanted;
    }

    /** A change that no decision made, as when a Job ends. */
    void resized(int size) {
        replayed.moveTo(size);
    }

    void decided(Decision decision, int size) {
        advance(decision.time());
        if (interrupted) {
            interrupted = false;
            assume("Times for which nothing was recorded are left out on both sides.");
        }
        replayed.moveTo(decision.from());
        replayed.moveTo(size);
        replayed.wanted = decision.wanted();
        evaluations++;
        if (latest == null || size != decision.from() || (options.holds() && !decision.repeats(latest))) {
            if (decisions.size() < options.decisions()) {
                decisions.add(
                        new Entry(decision.time(), decision.from(), size, decision.reason(), decision.explanation()));
            } else {
                omitted++;
            }
        }
        latest = decision;
    }

    /** Accounts for a decision over so many simulated pods or Jobs, before it is made. */
    void spend(long simulated) {
        work += DECISION + simulated;
        expect(0);
    }

    /** Refuses at once if so many more decisions would be too many. */
    void expect(long more) {
        if (work + more * DECISION > MAX_WORK) {
            throw new IllegalArgumentException(
                    "This replay is too large: the limit is " + Plain.number(MAX_WORK / DECISION)
                            + " decisions, and fewer with many Jobs or measured pods. Choose a shorter span.");
        }
    }

    void assume(String sentence) {
        assumptions.add(sentence);
    }

    Comparison finish() {
        if (curve == null || evaluations == 0) {
            throw new IllegalArgumentException("There are no readings in that span.");
        }
        curve.add(time, time, recorded.size, replayed.size, replayed.wanted);
        return new Comparison(
                jobs ? "Job" : "replica",
                Instant.ofEpochMilli(first),
                Instant.ofEpochMilli(time),
                evaluations,
                recorded.peak < 0 ? null : recorded.figures(),
                replayed.figures(),
                curve.points(),
                List.copyOf(decisions),
                omitted,
                List.copyOf(assumptions));
    }
}
