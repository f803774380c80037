package dev.sluice.replay;

import dev.sluice.decision.Decision;
import dev.sluice.decision.Intervals;
import dev.sluice.decision.Observation;
import dev.sluice.decision.Overrides;
import dev.sluice.decision.Reason;
import dev.sluice.decision.ReplicaMemory;
import dev.sluice.decision.ReplicaPolicy;
import dev.sluice.decision.Signal;
import dev.sluice.decision.SizeDecider;
import dev.sluice.decision.SizePlan;
import dev.sluice.decision.TriggerPolicy;
import dev.sluice.history.Recorded;
import java.time.Duration;
import java.time.Instant;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** A ScaledObject in a replay. What people did to the real one, such as pausing or scaling it by hand, happens to it too. */
final class ReplicaSimulation implements Simulation {

    /** The longest that a ScaledObject above zero goes unread, unless it caches its metrics. */
    private static final Duration LONGEST_INTERVAL = Intervals.AS_THE_HPA;

    /** A recorded evaluation this soon after a hold's end is the controller's own answer to it. */
    private static final Duration LATENESS = Duration.ofSeconds(5);

    private final ReplicaPolicy policy;
    private final Tally tally;
    private final boolean measuresPods;
    private ReplicaMemory memory = ReplicaMemory.seed(Instant.EPOCH, 0, false, null, false);
    private int size = -1;

    /** The size at which the record says Sluice left the target; negative if it was not Sluice's to say. */
    private int left = -1;

    private @Nullable Observation previous;
    private @Nullable Instant due;
    private boolean inStep;

    ReplicaSimulation(ReplicaPolicy policy, Tally tally) {
        // A pause that is on today says nothing about the span, whose own pauses are in the record.
        Overrides now = policy.overrides();
        this.policy = policy.toBuilder()
                .overrides(new Overrides(false, null, now.scaleInPaused(), now.scaleOutPaused(), now.forceActivation()))
                .build();
        this.tally = tally;
        this.measuresPods = policy.triggers().stream().anyMatch(trigger -> trigger.signal() instanceof Signal.Resource);
    }

    @Override
    public List<TriggerPolicy> needs() {
        return policy.triggers().stream()
                .filter(trigger ->
                        trigger.signal() instanceof Signal.Measured || trigger.signal() instanceof Signal.Resource)
                .toList();
    }

    @Override
    public boolean hasCron() {
        return policy.triggers().stream().anyMatch(trigger -> trigger.signal() instanceof Signal.Scheduled);
    }

    @Override
    public Duration interval() {
        Duration stated = policy.pollingInterval();
        return stated != null && stated.compareTo(LONGEST_INTERVAL) < 0 ? stated : LONGEST_INTERVAL;
    }

    @Override
    public int leastSize() {
        return policy.floor();
    }

    @Override
    public void seed(Recorded.Seeded seed) {
        noteRealSize(seed.size());
        memory = ReplicaMemory.seed(seed.time(), size, seed.active(), seed.lastActive(), seed.fallback());
        due = null;
    }

    @Override
    public void interrupt() {
        due = null;
    }

    @Override
    public void follow(Recorded.Evaluated evaluated) {
        Observation seen = evaluated.observation();
        size = seen.size();
        if (!heldFromOutside(evaluated)) {
            memory = decide(seen, evaluated).memory();
        }
        if (evaluated.applied() && evaluated.to() != size) {
            write(seen.time(), evaluated.to());
        }
        left = size;
    }

    @Override
    public Decision step(Observation seen, Recorded.@Nullable Evaluated recorded) {
        catchUp(seen, recorded != null);
        if (recorded != null) {
            noteRealSize(seen.size());
            left = recorded.applied() ? recorded.to() : -1;
        }
        Decision decision;
        if (recorded != null && heldFromOutside(recorded)) {
            decision = Decision.hold(
                    seen.time(), size, recorded.reason(), "Staying at " + size + ". The record has no readings here.");
            due = null;
            tally.decided(decision, size);
        } else {
            decision = evaluate(seen, recorded);
        }
        previous = seen;
        inStep = recorded != null
                && decision.from() == seen.size()
                && decision.to() == recorded.to()
                && decision.reason() == recorded.reason();
        return decision;
    }

    /** Decides again at each end of a hold and each cron edge that falls before the next reading, as the controller does. */
    private void catchUp(Observation next, boolean fromHistory) {
        while (previous != null && due != null && due.isBefore(next.time())) {
            // Where the controller did the same, its own moment is kept, so that an unchanged spec gives the very same
            // times.
            if (fromHistory && inStep && (!next.fresh() || next.time().isBefore(due.plus(LATENESS)))) {
                return;
            }
            evaluate(new Observation(due, previous.size(), previous.ready(), previous.readings(), false), null);
        }
    }

    private Decision evaluate(Observation seen, Recorded.@Nullable Evaluated recorded) {
        SizePlan plan = decide(seen, recorded);
        Decision decision = plan.decision();
        memory = plan.memory();
        boolean refused =
                recorded != null && (recorded.reason() == Reason.WRITE_FAILED || recorded.reason() == Reason.CONFLICT);
        if (refused) {
            tally.assume("Where Sluice could not write the size, the replay does not either.");
        } else if (decision.changesSize()) {
            write(seen.time(), decision.to());
        }
        due = refused || Simulation.paused(recorded) ? null : nextMoment(decision);
        tally.decided(decision, size);
        return decision;
    }

    private SizePlan decide(Observation seen, Recorded.@Nullable Evaluated recorded) {
        tally.spend(measuresPods ? (long) size + seen.size() : 0);
        var rescaling = new Rescaling(seen, size, tally);
        return SizeDecider.decide(rescaling.policy(pausedAs(recorded)), rescaling.observation(policy), memory);
    }

    private ReplicaPolicy pausedAs(Recorded.@Nullable Evaluated recorded) {
        if (recorded == null || recorded.reason() != Reason.PAUSED) {
            return policy;
        }
        tally.assume("Where the resource was paused, the replay is too.");
        int from = recorded.observation().size();
        Overrides own = policy.overrides();
        // The record does not say which direction was paused, but it does say which way the size would have gone.
        boolean resting = recorded.activity() == Decision.Activity.INACTIVE && policy.rest() < policy.floor();
        boolean out = !resting && Math.max(recorded.wanted(), policy.floor()) > from;
        return policy.toBuilder()
                .overrides(
                        Simulation.paused(recorded)
                                ? new Overrides(true, recorded.to() != from ? recorded.to() : null, false, false, false)
                                : new Overrides(
                                        false,
                                        null,
                                        own.scaleInPaused() || !out,
                                        own.scaleOutPaused() || out,
                                        own.forceActivation()))
                .build();
    }

    private @Nullable Instant nextMoment(Decision decision) {
        Instant earliest = decision.holdEnds();
        for (TriggerPolicy trigger : policy.triggers()) {
            if (trigger.signal() instanceof Signal.Scheduled cron) {
                Instant edge = cron.window().nextEdge(decision.time()).orElse(null);
                earliest = edge != null && (earliest == null || edge.isBefore(earliest)) ? edge : earliest;
            }
        }
        return earliest != null && earliest.isAfter(decision.time()) ? earliest : null;
    }

    private void noteRealSize(int real) {
        if (size >= 0 && left >= 0 && real != left) {
            tally.assume("Where somebody else changed the size, the replay takes that size too.");
            size = real;
        }
        size = size < 0 ? real : size;
        left = left < 0 ? left : real;
    }

    private void write(Instant time, int to) {
        memory = memory.written(time, size, to);
        size = to;
    }

    /** Whether the decider was never asked, because the manifest was refused or the target was missing. */
    private static boolean heldFromOutside(Recorded.Evaluated recorded) {
        Reason reason = recorded.reason();
        return Simulation.unread(recorded)
                && (reason == Reason.INVALID || reason == Reason.TARGET_UNAVAILABLE || reason == Reason.CONFLICT);
    }
}
