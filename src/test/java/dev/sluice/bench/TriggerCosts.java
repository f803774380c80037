package dev.sluice.bench;

import com.sun.management.ThreadMXBean;
import dev.sluice.decision.Reading;
import dev.sluice.testkit.Await;
import dev.sluice.trigger.Fixture;
import dev.sluice.trigger.Fixtures;
import dev.sluice.trigger.Harness;
import dev.sluice.trigger.OpenTrigger;
import java.lang.management.ManagementFactory;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;

/** One read of each trigger type, against the source that its contract test uses. */
final class TriggerCosts {
    private static final Duration LONGEST = Duration.ofSeconds(3);
    private static final ThreadMXBean THREADS = (ThreadMXBean) ManagementFactory.getThreadMXBean();

    private TriggerCosts() {}

    static void run(Trial trial) throws Exception {
        List<String> failed = new ArrayList<>();
        for (String type : trial.options.types.isEmpty() ? Fixtures.types() : trial.options.types) {
            try (Fixture fixture = Fixtures.open(type);
                    var harness = new Harness()) {
                fixture.prepare(harness);
                fixture.set(7);
                OpenTrigger trigger = harness.open(type, fixture.metadata(), fixture.auth());
                Await.until(
                        type + " to read 7",
                        () -> fixture.amount(trigger.read()).intValue() == 7);
                read(trigger, trial.scaled(2000));
                // A read crosses threads, so only the whole JVM's count takes all of it in.
                long all = THREADS.getTotalThreadAllocatedBytes();
                List<Duration> times = read(trigger, trial.scaled(1000));
                trial.report(
                        "`" + type + "`: median read, and allocation for each",
                        "%s, %s"
                                .formatted(
                                        Figures.time(Figures.percentile(times, 50)),
                                        each(THREADS.getTotalThreadAllocatedBytes() - all, times.size())),
                        "");
            } catch (Exception e) {
                failed.add(type + ": " + e);
            }
        }
        if (!failed.isEmpty()) {
            throw new IllegalStateException(String.join("\n", failed));
        }
    }

    private static List<Duration> read(OpenTrigger trigger, int most) {
        List<Duration> times = new ArrayList<>();
        long end = System.nanoTime() + LONGEST.toNanos();
        while (times.size() < most && System.nanoTime() - end < 0) {
            long began = System.nanoTime();
            if (trigger.read() instanceof Reading.Failure failure) {
                throw new IllegalStateException(failure.cause());
            }
            times.add(Duration.ofNanos(System.nanoTime() - began));
        }
        return times;
    }

    private static String each(long bytes, int reads) {
        return Figures.format("%,.1f KiB", (double) bytes / 1024 / reads);
    }
}
