package dev.sluice.e2e;

import static dev.sluice.testkit.Await.eventually;
import static dev.sluice.testkit.Await.throughout;
import static org.assertj.core.api.Assertions.assertThat;

import dev.sluice.testkit.Example;
import dev.sluice.testkit.LocalSqs;
import dev.sluice.testkit.SimulatedPod;
import org.junit.jupiter.api.Test;

/** Failed work is never counted as pending, so it holds no new message back. */
public class JobsThatRetryIT extends EndToEnd {
    private final LocalSqs.Queue queue = LocalSqs.shared().queue("transcode");
    private final Example example =
            Example.named("jobs-that-retry").reading(queue).set("pollingInterval", 1);

    @Test
    void aJobWithAFailedPodAndAReadyRetryIsRunning() {
        Scaled transcode = failFirstAttempt(example);
        eventually(() -> assertThat(namespace.pods()).hasSize(2));
        namespace.pods().getLast().run();
        transcode.awaitJobs(1, "running");
        transcode.awaitJobs(0, "pending");

        aNewMessageGetsExactlyOneJob();
    }

    @Test
    void aJobPastItsBackoffLimitHasFailedThoughNothingCleansItUp() {
        Scaled transcode = failFirstAttempt(example.set("backoffLimit", 0));
        transcode.awaitJobs(1, "failed");

        aNewMessageGetsExactlyOneJob();
    }

    @Test
    void aJobThatAwaitsItsRetryHoldsNoMessageBack() {
        // The Job controller makes the next pod ten seconds after the failure.
        Scaled transcode = failFirstAttempt(example);
        transcode.awaitJobs(1, "retrying");

        aNewMessageGetsExactlyOneJob();
    }

    @Test
    void aSlowPodGetsNoSecondJobWhileItsMessageStaysVisible() {
        node(pod -> pod.waitFor("ContainerCreating", ""));
        example.applyTo(namespace);
        queue.send(1);

        scaledJob("transcode").awaitJobs(1, "pending");
        throughout(
                SEVERAL_POLLS.multipliedBy(3),
                () -> assertThat(namespace.jobs()).hasSize(1));
    }

    /** The first message stays in flight afterwards, as it does until its visibility timeout. */
    private Scaled failFirstAttempt(Example manifest) {
        manifest.applyTo(namespace);
        queue.send(1);
        eventually(() -> assertThat(namespace.pods()).hasSize(1));
        SimulatedPod pod = namespace.pods().getFirst();
        assertThat(queue.take()).isPresent();
        pod.run();
        scaledJob("transcode").awaitJobs(1, "running");
        pod.fail();
        return scaledJob("transcode");
    }

    private void aNewMessageGetsExactlyOneJob() {
        assertThat(namespace.jobs()).hasSize(1);
        queue.send(1);
        eventually(() -> assertThat(namespace.jobs()).hasSize(2));
        throughout(SEVERAL_POLLS, () -> assertThat(namespace.jobs()).hasSize(2));
    }
}
