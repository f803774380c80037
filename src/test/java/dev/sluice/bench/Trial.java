package dev.sluice.bench;

import dev.sluice.testkit.Await;
import dev.sluice.testkit.Command;
import dev.sluice.testkit.ControlPlane;
import dev.sluice.testkit.Http;
import dev.sluice.testkit.Keda;
import dev.sluice.testkit.Server;
import dev.sluice.testkit.SluiceProcess;
import java.io.IOException;
import java.io.OutputStream;
import java.io.PrintWriter;
import java.io.StringWriter;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardOpenOption;
import java.time.Duration;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.function.BooleanSupplier;
import java.util.stream.Stream;
import tools.jackson.databind.json.JsonMapper;

/** One scenario against one contender: the main class of a JVM that {@link Benchmark} starts, and what scenarios work with. */
public final class Trial {
    static final String SLUICE = "sluice";
    static final String KEDA = "keda";

    final Options options;
    private final String contender;
    private final Path jar;
    private final String stem;
    private final List<Server> processes = new ArrayList<>();
    private ControlPlane plane;
    private SluiceProcess sluice;
    private int recordings;

    private Trial(String contender, Path jar, String stem, Options options) {
        this.contender = contender;
        this.jar = jar;
        this.stem = stem;
        this.options = options;
    }

    public static void main(String[] args) throws IOException {
        Thread.ofPlatform().daemon().start(Trial::endWithTheParent);
        var trial =
                new Trial(args[1], Path.of(args[2]), args[3], Options.parse(Arrays.copyOfRange(args, 4, args.length)));
        var log = new StringWriter();
        int code = 0;
        try {
            Scenario.valueOf(args[0]).body.run(trial);
        } catch (Exception | AssertionError e) {
            System.out.println("  failed: " + e);
            e.printStackTrace(new PrintWriter(log));
            code = 1;
        }
        trial.processes.forEach(process -> log.append(process.logTail()).append("\n"));
        Files.writeString(Path.of(trial.stem + ".log"), log.toString());
        // Exiting ends every server that was started.
        System.exit(code);
    }

    /** The parent holds our standard input open for as long as it lives. */
    private static void endWithTheParent() {
        try {
            System.in.transferTo(OutputStream.nullOutputStream());
        } catch (IOException e) {
            System.err.println(e);
        }
        System.exit(1);
    }

    boolean isSluice() {
        return contender.equals(SLUICE);
    }

    int scaled(int count) {
        return (int) Math.max(1, Math.round(count * options.scale));
    }

    Duration patience() {
        return Duration.ofSeconds(options.patience);
    }

    /** Without controllers no pod is made, which leaves the cores to the contender. */
    Cluster cluster(boolean controllers) {
        ControlPlane.Options wanted = ControlPlane.options().audit();
        if (!isSluice()) {
            wanted.crds(options.kedaCrds);
        }
        plane = (controllers ? wanted : wanted.withoutControllers()).start();
        return new Cluster(plane);
    }

    /** Starts the contender and waits until it is ready. Settings apply to Sluice. */
    void start(Map<String, ?> settings) {
        if (!isSluice()) {
            processes.addAll(Keda.tuned(plane, options.keda).processes());
            return;
        }
        SluiceProcess.Options wanted = SluiceProcess.on(plane)
                .kubeconfig(plane.kubeconfig(plane.accounts().newAdministrator().token()))
                .env("MALLOC_ARENA_MAX", 2)
                .jar(jar)
                .jvm();
        if (!options.noAot) {
            // With the mode on, a cache that cannot be used is an error and not a slow start.
            wanted.jvm("-XX:AOTMode=on", "-XX:AOTCache=" + Image.CACHE);
            // The cache names the jar by a relative path.
            wanted.workIn(jar.getParent()).jar(jar.getFileName());
        }
        settings.forEach(wanted::set);
        sluice = wanted.start();
        processes.add(sluice.server());
    }

    void start() {
        start(Map.of());
    }

    SluiceProcess sluice() {
        return sluice;
    }

    /** Stops Sluice, starts it again, and gives the time from the launch to a passing readiness probe. As a kubelet's, it has no token. */
    Duration restart() {
        sluice.server().stop();
        long began = System.nanoTime();
        sluice.server().launch();
        Await.patiently()
                .pollInterval(Duration.ofMillis(50))
                .ignoreExceptions()
                .until(() ->
                        Http.get(sluice.url() + "/actuator/health/readiness").statusCode() == 200);
        return Duration.ofNanos(System.nanoTime() - began);
    }

    void warmUp() throws InterruptedException {
        Thread.sleep(Duration.ofSeconds(options.warmUp));
    }

    /** Watches the contender's processes for one window. */
    Usage measure() throws Exception {
        if (!options.jfr || !isSluice()) {
            return Usage.of(processes, options.window);
        }
        jcmd("JFR.start", "name=bench", "settings=profile");
        Usage usage = Usage.of(processes, options.window);
        jcmd("JFR.stop", "name=bench", "filename=" + stem + "-" + ++recordings + ".jfr");
        return usage;
    }

    String jcmd(String... command) {
        Stream<Object> tool = Stream.of(
                SluiceProcess.JAVA.resolveSibling("jcmd"), sluice.server().pid());
        return Command.run(Stream.concat(tool, Stream.of(command)).toArray()).outputOrThrow();
    }

    /** Whether the condition came true within the patience. */
    boolean waitFor(BooleanSupplier condition) throws InterruptedException {
        long end = System.nanoTime() + patience().toNanos();
        while (!condition.getAsBoolean()) {
            if (System.nanoTime() - end > 0) {
                return false;
            }
            Thread.sleep(200);
        }
        return true;
    }

    void require(String what, BooleanSupplier condition) throws InterruptedException {
        if (!waitFor(condition)) {
            throw new IllegalStateException("Waited " + options.patience + " s for " + what);
        }
    }

    void report(String measure, String value, String goal) throws IOException {
        System.out.println("  " + measure + ": " + value);
        String line = JsonMapper.shared().writeValueAsString(new Table.Figure(measure, value, goal)) + "\n";
        Files.writeString(Path.of(stem + ".jsonl"), line, StandardOpenOption.APPEND);
    }
}
