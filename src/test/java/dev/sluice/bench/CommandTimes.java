package dev.sluice.bench;

import dev.sluice.testkit.Command;
import dev.sluice.testkit.Scratch;
import dev.sluice.testkit.SluiceProcess;
import java.io.IOException;
import java.nio.file.Path;
import java.time.Duration;
import java.time.Instant;
import java.util.ArrayList;
import java.util.List;
import java.util.Random;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import tools.jackson.databind.json.JsonMapper;
import tools.jackson.dataformat.yaml.YAMLMapper;

/** The jar's commands, from the launch of {@code java -jar} to its exit. */
final class CommandTimes {
    private static final int RUNS = 5;
    private static final String TRIGGER = Json.metricsApi("http://metrics.example.com/queue");

    private CommandTimes() {}

    static void run(Trial trial) throws IOException {
        time(trial, "");
    }

    static void time(Trial trial, String load) throws IOException {
        int many = trial.scaled(1000);
        Path one = Scratch.file("one.yaml", manifests(1));
        time(trial, load + "`check`, one file", "1 s", "check", one);
        time(
                trial,
                load + "`check`, " + Figures.count(many) + " resources",
                "3 s",
                "check",
                Scratch.file("many.yaml", manifests(many)));
        time(trial, load + "`replay`, a week of 5 s readings from CSV", "1 s", "replay", one, week());
    }

    private static void time(Trial trial, String what, String goal, Object... arguments) throws IOException {
        Object[] command = Stream.concat(Stream.of(SluiceProcess.JAVA, "-jar", trial.options.jar), Stream.of(arguments))
                .toArray();
        List<Duration> times = new ArrayList<>();
        for (int run = 0; run < RUNS; run++) {
            long began = System.nanoTime();
            Command.run(command).outputOrThrow();
            times.add(Duration.ofNanos(System.nanoTime() - began));
        }
        trial.report(what + ", median of " + RUNS, Figures.time(Figures.percentile(times, 50)), goal);
    }

    private static String manifests(int count) {
        var yaml = YAMLMapper.shared();
        return IntStream.range(0, count)
                .mapToObj(
                        i -> yaml.writeValueAsString(JsonMapper.shared().readTree(Json.scaledObject(i, 1, 5, TRIGGER))))
                .collect(Collectors.joining());
    }

    /** A daily wave with noise, so that the size keeps moving. */
    private static Path week() {
        var random = new Random(1);
        Instant start = Instant.parse("2030-03-01T00:00:00Z");
        var csv = new StringBuilder("time,queue\n");
        for (int second = 0; second < Duration.ofDays(7).toSeconds(); second += 5) {
            long reading = Math.round(500 + 400 * Math.sin(second * 2 * Math.PI / 86_400)) + random.nextInt(50);
            csv.append(start.plusSeconds(second)).append(',').append(reading).append('\n');
        }
        return Scratch.file("week.csv", csv.toString());
    }
}
