package dev.sluice.threads;

import static org.assertj.core.api.Assertions.assertThat;

import dev.sluice.testkit.Await;
import java.lang.management.ManagementFactory;
import java.util.List;
import java.util.concurrent.CountDownLatch;
import java.util.concurrent.TimeUnit;
import java.util.stream.Stream;
import jdk.management.VirtualThreadSchedulerMXBean;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.parallel.Isolated;

@Isolated
class CarriersTest {

    private static final CountDownLatch RELEASED = new CountDownLatch(1);

    /** Whoever uses it first waits in its initialiser, and the others wait for that. All keep their carriers. */
    private static final class Slow {
        static {
            try {
                RELEASED.await();
            } catch (InterruptedException e) {
                throw new IllegalStateException(e);
            }
        }

        static void use() {}
    }

    @Test
    void threadsThatHoldEveryCarrierCannotStarveTheOneThatTheyWaitFor() throws InterruptedException {
        var carriers = new Carriers();
        List<Thread> stuck = Stream.generate(() -> Thread.startVirtualThread(() -> Slow.use()))
                .limit(Runtime.getRuntime().availableProcessors() + 40L)
                .toList();
        try {
            Thread.sleep(200);
            Thread.startVirtualThread(RELEASED::countDown);
            assertThat(RELEASED.await(300, TimeUnit.MILLISECONDS))
                    .as("released without help")
                    .isFalse();

            Await.until("all to finish", () -> {
                carriers.check();
                return stuck.stream().noneMatch(Thread::isAlive);
            });
            Await.until("the carriers to be given back", () -> {
                carriers.check();
                return ManagementFactory.getPlatformMXBean(VirtualThreadSchedulerMXBean.class)
                                .getParallelism()
                        == Runtime.getRuntime().availableProcessors();
            });
        } finally {
            RELEASED.countDown();
        }
    }
}
