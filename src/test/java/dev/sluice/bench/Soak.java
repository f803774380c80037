package dev.sluice.bench;

import dev.sluice.testkit.Server;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.time.Instant;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.function.BiConsumer;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** A churning fleet in which resources are created, edited and deleted all along, with history at its smallest limit. */
final class Soak {
    private static final int SAMPLES = 10;
    private static final String LIMIT = "16MB";
    private static final Pattern TOTAL = Pattern.compile("(?m)^Total +\\d+ +(\\d+)");

    private Soak() {}

    static void run(Trial trial) throws Exception {
        int turnover = trial.scaled(2);
        var fleet = new Fleet(trial, trial.scaled(1000), turnover * trial.options.soak, 5);
        trial.start(Map.of("sluice.history.max-size", LIMIT));
        fleet.apply();
        fleet.requirePolled();
        fleet.sources.reading = fleet.churning(Duration.ofSeconds(50));

        Map<String, List<Long>> samples = new LinkedHashMap<>();
        Instant began = Instant.now();
        int oldest = 0;
        for (int second = 1; second <= trial.options.soak; second++) {
            for (int i = 0; i < turnover; i++, oldest++) {
                fleet.createDeployment(oldest + fleet.size);
                fleet.createScaledObject(oldest + fleet.size);
                fleet.cluster.patch(Cluster.OBJECTS, oldest + fleet.size / 2, "{\"spec\": {\"maxReplicaCount\": 20}}");
                fleet.cluster.delete(Cluster.OBJECTS, oldest);
                fleet.cluster.delete(Cluster.DEPLOYMENTS, oldest);
            }
            Thread.sleep(Duration.between(Instant.now(), began.plusSeconds(second)));
            if (second % Math.max(1, trial.options.soak / SAMPLES) == 0) {
                sample(
                        trial,
                        (name, value) -> samples.computeIfAbsent(name, _ -> new ArrayList<>())
                                .add(value));
            }
        }
        String load = "Soak of " + Figures.count(trial.options.soak) + " s at " + Figures.count(fleet.size)
                + ", at each tenth: ";
        for (var series : samples.entrySet()) {
            String values = series.getValue().stream().map(String::valueOf).collect(Collectors.joining(", "));
            trial.report(load + series.getKey(), values, "level");
        }
    }

    private static void sample(Trial trial, BiConsumer<String, Long> samples) throws IOException {
        Server sluice = trial.sluice().server();
        // The histogram is taken in the pause of its own collection, so it holds nothing that was allocated afterwards.
        String live = TOTAL.matcher(trial.jcmd("GC.class_histogram"))
                .results()
                .findFirst()
                .orElseThrow()
                .group(1);
        samples.accept("heap after collection, MiB", Long.parseLong(live) >> 20);
        samples.accept("resident memory, MiB", Usage.status(sluice, "VmRSS") >> 10);
        samples.accept("threads", Usage.status(sluice, "Threads"));
        try (Stream<Path> descriptors = Files.list(Path.of("/proc/" + sluice.pid() + "/fd"))) {
            samples.accept("open connections and files", descriptors.count());
        }
        samples.accept(
                "database file with a limit of " + LIMIT + ", MiB",
                Files.size(trial.sluice().dataDirectory().resolve("history.mv.db")) >> 20);
    }
}
