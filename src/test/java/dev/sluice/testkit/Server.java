package dev.sluice.testkit;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.concurrent.Callable;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.TimeUnit;
import org.awaitility.core.ConditionTimeoutException;

/**
 * A child process that serves on a loopback port and ends with the JVM at the latest. It can be stopped and started
 * again with the same port and directory.
 *
 * <pre>{@code
 * Server redis = Server.of(Programs.conda("redis-server", "redis-server=8.2.1"));
 * redis.args("--bind", "127.0.0.1", "--port", redis.port()).start();
 * }</pre>
 */
public final class Server implements AutoCloseable {
    private static final Duration START_LIMIT = Duration.ofMinutes(3);
    private static final int STOP_LIMIT_SECONDS = 30;
    private static final Set<Server> RUNNING = ConcurrentHashMap.newKeySet();

    private final String name;
    private final Path directory;
    private final int port = Ports.free();
    private final List<String> command = new ArrayList<>();
    private final ProcessBuilder builder = new ProcessBuilder(command);
    private Callable<Boolean> ready = () -> Ports.isOpen(port);
    private volatile Process process;

    private Server(Path program) {
        name = program.getFileName().toString();
        directory = Scratch.directory(name);
        command.add(program.toString());
        builder.directory(directory.toFile())
                .redirectErrorStream(true)
                .redirectOutput(ProcessBuilder.Redirect.appendTo(logFile().toFile()));
    }

    public static Server of(Path program) {
        return new Server(program);
    }

    /** Adds arguments. */
    public Server args(Object... arguments) {
        Arrays.stream(arguments).map(String::valueOf).forEach(command::add);
        return this;
    }

    /** Runs the process elsewhere than in {@link #directory}, which still takes its log. */
    public Server workIn(Path place) {
        builder.directory(place.toFile());
        return this;
    }

    public Server env(String variable, Object value) {
        environment().put(variable, String.valueOf(value));
        return this;
    }

    /** What the process will get; at first a copy of this JVM's. */
    public Map<String, String> environment() {
        return builder.environment();
    }

    /** Replaces the default check, that {@link #port} is open. An exception counts as not ready. */
    public Server readyWhen(Callable<Boolean> check) {
        ready = check;
        return this;
    }

    /** Starts the process and waits until it is ready; fails with its log if it exits first. */
    public Server start() {
        return launch().awaitReady();
    }

    /** Starts the process without waiting. */
    public Server launch() {
        if (isAlive()) {
            throw new IllegalStateException(name + " is already running");
        }
        try {
            process = builder.start();
            RUNNING.add(this);
            guard(process);
            return this;
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }

    public Server awaitReady() {
        try {
            Await.patiently().atMost(START_LIMIT).ignoreExceptions().until(() -> !isAlive() || ready.call());
        } catch (ConditionTimeoutException e) {
            kill();
            throw new IllegalStateException(name + " did not become ready. Its log ends:\n" + logTail(), e);
        }
        if (!isAlive()) {
            throw new IllegalStateException(
                    name + " exited with code " + process.exitValue() + ". Its log ends:\n" + logTail());
        }
        return this;
    }

    /** A free port reserved for this server. Take further ones from {@link Ports}. */
    public int port() {
        return port;
    }

    /** The working directory, deleted when the JVM ends. */
    public Path directory() {
        return directory;
    }

    public long pid() {
        return process.pid();
    }

    public boolean isAlive() {
        return process != null && process.isAlive();
    }

    /** Everything that the process has printed, over all its starts. */
    public String log() {
        try {
            return new String(Files.readAllBytes(logFile()), UTF_8);
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }

    public String logTail() {
        String log = log();
        return log.substring(Math.max(0, log.length() - 6000));
    }

    public Path logFile() {
        return directory.resolve(name + ".log");
    }

    /** Asks the process to end (SIGTERM) and waits; kills it if it will not. */
    public void stop() {
        if (!isAlive()) {
            return;
        }
        List<ProcessHandle> children = process.descendants().toList();
        process.destroy();
        try {
            process.waitFor(STOP_LIMIT_SECONDS, TimeUnit.SECONDS);
        } catch (InterruptedException _) {
            Thread.currentThread().interrupt();
        }
        kill();
        children.forEach(ProcessHandle::destroyForcibly);
    }

    /** Ends the process and its children as {@code kill -9} does. */
    public void kill() {
        if (isAlive()) {
            List<ProcessHandle> children = process.descendants().toList();
            process.destroyForcibly();
            children.forEach(ProcessHandle::destroyForcibly);
            process.onExit().join();
        }
        RUNNING.remove(this);
    }

    /** Suspends the process: its connections stay open and nothing answers. */
    public void freeze() {
        signal("STOP");
    }

    public void thaw() {
        signal("CONT");
    }

    @Override
    public void close() {
        kill();
    }

    static void killAll() {
        RUNNING.forEach(Server::kill);
    }

    private void signal(String signal) {
        Command.run("sh", "-c", "kill -s " + signal + " " + pid()).outputOrThrow();
    }

    /** A JVM that is killed runs no hooks, but its pipes close: a shell that waits on one then ends the server. */
    private static void guard(Process process) throws IOException {
        Process guard =
                new ProcessBuilder("sh", "-c", "trap '' INT HUP; read line || kill -9 " + process.pid()).start();
        var _ = process.onExit().thenRun(() -> guard.toHandle().destroyForcibly());
    }
}
