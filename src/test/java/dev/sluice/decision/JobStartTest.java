package dev.sluice.decision;

import static dev.sluice.decision.Fixtures.*;
import static dev.sluice.decision.JobState.FAILED;
import static dev.sluice.decision.JobState.PENDING;
import static dev.sluice.decision.JobState.RETRYING;
import static dev.sluice.decision.JobState.RUNNING;
import static dev.sluice.decision.JobState.STUCK;
import static org.assertj.core.api.Assertions.assertThat;

import java.util.List;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.EnumSource;
import org.junit.jupiter.params.provider.MethodSource;

/** How many Jobs start. */
class JobStartTest {

    static Stream<JobStrategy> strategies() {
        return Stream.of(
                JobStrategy.DEFAULT,
                JobStrategy.ACCURATE,
                JobStrategy.EAGER,
                JobStrategy.custom(0, number("0.5")),
                JobStrategy.custom(-3, number(0)));
    }

    private static JobPolicy.Builder accurate() {
        return jobs(queue("q", 1)).strategy(JobStrategy.ACCURATE);
    }

    @ParameterizedTest
    @MethodSource("strategies")
    void anEmptyQueueNeverStartsAJob(JobStrategy strategy) {
        var timeline = new JobTimeline(jobs(queue("q", 1)).strategy(strategy)).read("q", 0);

        assertThat(timeline.run(600).decision().explanation()).isEqualTo("Starting no Job. q: 0.");
        assertThat(timeline.jobs).isEmpty();
    }

    @ParameterizedTest
    @MethodSource("strategies")
    void aLargeBacklogFillsEverySlotAndNoMore(JobStrategy strategy) {
        var timeline = new JobTimeline(jobs(queue("q", 1)).strategy(strategy)).read("q", 100);

        assertThat(timeline.tick().create()).isEqualTo(10);
        assertThat(timeline.run(60).decision().reason()).isEqualTo(Reason.AT_MAX);
        assertThat(timeline.unfinished()).isEqualTo(10);
    }

    @ParameterizedTest
    @EnumSource(names = {"RUNNING", "RETRYING", "FAILED", "SUCCEEDED"})
    void underAccurateAJobThatWillTakeNoMessageHoldsNoneBack(JobState state) {
        var timeline = new JobTimeline(accurate().pendingPodConditions(List.of("Ready", "PodScheduled")))
                .with(1, state)
                .read("q", 1);

        assertThat(timeline.tick().create()).isEqualTo(1);
        assertThat(timeline.tick().create()).isZero();
    }

    @ParameterizedTest
    @EnumSource(names = {"ACCURATE", "EAGER", "DEFAULT"})
    void aSlowPodIsNotJoinedByASecondJob(JobStrategy.Kind kind) {
        var timeline = new JobTimeline(jobs(queue("q", 1)).strategy(new JobStrategy(kind, 0, number(1)))).read("q", 1);

        timeline.run(900);

        assertThat(timeline.jobs).hasSize(1);
    }

    @Test
    void pendingAndStuckJobsAreSetAgainstTheBacklog() {
        JobPlan plan = new JobTimeline(accurate())
                .with(4, PENDING)
                .with(1, STUCK, "Unschedulable", 60)
                .with(1, FAILED)
                .read("q", 6)
                .tick();

        assertThat(plan.decision().explanation())
                .isEqualTo(
                        "Starting 1 Job; 4 pending, 1 stuck (Unschedulable). q: 6 at 1 for each Job: 6 Jobs needed. 5 Jobs have yet to take a message.");
        assertThat(plan.decision())
                .returns(5, Decision::from)
                .returns(6, Decision::to)
                .returns(Reason.JOBS_CREATED, Decision::reason);
    }

    @Test
    void messagesInFlightNeedNoNewJobUnderAccurate() {
        var timeline = new JobTimeline(accurate()).with(3, RUNNING);

        assertThat(timeline.read("q", Reading.of(3).withInFlight(3)).tick().create())
                .isZero();
        assertThat(timeline.read("q", Reading.of(5).withInFlight(3)).tick().create())
                .isEqualTo(2);
    }

    @Test
    void defaultSetsEveryUnfinishedJobAgainstEveryMessage() {
        assertThat(new JobTimeline(jobs(queue("q", 1)))
                        .with(3, RUNNING)
                        .read("q", Reading.of(5).withInFlight(3))
                        .tick()
                        .create())
                .isEqualTo(2);
    }

    @Test
    void aJobThatJustBeganToRunGetsTenSecondsToTakeItsMessage() {
        var timeline = new JobTimeline(accurate()).with(1, RUNNING, null, 0).read("q", 1);

        assertThat(timeline.run(10).decision().to()).isEqualTo(1);
        assertThat(timeline.tick().create()).isEqualTo(1);
        assertThat(new JobTimeline(accurate().pendingPodConditions(List.of("Ready")))
                        .with(1, RUNNING, null, 0)
                        .read("q", 1)
                        .tick()
                        .create())
                .isEqualTo(1);
    }

    @Test
    void aBrokenImageDoesNotFillEverySlotForOneMessage() {
        JobPlan plan = new JobTimeline(accurate())
                .with(2, RETRYING, "CrashLoopBackOff", 60)
                .read("q", 1)
                .tick();

        assertThat(plan.create()).isZero();
        assertThat(plan.decision().explanation()).contains("2 retrying (CrashLoopBackOff)", "twice the number needed");
    }

    @Test
    void customKeepsItsFormula() {
        var policy = jobs(queue("q", 1)).strategy(JobStrategy.custom(1, number("0.5")));

        assertThat(new JobTimeline(policy).with(3, RUNNING).read("q", 6).tick().create())
                .isEqualTo(4);
        assertThat(new JobTimeline(policy).read("q", 1).tick().decision().explanation())
                .contains("Starting no Job", "deducts 1");
    }

    @Test
    void aTargetBelowOneStartsSeveralJobsForEachMessageAtOnce() {
        assertThat(new JobTimeline(jobs(queue("q", "0.25"))).read("q", 2).tick().create())
                .isEqualTo(8);
    }

    @ParameterizedTest
    @CsvSource({"MAX, 5", "MIN, 3", "AVG, 4", "SUM, 8"})
    void activeTriggersAreCombinedByTheJobsThatTheyNeed(JobPolicy.Combine combine, int expected) {
        var timeline = new JobTimeline(
                jobs(queue("a", 4), queue("b", 1), queue("c", 1, 50)).combine(combine));

        assertThat(timeline.read("a", 10).read("b", 5).read("c", 9).tick().create())
                .isEqualTo(expected);
    }

    @Test
    void standbyJobsAndThoseForTheBacklogStartTogether() {
        assertThat(new JobTimeline(jobs(queue("q", 1)).min(5))
                        .with(4, RUNNING)
                        .read("q", 100)
                        .tick()
                        .create())
                .isEqualTo(6);
        assertThat(new JobTimeline(jobs(queue("q", 1)).min(2))
                        .read("q", 3)
                        .tick()
                        .create())
                .isEqualTo(5);
        assertThat(new JobTimeline(accurate().min(2)).read("q", 3).tick().create())
                .isEqualTo(3);
        assertThat(new JobTimeline(accurate().min(2)).read("q", DOWN).tick().create())
                .isEqualTo(2);
    }

    @Test
    void aMinimumAboveTheMaximumIsLoweredToIt() {
        var timeline = new JobTimeline(jobs(queue("q", 1)).min(10).max(5)).read("q", 100);
        timeline.run(5);

        assertThat(timeline.unfinished()).isEqualTo(5);
    }

    @Test
    void anOldReadingStartsNothing() {
        JobPlan plan = new JobTimeline(accurate().min(1)).read("q", 3).evaluate(false);

        assertThat(plan.create()).isZero();
        assertThat(plan.decision().explanation()).endsWith("Jobs start only on a fresh read.");
    }

    @Test
    void aFailingTriggerDoesNotStopTheOthers() {
        var timeline = new JobTimeline(jobs(queue("a", 1), queue("b", 1), cpu(MetricType.UTILIZATION, 50)))
                .read("a", DOWN)
                .read("b", 2);

        assertThat(timeline.tick().create()).isEqualTo(2);
        assertThat(timeline.tick().decision().reason()).isEqualTo(Reason.TRIGGER_FAILING);
    }

    @Test
    void fallbackKeepsItsJobsUnfinishedUntilAGoodRead() {
        var timeline = new JobTimeline(accurate().fallback(Fallback.fixed(3, 2))).read("q", DOWN);

        assertThat(timeline.run(3).decision().to()).isZero();
        assertThat(timeline.tick().decision()).returns(2, Decision::to).returns(Reason.FALLBACK, Decision::reason);
        timeline.jobs.removeFirst();
        assertThat(timeline.restart(true).tick().create()).isEqualTo(1);
        timeline.jobs.clear();
        assertThat(timeline.read("q", 0).tick().decision())
                .returns(0, Decision::to)
                .returns(false, Decision::fallback);
    }

    @Test
    void aCronWindowKeepsItsCountOfJobs() {
        var timeline = new JobTimeline(jobs(cron("1 12 * * *", "0 13 * * *", "UTC", 3)));

        assertThat(timeline.run(60).decision().to()).isZero();
        assertThat(timeline.run(60).decision().to()).isEqualTo(3);
    }
}
