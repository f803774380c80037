package dev.sluice.decision;

import static dev.sluice.decision.Fixtures.*;
import static dev.sluice.decision.MetricType.AVERAGE_VALUE;
import static dev.sluice.decision.MetricType.VALUE;
import static org.assertj.core.api.Assertions.assertThat;

import java.time.Instant;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** From a reading to the size that it asks for. */
class ProposalTest {

    @ParameterizedTest
    @CsvSource({
        "2, 0.5, 1, 4",
        "0.0004, 0.0001, 1, 4",
        "0.30000000000000004, 0.1, 1, 3",
        "2.1, 0.7, 1, 3",
        "1e18, 10, 5, 10",
        "1e999999999, 10, 5, 10",
        "1e-999999999, 10, 5, 1",
        "3, 1e-999999999, 5, 10",
        "3, 1e999999999, 5, 1",
        "0e999999999, 1, 5, 1",
        "-4, 1, 5, 1"
    })
    void arithmeticIsDecimalAndCannotOverflow(String value, String target, int size, int expected) {
        for (MetricType type : new MetricType[] {AVERAGE_VALUE, VALUE}) {
            Decision decision = new Timeline(scaling(metric("m", type, target)), size)
                    .read("m", value)
                    .tick();

            assertThat(decision.to()).isEqualTo(expected);
            assertThat(decision.explanation()).hasSizeLessThan(250);
        }
    }

    @Test
    void anAverageUnderAverageValueIsSharedAgainAndTheExplanationShowsIt() {
        Decision decision = new Timeline(
                        scaling(metric("busy", AVERAGE_VALUE, 75)).min(2), 2)
                .read("busy", 93)
                .tick();

        assertThat(decision.explanation())
                .isEqualTo("Staying at 2. busy: 93 over 2 replicas is 46.5 each, target 75: 2 are enough.");
        assertThat(decision.reason()).isEqualTo(Reason.STEADY);
    }

    @Test
    void theSameAverageUnderValueAddsOnePodAMinute() {
        var timeline =
                new Timeline(scaling(metric("busy", VALUE, 75)).min(2).up(up(0, pods(1, 60))), 2).read("busy", 93);

        assertThat(timeline.tick().explanation())
                .isEqualTo("Scaling out from 2 to 3. busy: 93 against a target of 75 at 2 replicas: 3 are needed.");
        assertThat(timeline.run(59).explanation())
                .startsWith("Holding at 3 until 12:01:00 UTC.")
                .endsWith("The scale-up limit is 1 pod in 1 min.");
        assertThat(timeline.tick().to()).isEqualTo(4);
    }

    @Test
    void eachTriggerProposesByItsOwnTypeAndTheLargerWins() {
        Decision decision = new Timeline(scaling(metric("a", AVERAGE_VALUE, 75), metric("b", VALUE, 75)), 2)
                .read("a", 93)
                .read("b", 93)
                .tick();

        assertThat(decision.triggers()).extracting(TriggerOutcome::proposal).containsExactly(2, 3);
        assertThat(decision.triggers()).extracting(TriggerOutcome::winner).containsExactly(false, true);
        assertThat(decision.to()).isEqualTo(3);
    }

    @Test
    void aValueThatDoesNotChangeTakesNoFurtherStepForFifteenSeconds() {
        var timeline = new Timeline(scaling(metric("m", VALUE, 75)), 2).read("m", 93);

        Decision waiting = timeline.run(15);

        assertThat(timeline.sizes()).containsExactly(2, 3);
        assertThat(waiting.reason()).isEqualTo(Reason.SETTLING);
        assertThat(waiting.holdEnds()).isEqualTo(START.plusSeconds(15));
        assertThat(timeline.tick().to()).isEqualTo(4);
    }

    @Test
    void aValueAlsoWaitsAfterSomebodyElseChangesTheSize() {
        var timeline = new Timeline(scaling(metric("m", VALUE, 75)), 2).read("m", 75);
        timeline.run(30);

        assertThat(timeline.resize(4).read("m", 150).run(15).to()).isEqualTo(4);
        assertThat(timeline.tick().to()).isEqualTo(8);
    }

    @Test
    void aReadingFromBeforeTheChangeIsNeverMultipliedAgain() {
        var timeline = new Timeline(scaling(metric("m", VALUE, 75)), 2).read("m", 150);
        timeline.tick();

        Decision decision = timeline.skip(20).evaluate(false);

        assertThat(decision.to()).isEqualTo(4);
        assertThat(decision.reason()).isEqualTo(Reason.SETTLING);
        assertThat(decision.holdEnds()).isNull();
    }

    @Test
    void aValueAboveItsTargetNeverScalesInBecauseFewPodsAreReady() {
        var timeline = new Timeline(scaling(metric("m", VALUE, 50)), 8).read("m", 100);

        assertThat(timeline.ready(2).tick().explanation())
                .startsWith("Staying at 8. m: 100 against a target of 50 with 2 of 8 replicas ready");
        assertThat(timeline.ready(0).tick().to()).isEqualTo(8);
        assertThat(timeline.ready(5).tick().to()).isEqualTo(10);
    }

    @Test
    void aRolloutsSurgeIsNeverWrittenToTheSpec() {
        assertThat(new Timeline(scaling(metric("m", VALUE, 100)), 6)
                        .ready(9)
                        .read("m", 85)
                        .tick()
                        .to())
                .isEqualTo(6);
        assertThat(new Timeline(scaling(queue("q", 10)), 6)
                        .ready(9)
                        .read("q", 62)
                        .tick()
                        .to())
                .isEqualTo(6);
    }

    @ParameterizedTest
    @CsvSource({"110, 10", "111, 12", "90, 10", "89, 9"})
    void toleranceIsTenPercentEachWayEndsIncluded(int value, int expected) {
        assertThat(new Timeline(scaling(queue("q", 10)).max(20), 10)
                        .read("q", value)
                        .tick()
                        .to())
                .isEqualTo(expected);
    }

    @Test
    void eachDirectionHasItsOwnTolerance() {
        var policy = scaling(queue("q", 10))
                .max(20)
                .up(up(0).with(null, null, null, number(0)))
                .down(down(0).with(null, null, null, number("0.5")));

        assertThat(new Timeline(policy, 10).read("q", 101).tick().to()).isEqualTo(11);
        assertThat(new Timeline(policy, 10).read("q", 50).tick().explanation()).endsWith("within the 50% tolerance.");
    }

    @Test
    void cronReachesItsCountEvenWithinTolerance() {
        var policy = scaling(cron("50 4 * * 1-5", "5 18 * * 1-5", "America/Los_Angeles", 89), metric("load", VALUE, 50))
                .min(44)
                .max(89)
                .down(down(3_600, percent(10, 600)));

        Decision decision = new Timeline(policy.build(), 88, Instant.parse("2026-03-02T18:00:00Z"))
                .read("load", "6.352")
                .tick();

        assertThat(decision.explanation())
                .isEqualTo("Scaling out from 88 to 89. cron: the window is open until 02:05:00 UTC and asks for 89.");
    }

    @Test
    void noDataReadsAsZeroAndSaysSo() {
        Decision decision = new Timeline(scaling(metric("m", AVERAGE_VALUE, 1)), 3)
                .read("m", new Reading.NoData())
                .tick();

        assertThat(decision.to()).isEqualTo(1);
        assertThat(decision.explanation()).contains("no data, read as 0");
        assertThat(decision.triggers().getFirst().health()).isEqualTo(TriggerOutcome.Health.NO_DATA);
    }

    @Test
    void aSourceMayStateItsOwnTargetAndActivity() {
        var external = new TriggerPolicy(
                "e", "external", AVERAGE_VALUE, new Signal.Measured(null, number(0), Signal.Nature.METRIC));
        var timeline = new Timeline(scaling(external).min(0), 0);

        assertThat(timeline.read("e", Reading.of(12).withTarget(number(4)).withActive(false))
                        .tick()
                        .to())
                .isZero();
        assertThat(timeline.read("e", Reading.of(12).withTarget(number(4)).withActive(true))
                        .tick()
                        .to())
                .isEqualTo(3);
        assertThat(timeline.read("e", Reading.of(12).withTarget(number(0)))
                        .tick()
                        .explanation())
                .contains("Staying at 3", "its target must be above 0");
    }
}
