package dev.sluice.cluster;

import static org.assertj.core.api.Assertions.assertThat;

import dev.sluice.decision.JobState;
import dev.sluice.decision.TrackedJob;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import tools.jackson.databind.JsonNode;

class JobRecordTest {

    private static final String RUNNING =
            "{'phase':'Running','containerStatuses':[{'state':{'running':{'startedAt':'2030-01-01T00:01:00Z'}}}]}";
    private static final String READY =
            "{'phase':'Running','conditions':[{'type':'Ready','status':'True','lastTransitionTime':'2030-01-01T00:02:00Z'},{'type':'PodScheduled','status':'True'}]}";
    private static final String FAILED =
            "{'phase':'Failed','conditions':[{'type':'PodScheduled','status':'True'}],'containerStatuses':[{'name':'w','state':{'terminated':{'exitCode':3,'reason':'Error','message':'password=hunter2'}}}]}";

    @Test
    void aJobWithoutPodsIsPending() {
        assertThat(judge("{}", List.of()).state()).isEqualTo(JobState.PENDING);
    }

    @Test
    void aJobRunsFromWhenItsContainerStarted() {
        TrackedJob job = judge("{}", List.of(), pod(RUNNING));
        assertThat(job.state()).isEqualTo(JobState.RUNNING);
        assertThat(job.runningSince()).isEqualTo("2030-01-01T00:01:00Z");
    }

    @Test
    void aFailedPodBesideAReadyRetryLeavesTheJobRunning() {
        assertThat(judge("{'failed':1}", List.of("Ready", "PodScheduled"), pod(FAILED), pod(READY))
                        .state())
                .isEqualTo(JobState.RUNNING);
    }

    @Test
    void aRunningPodThatLacksAConditionIsPendingButStarted() {
        TrackedJob job = judge("{}", List.of("Ready"), pod(RUNNING));
        assertThat(job.state()).isEqualTo(JobState.PENDING);
        assertThat(job.started()).isTrue();
    }

    @Test
    void onlyFailedPodsMeanRetryingWhateverConditionsTheyMet() {
        TrackedJob job = judge("{'failed':1}", List.of("PodScheduled"), pod(FAILED));
        assertThat(job.state()).isEqualTo(JobState.RETRYING);
        assertThat(job.detail()).isEqualTo("container w exited with code 3");
    }

    @Test
    void aCrashLoopIsRetrying() {
        TrackedJob job = judge(
                "{}",
                List.of(),
                pod(
                        "{'phase':'Running','containerStatuses':[{'restartCount':2,'state':{'waiting':{'reason':'CrashLoopBackOff'}}}]}"));
        assertThat(job.state()).isEqualTo(JobState.RETRYING);
        assertThat(job.cause()).isEqualTo("CrashLoopBackOff");
    }

    @Test
    void aStatedCauseMakesAPendingJobStuck() {
        Map.of(
                        "ProviderFailed", "{'phase':'Pending','reason':'ProviderFailed'}",
                        "Unschedulable",
                                "{'phase':'Pending','conditions':[{'type':'PodScheduled','status':'False','reason':'Unschedulable'}]}",
                        "ImagePullBackOff",
                                "{'phase':'Pending','initContainerStatuses':[{'state':{'waiting':{'reason':'ImagePullBackOff'}}}]}")
                .forEach((cause, status) -> assertThat(judge("{}", List.of(), pod(status)))
                        .extracting(TrackedJob::state, TrackedJob::cause, TrackedJob::started)
                        .containsExactly(JobState.STUCK, cause, false));
    }

    @Test
    void aContainerThatIsBeingCreatedIsNotStuck() {
        assertThat(judge(
                                "{}",
                                List.of(),
                                pod(
                                        "{'phase':'Pending','containerStatuses':[{'state':{'waiting':{'reason':'ContainerCreating'}}}]}"))
                        .state())
                .isEqualTo(JobState.PENDING);
    }

    @Test
    void aRefusedPodMakesTheJobStuck() {
        assertThat(job("{}").judge(List.of(), new Cause("FailedCreate", "exceeded quota"), List.of(), false))
                .extracting(TrackedJob::state, TrackedJob::detail)
                .containsExactly(JobState.STUCK, "exceeded quota");
    }

    @Test
    void noPartOfAJobsOwnEnvValuesShowsInItsCause() {
        String secret = "open \"sesame\" ".repeat(50);
        JsonNode job = object("{'conditions':[{'type':'Failed','status':'True'}]}");
        job.withObject("/spec/template/spec")
                .putArray("initContainers")
                .addObject()
                .putArray("env")
                .addObject()
                .put("value", secret);
        job.withObject("/status/conditions/0").put("message", "bad value " + secret);
        assertThat(JobRecord.of(job).judge(List.of(), null, List.of(), false).detail())
                .isEqualTo("bad value ***");

        job.withObjectProperty("status").removeAll();
        var refusal =
                new Cause("FailedCreate", "x".repeat(290) + Json.MAPPER.writeValueAsString(secret) + "y".repeat(20));
        assertThat(JobRecord.of(job).judge(List.of(), refusal, List.of(), false).detail())
                .isEqualTo("x".repeat(290) + "\"***\"yyyyy…");
    }

    @Test
    void anInitContainerThatRanCountsAsStarted() {
        assertThat(judge("{}", List.of(), pod("{'phase':'Pending','initContainerStatuses':[{'state':{'running':{}}}]}"))
                        .started())
                .isTrue();
    }

    @Test
    void aFailedPodThatIsGoneMayHaveStarted() {
        assertThat(judge("{'failed':1}", List.of(), pod("{'phase':'Pending','reason':'ProviderFailed'}"))
                        .started())
                .isTrue();
    }

    @Test
    void aTerminatingPodNeverMakesAJobRunning() {
        JsonNode pod = pod(RUNNING);
        pod.withObjectProperty("metadata").put("deletionTimestamp", "2030-01-01T00:05:00Z");
        assertThat(judge("{}", List.of(), pod).state()).isEqualTo(JobState.RETRYING);
    }

    @Test
    void aJobThatIsAboutToEndHasEnded() {
        assertThat(judge(
                        "{'conditions':[{'type':'FailureTarget','status':'True','reason':'BackoffLimitExceeded'}]}",
                        List.of(),
                        pod(RUNNING)))
                .extracting(TrackedJob::state, TrackedJob::cause)
                .containsExactly(JobState.FAILED, "BackoffLimitExceeded");
        assertThat(judge("{'conditions':[{'type':'SuccessCriteriaMet','status':'True'}]}", List.of())
                        .state())
                .isEqualTo(JobState.SUCCEEDED);
    }

    private static TrackedJob judge(String status, List<String> conditions, JsonNode... pods) {
        return job(status).judge(Stream.of(pods).map(JobPod::of).toList(), null, conditions, false);
    }

    private static JobRecord job(String status) {
        return JobRecord.of(object(status));
    }

    private static JsonNode pod(String status) {
        JsonNode pod = object(status);
        pod.withObjectProperty("metadata")
                .putArray("ownerReferences")
                .addObject()
                .put("kind", "Job")
                .put("uid", "1");
        return pod;
    }

    private static JsonNode object(String status) {
        return Json.MAPPER.readTree(
                ("{'metadata':{'name':'a','creationTimestamp':'2030-01-01T00:00:00Z'},'status':" + status + "}")
                        .replace('\'', '"'));
    }
}
