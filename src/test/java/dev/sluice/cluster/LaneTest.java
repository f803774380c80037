package dev.sluice.cluster;

import static org.assertj.core.api.Assertions.assertThat;

import dev.sluice.testkit.Await;
import java.time.Duration;
import java.util.List;
import java.util.concurrent.FutureTask;
import org.junit.jupiter.api.Test;

class LaneTest {

    private final Lane lane = new Lane(3, 2);

    @Test
    void aNamespaceWhoseRequestsHangLeavesRoomForOthers() throws Exception {
        Lane.Place first = lane.enter("/apis/batch/v1/namespaces/hanging/jobs?fieldManager=sluice");
        lane.enter("/apis/apps/v1/namespaces/hanging/deployments/app/scale");
        Thread third = waiting("/apis/batch/v1/namespaces/hanging/jobs");

        assertThat(request("/apis/batch/v1/namespaces/healthy/jobs").join(Duration.ofMinutes(1)))
                .isTrue();
        assertThat(third.isAlive()).isTrue();

        first.close();
        assertThat(third.join(Duration.ofMinutes(1))).isTrue();
    }

    @Test
    void theLaneIsBoundedAcrossNamespacesAndAnInterruptedWaitKeepsNoPlace() throws Exception {
        List<Lane.Place> taken = List.of(
                lane.enter("/api/v1/namespaces/a/secrets/x"),
                lane.enter("/api/v1/namespaces/b/secrets/x"),
                lane.enter("/api/v1/namespaces/c/secrets/x"));
        Thread fourth = waiting("/api/v1/namespaces/a/secrets/y");
        fourth.interrupt();
        fourth.join();

        taken.getLast().close();
        assertThat(request("/api/v1/namespaces/a/secrets/z").join(Duration.ofMinutes(1)))
                .isTrue();
    }

    private Thread waiting(String path) {
        Thread thread = request(path);
        Await.until("it waits for a place", () -> thread.getState() == Thread.State.WAITING);
        return thread;
    }

    private Thread request(String path) {
        return Thread.ofPlatform().daemon().start(new FutureTask<>(() -> {
            lane.enter(path).close();
            return path;
        }));
    }
}
