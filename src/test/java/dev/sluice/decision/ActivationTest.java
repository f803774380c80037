package dev.sluice.decision;

import static dev.sluice.decision.Fixtures.*;
import static org.assertj.core.api.Assertions.assertThat;

import dev.sluice.decision.Decision.Activity;
import org.junit.jupiter.api.Test;

/** Zero, idle, cooldowns and pauses. */
class ActivationTest {

    private static final Overrides NO_SCALE_IN = new Overrides(false, null, true, false, false);
    private static final Overrides NO_SCALE_OUT = new Overrides(false, null, false, true, false);

    private static ReplicaPolicy.Builder sleepy() {
        return scaling(queue("q", 1)).min(0).cooldown(seconds(20));
    }

    @Test
    void wakesInOneWriteToWhatTheBacklogNeeds() {
        Decision decision = new Timeline(sleepy(), 0).read("q", 4).tick();

        assertThat(decision.explanation())
                .isEqualTo("Scaling out from 0 to 4. q: 4, target 1 for each replica: 4 are needed.");
        assertThat(decision.reason()).isEqualTo(Reason.WOKE);
    }

    @Test
    void wakingCountsRatesFromOne() {
        var timeline = new Timeline(sleepy().max(100), 0).read("q", 100);

        timeline.run(16);

        assertThat(timeline.sizes()).containsExactly(0, 5, 10);
    }

    @Test
    void goingToZeroDoesNotEnlargeTheNextWakingsBudget() {
        var timeline = new Timeline(sleepy().cooldown(seconds(0)).up(up(0, pods(1, 600))), 10);
        timeline.read("q", 0).tick();
        timeline.read("q", 10).run(5);

        assertThat(timeline.sizes()).containsExactly(10, 0, 2);
    }

    @Test
    void goesToZeroAfterTheCooldownWhateverTheWindow() {
        var timeline = new Timeline(sleepy().down(down(300, pods(1, 600))), 4);
        timeline.read("q", 4).tick();

        assertThat(timeline.read("q", 0).run(19))
                .returns(4, Decision::to)
                .returns(START.plusSeconds(20), Decision::holdEnds)
                .returns(Activity.COOLING_DOWN, Decision::activity);
        assertThat(timeline.tick().explanation())
                .startsWith("Scaling in from 4 to 0.")
                .endsWith("No trigger has been active since 12:00:00 UTC, and the cooldown of 20 s is over.");
        assertThat(timeline.tick().reason()).isEqualTo(Reason.INACTIVE);
    }

    @Test
    void theLastReplicaSaysWhenItGoes() {
        var timeline = new Timeline(sleepy(), 4);
        timeline.read("q", 4).tick();

        Decision decision = timeline.read("q", 0).run(2);

        assertThat(decision.reason()).isEqualTo(Reason.COOLING_DOWN);
        assertThat(decision.explanation())
                .isEqualTo(
                        "Holding at 1 until 12:00:20 UTC. q: 0, target 1 for each replica: none is needed."
                                + " No trigger is active: the cooldown of 20 s ends at 12:00:20 UTC, and the size then goes to 0.");
    }

    @Test
    void aReadingAtTheActivationThresholdWakesNothingAndSaysWhy() {
        var timeline = new Timeline(scaling(queue("q", 10, 50)).min(0), 0);

        assertThat(timeline.read("q", 50).tick().explanation())
                .startsWith("Staying at 0.")
                .endsWith("No trigger is above its activation threshold.");
        assertThat(timeline.read("q", 51).tick().to()).isEqualTo(5);
    }

    @Test
    void theActivationThresholdNeverLimitsATargetThatCannotSleep() {
        assertThat(new Timeline(scaling(queue("q", 10, 50)), 1)
                        .read("q", 40)
                        .tick()
                        .to())
                .isEqualTo(4);
    }

    @Test
    void oneActivationDoesNotVoidTheInitialCooldown() {
        var timeline = new Timeline(sleepy().initialCooldown(seconds(120)), 1);
        timeline.read("q", 1).tick();

        assertThat(timeline.read("q", 0).run(119).explanation())
                .contains("Holding at 1 until 12:02:00 UTC", "initial cooldown of 2 min");
        assertThat(timeline.tick().to()).isZero();
    }

    @Test
    void aTargetThatWasNeverActiveGoesToZeroAtOnce() {
        assertThat(new Timeline(sleepy(), 3).read("q", 0).tick().to()).isZero();
    }

    @Test
    void theCooldownAfterACronWindowRunsFromItsEdge() {
        var timeline = new Timeline(
                scaling(cron("0 11 * * *", "1 12 * * *", "UTC", 3)).min(0).cooldown(seconds(20)), 3);
        timeline.skip(47).tick();

        assertThat(timeline.at(START.plusSeconds(60)).run(2).holdEnds()).isEqualTo(START.plusSeconds(80));
    }

    @Test
    void anIdleCountAboveZeroIsSteady() {
        var timeline = new Timeline(sleepy().idle(1).min(2), 2);

        timeline.read("q", 0).run(600);
        timeline.read("q", 1).tick();
        timeline.read("q", 0).run(600);
        timeline.resize(0).tick();

        assertThat(timeline.sizes()).containsExactly(2, 1, 2, 1, 0, 1);
    }

    @Test
    void aTargetFoundActiveAtARestartCoolsDownFromThen() {
        var timeline = new Timeline(sleepy(), 1);
        timeline.read("q", 1).tick();

        assertThat(timeline.skip(300).restart().read("q", 0).run(20).to()).isEqualTo(1);
        assertThat(timeline.tick().to()).isZero();
    }

    @Test
    void aPauseLeavesTheSizeAloneEvenOutsideTheBounds() {
        Decision decision = new Timeline(sleepy().overrides(new Overrides(true, null, false, false, true)), 25).tick();

        assertThat(decision.explanation()).isEqualTo("Staying at 25. Paused by autoscaling.keda.sh/paused.");
    }

    @Test
    void pausedReplicasIsKeptAgainstOtherWriters() {
        var timeline = new Timeline(scaling(queue("q", 1)).overrides(new Overrides(false, 0, false, false, false)), 3);
        timeline.tick();

        assertThat(timeline.resize(2).tick()).returns(0, Decision::to).returns(Reason.PAUSED, Decision::reason);
    }

    @Test
    void resumingStartsTheWindowAtThePausedSize() {
        var policy = scaling(queue("q", 1)).down(down(60));
        var timeline = new Timeline(policy.overrides(new Overrides(false, 8, false, false, false)), 2);
        timeline.tick();

        assertThat(timeline.skip(3_600)
                        .edit(policy.overrides(Overrides.NONE))
                        .read("q", 2)
                        .run(60)
                        .to())
                .isEqualTo(8);
        assertThat(timeline.tick().to()).isEqualTo(2);
    }

    @Test
    void pausingScaleInBlocksGoingToZeroButNotScalingOutOrTheMaximum() {
        var timeline = new Timeline(sleepy().overrides(NO_SCALE_IN), 3);

        assertThat(timeline.read("q", 0).run(60)).returns(3, Decision::to).returns(Reason.PAUSED, Decision::reason);
        assertThat(timeline.read("q", 1).tick().to()).isEqualTo(3);
        assertThat(timeline.read("q", 6).tick().to()).isEqualTo(6);
        assertThat(timeline.resize(30).tick().to()).isEqualTo(10);
    }

    @Test
    void pausingScaleOutBlocksWakingButNotTheMinimum() {
        assertThat(new Timeline(sleepy().overrides(NO_SCALE_OUT), 0)
                        .read("q", 6)
                        .tick())
                .returns(0, Decision::to)
                .returns(Reason.PAUSED, Decision::reason);
        assertThat(new Timeline(sleepy().min(2).overrides(NO_SCALE_OUT), 0)
                        .read("q", 6)
                        .tick()
                        .to())
                .isEqualTo(2);
        assertThat(new Timeline(sleepy().overrides(NO_SCALE_OUT), 6)
                        .read("q", 2)
                        .tick()
                        .to())
                .isEqualTo(2);
    }

    @Test
    void forcedActivationWakesAnEmptyQueuesTargetAndKeepsItAwake() {
        var timeline = new Timeline(sleepy().overrides(new Overrides(false, null, false, false, true)), 0).read("q", 0);

        assertThat(timeline.run(100).explanation()).contains("force-activation");
        assertThat(timeline.sizes()).containsExactly(0, 1);
    }
}
