package dev.sluice.bench;

import dev.sluice.testkit.SluiceProcess;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.EnumSet;
import java.util.List;
import picocli.CommandLine;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;

@CommandLine.Command(
        name = "bench",
        description = "Measures the packaged Sluice, and KEDA beside it.",
        sortOptions = false)
final class Options {
    @Parameters(paramLabel = "SCENARIO", description = "Any of ${COMPLETION-CANDIDATES}. By default, the first six.")
    private List<Scenario> named = List.of();

    @Option(names = "--all", description = "Every scenario.")
    private boolean all;

    @Option(names = "--keda", paramLabel = "DIR", description = "Holds the programs keda and keda-adapter.")
    Path keda;

    @Option(names = "--keda-crds", paramLabel = "PATH", description = "KEDA's CRDs: a file or a directory.")
    Path kedaCrds;

    @Option(
            names = "--warm-up",
            paramLabel = "SECONDS",
            description = "Load before each measurement (${DEFAULT-VALUE}).")
    int warmUp = 30;

    @Option(names = "--window", paramLabel = "SECONDS", description = "The length of a measurement (${DEFAULT-VALUE}).")
    int window = 30;

    @Option(
            names = "--patience",
            paramLabel = "SECONDS",
            description = "The longest wait for a contender (${DEFAULT-VALUE}).")
    int patience = 180;

    @Option(names = "--soak", paramLabel = "SECONDS", description = "The length of the soak (${DEFAULT-VALUE}).")
    int soak = 1800;

    @Option(names = "--scale", description = "Multiplies every count, as in 0.02 for a quick try.")
    double scale = 1;

    @Option(names = "--types", split = ",", paramLabel = "TYPE", description = "Limits the triggers scenario to these.")
    List<String> types = List.of();

    @Option(names = "--jfr", description = "Records each of Sluice's measurements into target/bench.")
    boolean jfr;

    @Option(names = "--jar", description = "What to measure (${DEFAULT-VALUE}).")
    Path jar = SluiceProcess.JAR;

    @Option(names = "--no-aot", description = "Runs the jar as it is, and not as the image does.")
    boolean noAot;

    @Option(names = "--help", usageHelp = true, description = "Shows this.")
    private boolean help;

    /** Ends the JVM after help or a mistake. */
    static Options parse(String... args) {
        var options = new Options();
        var line = new CommandLine(options).setCaseInsensitiveEnumValuesAllowed(true);
        try {
            line.parseArgs(args);
            if (options.help) {
                line.usage(System.out);
                System.exit(CommandLine.ExitCode.OK);
            }
            options.check();
        } catch (CommandLine.ParameterException | IllegalArgumentException e) {
            System.err.println(e.getMessage());
            System.exit(CommandLine.ExitCode.USAGE);
        }
        return options;
    }

    List<Scenario> scenarios() {
        List<Scenario> every = List.of(Scenario.values());
        return all ? every : named.isEmpty() ? List.copyOf(EnumSet.range(Scenario.REACTION, Scenario.HUGE)) : named;
    }

    private void check() {
        require(Files.isRegularFile(jar), jar + " is missing: run mvn -DskipTests package first");
        require(
                scale > 0 && window > 0 && patience > 0 && soak > 0 && warmUp >= 0,
                "Durations and --scale must be above 0");
        if (keda != null) {
            require(kedaCrds != null && Files.exists(kedaCrds), "--keda needs --keda-crds, the path of KEDA's CRDs");
            for (String program : List.of("keda", "keda-adapter")) {
                require(
                        Files.isExecutable(keda.resolve(program)),
                        "--keda: there is no program " + keda.resolve(program));
            }
        }
    }

    private static void require(boolean holds, String message) {
        if (!holds) {
            throw new IllegalArgumentException(message);
        }
    }
}
