package dev.sluice.bench;

import dev.sluice.testkit.AuditLog;
import java.io.IOException;
import java.time.Duration;
import java.time.Instant;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.TreeSet;
import java.util.concurrent.ThreadLocalRandom;
import java.util.function.IntUnaryOperator;

/** Active ScaledObjects, each with a Deployment of 4 replicas and a metrics-api source of its own. */
final class Fleet {
    static final IntUnaryOperator STEADY = _ -> 4 * Json.TARGET;

    final int size;
    final Cluster cluster;
    final Sources sources;
    private final Trial trial;
    private final int polling;
    private Instant applied;

    /** Starts a control plane with the Deployments. The spare sources are for resources that a scenario adds. */
    Fleet(Trial trial, int size, int spare, int polling) throws IOException {
        this.trial = trial;
        this.size = size;
        this.polling = polling;
        sources = new Sources(size + spare, STEADY);
        cluster = trial.cluster(false);
        cluster.namespaces(size + spare);
        Cluster.each(size, this::createDeployment);
    }

    /** A running contender with a fleet of this size, before scaling, at 5 s polling. */
    static Fleet running(Trial trial, int size) throws Exception {
        var fleet = new Fleet(trial, trial.scaled(size), 0, 5);
        fleet.launch();
        return fleet;
    }

    /**
     * Starts the contender, applies the resources, and waits until all are polled. KEDA may saturate the API server and
     * never get there, so it is measured as it is once the patience has run out.
     */
    void launch() throws InterruptedException {
        trial.start();
        apply();
        if (trial.isSluice()) {
            requirePolled();
        } else {
            trial.waitFor(() -> sources.polled() >= size);
        }
    }

    /** Readings that differ on every read, and that move each resource between 2 and 4 replicas once in the period. */
    IntUnaryOperator churning(Duration period) {
        long began = System.nanoTime();
        return source -> {
            long turns = (System.nanoTime() - began + period.toNanos() / size * (source % size)) / period.toNanos();
            return (turns % 2 == 0 ? 4 : 2) * Json.TARGET
                    - ThreadLocalRandom.current().nextInt(Json.TARGET * 9 / 10);
        };
    }

    void createDeployment(int i) {
        cluster.create(Cluster.DEPLOYMENTS, i, Json.deployment(i, 4));
    }

    String createScaledObject(int i) {
        return cluster.create(Cluster.OBJECTS, i, Json.scaledObject(i, 1, polling, sources.trigger(i)));
    }

    void apply() {
        Cluster.each(size, this::createScaledObject);
        applied = Instant.now();
    }

    void requirePolled() throws InterruptedException {
        trial.require("every source to be read", () -> sources.polled() >= size);
    }

    /** How long after the last was applied all had been read, or how many had been when the patience ran out. */
    String untilPolled() throws InterruptedException {
        if (!trial.waitFor(() -> sources.polled() >= size)) {
            return Figures.count(sources.polled()) + " polled after " + trial.options.patience + " s";
        }
        Duration wait = Duration.between(applied, sources.lastNewcomer());
        return Figures.time(wait.isNegative() ? Duration.ZERO : wait);
    }

    /** One window, with the reads that the healthy sources saw in it. */
    Window measure() throws Exception {
        sources.startTiming();
        Usage usage = trial.measure();
        Duration interval = Duration.ofSeconds(polling);
        return new Window(usage, sources.stopTiming(), interval, sources.unreadFor(interval.multipliedBy(3)));
    }

    /** For each scale write in the window, the time from the answer that called for it to its arrival at the API server. */
    List<Duration> writeDelays(Usage window) {
        Map<Integer, TreeSet<Instant>> served = new HashMap<>();
        sources.changes()
                .forEach(change -> served.computeIfAbsent(change.source(), _ -> new TreeSet<>())
                        .add(change.served()));
        List<Duration> delays = new ArrayList<>();
        for (AuditLog.Request request : cluster.requests()) {
            if (request.resource().equals("deployments/scale")
                    && request.isWrite()
                    && request.code() == 200
                    && window.covers(request.time())) {
                delays.add(Duration.between(
                        served.get(Cluster.index(request.name())).floor(request.time()), request.time()));
            }
        }
        return delays;
    }

    record Window(Usage usage, List<Duration> intervals, Duration polling, long starved) {
        String reads() {
            return usage.perSecond(intervals.size()) + unread();
        }

        /** By how much the time between two reads exceeded the polling interval, at p99. */
        String lateness() {
            Duration late = Figures.percentile(intervals, 99).minus(polling);
            return Figures.time(late.isNegative() ? Duration.ZERO : late) + unread();
        }

        private String unread() {
            return starved == 0 ? "" : "; " + Figures.count(starved) + " not being read";
        }
    }
}
