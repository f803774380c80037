package dev.sluice.testkit;

import java.io.File;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.channels.FileChannel;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardOpenOption;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Locale;
import java.util.Optional;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.ConcurrentMap;
import java.util.stream.Stream;
import org.springframework.util.FileSystemUtils;

/**
 * Finds the real programs that tests run: from a setting, else on PATH, else installed once into the user's cache.
 *
 * <p>The setting for {@code kube-apiserver} is the property {@code sluice.test.kube-apiserver} or the variable {@code
 * SLUICE_TEST_KUBE_APISERVER}. A program that cannot be had fails the test with the command that installs it.
 */
public final class Programs {
    private static final List<String> CONDA_CLIENTS = List.of("micromamba", "mamba", "conda");
    private static final ConcurrentMap<Path, Object> INSTALLING = new ConcurrentHashMap<>();

    private Programs() {}

    /** A program from conda-forge, such as {@code conda("etcd", "etcd=3.4.16")}. */
    public static Path conda(String program, String... packages) {
        return configured(program).or(() -> onPath(program)).orElseGet(() -> fromConda(program, packages));
    }

    /** As {@link #conda}, for a program whose version matters: whatever is on PATH is passed over. */
    public static Path condaPinned(String program, String... packages) {
        return configured(program).orElseGet(() -> fromConda(program, packages));
    }

    /** A self-contained program from Debian packages, which are unpacked into the cache and so need no root. */
    public static Path debian(String program, String... packages) {
        return configured(program).or(() -> onPath(program)).orElseGet(() -> fromDebian(program, packages));
    }

    /** A program that only the user can install. */
    public static Path required(String program, String installCommand) {
        return configured(program)
                .or(() -> onPath(program))
                .orElseThrow(() -> missing(program, "it is not on PATH", installCommand));
    }

    public static Optional<Path> onPath(String program) {
        return Arrays.stream(System.getenv().getOrDefault("PATH", "").split(File.pathSeparator))
                .map(directory -> Path.of(directory, program).toAbsolutePath())
                .filter(Programs::runnable)
                .findFirst();
    }

    private static Optional<Path> configured(String program) {
        return setting(program).map(Path::of).map(path -> {
            if (!runnable(path)) {
                throw new IllegalStateException("%s (or -Dsluice.test.%s) names %s, which is not a program"
                        .formatted(variable(program), program, path));
            }
            return path.toAbsolutePath();
        });
    }

    private static Path fromConda(String program, String... packages) {
        String channel = "--override-channels -c conda-forge " + String.join(" ", packages);
        String byHand = "micromamba create -y -p DIR " + channel;
        Path prefix = installed(packages, directory -> {
            Path client = CONDA_CLIENTS.stream()
                    .flatMap(name -> configured(name).or(() -> onPath(name)).stream())
                    .findFirst()
                    .orElseThrow(() -> missing(
                            program,
                            "none of micromamba, mamba and conda is on PATH to install it",
                            "brew install micromamba (or see https://mamba.readthedocs.io), then run the tests again"));
            var command = new ArrayList<>(List.of(client.toString(), "create", "-y", "-q", "-p", directory.toString()));
            command.addAll(List.of(channel.split(" ")));
            install(program, byHand, directory.getParent(), command);
        });
        return within(prefix, program, byHand);
    }

    private static Path fromDebian(String program, String... packages) {
        String byHand = "sudo apt-get update && sudo apt-get install " + String.join(" ", packages);
        Path prefix = installed(packages, directory -> {
            if (onPath("apt-get").isEmpty()) {
                throw missing(program, "it is not on PATH", "your package manager, as in: brew install " + program);
            }
            Files.createDirectories(directory);
            var download = new ArrayList<>(List.of("apt-get", "download"));
            download.addAll(List.of(packages));
            install(program, byHand, directory, download);
            try (var archives = Files.newDirectoryStream(directory, "*.deb")) {
                for (Path archive : archives) {
                    install(program, byHand, directory, List.of("dpkg-deb", "-x", archive.toString(), "."));
                    Files.delete(archive);
                }
            }
        });
        return within(prefix, program, byHand);
    }

    /** The marker is written last, so an interrupted installation is done again instead of being trusted. */
    private static Path installed(String[] packages, Installer installer) {
        String name = String.join("+", packages).replaceAll("[^A-Za-z0-9.+]+", "-");
        Path directory = cache().resolve(name);
        Path marker = directory.resolve(".installed");
        // A file lock keeps other JVMs out, but throws when a second thread of this one asks for it.
        synchronized (INSTALLING.computeIfAbsent(directory, _ -> new Object())) {
            try {
                Path lock = Files.createDirectories(cache()).resolve(name + ".lock");
                try (var channel = FileChannel.open(lock, StandardOpenOption.CREATE, StandardOpenOption.WRITE);
                        var _ = channel.lock()) {
                    if (!Files.exists(marker)) {
                        System.err.println("Installing " + String.join(" ", packages) + " into " + directory);
                        FileSystemUtils.deleteRecursively(directory);
                        installer.into(directory);
                        Files.createFile(marker);
                    }
                }
            } catch (IOException e) {
                throw new UncheckedIOException("Cannot install into " + directory, e);
            }
        }
        return directory;
    }

    private static void install(String program, String byHand, Path directory, List<String> command) {
        Command.Result result = Command.run(new ProcessBuilder(command).directory(directory.toFile()), "");
        if (result.exitCode() != 0) {
            throw missing(program, String.join(" ", command) + " failed:\n" + result.output(), byHand);
        }
    }

    private static Path within(Path prefix, String program, String byHand) {
        return Stream.of("bin", "sbin", "usr/bin", "usr/sbin")
                .map(directory -> prefix.resolve(directory).resolve(program))
                .filter(Programs::runnable)
                .findFirst()
                .orElseThrow(() -> missing(program, "it is not in " + prefix, byHand));
    }

    private static Path cache() {
        return setting("cache")
                .map(Path::of)
                .or(() -> Optional.ofNullable(System.getenv("XDG_CACHE_HOME")).map(home -> Path.of(home, "sluice")))
                .orElseGet(() -> Path.of(System.getProperty("user.home"), ".cache", "sluice"))
                .toAbsolutePath();
    }

    private static Optional<String> setting(String name) {
        return Optional.ofNullable(System.getProperty("sluice.test." + name, System.getenv(variable(name))));
    }

    private static String variable(String name) {
        return "SLUICE_TEST_" + name.toUpperCase(Locale.ROOT).replace('-', '_');
    }

    private static boolean runnable(Path path) {
        return Files.isRegularFile(path) && Files.isExecutable(path);
    }

    private static IllegalStateException missing(String program, String cause, String installCommand) {
        return new IllegalStateException("%s is needed, but %s%nInstall it with: %s%nOr set %s to its path."
                .formatted(program, cause, installCommand, variable(program)));
    }

    private interface Installer {
        void into(Path directory) throws IOException;
    }
}
