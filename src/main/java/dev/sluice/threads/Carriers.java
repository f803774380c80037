package dev.sluice.threads;

import java.lang.management.ManagementFactory;
import java.lang.management.ThreadInfo;
import java.lang.management.ThreadMXBean;
import jdk.management.VirtualThreadSchedulerMXBean;

/**
 * Lends the virtual threads more carriers when all of them are stuck.
 *
 * <p>A virtual thread that waits while it loads or initialises a class keeps its carrier. If every carrier is held that
 * way, and the lock that they wait for belongs to a virtual thread that has none, nothing runs again: on two cores, two
 * first reads and one look-up of a resource in the jar are enough. The JDK does not make up for such waits by itself.
 */
public final class Carriers {

    private static final String MOST = "jdk.virtualThreadScheduler.maxPoolSize";

    private static final int SUBMITTERS = 8;

    private final VirtualThreadSchedulerMXBean scheduler =
            ManagementFactory.getPlatformMXBean(VirtualThreadSchedulerMXBean.class);
    private final int usual = scheduler.getParallelism();
    private final int most = Integer.getInteger(MOST, Math.max(256, usual));

    private volatile boolean probing;
    private long cpuBefore = -1;

    /** Makes room for each waiting cycle to be stuck on a carrier of its own. It must precede the first virtual thread. */
    public static void raiseLimit() {
        System.setProperty(MOST, System.getProperty(MOST, "8192"));
    }

    /** Called a few times a second, from one platform thread. */
    public void check() {
        if (!probing) {
            cpuBefore = -1;
            probing = true;
            if (scheduler.getParallelism() != usual) {
                scheduler.setParallelism(usual);
            }
            Thread.startVirtualThread(() -> probing = false);
            return;
        }
        // Carriers that are merely busy use CPU, and more of them would not help.
        long cpu = cpuOfCarriers();
        if (cpu == cpuBefore) {
            scheduler.setParallelism(most);
            // The pool starts carriers only when a task lands in an empty queue, and each submitter has its own queue.
            for (int i = 0; i < SUBMITTERS; i++) {
                Thread.ofPlatform().daemon().start(() -> Thread.startVirtualThread(() -> {}));
            }
        }
        cpuBefore = cpu;
    }

    private static long cpuOfCarriers() {
        ThreadMXBean threads = ManagementFactory.getThreadMXBean();
        long nanos = 0;
        for (ThreadInfo thread : threads.getThreadInfo(threads.getAllThreadIds())) {
            if (thread != null && thread.getThreadName().matches("ForkJoinPool-\\d+-worker-\\d+")) {
                nanos += threads.getThreadCpuTime(thread.getThreadId());
            }
        }
        return nanos;
    }
}
