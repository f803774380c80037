package dev.sluice.bench;

import java.io.IOException;
import java.time.Duration;
import java.util.List;
import java.util.NavigableMap;
import java.util.TreeMap;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/** The scenarios in which a fleet of ScaledObjects is polled. */
final class Loads {
    private static final Pattern LAG_BUCKET =
            Pattern.compile("sluice_cycle_lag_seconds_bucket\\{.*le=\"([^\"]+)\".*} (\\S+)");
    private static final Pattern DROPPED = Pattern.compile("sluice_history_dropped_total\\{.*} (\\S+)");

    private Loads() {}

    static void steady(Trial trial) throws Exception {
        var fleet = new Fleet(trial, trial.scaled(1000), 0, 5);
        trial.start();
        fleet.apply();
        String untilPolled = fleet.untilPolled();
        trial.warmUp();
        Fleet.Window window = fleet.measure();
        String load = Figures.count(fleet.size) + " at 5 s polling, steady: ";
        trial.report(load + "CPU", window.usage().cpu(), "a quarter of KEDA's");
        trial.report(load + "API requests a second", fleet.cluster.requestRate(window.usage()), "2");
        trial.report(load + "resident memory", window.usage().memory(), "340 MiB");
        trial.report(load + "reads a second", window.reads(), "");
        trial.report(load + "until all are polled, after the last is applied", untilPolled, "5 s");
        if (trial.isSluice()) {
            Dashboard.browse(trial, fleet);
            trial.report(
                    load + "resident memory after the dashboard has been used",
                    trial.measure().memory(),
                    "");
            List<Duration> starts = Stream.generate(trial::restart).limit(3).toList();
            trial.report(
                    "Start to ready, " + Figures.count(fleet.size) + " present, "
                            + (trial.options.noAot ? "without" : "with") + " the AOT cache, median of 3",
                    Figures.time(Figures.percentile(starts, 50)),
                    "5 s");
        }
    }

    static void churn(Trial trial) throws Exception {
        Fleet fleet = Fleet.running(trial, 1000);
        fleet.sources.reading = fleet.churning(Duration.ofSeconds(50));
        trial.warmUp();
        Fleet.Window window = fleet.measure();
        List<Duration> delays = fleet.writeDelays(window.usage());
        String load = Figures.count(fleet.size) + " at 5 s polling, each resized every 50 s: ";
        reportCost(trial, load, fleet, window);
        trial.report(
                "From a reading's arrival to the scale write, p99",
                "%s (median %s, %d writes)"
                        .formatted(
                                Figures.time(Figures.percentile(delays, 99)),
                                Figures.time(Figures.percentile(delays, 50)),
                                delays.size()),
                "50 ms");
    }

    static void faults(Trial trial) throws Exception {
        Fleet fleet = Fleet.running(trial, 1000);
        fleet.sources.health = source -> switch (source % 40) {
            case 0 -> Sources.Health.DEAD;
            case 20 -> Sources.Health.SLOW;
            default -> Sources.Health.WELL;
        };
        trial.warmUp();
        Fleet.Window window = fleet.measure();
        String load = Figures.count(fleet.size) + " at 5 s polling, 5% slow or dead: ";
        trial.report(load + "lateness of the others' reads, p99", window.lateness(), "no delay");
        reportCost(trial, load, fleet, window);
    }

    static void secure(Trial trial) throws Exception {
        var fleet = new Fleet(trial, trial.scaled(1000), 0, 5);
        fleet.sources.secure();
        fleet.launch();
        trial.warmUp();
        Fleet.Window window = fleet.measure();
        String load = Figures.count(fleet.size) + " at 5 s polling, 4 KiB answers over TLS: ";
        reportCost(trial, load, fleet, window);
    }

    private static void reportCost(Trial trial, String load, Fleet fleet, Fleet.Window window) throws IOException {
        trial.report(load + "CPU", window.usage().cpu(), "");
        trial.report(load + "API requests a second", fleet.cluster.requestRate(window.usage()), "");
        trial.report(load + "resident memory", window.usage().memory(), "");
        trial.report(load + "reads a second", window.reads(), "");
    }

    static void large(Trial trial) throws Exception {
        var fleet = new Fleet(trial, trial.scaled(5000), 0, 15);
        trial.start();
        fleet.apply();
        String load = Figures.count(fleet.size) + " at 15 s polling: ";
        trial.report(load + "until all are polled, after the last is applied", fleet.untilPolled(), "15 s");
        Usage usage = trial.measure();
        trial.report(load + "CPU and resident memory just after", usage.cpu() + ", " + usage.memory(), "");
    }

    static void huge(Trial trial) throws Exception {
        Fleet fleet = Fleet.running(trial, 10_000);
        fleet.sources.reading = fleet.churning(Duration.ofSeconds(500));
        trial.warmUp();
        String before = metrics(trial);
        Fleet.Window window = fleet.measure();
        String after = metrics(trial);
        String load = Figures.count(fleet.size) + " at 5 s polling, readings changing: ";
        trial.report(load + "CPU", window.usage().cpu(), "1 core");
        trial.report(load + "resident memory", window.usage().memory(), "600 MiB");
        trial.report(load + "cycle lag, p99", lag(before, after), "250 ms");
        trial.report(load + "lateness of reads as the sources saw it, p99", window.lateness(), "");
        trial.report(load + "reads a second", window.reads(), "");
        trial.report(load + "API requests a second", fleet.cluster.requestRate(window.usage()), "");
        double dropped = DROPPED.matcher(after)
                .results()
                .mapToDouble(it -> Double.parseDouble(it.group(1)))
                .sum();
        trial.report(load + "history records dropped", Figures.count((long) dropped), "0");
        Dashboard.time(trial, fleet, "Under that load: ");
        Dashboard.timeScrapes(trial, "Under that load: ");
        CommandTimes.time(trial, "Under that load: ");
    }

    private static String metrics(Trial trial) {
        return trial.sluice().get("/actuator/prometheus").body();
    }

    /** The bound of the bucket that holds the 99th percentile of the cycles between two scrapes. */
    private static String lag(String before, String after) {
        NavigableMap<Double, Double> cycles = buckets(after);
        buckets(before).forEach((bound, count) -> cycles.merge(bound, -count, Double::sum));
        double bound = cycles.entrySet().stream()
                .filter(bucket -> bucket.getValue() >= 0.99 * cycles.lastEntry().getValue())
                .findFirst()
                .orElseThrow()
                .getKey();
        return Double.isInfinite(bound) ? "over " + seconds(cycles.lowerKey(bound)) : "at most " + seconds(bound);
    }

    private static String seconds(double seconds) {
        return Figures.time(Duration.ofMillis(Math.round(seconds * 1000)));
    }

    private static NavigableMap<Double, Double> buckets(String metrics) {
        var buckets = new TreeMap<Double, Double>();
        LAG_BUCKET
                .matcher(metrics)
                .results()
                .forEach(it -> buckets.put(
                        Double.valueOf(it.group(1).replace("Inf", "Infinity")), Double.valueOf(it.group(2))));
        return buckets;
    }
}
