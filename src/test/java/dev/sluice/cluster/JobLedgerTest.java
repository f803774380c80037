package dev.sluice.cluster;

import static org.assertj.core.api.Assertions.assertThat;

import dev.sluice.decision.ResourceId;
import dev.sluice.decision.TrackedJob;
import dev.sluice.testkit.Await;
import dev.sluice.testkit.ControlPlane;
import dev.sluice.testkit.TestNamespace;
import java.time.Instant;
import java.util.List;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.Test;
import tools.jackson.databind.JsonNode;

/** The Job watch does not run, so it is as late as a watch can be. */
class JobLedgerTest {

    private static final Instant NOW = Instant.parse("2026-01-01T00:00:00Z");

    private final TestNamespace namespace = ControlPlane.shared().namespace("ledger");
    private final LossyClient network = new LossyClient();
    private final Connection connection = Connection.of(network.client(), List.of(namespace.name()), () -> true);
    private final JsonNode scaledJob =
            connection.scaling().create(ApiKind.SCALED_JOB.path(namespace.name()), Json.MAPPER.readTree("""
                    {"apiVersion": "keda.sh/v1alpha1", "kind": "ScaledJob", "metadata": {"name": "work"},
                     "spec": {"triggers": [{"type": "cron", "metadata": {}}],
                              "jobTargetRef": {"template": {"spec": {"containers": [
                                {"name": "main", "image": "app", "env": [{"name": "KEY", "value": "open\\"sesame"}]}]}}}}}
                    """));
    private final JobTemplate template = new JobTemplate(scaledJob, "1");
    private final JobWatch watch = newWatch();
    private final JobLedger ledger = newLedger();

    @AfterEach
    void close() {
        network.close();
    }

    @Test
    void countsItsOwnJobsBeforeTheWatchShowsThem() {
        assertThat(ledger.create(template, 3, NOW).count()).isEqualTo(3);

        assertThat(counted(ledger)).hasSize(3).containsExactlyInAnyOrderElementsOf(inCluster());
    }

    @Test
    void aLostAnswerMakesNoSecondJob() {
        network.loseAnswers(1, "POST", "/jobs");

        assertThat(ledger.create(template, 1, NOW)).isEqualTo(new JobLedger.Written(1, null));
        assertThat(inCluster()).hasSize(1).isEqualTo(counted(ledger));
    }

    @Test
    void aJobThatWasNeverAnsweredForKeepsItsSlotIfItExists() {
        network.loseAnswers(3, "POST", "/jobs");

        assertThat(ledger.create(template, 1, NOW).failure()).isNotNull();
        ledger.settle(NOW);

        assertThat(inCluster()).hasSize(1).isEqualTo(counted(ledger));
    }

    @Test
    void aRequestThatMayStillArriveLendsItsNameToTheNextJob() {
        network.loseRequests(3, "POST", "/jobs");
        ledger.create(template, 1, NOW);
        List<String> sent = counted(ledger);

        ledger.settle(NOW);
        assertThat(counted(ledger)).isEmpty();
        ledger.create(template, 1, NOW);

        assertThat(inCluster()).hasSize(1).isEqualTo(sent);
    }

    @Test
    void aRequestThatArrivedLateIsNotTakenForTheNextJob() {
        network.loseRequests(3, "POST", "/jobs");
        ledger.create(template, 1, NOW);
        String late = counted(ledger).getFirst();
        ledger.settle(NOW);
        connection.scaling().create(ApiKind.JOB.path(namespace.name()), template.named(late));
        ledger.appeared(late);

        ledger.create(template, 1, NOW);

        assertThat(inCluster()).hasSize(2);
    }

    @Test
    void aNewLeaderCountsTheJobsOfTheLastOne() {
        ledger.create(template, 2, NOW);
        JobLedger successor = newLedger();

        successor.settle(NOW);

        assertThat(counted(successor)).hasSize(2);
    }

    @Test
    void aRefusalHidesEnvValuesAndReadsTheSameEachTime() {
        scaledJob.withObject("/spec/jobTargetRef/template/spec/containers/0").put("imagePullPolicy", "open\"sesame");
        JobTemplate invalid = new JobTemplate(scaledJob, "1");

        String first = ledger.create(invalid, 5, NOW).failure().getMessage();

        assertThat(first).contains("imagePullPolicy", "***").doesNotContain("sesame");
        assertThat(ledger.create(invalid, 5, NOW).failure()).hasMessage(first);
        assertThat(counted(ledger)).isEmpty();
    }

    @Test
    void onlyADeletionInTheBackgroundFreesTheSlotAtOnce() {
        ledger.create(template, 2, NOW);
        List<String> names = inCluster();
        try (Watch<?> jobs = watch.watches().getFirst()) {
            jobs.start();
            Await.until("the Jobs are listed", jobs::synced);
        }
        names.forEach(ledger::appeared);

        ledger.delete(List.of(names.getFirst()), false);
        ledger.delete(List.of(names.getLast()), true);

        assertThat(counted(ledger)).containsExactly(names.getLast());
    }

    private JobWatch newWatch() {
        JobWatch.Listener nobody = new JobWatch.Listener() {
            @Override
            public void appeared(String owner, String job) {}

            @Override
            public void changed(String owner) {}

            @Override
            public void finished(String owner, TrackedJob job) {}
        };
        return new JobWatch(connection, nobody);
    }

    private JobLedger newLedger() {
        return new JobLedger(
                connection, watch, new ResourceId(ResourceId.Kind.SCALED_JOB, namespace.name(), "work", "uid"));
    }

    private static List<String> counted(JobLedger of) {
        return of.jobs(List.of(), _ -> false).stream().map(TrackedJob::name).toList();
    }

    private List<String> inCluster() {
        return namespace.jobs().stream().map(job -> job.getMetadata().getName()).toList();
    }
}
