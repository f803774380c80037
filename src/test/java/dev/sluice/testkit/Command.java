package dev.sluice.testkit;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.concurrent.TimeUnit;

/** Runs a program to its end. */
public final class Command {
    private static final int LIMIT_MINUTES = 10;

    private Command() {}

    /** The exit code, and standard output and error together. */
    public record Result(int exitCode, String output) {
        public String outputOrThrow() {
            if (exitCode != 0) {
                throw new IllegalStateException("Exit code " + exitCode + ":\n" + output);
            }
            return output;
        }
    }

    public static Result run(Object... command) {
        return run(
                new ProcessBuilder(Arrays.stream(command).map(String::valueOf).toList()), "");
    }

    public static Result run(ProcessBuilder builder, String input) {
        try {
            Path directory = Scratch.directory("command");
            Path output = directory.resolve("output");
            Process process = builder.redirectInput(
                            Files.writeString(directory.resolve("input"), input).toFile())
                    .redirectErrorStream(true)
                    .redirectOutput(output.toFile())
                    .start();
            try {
                if (!process.waitFor(LIMIT_MINUTES, TimeUnit.MINUTES)) {
                    throw new IllegalStateException(builder.command() + " ran for " + LIMIT_MINUTES + " minutes");
                }
            } finally {
                process.destroyForcibly();
            }
            return new Result(process.exitValue(), new String(Files.readAllBytes(output), UTF_8));
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        } catch (InterruptedException e) {
            Thread.currentThread().interrupt();
            throw new IllegalStateException("Interrupted while running " + builder.command(), e);
        }
    }
}
