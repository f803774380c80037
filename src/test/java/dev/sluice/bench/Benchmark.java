package dev.sluice.bench;

import dev.sluice.testkit.LoopbackNetwork;
import dev.sluice.testkit.SluiceProcess;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import picocli.CommandLine;
import tools.jackson.databind.json.JsonMapper;

/** Runs the chosen scenarios against Sluice and KEDA, each in a JVM and on a control plane of its own, and prints a table. */
public final class Benchmark {
    private static final Path OUTPUT = Path.of("target/bench").toAbsolutePath();

    private Benchmark() {}

    public static void main(String[] args) throws Exception {
        Options options = Options.parse(args);
        Files.createDirectories(OUTPUT);
        Path jar = options.noAot ? options.jar.toAbsolutePath() : Image.build(options.jar);
        var table = new Table();
        boolean complete = true;
        for (Scenario scenario : options.scenarios()) {
            // Sluice goes first, and installs the control plane's programs while there is a network.
            complete &= run(scenario, Trial.SLUICE, jar, args, table);
            if (options.keda != null && scenario.comparesKeda) {
                complete &= run(scenario, Trial.KEDA, jar, args, table);
            }
            Files.writeString(OUTPUT.resolve("results.md"), table.markdown());
        }
        System.out.println("\n" + table.markdown());
        System.exit(complete ? CommandLine.ExitCode.OK : CommandLine.ExitCode.SOFTWARE);
    }

    private static boolean run(Scenario scenario, String contender, Path jar, String[] args, Table table)
            throws Exception {
        System.out.printf("%n%s, %s%n", scenario, contender);
        Path stem = OUTPUT.resolve(scenario + "-" + contender);
        Path results = Files.writeString(Path.of(stem + ".jsonl"), "");
        List<String> command = new ArrayList<>(List.of(SluiceProcess.JAVA.toString(), "-XX:+UseSerialGC", "-Xmx2g"));
        if (!scenario.measuresItsOwnJvm()) {
            // The optimising compiler would take more from the two cores than it gives back.
            command.add("-XX:TieredStopAtLevel=1");
        }
        command.addAll(List.of("--enable-native-access=ALL-UNNAMED", "--sun-misc-unsafe-memory-access=allow"));
        command.addAll(List.of(Trial.class.getName(), scenario.name(), contender, jar.toString(), stem.toString()));
        command.addAll(List.of(args));
        var builder = new ProcessBuilder(contender.equals(Trial.KEDA) ? LoopbackNetwork.around(command) : command);
        builder.environment().put("CLASSPATH", System.getProperty("java.class.path"));
        builder.environment().put("AWS_EC2_METADATA_DISABLED", "true");
        Process trial = builder.redirectOutput(ProcessBuilder.Redirect.INHERIT)
                .redirectError(ProcessBuilder.Redirect.INHERIT)
                .start();
        boolean finished = trial.waitFor() == 0;
        for (String line : Files.readAllLines(results)) {
            table.add(contender, JsonMapper.shared().readValue(line, Table.Figure.class));
        }
        if (!finished) {
            table.add(
                    contender,
                    new Table.Figure("The scenario " + scenario, "failed; see " + stem.getFileName() + ".log", ""));
        }
        return finished;
    }
}
