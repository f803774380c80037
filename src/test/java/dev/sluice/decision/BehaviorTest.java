package dev.sluice.decision;

import static dev.sluice.decision.Fixtures.*;
import static org.assertj.core.api.Assertions.assertThat;

import dev.sluice.decision.ScalingRules.Select;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.Test;

/** Bounds, windows and rates. */
class BehaviorTest {

    @Test
    void theDefaultsAddFourPodsOrDoubleEveryFifteenSeconds() {
        var timeline =
                new Timeline(ReplicaPolicy.builder(List.of(queue("q", 1))).min(1), 1).read("q", 30);

        timeline.run(45);
        assertThat(timeline.sizes()).containsExactly(1, 5, 10, 20);
        assertThat(timeline.tick().to()).isEqualTo(30);
    }

    @Test
    void theScaleDownWindowHoldsTheLargestRecentNeedAndSaysUntilWhen() {
        var timeline = new Timeline(scaling(queue("q", 2)).down(down(300)), 8);
        timeline.read("q", 16).run(10);
        timeline.read("q", 10).run(20);

        Decision hold = timeline.read("q", 6).tick();

        assertThat(hold.explanation())
                .isEqualTo("Holding at 8 until 12:05:09 UTC. q: 6 over 8 replicas is 0.75 each, target 2: 3 are enough."
                        + " The scale-down window of 5 min includes 12:00:09 UTC, when 8 were still needed.");
        assertThat(timeline.at(hold.holdEnds().minusMillis(1)).evaluate(false).to())
                .isEqualTo(8);
        assertThat(timeline.at(hold.holdEnds()).evaluate(false).to()).isEqualTo(5);
        assertThat(timeline.skip(20).tick().to()).isEqualTo(3);
    }

    @Test
    void aHoldRepeatsItselfWhileOnlyTheReadingsChange() {
        var timeline = new Timeline(scaling(queue("q", 1)).down(down(60)), 8);
        Decision first = timeline.read("q", 3).tick();

        assertThat(timeline.read("q", 2).tick().repeats(first)).isTrue();
        timeline.read("q", 8).tick();
        assertThat(timeline.read("q", 3).tick().repeats(first))
                .as("it ends at another time")
                .isFalse();
    }

    @Test
    void theScaleUpWindowIgnoresAShortSpike() {
        var timeline = new Timeline(scaling(queue("q", 1)).up(up(30)), 2);
        timeline.read("q", 2).run(5);

        assertThat(timeline.read("q", 9).run(10).reason()).isEqualTo(Reason.STABILIZING);
        timeline.read("q", 4).run(20);
        assertThat(timeline.sizes()).containsExactly(2, 4);
    }

    @Test
    void aPercentageRoundsUpGoingOutAndDownGoingIn() {
        assertThat(new Timeline(scaling(queue("q", 1)).up(up(0, percent(10, 60))), 2)
                        .read("q", 9)
                        .tick()
                        .to())
                .isEqualTo(3);
        assertThat(new Timeline(
                                scaling(queue("q", 1))
                                        .up(up(0, percent(10, 60)))
                                        .max(99),
                                50)
                        .read("q", 99)
                        .tick()
                        .to())
                .isEqualTo(55);
        assertThat(new Timeline(scaling(queue("q", 1)).down(down(0, percent(10, 60))), 5)
                        .read("q", 1)
                        .tick()
                        .to())
                .isEqualTo(4);
    }

    @Test
    void selectPolicyTakesTheLargestChangeTheSmallestOrNone() {
        ScalingRules both = down(0, pods(1, 60), percent(50, 60));

        assertThat(List.of(Select.MAX, Select.MIN, Select.DISABLED))
                .extracting(select -> new Timeline(scaling(queue("q", 1)).down(both.with(null, select, null, null)), 10)
                        .read("q", 1)
                        .tick()
                        .to())
                .containsExactly(5, 9, 10);
    }

    @Test
    void aRateHoldEndsWhenTheChosenPoliciesAllowAStep() {
        var slowest = up(0, pods(1, 20), pods(2, 60)).with(null, Select.MIN, null, null);
        var timeline = new Timeline(scaling(queue("q", 1)).up(slowest), 1).read("q", 10);

        assertThat(timeline.run(2).holdEnds()).isEqualTo(START.plusSeconds(20));
        assertThat(timeline.run(20).holdEnds()).isEqualTo(START.plusSeconds(60));
        assertThat(timeline.size()).isEqualTo(3);
    }

    @Test
    void aWriteThatFailedSpendsNoBudget() {
        ReplicaPolicy policy = scaling(queue("q", 1)).up(up(0, pods(1, 60))).build();
        var seen = new Observation(START, 2, 2, Map.of("q", Reading.of(9)), true);

        SizePlan unwritten = SizeDecider.decide(policy, seen, ReplicaMemory.seed(START, 2, false, null, false));

        assertThat(SizeDecider.decide(policy, seen, unwritten.memory())
                        .decision()
                        .to())
                .isEqualTo(3);
    }

    @Test
    void boundsAreRestoredAtOnceWhateverTheWindowsAndRates() {
        var policy = scaling(queue("q", 1)).min(3).up(up(600, pods(1, 600))).down(down(600, pods(1, 600)));

        assertThat(new Timeline(policy, 25).read("q", 25).tick())
                .returns(10, Decision::to)
                .returns(Reason.AT_MAX, Decision::reason);
        assertThat(new Timeline(policy, 1).read("q", 0).tick())
                .returns(3, Decision::to)
                .returns(Reason.AT_MIN, Decision::reason);
    }

    @Test
    void atTheMaximumItSaysWhatWasWanted() {
        Decision decision =
                new Timeline(scaling(queue("q", 1)), 10).read("q", 12_345).tick();

        assertThat(decision.explanation())
                .isEqualTo(
                        "Staying at 10. q: 12,345 over 10 replicas is 1,234.5 each, target 1: 12,345 are needed. The maximum is 10.");
        assertThat(decision.wanted()).isEqualTo(12_345);
    }

    @Test
    void aDrainingBacklogKeepsFewEntriesInMemory() {
        var timeline = new Timeline(scaling(queue("q", 1)).down(down(3_600)), 10);
        for (int backlog = 3_000; backlog > 0; backlog--) {
            timeline.read("q", backlog).tick();
        }

        assertThat(timeline.memory().trend.highs().entries()).isLessThanOrEqualTo(10);
        assertThat(timeline.memory().trend.lows().entries()).isEqualTo(1);
    }

    @Test
    void aRestartStartsTheWindowAgain() {
        var timeline = new Timeline(scaling(queue("q", 1)).down(down(60)), 8).read("q", 2);
        timeline.run(50);

        assertThat(timeline.restart().run(60).explanation())
                .contains("Holding at 8 until 12:01:50 UTC", "when Sluice started");
        assertThat(timeline.tick().to()).isEqualTo(2);
    }

    @Test
    void aRestartCountsTheScaleDownBudgetAsSpent() {
        var timeline = new Timeline(scaling(queue("q", 1)).down(down(0, pods(1, 60))), 8).read("q", 2);
        timeline.run(10);

        assertThat(timeline.restart().run(60).to()).isEqualTo(7);
        assertThat(timeline.tick().to()).isEqualTo(6);
    }
}
