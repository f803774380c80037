package dev.sluice.install;

import static dev.sluice.testkit.Await.eventually;
import static org.assertj.core.api.Assertions.assertThat;

import dev.sluice.testkit.Command;
import dev.sluice.testkit.ControlPlane;
import dev.sluice.testkit.Example;
import dev.sluice.testkit.Http;
import dev.sluice.testkit.LocalSqs;
import dev.sluice.testkit.Scratch;
import dev.sluice.testkit.Server;
import dev.sluice.testkit.SluiceProcess;
import dev.sluice.testkit.TestNamespace;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import tools.jackson.databind.json.JsonMapper;

/** Carries out the Dockerfile's own instructions under scratch folders, since no container engine is at hand. */
class ImageIT {

    private final Map<String, Path> stages = new HashMap<>();
    private final Map<String, String> environment = new HashMap<>();
    private final List<String> entry = new ArrayList<>();
    private Path root;
    private Path workingDirectory;

    @Test
    void theStepsGiveAnImageThatScalesFromItsCacheAndWritesOnlyToItsVolumes() throws IOException {
        for (String line : Files.readAllLines(Path.of("docker/Dockerfile"))) {
            carryOut(line);
        }
        List<String> before = listing();
        TestNamespace namespace = ControlPlane.shared().namespace("image");
        namespace.deployment("orders", 0);
        LocalSqs.Queue queue = LocalSqs.shared().queue("orders");
        queue.send(6);
        Example.named("queue-to-deployment")
                .reading(queue)
                .set("queueLength", "'2'")
                .applyTo(namespace);

        try (Server server = Server.of(Path.of("/bin/sh"))) {
            environment.forEach(server::env);
            // AOTMode=on turns a cache that cannot be used from a warning into a failure.
            server.env("JDK_JAVA_OPTIONS", "-XX:MaxRAM=1g -XX:AOTMode=on")
                    .env("KUBECONFIG", namespace.plane().kubeconfig())
                    .env("SLUICE_NAMESPACE", namespace.name())
                    .env("SLUICE_NAMESPACES", namespace.name())
                    .env("SERVER_PORT", server.port())
                    .env("SERVER_ADDRESS", "127.0.0.1")
                    .env("AWS_EC2_METADATA_DISABLED", true);
            server.args("-c", "cd \"$0\" && exec \"$@\"", workingDirectory).args(entry.toArray());
            server.readyWhen(() -> Http.get("http://127.0.0.1:" + server.port() + "/actuator/health/readiness")
                                    .statusCode()
                            == 200)
                    .start();
            eventually(() -> assertThat(namespace.replicas("orders")).isEqualTo(3));
            eventually(() -> assertThat(root.resolve("data")).isNotEmptyDirectory());
        }
        assertThat(listing()).isEqualTo(before);
    }

    private void carryOut(String line) {
        List<String> words = List.of(line.split(" "));
        switch (words.getFirst()) {
            case "FROM" -> {
                root = workingDirectory = Scratch.directory("stage");
                stages.put(words.getLast(), root);
                environment.put("PATH", SluiceProcess.JAVA.getParent() + ":" + System.getenv("PATH"));
            }
            case "WORKDIR" -> {
                workingDirectory = inside(root, words.get(1));
                shell(root, "mkdir -p " + workingDirectory);
            }
            case "COPY" -> copy(words.subList(1, words.size()));
            case "RUN" -> shell(workingDirectory, line.substring("RUN ".length()));
            case "ENV" -> {
                String[] variable = words.get(1).split("=", 2);
                environment.put(
                        variable[0],
                        variable[1].startsWith("/") ? inside(root, variable[1]).toString() : variable[1]);
            }
            case "ENTRYPOINT" ->
                JsonMapper.shared()
                        .readTree(line.substring(line.indexOf('[')))
                        .forEach(word -> entry.add(word.asString()));
            case "USER" -> assertThat(words.get(1)).matches("[1-9]\\d*:[1-9]\\d*");
            default -> assertThat(words.getFirst()).isIn("", "#", "ARG", "EXPOSE");
        }
    }

    private void copy(List<String> words) {
        Path context = words.stream()
                .filter(word -> word.startsWith("--from="))
                .map(word -> stages.get(word.substring("--from=".length())))
                .findFirst()
                .orElse(Path.of("").toAbsolutePath());
        List<String> paths =
                words.stream().filter(word -> !word.startsWith("--")).toList();
        Path to = paths.getLast().startsWith("/")
                ? inside(root, paths.getLast())
                : workingDirectory.resolve(paths.getLast());
        for (String from : paths.subList(0, paths.size() - 1)) {
            shell(root, "cp -Rp " + inside(context, from) + (from.endsWith("/") ? "/. " : " ") + to);
        }
    }

    private static Path inside(Path base, String path) {
        return base.resolve(path.replaceFirst("^/", ""));
    }

    private void shell(Path directory, String command) {
        var process = new ProcessBuilder("sh", "-c", command).directory(directory.toFile());
        process.environment().putAll(environment);
        Command.run(process, "").outputOrThrow();
    }

    private List<String> listing() throws IOException {
        try (Stream<Path> files = Files.walk(root)) {
            return files.filter(file -> !file.startsWith(root.resolve("data")))
                    .map(file -> file + " " + file.toFile().lastModified())
                    .sorted()
                    .toList();
        }
    }
}
