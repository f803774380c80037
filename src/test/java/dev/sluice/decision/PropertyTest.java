package dev.sluice.decision;

import static dev.sluice.decision.Fixtures.*;
import static org.assertj.core.api.Assertions.assertThat;

import dev.sluice.decision.ScalingRules.Rate;
import dev.sluice.decision.TriggerOutcome.Health;
import java.time.Duration;
import java.util.ArrayList;
import java.util.IntSummaryStatistics;
import java.util.List;
import java.util.Map;
import java.util.function.BiPredicate;
import java.util.function.Predicate;
import java.util.stream.IntStream;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;

/** What must hold for any policy and any readings. A failure names the seed that repeats it. */
class PropertyTest {

    private static final int SEEDS = 400;
    private static final int SECONDS = 400;

    /** One decision a second, so that a decision's index is its time. */
    private record Past(ReplicaPolicy policy, List<Decision> decisions) {

        static Past of(int seed) {
            var chance = new Chance(seed);
            ReplicaPolicy policy = chance.policy(true).build();
            var timeline = new Timeline(policy, chance.upTo(50), START);
            List<Decision> decisions = new ArrayList<>();
            for (Map<String, Reading> readings : chance.readings(SECONDS)) {
                readings.forEach(timeline::read);
                decisions.add(timeline.tick());
            }
            return new Past(policy, decisions);
        }

        /** Whether windows and rates govern it: it neither restores a bound nor goes to rest. */
        boolean governed(Decision decision) {
            return decision.from() <= policy.max()
                    && decision.to() >= policy.floor()
                    && decision.to() != start(decision);
        }

        int start(Decision decision) {
            return Math.max(decision.from(), policy.floor());
        }

        List<Decision> within(Duration span, int now) {
            return decisions.subList(Math.clamp(now - span.toSeconds() + 1, 0, now), now + 1);
        }
    }

    private static List<Past> pasts;

    @BeforeAll
    static void live() {
        pasts = IntStream.range(0, SEEDS).mapToObj(Past::of).toList();
    }

    /** They are large, and other classes share this JVM. */
    @AfterAll
    static void forget() {
        pasts = null;
    }

    private static void always(BiPredicate<Past, Decision> applies, BiPredicate<Past, Integer> holds) {
        int checked = 0;
        for (int seed = 0; seed < SEEDS; seed++) {
            Past past = pasts.get(seed);
            for (int now = 0; now < SECONDS; now++) {
                Decision decision = past.decisions().get(now);
                if (applies.test(past, decision)) {
                    checked++;
                    if (!holds.test(past, now)) {
                        throw new AssertionError("Seed " + seed + ", second " + now + ": " + decision.explanation()
                                + "\n" + past.policy());
                    }
                }
            }
        }
        assertThat(checked).isGreaterThan(1_000);
    }

    @Test
    void theSizeIsWithinItsBoundsOrAtRest() {
        always((_, _) -> true, (past, now) -> {
            Decision decision = past.decisions().get(now);
            ReplicaPolicy policy = past.policy();
            int least = decision.activity() == Decision.Activity.ACTIVE ? policy.floor() : policy.rest();
            return decision.to() >= least && decision.to() <= policy.max();
        });
    }

    @Test
    void noChangeGoesBeyondAProposalWithinItsWindow() {
        always(Past::governed, (past, now) -> {
            Decision decision = past.decisions().get(now);
            boolean up = decision.to() > decision.from();
            Predicate<Decision> complete =
                    earlier -> earlier.triggers().stream().allMatch(trigger -> trigger.health() == Health.OK);
            return past.within((up ? past.policy().up() : past.policy().down()).window(), now).stream()
                    .filter(complete)
                    .allMatch(earlier -> up ? decision.to() <= earlier.wanted() : decision.to() >= earlier.wanted());
        });
    }

    @Test
    void noChangeExceedsItsRates() {
        always(Past::governed, (past, now) -> {
            Decision decision = past.decisions().get(now);
            boolean up = decision.to() > decision.from();
            ScalingRules rules = up ? past.policy().up() : past.policy().down();
            Predicate<Rate> allows = rate -> {
                // The size when the period began, or when the target last woke.
                int base = past.start(past.within(rate.period(), now).getFirst());
                if (past.within(rate.period(), now).stream()
                        .anyMatch(earlier -> earlier.from() < past.policy().floor())) {
                    base = past.policy().floor();
                }
                double step =
                        rate.unit() == ScalingRules.Unit.PODS ? rate.value() : Math.ceil(base * rate.value() / 100.0);
                return up ? decision.to() <= base + step : decision.to() >= base - step;
            };
            return switch (rules.select()) {
                case MAX -> rules.rates().stream().anyMatch(allows);
                case MIN -> rules.rates().stream().allMatch(allows);
                case DISABLED -> false;
            };
        });
    }

    @Test
    void nothingScalesInWhileATriggerFailsOutsideFallback() {
        always(
                (_, decision) -> !decision.fallback()
                        && decision.triggers().stream().anyMatch(trigger -> trigger.health() == Health.FAILING)
                        && (decision.triggers().size() == 2
                                || decision.triggers().getLast().health() == Health.FAILING),
                (past, now) -> past.decisions().get(now).to()
                        >= Math.min(
                                past.decisions().get(now).from(), past.policy().max()));
    }

    @Test
    void aHoldEndsInTheFutureAndSaysWhen() {
        always((_, decision) -> decision.holdEnds() != null, (past, now) -> {
            Decision hold = past.decisions().get(now);
            return hold.holdEnds().isAfter(hold.time())
                    && hold.explanation().contains(Plain.clock(hold.holdEnds(), hold.time()));
        });
    }

    @Test
    void aConstantQueueNeverMakesTheSizeTurnBack() {
        for (int seed = 0; seed < SEEDS; seed++) {
            var chance = new Chance(seed);
            ReplicaPolicy policy = chance.policy(false).build();
            var timeline = new Timeline(policy, policy.rest() + chance.upTo(policy.max() - policy.rest()), START)
                    .read("a", chance.of(0, 3, chance.upTo(60)))
                    .read("b", chance.of(0, chance.upTo(200)));

            timeline.run(SECONDS);

            List<Integer> sizes = timeline.sizes();
            // Only the end of an initial cooldown turns it back, for a reading that is under the activation threshold.
            List<Integer> awake =
                    sizes.size() > 1 && sizes.getLast() < policy.floor() ? sizes.subList(0, sizes.size() - 1) : sizes;
            List<Integer> sorted = awake.stream().sorted().toList();
            assertThat(awake).as("seed %d", seed).isIn(sorted, sorted.reversed());
        }
    }

    @Test
    void aRestartNeverScalesInSooner() {
        int compared = 0;
        for (int seed = 0; seed < 4 * SEEDS; seed++) {
            var chance = new Chance(seed);
            ReplicaPolicy policy = chance.policy(true).build();
            int size = chance.upTo(50);
            int restart = 3 + chance.upTo(100);
            var steady = new Timeline(policy, size, START);
            var restarted = new Timeline(policy, size, START);
            List<Map<String, Reading>> readings = chance.readings(200);
            // Once their sizes part, they propose differently and can no longer be compared.
            for (int now = 0; now < readings.size() && steady.size() == restarted.size(); now++) {
                readings.get(now).forEach(steady::read);
                readings.get(now).forEach(restarted::read);
                Decision expected = steady.tick();
                Decision decision = (now == restart ? restarted.restart() : restarted).tick();
                if (now >= restart && decision.to() < decision.from()) {
                    compared++;
                    assertThat(decision.to())
                            .as("seed %d, second %d: %s", seed, now, expected.explanation())
                            .isGreaterThanOrEqualTo(expected.to());
                }
            }
        }
        assertThat(compared).isGreaterThan(300);
    }

    @Test
    void unfinishedJobsNeverExceedTheMaximumAndWorkingOnesAreNeverDeleted() {
        var peaks = new IntSummaryStatistics();
        for (int seed = 0; seed < SEEDS; seed++) {
            var chance = new Chance(seed);
            int max = 1 + chance.upTo(12);
            var timeline = new JobTimeline(jobs(queue("a", chance.of(1, 3, "0.25")), queue("b", 2))
                    .max(max)
                    .min(chance.of(0, 0, chance.upTo(15)))
                    .strategy(chance.of(
                            JobStrategy.DEFAULT,
                            JobStrategy.ACCURATE,
                            JobStrategy.EAGER,
                            JobStrategy.custom(chance.upTo(6) - 3, number(chance.of("0", "0.5", "-1", "1e999999999")))))
                    .combine(chance.of(JobPolicy.Combine.values()))
                    .withdrawAfter(seconds(5))
                    .fallback(chance.oneIn(2) ? Fallback.fixed(1, chance.upTo(20)) : null));
            for (Map<String, Reading> readings : chance.readings(150)) {
                readings.forEach(timeline::read);
                if (!timeline.jobs.isEmpty()
                        && !timeline.jobs
                                .remove(chance.upTo(timeline.jobs.size() - 1))
                                .state()
                                .finished()) {
                    timeline.with(1, chance.of(JobState.values()), "ProviderFailed", chance.of(0, 900));
                }
                if (chance.oneIn(40)) {
                    timeline.changeTemplate();
                }
                List<TrackedJob> working = timeline.jobs.stream()
                        .filter(job -> job.started() && !job.state().finished())
                        .toList();

                JobPlan plan = timeline.skip(1).evaluate(!chance.oneIn(4));

                if (timeline.unfinished() > max
                        || timeline.unfinished() != plan.decision().to()
                        || !timeline.jobs.containsAll(working)) {
                    throw new AssertionError("Seed " + seed + ": " + plan);
                }
                peaks.accept(timeline.unfinished() == max ? 1 : 0);
            }
        }
        assertThat(peaks.getAverage()).as("share of decisions at the maximum").isGreaterThan(0.1);
    }
}
