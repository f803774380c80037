package dev.sluice.decision;

import dev.sluice.decision.Decision.Step;
import dev.sluice.decision.TriggerOutcome.Health;
import java.time.Instant;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Puts a decision into words: what happens, which trigger asked, which are in trouble, and each limit in turn. */
final class Explanation {

    /** A condition's message should be read at a glance, so further failing triggers are only counted. */
    private static final int MOST_TROUBLES = 3;

    private Explanation() {}

    static String headline(int from, int to, @Nullable Instant holdEnds, Instant now) {
        if (from != to) {
            return "Scaling " + (to > from ? "out" : "in") + " from " + from + " to " + to + ".";
        }
        return holdEnds == null
                ? "Staying at " + from + "."
                : "Holding at " + from + " until " + Plain.clock(holdEnds, now) + ".";
    }

    static String of(String headline, List<TriggerOutcome> triggers, List<Step> steps) {
        var text = new StringBuilder(192).append(headline);
        for (TriggerOutcome trigger : triggers) {
            if (trigger.winner()) {
                text.append(' ').append(trigger.sentence());
            }
        }
        int troubles = 0;
        for (TriggerOutcome trigger : triggers) {
            if (!trigger.winner() && trigger.health() != Health.OK && ++troubles <= MOST_TROUBLES) {
                text.append(' ').append(trigger.sentence());
            }
        }
        if (troubles > MOST_TROUBLES) {
            text.append(" And ").append(troubles - MOST_TROUBLES).append(" more without a reading.");
        }
        for (Step step : steps) {
            text.append(' ').append(step.text());
        }
        return text.toString();
    }
}
