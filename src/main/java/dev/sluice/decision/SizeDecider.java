package dev.sluice.decision;

import dev.sluice.decision.Decision.Activity;
import dev.sluice.decision.Decision.Step;
import dev.sluice.decision.ReplicaMemory.Activation;
import dev.sluice.decision.ReplicaMemory.Trend;
import java.time.Instant;
import java.time.temporal.ChronoUnit;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Decides a ScaledObject's size, from zero to its maximum, in one function. */
public final class SizeDecider {

    private final ReplicaPolicy policy;
    private final Instant now;
    private final int size;
    private final Demand demand;
    private final int wanted;
    private final Activation activation;
    private final Trend trend;
    private final Course course;
    private final Activity activity;

    /** The end of the cooldown, while one is running. */
    private final @Nullable Instant coolsAt;

    public static SizePlan decide(ReplicaPolicy policy, Observation observation, ReplicaMemory memory) {
        if (policy.paused()) {
            return paused(policy, observation, memory);
        }
        Trend trend = memory.trend.observing(observation);
        var assessor = new Assessor(observation, policy.pollingInterval(), policy.fallback(), memory.failures);
        Demand demand = Demand.of(policy, observation, assessor, new Proposer(policy, observation, trend));
        var decider = new SizeDecider(policy, observation, demand, trend, memory.activation);
        return new SizePlan(
                decider.decision(), new ReplicaMemory(decider.trend, decider.activation, assessor.counts()));
    }

    private static SizePlan paused(ReplicaPolicy policy, Observation observation, ReplicaMemory memory) {
        int size = observation.size();
        Integer stated = policy.overrides().pausedReplicas();
        int to = stated != null ? stated : size;
        String why = stated != null
                ? "Paused at " + to + " by autoscaling.keda.sh/paused-replicas."
                : "Paused by autoscaling.keda.sh/paused.";
        var decision = new Decision(
                observation.time(),
                size,
                to,
                to,
                Reason.PAUSED,
                Explanation.headline(size, to, null, observation.time()) + " " + why,
                List.of(),
                List.of(new Step(Reason.PAUSED, to, why, null)),
                Activity.UNKNOWN,
                false,
                null);
        Trend trend = Trend.start(observation.time().toEpochMilli(), size, true);
        return new SizePlan(
                decision, new ReplicaMemory(trend, new Activation(memory.lastActive(), null), FailureCounts.NONE));
    }

    private SizeDecider(
            ReplicaPolicy policy, Observation observation, Demand demand, Trend before, Activation earlier) {
        this.policy = policy;
        this.now = observation.time();
        this.size = observation.size();
        this.demand = demand;
        Proposal winner = demand.winner();
        wanted = winner != null ? winner.size() : size;
        // A proposal that lacks a failing trigger's voice says nothing about what is enough, so no window keeps it.
        boolean partial = winner == null || (demand.blocksScaleIn() && wanted < size);
        trend = partial ? before : before.proposing(policy, now.toEpochMilli(), wanted);
        course = new Course(policy, trend, now, wanted);

        boolean active = demand.active() || policy.overrides().forceActivation();
        activation = active ? new Activation(now, demand.openUntil()) : earlier.inactiveAt(now);
        boolean idle = !active && !demand.blocksRest();
        coolsAt = idle && canRest(policy) && size > policy.rest() ? cooldownEnd(policy, activation.last(), now) : null;
        if (idle) {
            activity = coolsAt != null ? Activity.COOLING_DOWN : Activity.INACTIVE;
        } else {
            activity = active ? Activity.ACTIVE : Activity.UNKNOWN;
        }
    }

    /** Whether the size without work is below the least size with it. */
    private static boolean canRest(ReplicaPolicy policy) {
        return policy.rest() < policy.floor();
    }

    private static @Nullable Instant cooldownEnd(ReplicaPolicy policy, @Nullable Instant lastActive, Instant now) {
        Instant end = lastActive != null ? lastActive.plus(policy.cooldown()).truncatedTo(ChronoUnit.MILLIS) : now;
        Instant initial = policy.created().plus(policy.initialCooldown());
        if (policy.initialCooldown().isPositive() && initial.isAfter(end)) {
            end = initial;
        }
        return end.isAfter(now) ? end : null;
    }

    private Decision decision() {
        Reason reason = settle();
        int to = course.goal();
        Instant holdEnds = to == size ? holdEnds() : null;
        String explanation =
                Explanation.of(Explanation.headline(size, to, holdEnds, now), demand.outcomes(), course.steps());
        return new Decision(
                now,
                size,
                to,
                wanted,
                reason,
                explanation,
                List.copyOf(demand.outcomes()),
                List.copyOf(course.steps()),
                activity,
                demand.fallback(),
                holdEnds);
    }

    private Reason settle() {
        if (canRest(policy)
                && activity != Activity.ACTIVE
                && (size < policy.floor() || activity == Activity.INACTIVE)) {
            return rest();
        }
        if (size > policy.max()) {
            course.stopAtMax();
            return Reason.AT_MAX;
        }
        return size < policy.floor() ? wake() : follow();
    }

    /** No trigger is active. Going to zero or idle answers to the cooldown alone: no window or rate applies. */
    private Reason rest() {
        int rest = policy.rest();
        if (size < rest) {
            course.step(Reason.AT_MIN, rest, "The idle count is " + rest + ".", null);
        } else if (activity == Activity.UNKNOWN) {
            course.step(Reason.TRIGGER_FAILING, size, "A failure alone wakes nothing.", null);
        } else if (coolsAt != null) {
            coolDown(size);
        } else if (size == rest) {
            course.step(Reason.INACTIVE, rest, noneActive() + ".", null);
        } else if (policy.overrides().scaleInPaused()) {
            course.pause(Math.min(size, policy.max()), false);
        } else {
            Instant last = activation.last();
            course.step(
                    Reason.DEACTIVATED,
                    rest,
                    last == null
                            ? "No trigger has ever been active."
                            : "No trigger has been active since " + Plain.clock(last, now) + ", and the cooldown of "
                                    + Plain.duration(policy.cooldown()) + " is over.",
                    null);
        }
        return course.steps().getLast().rule();
    }

    /** Goes in one write to what the triggers ask for, as far as the scale-up rules allow from the floor. */
    private Reason wake() {
        if (canRest(policy) && policy.overrides().scaleOutPaused()) {
            course.pause(Math.max(size, policy.rest()), true);
            return Reason.PAUSED;
        }
        noteForcedActivation();
        course.keepWithinBounds();
        course.approachFrom(policy.floor());
        if (byFallback() && wanted >= policy.floor()) {
            return Reason.FALLBACK;
        }
        if (canRest(policy)) {
            return Reason.WOKE;
        }
        return course.goal() > policy.floor() ? Reason.SCALED_OUT : Reason.AT_MIN;
    }

    /** The size is within its bounds, and follows the largest proposal. */
    private Reason follow() {
        Proposal winner = demand.winner();
        if (demand.blocksScaleIn() && wanted <= size) {
            course.step(Reason.TRIGGER_FAILING, size, "Nothing scales in while a trigger cannot be read.", null);
            return byFallback() ? Reason.FALLBACK : Reason.TRIGGER_FAILING;
        }
        noteForcedActivation();
        if (coolsAt == null || wanted >= policy.floor() || policy.min() > 0) {
            course.keepWithinBounds();
        } else {
            // The cooldown's own step says why one replica stays.
            course.aimAt(policy.floor());
        }
        course.approachFrom(size);
        Reason limit = course.lastLimit();
        if (coolsAt != null) {
            coolDown(course.goal());
        }
        if (course.goal() != size) {
            return byFallback() ? Reason.FALLBACK : course.goal() > size ? Reason.SCALED_OUT : Reason.SCALED_IN;
        }
        if (coolsAt != null && (limit == null || limit == Reason.AT_MIN)) {
            return Reason.COOLING_DOWN;
        }
        if (limit != null) {
            return limit;
        }
        if (winner != null && winner.restraint() != null) {
            return winner.restraint();
        }
        return byFallback() ? Reason.FALLBACK : Reason.STEADY;
    }

    private void coolDown(int goal) {
        if (coolsAt != null) {
            boolean initial = coolsAt.equals(policy.created().plus(policy.initialCooldown()));
            String cooldown = initial
                    ? "initial cooldown of " + Plain.duration(policy.initialCooldown())
                    : "cooldown of " + Plain.duration(policy.cooldown());
            String then = policy.overrides().scaleInPaused()
                    ? ", but scaling in is paused."
                    : ", and the size then goes to " + policy.rest() + ".";
            course.step(
                    Reason.COOLING_DOWN,
                    goal,
                    noneActive() + ": the " + cooldown + " ends at " + Plain.clock(coolsAt, now) + then,
                    coolsAt);
        }
    }

    private void noteForcedActivation() {
        if (!demand.active() && policy.overrides().forceActivation() && canRest(policy)) {
            course.step(Reason.WOKE, course.goal(), "Kept active by autoscaling.keda.sh/force-activation.", null);
        }
    }

    /** A reading that asks for replicas and yet wakes nothing is a puzzle, unless the threshold is mentioned. */
    private String noneActive() {
        return wanted > 0 ? "No trigger is above its activation threshold" : "No trigger is active";
    }

    private boolean byFallback() {
        Proposal winner = demand.winner();
        return winner != null && winner.outcome().health() == TriggerOutcome.Health.FALLBACK;
    }

    private @Nullable Instant holdEnds() {
        Proposal winner = demand.winner();
        Instant earliest = winner != null && course.steps().isEmpty() ? winner.until() : null;
        for (Step step : course.steps()) {
            Instant until = step.until();
            // A window that would let the size move part of the way is not what holds it.
            if (until != null && step.size() == size && (earliest == null || until.isBefore(earliest))) {
                earliest = until;
            }
        }
        return earliest;
    }
}
