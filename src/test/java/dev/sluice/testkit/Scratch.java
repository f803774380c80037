package dev.sluice.testkit;

import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.Path;
import org.springframework.util.FileSystemUtils;

/** Temporary files that last as long as the JVM, for servers that outlive one test. */
public final class Scratch {
    private static final Path ROOT = root();

    private Scratch() {}

    public static Path directory(String name) {
        try {
            return Files.createTempDirectory(ROOT, name + "-");
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }

    /** A new file of that name, in a directory of its own. */
    public static Path file(String name, String content) {
        try {
            return Files.writeString(directory("file").resolve(name), content);
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }

    private static Path root() {
        try {
            Path root = Files.createTempDirectory("sluice-");
            Runtime.getRuntime().addShutdownHook(new Thread(() -> {
                // Servers first, or they would go on writing into what is being deleted.
                Server.killAll();
                FileSystemUtils.deleteRecursively(root.toFile());
            }));
            return root;
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }
}
