package dev.sluice.bench;

import dev.sluice.testkit.AuditLog;
import dev.sluice.testkit.TestNamespace;
import java.time.Duration;
import java.time.Instant;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.CountDownLatch;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.concurrent.atomic.AtomicReference;
import java.util.concurrent.locks.LockSupport;

/** Backlogs that call for 500 Jobs at once, one ScaledJob after another, and then the cost of keeping them all. */
final class JobBursts {
    private static final int BURSTS = 5;

    private JobBursts() {}

    static void run(Trial trial) throws Exception {
        int jobs = trial.scaled(500);
        var sources = new Sources(BURSTS, _ -> 0);
        Cluster cluster = trial.cluster(true);
        cluster.namespaces(BURSTS);
        var running = new AtomicInteger();
        var burstOver = new AtomicReference<>(new CountDownLatch(0));
        var _ = new TestNamespace(cluster.plane, Cluster.namespace(0)).node(pod -> {
            // The node waits out a burst, or it would take the cores that the burst is timed on.
            burstOver.get().await();
            pod.run();
            running.incrementAndGet();
        });
        trial.start();
        Cluster.each(
                BURSTS, i -> cluster.create(Cluster.SCALED_JOBS, i, Json.scaledJob(i, jobs, 5, sources.trigger(i))));
        trial.require("every source to be read", () -> sources.polled() == BURSTS);

        List<Duration> times = new ArrayList<>();
        for (int burst = 0; burst < BURSTS; burst++) {
            int backlogged = burst;
            burstOver.set(new CountDownLatch(1));
            sources.reading = source -> source <= backlogged ? jobs * Json.TARGET : 0;
            trial.require("the backlog to be read", () -> sources.changes().size() > backlogged);
            Instant read = sources.changes().get(burst).served();
            trial.require("the Jobs", () -> {
                // Reading the audit log is not cheap either.
                LockSupport.parkNanos(Duration.ofSeconds(2).toNanos());
                return creations(cluster, read).size() >= jobs;
            });
            times.add(Duration.between(read, creations(cluster, read).get(jobs - 1)));
            burstOver.get().countDown();
            trial.require("the pods to run", () -> running.get() >= (backlogged + 1) * jobs);
        }
        trial.report(
                Figures.count(jobs) + " Jobs, from the read that sees the backlog: median of " + BURSTS
                        + " (the first)",
                Figures.time(Figures.percentile(times, 50)) + " (" + Figures.time(times.getFirst()) + ")",
                "no slower than KEDA");

        Thread.sleep(Duration.ofSeconds(trial.options.warmUp).dividedBy(3));
        Usage usage = trial.measure();
        String load = Figures.count((long) BURSTS * jobs) + " running Jobs and their pods: ";
        trial.report(load + "CPU and resident memory", usage.cpu() + ", " + usage.memory(), "");
        trial.report(load + "API requests a second", cluster.requestRate(usage), "");
        trial.report(
                load + "Jobs created",
                Figures.count(creations(cluster, Instant.EPOCH).size()),
                "no extra Job");
    }

    private static List<Instant> creations(Cluster cluster, Instant since) {
        return cluster.requests().stream()
                .filter(it -> it.resource().equals("jobs") && it.verb().equals("create") && it.code() == 201)
                .map(AuditLog.Request::time)
                .filter(since::isBefore)
                .sorted()
                .toList();
    }
}
