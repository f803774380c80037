package dev.sluice.cluster;

import static org.assertj.core.api.Assertions.assertThat;

import dev.sluice.testkit.Await;
import dev.sluice.testkit.ControlPlane;
import dev.sluice.testkit.TestNamespace;
import java.time.Duration;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.parallel.Execution;
import org.junit.jupiter.api.parallel.ExecutionMode;

@Execution(ExecutionMode.CONCURRENT)
class LeadershipTest {

    private final TestNamespace namespace = ControlPlane.shared().namespace("lease");
    private final LossyClient network = new LossyClient();
    private final Leadership first = new Leadership(network.client(), namespace.name(), "sluice", "first");
    private final Leadership second = new Leadership(namespace.client(), namespace.name(), "sluice", "second");

    @BeforeEach
    void oneLeadsAndOneStandsBy() {
        first.start();
        Await.until("the first leads", first::held);
        second.start();
        Await.throughout(Duration.ofSeconds(1), () -> assertThat(second.held()).isFalse());
    }

    @AfterEach
    void close() {
        first.close();
        second.close();
        network.close();
    }

    @Test
    void aCleanStopReleasesTheLease() {
        first.close();

        assertThat(first.held()).isFalse();
        assertThat(namespace.kubectl("get", "lease", "sluice", "-o=jsonpath={.spec.holderIdentity}"))
                .doesNotContain("first");
        Await.until("the second leads", second::held);
    }

    @Test
    void aLeaderThatCannotRenewStopsBeforeTheStandbyStarts() {
        network.loseRequests(Integer.MAX_VALUE, "PUT", "/sluice");

        Await.until("the second leads", second::held);

        assertThat(first.held()).isFalse();
    }

    @Test
    void deletingTheLeaseDoesNotMakeTwoLeaders() {
        network.loseRequests(Integer.MAX_VALUE, "PUT", "/sluice");
        namespace
                .client()
                .leases()
                .inNamespace(namespace.name())
                .withName("sluice")
                .delete();

        Await.throughout(
                Duration.ofSeconds(2),
                () -> assertThat(second.held() && first.held()).isFalse());
    }
}
