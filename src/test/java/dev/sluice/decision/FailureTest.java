package dev.sluice.decision;

import static dev.sluice.decision.Fixtures.*;
import static org.assertj.core.api.Assertions.assertThat;

import dev.sluice.decision.Fallback.Behavior;
import dev.sluice.decision.Reading.Failure;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** Failing triggers and fallback, with and without a formula. */
class FailureTest {

    private static ReplicaPolicy.Builder summed(Fallback fallback) {
        return scaling(queue("api", 1), queue("pods", 1))
                .modifiers(formula("api + pods", 2, "api", "pods"))
                .fallback(fallback);
    }

    @Test
    void aFailureHoldsTheSizeAndNamesItsCause() {
        Decision decision = new Timeline(scaling(queue("q", 1)).min(0).cooldown(seconds(1)), 6)
                .read("q", DOWN)
                .run(600);

        assertThat(decision.explanation())
                .isEqualTo("Staying at 6. q: failing (HTTP 500). Nothing scales in while a trigger cannot be read.");
        assertThat(decision.reason()).isEqualTo(Reason.TRIGGER_FAILING);
    }

    @Test
    void aFailureAloneWakesNothingButTheBoundsStillHold() {
        assertThat(new Timeline(scaling(queue("q", 1)).min(0), 0)
                        .read("q", DOWN)
                        .run(60)
                        .to())
                .isZero();
        assertThat(new Timeline(scaling(queue("q", 1)), 0)
                        .read("q", DOWN)
                        .tick()
                        .to())
                .isEqualTo(1);
        assertThat(new Timeline(scaling(queue("q", 1)), 20)
                        .read("q", DOWN)
                        .tick()
                        .to())
                .isEqualTo(10);
    }

    @Test
    void aHealthyTriggerStillScalesOutAndStillCountsAsActivity() {
        var timeline = new Timeline(scaling(queue("a", 1), queue("b", 1)).min(0).cooldown(seconds(20)), 0);

        assertThat(timeline.read("a", 4).read("b", DOWN).tick().to()).isEqualTo(4);
        assertThat(timeline.read("a", 1).run(100).to()).isEqualTo(4);
        assertThat(timeline.read("a", 0).read("b", 0).run(19).to()).isEqualTo(1);
        assertThat(timeline.tick().to()).isZero();
    }

    @Test
    void fallbackStartsPastTheThresholdWakesTheTargetAndEndsAtOneGoodRead() {
        var timeline = new Timeline(scaling(queue("q", 1)).min(0).fallback(Fallback.fixed(2, 3)), 0).read("q", DOWN);

        assertThat(timeline.run(2)).returns(0, Decision::to).returns(false, Decision::fallback);
        assertThat(timeline.tick().explanation())
                .isEqualTo("Scaling out from 0 to 3. q: failing (HTTP 500), so fallback asks for 3.");
        assertThat(timeline.run(600)).returns(3, Decision::to).returns(Reason.FALLBACK, Decision::reason);
        assertThat(timeline.read("q", 2).tick()).returns(2, Decision::to).returns(false, Decision::fallback);
        assertThat(timeline.read("q", DOWN).run(2).fallback()).isFalse();
    }

    @Test
    void fasterReadsDoNotMakeFallbackJumpier() {
        var timeline = new Timeline(scaling(queue("q", 1)).pollingInterval(null).fallback(Fallback.fixed(3, 5)), 2)
                .read("q", DOWN);

        assertThat(timeline.run(30).fallback()).isFalse();
        assertThat(timeline.tick().fallback()).isTrue();
    }

    @Test
    void readsThatComeSlightlyEarlyStillCount() {
        var timeline = new Timeline(scaling(queue("q", 1)).fallback(Fallback.fixed(3, 5)), 2).read("q", DOWN);
        Decision last = null;
        for (long millis : new long[] {30, 1_005, 2_040, 3_001}) {
            last = timeline.at(START.plusMillis(millis)).evaluate(true);
        }

        assertThat(last.fallback()).isTrue();
    }

    @Test
    void anOldFailureIsNotCountedAgain() {
        var timeline = new Timeline(scaling(queue("q", 1)).fallback(Fallback.fixed(1, 5)), 2).read("q", DOWN);
        timeline.tick();

        assertThat(timeline.skip(60).evaluate(false).triggers().getFirst().failures())
                .isEqualTo(1);
    }

    @Test
    void aHealthyTriggerThatAsksForMoreOutbidsFallback() {
        var timeline = new Timeline(scaling(queue("a", 1), queue("b", 1)).fallback(Fallback.fixed(2, 3)), 8);

        assertThat(timeline.read("a", 8).read("b", DOWN).run(100).fallback()).isTrue();
        assertThat(timeline.sizes()).containsExactly(8);
    }

    @ParameterizedTest
    @CsvSource({
        "STATIC, 2, 4",
        "STATIC, 6, 4",
        "CURRENT_REPLICAS, 2, 2",
        "CURRENT_REPLICAS, 6, 6",
        "CURRENT_REPLICAS, 0, 0",
        "CURRENT_REPLICAS_IF_HIGHER, 2, 4",
        "CURRENT_REPLICAS_IF_HIGHER, 6, 6",
        "CURRENT_REPLICAS_IF_LOWER, 2, 2",
        "CURRENT_REPLICAS_IF_LOWER, 6, 4"
    })
    void eachBehaviorGivesItsCountWhateverTheMetricTypeAndReadyPods(Behavior behavior, int size, int expected) {
        var policy = scaling(metric("m", MetricType.VALUE, "0.3")).min(0).fallback(new Fallback(0, 4, behavior));

        assertThat(new Timeline(policy, size).ready(0).read("m", DOWN).run(600).to())
                .isEqualTo(expected);
    }

    @Test
    void aFallbackOfZeroWakesNothingAndLetsTheTargetSleepOnlyPastTheThreshold() {
        var policy = scaling(queue("q", 1)).min(0).fallback(Fallback.fixed(3, 0));
        var awake = new Timeline(policy, 4).read("q", DOWN);

        assertThat(new Timeline(policy, 0).read("q", DOWN).run(60).to()).isZero();
        assertThat(awake.run(3).to()).isEqualTo(4);
        assertThat(awake.tick().to()).isZero();
    }

    @Test
    void anInvalidTriggerNeverFallsBackButAMissingCredentialDoes() {
        var fallback = Fallback.fixed(0, 5);

        assertThat(new Timeline(scaling(invalid("q")).fallback(fallback), 2)
                        .run(60)
                        .explanation())
                .contains("Staying at 2", "q: invalid (threshold is missing)");
        assertThat(new Timeline(scaling(queue("q", 1)).fallback(fallback), 2)
                        .read("q", new Failure(Failure.Kind.INVALID, "bad URL"))
                        .run(60)
                        .to())
                .isEqualTo(2);
        assertThat(new Timeline(scaling(queue("q", 1)).fallback(fallback), 2)
                        .read("q", new Failure(Failure.Kind.CREDENTIAL, "no Secret"))
                        .tick()
                        .to())
                .isEqualTo(5);
    }

    @Test
    void fallbackStandsThroughARestartUntilAGoodRead() {
        var timeline = new Timeline(scaling(queue("q", 1)).fallback(Fallback.fixed(3, 5)), 2).read("q", DOWN);
        timeline.run(10);

        assertThat(timeline.restart().tick())
                .returns(true, Decision::fallback)
                .returns(Reason.FALLBACK, Decision::reason);
        timeline.read("q", 5).tick();
        assertThat(timeline.read("q", DOWN).tick().fallback()).isFalse();
    }

    @Test
    void aFormulaHoldsThenFallsBackAndStaysUntilItsInputReturns() {
        var timeline =
                new Timeline(summed(Fallback.fixed(3, 5)), 2).read("api", 4).read("pods", 0);
        timeline.run(5);

        assertThat(timeline.read("api", DOWN).run(3).explanation())
                .contains("api: failure 3, fallback after more than 3 (HTTP 500)", "it needs api");
        assertThat(timeline.run(300).reason()).isEqualTo(Reason.FALLBACK);
        timeline.read("api", 6).run(60);
        assertThat(timeline.sizes()).containsExactly(2, 5, 3);
    }

    @Test
    void aFallbackCountIsReachedEvenWithinTolerance() {
        var timeline = new Timeline(summed(Fallback.fixed(3, 21)).max(30), 20)
                .read("api", DOWN)
                .read("pods", 0);

        assertThat(timeline.run(4).to()).isEqualTo(21);
    }

    @Test
    void aFormulaIsNeverComputedFromTheRemainingInputs() {
        var timeline = new Timeline(summed(null), 2).read("api", DOWN).read("pods", 20);

        assertThat(timeline.run(60).to()).isEqualTo(2);
    }

    @Test
    void underScalingModifiersAFailedInputBecomesNilPastTheThreshold() {
        var policy = scaling(queue("a", 1), queue("b", 1))
                .modifiers(formula("a ?? b", 2, "a", "b"))
                .fallback(new Fallback(2, 7, Behavior.SCALING_MODIFIERS));
        var timeline = new Timeline(policy, 4).read("a", DOWN).read("b", 4);

        assertThat(timeline.run(2).to()).isEqualTo(4);
        assertThat(timeline.tick()).returns(2, Decision::to).returns(true, Decision::fallback);
        assertThat(timeline.read("b", DOWN).run(2).to()).isEqualTo(2);
        assertThat(timeline.run(30)).returns(7, Decision::to).returns(Reason.FALLBACK, Decision::reason);
    }

    @Test
    void anErrorInAFormulaIsAFailureAndNotInactivity() {
        var policy = scaling(queue("a", 1), queue("b", 1))
                .min(0)
                .cooldown(seconds(0))
                .modifiers(formula("a / b", 1, "a", "b"));
        var timeline = new Timeline(policy, 4).read("a", 3).read("b", 0);

        assertThat(timeline.run(60).explanation()).contains("Staying at 4", "not finite", "a = 3, b = 0");
        assertThat(timeline.read("a", 0).tick().explanation()).contains("from 4 to 0", "0/0 read as 0");
    }

    @Test
    void aFormulaReplacesItsInputsOwnTargetsAndActivation() {
        var modifiers = new Modifiers(
                Formula.parse("a + b", List.of("a", "b")), number(5), number(10), MetricType.AVERAGE_VALUE);
        var timeline =
                new Timeline(scaling(queue("a", 1), queue("b", 1, 100)).min(0).modifiers(modifiers), 0);

        assertThat(timeline.read("a", 10).read("b", 0).tick().to()).isZero();
        assertThat(timeline.read("a", 0).read("b", 11).tick().explanation())
                .isEqualTo(
                        "Scaling out from 0 to 3. formula: 11 (a = 0, b = 11), target 5 for each replica: 3 are needed.");
        assertThat(timeline.tick().triggers())
                .extracting(TriggerOutcome::text)
                .startsWith("0, used by the formula", "11, used by the formula");
    }
}
