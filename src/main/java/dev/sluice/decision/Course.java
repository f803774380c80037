package dev.sluice.decision;

import dev.sluice.decision.Decision.Step;
import dev.sluice.decision.ReplicaMemory.Trend;
import dev.sluice.decision.ScalingRules.Rate;
import java.time.Instant;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** The way from the size that the triggers ask for to the size that is written. Each rule that moves it leaves a step. */
final class Course {

    private final ReplicaPolicy policy;
    private final Trend trend;
    private final Instant now;
    private final List<Step> steps = new ArrayList<>();
    private int goal;

    Course(ReplicaPolicy policy, Trend trend, Instant now, int wanted) {
        this.policy = policy;
        this.trend = trend;
        this.now = now;
        this.goal = wanted;
    }

    int goal() {
        return goal;
    }

    List<Step> steps() {
        return steps;
    }

    void step(Reason rule, int size, String text, @Nullable Instant until) {
        steps.add(new Step(rule, size, text, until));
        goal = size;
    }

    /** Moves the goal without a step of its own. */
    void aimAt(int size) {
        goal = size;
    }

    /** The limit that had the last word, if any had one. */
    @Nullable
    Reason lastLimit() {
        return steps.isEmpty() || steps.getLast().rule() == Reason.WOKE
                ? null
                : steps.getLast().rule();
    }

    void keepWithinBounds() {
        if (goal > policy.max()) {
            stopAtMax();
        } else if (goal < policy.floor()) {
            step(
                    Reason.AT_MIN,
                    policy.floor(),
                    policy.min() > 0
                            ? "The minimum is " + policy.min() + "."
                            : "The minimum is 1 until the target goes to zero.",
                    null);
        }
    }

    void stopAtMax() {
        step(Reason.AT_MAX, policy.max(), "The maximum is " + policy.max() + ".", null);
    }

    /** Applies the pause, window and rates of the direction that the goal lies in from the given size. */
    void approachFrom(int size) {
        if (goal == size) {
            return;
        }
        boolean up = goal > size;
        ScalingRules rules = up ? policy.up() : policy.down();
        if (up ? policy.overrides().scaleOutPaused() : policy.overrides().scaleInPaused()) {
            pause(size, up);
        } else if (rules.select() == ScalingRules.Select.DISABLED) {
            step(Reason.RATE_LIMITED, size, "The " + name(up) + " selectPolicy is Disabled.", null);
        } else {
            stabilize(size, up, rules);
            if (goal != size) {
                limitRate(size, up, rules);
            }
        }
    }

    void pause(int size, boolean up) {
        String way = up ? "out" : "in";
        step(
                Reason.PAUSED,
                size,
                "Scaling " + way + " is paused by autoscaling.keda.sh/paused-scale-" + way + ".",
                null);
    }

    private void stabilize(int size, boolean up, ScalingRules rules) {
        Window window = up ? trend.lows() : trend.highs();
        int sign = up ? -1 : 1;
        int agreed = sign * Math.min(window.largest(), sign * size);
        if (sign * agreed <= sign * goal) {
            return;
        }
        long seen = window.lastReached(sign * agreed);
        String what = seen == trend.seeded()
                ? " began at " + Plain.clock(Instant.ofEpochMilli(seen), now)
                        + ", when Sluice started or resumed scaling this."
                : " includes " + Plain.clock(Instant.ofEpochMilli(seen), now) + ", when " + (up ? "no more than " : "")
                        + agreed + (agreed == 1 ? " was" : " were") + (up ? " needed." : " still needed.");
        step(
                Reason.STABILIZING,
                agreed,
                "The " + name(up) + " window of " + Plain.duration(rules.window()) + what,
                Instant.ofEpochMilli(seen + rules.window().toMillis()));
    }

    private void limitRate(int size, boolean up, ScalingRules rules) {
        long time = now.toEpochMilli();
        var limit = new RateLimit(rules, up, policy.floor(), trend.writes(), trend.blindUntil(policy));
        RateLimit.Allowance allowed = limit.allowance(size, time);
        if (up ? allowed.size() >= goal : allowed.size() <= goal) {
            return;
        }
        Rate rate = allowed.rate();
        String pace = rate.unit() == ScalingRules.Unit.PODS ? Plain.count(rate.value(), "pod") : rate.value() + "%";
        String text = "The " + name(up) + " limit is " + pace + " in " + Plain.duration(rate.period())
                + (limit.presumedSpent(rate, time)
                        ? ", which counts as used when Sluice starts or resumes scaling this."
                        : ".");
        Long reopens = allowed.size() == size ? limit.reopens(size, time) : null;
        step(Reason.RATE_LIMITED, allowed.size(), text, reopens == null ? null : Instant.ofEpochMilli(reopens));
    }

    private static String name(boolean up) {
        return up ? "scale-up" : "scale-down";
    }
}
