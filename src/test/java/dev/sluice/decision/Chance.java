package dev.sluice.decision;

import static dev.sluice.decision.Fixtures.*;

import dev.sluice.decision.ScalingRules.Rate;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Random;

/** Random policies and readings, from a seed. The triggers are called a and b. */
public final class Chance {

    private final Random random;

    public Chance(long seed) {
        // Neighbouring seeds give a Random nearly the same first draws.
        random = new Random(seed * 0x9E3779B97F4A7C15L);
    }

    public int upTo(int most) {
        return random.nextInt(most + 1);
    }

    public boolean oneIn(int times) {
        return random.nextInt(times) == 0;
    }

    @SafeVarargs
    public final <T> T of(T... choices) {
        return choices[random.nextInt(choices.length)];
    }

    /** Over queues alone, or with Value metrics too. */
    public ReplicaPolicy.Builder policy(boolean values) {
        MetricType second = values && oneIn(2) ? MetricType.VALUE : MetricType.AVERAGE_VALUE;
        int min = upTo(3);
        var policy = scaling(queue("a", of(1, 3, "0.7"), of(0, 0, 5)), metric("b", second, of(5, 20)))
                .min(min)
                .max(Math.max(min, 1) + upTo(40))
                .idle(min > 0 && oneIn(3) ? upTo(min - 1) : null)
                .cooldown(seconds(upTo(60)))
                .initialCooldown(seconds(of(0, 0, 45)))
                .up(rules(ScalingRules.DEFAULT_UP))
                .down(rules(ScalingRules.DEFAULT_DOWN));
        boolean formula = oneIn(4);
        if (formula) {
            policy.modifiers(new Modifiers(
                    Formula.parse(of("a + b", "max(a, b) / 3", "a ?? b"), List.of("a", "b")),
                    number(4),
                    number(0),
                    second));
        }
        Fallback.Behavior behavior = of(Fallback.Behavior.values());
        if (behavior == Fallback.Behavior.SCALING_MODIFIERS && !formula) {
            behavior = Fallback.Behavior.STATIC;
        }
        return policy.fallback(oneIn(2) ? new Fallback(upTo(6), upTo(12), behavior) : null);
    }

    private ScalingRules rules(ScalingRules defaults) {
        List<Rate> rates = new ArrayList<>();
        for (int count = upTo(2); count > 0; count--) {
            rates.add(oneIn(2) ? pods(1 + upTo(4), 1 + upTo(40)) : percent(1 + upTo(120), 1 + upTo(40)));
        }
        return defaults.with(
                seconds(of(0, 0, upTo(50))),
                oneIn(12) ? ScalingRules.Select.DISABLED : of(ScalingRules.Select.MAX, ScalingRules.Select.MIN),
                rates,
                number(of("0", "0.1", "0.3")));
    }

    /** A reading of each trigger for each second, in stretches of load, quiet and failure. */
    public List<Map<String, Reading>> readings(int seconds) {
        List<Map<String, Reading>> all = new ArrayList<>();
        Map<String, Reading> current = new HashMap<>();
        for (int second = 0; second < seconds; second++) {
            for (String name : List.of("a", "b")) {
                if (second == 0 || oneIn(25)) {
                    current.put(name, oneIn(6) ? DOWN : Reading.of(of(0, 0, upTo(10), upTo(100))));
                }
            }
            all.add(Map.copyOf(current));
        }
        return all;
    }
}
