package dev.sluice.testkit;

import java.time.Duration;
import java.util.concurrent.Callable;
import org.awaitility.Awaitility;
import org.awaitility.core.ConditionFactory;
import org.awaitility.core.ThrowingRunnable;

/** Waiting that is safe beside other tests, with a limit that a loaded machine still meets. */
public final class Await {
    private Await() {}

    public static void until(String what, Callable<Boolean> condition) {
        patiently().alias(what).until(condition);
    }

    /** Repeats the assertions until they pass. */
    public static void eventually(ThrowingRunnable assertions) {
        patiently().untilAsserted(assertions);
    }

    /** Repeats the assertions for that long, and fails as soon as they do. */
    public static void throughout(Duration period, Runnable assertions) {
        long end = System.nanoTime() + period.toNanos();
        patiently().atMost(period.plusMinutes(1)).until(() -> {
            assertions.run();
            return System.nanoTime() - end >= 0;
        });
    }

    /** By default Awaitility takes over the JVM's handler of uncaught exceptions, and so sees other tests' too. */
    public static ConditionFactory patiently() {
        return Awaitility.await()
                .atMost(Duration.ofSeconds(Long.getLong("sluice.test.patience", 90)))
                .pollDelay(Duration.ZERO)
                .pollInterval(Duration.ofMillis(250))
                .pollInSameThread()
                .dontCatchUncaughtExceptions();
    }
}
