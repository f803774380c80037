package dev.sluice.history;

import dev.sluice.decision.Decision;
import dev.sluice.decision.JobCounts;
import dev.sluice.decision.Reason;
import dev.sluice.decision.TriggerOutcome;
import java.time.Instant;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** The {@code details} column of a decision: all that has no column of its own. */
final class DecisionFormat {

    private static final int VERSION = 1;

    private DecisionFormat() {}

    /** Whether a trigger is failing, or something keeps Sluice from acting. */
    static boolean inTrouble(Decision decision) {
        for (TriggerOutcome trigger : decision.triggers()) {
            if (trigger.health() != TriggerOutcome.Health.OK && trigger.health() != TriggerOutcome.Health.NO_DATA) {
                return true;
            }
        }
        return switch (decision.reason()) {
            case INVALID, TARGET_UNAVAILABLE, CONFLICT, WRITE_FAILED, TRIGGER_FAILING -> true;
            default -> decision.fallback();
        };
    }

    static byte[] encode(Decision decision, @Nullable JobCounts jobs, String explanation) {
        ByteSink out = new ByteSink();
        out.unsigned(VERSION);
        out.instant(decision.time());
        out.signed(decision.wanted());
        out.unsigned(Codes.of(decision.reason()));
        out.unsigned(Codes.of(decision.activity()));
        out.flag(decision.fallback());
        out.optionalInstant(decision.holdEnds());
        out.unsigned(decision.triggers().size());
        for (TriggerOutcome trigger : decision.triggers()) {
            out.text(trigger.name());
            out.text(trigger.type());
            out.unsigned(Codes.of(trigger.health()));
            out.decimal(trigger.value());
            out.decimal(trigger.target());
            Integer proposal = trigger.proposal();
            out.flag(proposal != null);
            if (proposal != null) {
                out.signed(proposal);
            }
            out.flag(trigger.active());
            out.flag(trigger.winner());
            out.unsigned(trigger.failures());
            writePhrase(out, trigger.text(), explanation);
        }
        out.unsigned(decision.steps().size());
        for (Decision.Step step : decision.steps()) {
            out.unsigned(Codes.of(step.rule()));
            out.signed(step.size());
            writePhrase(out, step.text(), explanation);
            out.optionalInstant(step.until());
        }
        out.jobs(jobs);
        return out.toArray();
    }

    static StoredDecision decode(long id, int from, int to, boolean applied, String explanation, byte[] details) {
        ByteSource in = new ByteSource(details);
        in.expectVersion(VERSION);
        Instant time = in.instant();
        int wanted = (int) in.signed();
        Reason reason = Codes.REASONS.apply(in.count());
        Decision.Activity activity = Codes.ACTIVITIES.apply(in.count());
        boolean fallback = in.flag();
        Instant holdEnds = in.optionalInstant();
        List<TriggerOutcome> triggers = new ArrayList<>();
        for (int left = in.count(); left > 0; left--) {
            triggers.add(new TriggerOutcome(
                    in.text(),
                    in.text(),
                    Codes.HEALTHS.apply(in.count()),
                    in.optionalDecimal(),
                    in.optionalDecimal(),
                    in.flag() ? Integer.valueOf((int) in.signed()) : null,
                    in.flag(),
                    in.flag(),
                    in.count(),
                    readPhrase(in, explanation)));
        }
        List<Decision.Step> steps = new ArrayList<>();
        for (int left = in.count(); left > 0; left--) {
            steps.add(new Decision.Step(
                    Codes.REASONS.apply(in.count()),
                    (int) in.signed(),
                    readPhrase(in, explanation),
                    in.optionalInstant()));
        }
        Decision decision = new Decision(
                time, from, to, wanted, reason, explanation, triggers, steps, activity, fallback, holdEnds);
        return new StoredDecision(id, decision, in.jobs(), applied);
    }

    /** An explanation mostly quotes its triggers and steps, so their words are stored as a place in it. */
    private static void writePhrase(ByteSink out, String phrase, String explanation) {
        int start = explanation.indexOf(phrase);
        out.unsigned(start + 1L);
        if (start < 0) {
            out.text(phrase);
        } else {
            out.unsigned(phrase.length());
        }
    }

    private static String readPhrase(ByteSource in, String explanation) {
        int start = in.count() - 1;
        return start < 0 ? in.text() : explanation.substring(start, start + in.count());
    }
}
