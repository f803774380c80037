package dev.sluice.decision;

import static dev.sluice.decision.Fixtures.*;
import static dev.sluice.decision.JobState.FAILED;
import static dev.sluice.decision.JobState.PENDING;
import static dev.sluice.decision.JobState.RETRYING;
import static dev.sluice.decision.JobState.RUNNING;
import static dev.sluice.decision.JobState.STUCK;
import static dev.sluice.decision.JobState.SUCCEEDED;
import static org.assertj.core.api.Assertions.assertThat;

import dev.sluice.decision.JobPlan.Cause;
import dev.sluice.decision.JobPlan.Removal;
import dev.sluice.decision.JobPolicy.Rollout;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** Which Jobs are deleted. */
class JobRemovalTest {

    private static JobTimeline twoStuck(JobPolicy.Builder policy) {
        return new JobTimeline(policy)
                .with(1, RUNNING)
                .with(2, STUCK, "ProviderFailed", 0)
                .read("q", 0);
    }

    @Test
    void jobsThatNeverStartedAreWithdrawnOnceTheQueueHasBeenEmptyForFiveMinutes() {
        var timeline = twoStuck(jobs(queue("q", 1)));

        Decision waiting = timeline.run(300).decision();
        JobPlan plan = timeline.tick();

        assertThat(waiting.explanation())
                .contains("1 running, 2 stuck (ProviderFailed)", "will be withdrawn", "12:05:00 UTC");
        assertThat(waiting.holdEnds()).isEqualTo(START.plusSeconds(300));
        assertThat(plan.removals()).extracting(Removal::cause).containsExactly(Cause.WITHDRAWAL, Cause.WITHDRAWAL);
        assertThat(plan.decision())
                .returns(3, Decision::from)
                .returns(1, Decision::to)
                .returns(Reason.JOBS_WITHDRAWN, Decision::reason);
        assertThat(timeline.jobs).extracting(TrackedJob::state).containsExactly(RUNNING);
    }

    @Test
    void aMessageAFailureOrARestartStartsTheWaitAgain() {
        var timeline = twoStuck(jobs(queue("q", 1)));
        timeline.run(299);
        timeline.read("q", 1).tick();
        timeline.read("q", 0).run(299);
        timeline.read("q", DOWN).tick();
        timeline.read("q", 0).run(299);

        assertThat(timeline.restart(false).run(300).decision().to()).isEqualTo(3);
        assertThat(timeline.tick().decision().to()).isEqualTo(1);
    }

    @Test
    void withdrawalNeedsAFreshRead() {
        var timeline = twoStuck(jobs(queue("q", 1)));
        timeline.tick();

        JobPlan plan = timeline.skip(600).evaluate(false);

        assertThat(plan.removals()).isEmpty();
        assertThat(plan.decision().holdEnds()).isNull();
    }

    @Test
    void nothingIsWithdrawnUnlessEveryTriggerIsAnEmptyQueue() {
        var metric = twoStuck(jobs(queue("q", 1), metric("m", MetricType.AVERAGE_VALUE, 1)))
                .read("m", 0);
        var belowActivation = twoStuck(jobs(queue("q", 1, 5))).read("q", 2);
        var never = twoStuck(jobs(queue("q", 1)).neverWithdraw());

        assertThat(new JobTimeline[] {metric, belowActivation, never})
                .allSatisfy(timeline ->
                        assertThat(timeline.run(900).decision().to()).isEqualTo(3));
    }

    @Test
    void withdrawalSparesTheMinimumAndAnyJobThatEverStarted() {
        var timeline = new JobTimeline(jobs(queue("q", 1)).min(3).withdrawAfter(seconds(5)))
                .with(2, PENDING)
                .with(2, STUCK)
                .with(1, RETRYING)
                .read("q", 0);
        timeline.run(60);
        assertThat(timeline.jobs).extracting(TrackedJob::state).containsExactly(PENDING, PENDING, RETRYING);

        timeline.jobs.add(new TrackedJob("initializing", PENDING, START, START, null, null, null, true, false));
        timeline.edit(jobs(queue("q", 1)).withdrawAfter(seconds(5))).tick();
        assertThat(timeline.jobs).extracting(TrackedJob::name).containsExactly("job-5", "initializing");
    }

    @Test
    void whileWorkWaitsAJobThatItsProviderFailedIsReplacedAfterTenMinutes() {
        var timeline = new JobTimeline(jobs(queue("q", 1)).max(2))
                .with(1, STUCK, "ProviderFailed", 0)
                .with(1, STUCK, "Unschedulable", 0)
                .read("q", 2);
        timeline.run(600);

        JobPlan plan = timeline.tick();

        assertThat(plan.removals()).extracting(Removal::name).containsExactly("job-1");
        assertThat(plan.create()).isEqualTo(1);
        assertThat(plan.decision())
                .returns(Reason.JOBS_REPLACED, Decision::reason)
                .returns(true, Decision::acts);
    }

    @ParameterizedTest
    @CsvSource({"REPLACE_UNSTARTED, 2", "GRADUAL, 0", "IMMEDIATE, 4"})
    void onlyAnImmediateRolloutDeletesWorkingJobs(Rollout rollout, int replaced) {
        var timeline = new JobTimeline(jobs(queue("q", 1)).rollout(rollout))
                .with(1, RUNNING)
                .with(1, RETRYING)
                .with(1, PENDING)
                .with(1, STUCK)
                .with(1, SUCCEEDED);

        JobPlan plan = timeline.changeTemplate().read("q", 4).tick();

        assertThat(plan.removals()).hasSize(replaced).allMatch(removal -> removal.cause() == Cause.ROLLOUT);
        assertThat(plan.create()).isEqualTo(replaced);
    }

    @Test
    void editingTheMaximumOrRestartingKeepsTheSameJobs() {
        var policy = jobs(queue("q", 1)).rollout(Rollout.IMMEDIATE);
        var timeline = new JobTimeline(policy).with(3, RUNNING).read("q", 3);

        timeline.edit(policy.max(2)).tick();
        timeline.restart(false).tick();

        assertThat(timeline.jobs).extracting(TrackedJob::name).containsExactly("job-1", "job-2", "job-3");
    }

    @Test
    void historyLimitsKeepTheMostRecentlyFinished() {
        var timeline = new JobTimeline(
                        jobs(queue("q", 1)).successfulHistoryLimit(0).failedHistoryLimit(2))
                .with(1, FAILED, null, 10)
                .with(1, FAILED, null, 90)
                .with(1, FAILED, null, 20)
                .with(1, SUCCEEDED)
                .read("q", 0);

        JobPlan plan = timeline.evaluate(false);

        assertThat(timeline.jobs).extracting(TrackedJob::name).containsExactly("job-1", "job-3");
        assertThat(plan.decision().acts()).isFalse();
    }

    @Test
    void aPauseStartsAndDeletesNothing() {
        var timeline = twoStuck(
                        jobs(queue("q", 1)).min(5).successfulHistoryLimit(0).paused(true))
                .with(1, SUCCEEDED)
                .changeTemplate();

        assertThat(timeline.run(900).decision().reason()).isEqualTo(Reason.PAUSED);
        assertThat(timeline.jobs).hasSize(4);
    }
}
