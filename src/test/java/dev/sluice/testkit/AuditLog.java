package dev.sluice.testkit;

import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Instant;
import java.util.List;
import java.util.Set;
import tools.jackson.databind.JsonNode;
import tools.jackson.databind.json.JsonMapper;

/** The API server's own record of the requests it has answered, leaving out the administrator's and the controllers'. */
public final class AuditLog {
    private final Path file = Scratch.directory("audit").resolve("audit.log");

    /** The resource includes its subresource, as in {@code deployments/scale}. What does not apply is empty. */
    public record Request(
            Instant time, String user, String verb, String resource, String namespace, String name, int code) {
        public boolean isWrite() {
            return !Set.of("get", "list", "watch").contains(verb);
        }
    }

    AuditLog() {}

    /** Oldest first. A watch appears when it ends. */
    public List<Request> requests() {
        try {
            String log = Files.readString(file);
            // The last line may still be on its way.
            return log.substring(0, log.lastIndexOf('\n') + 1)
                    .lines()
                    .map(line -> request(JsonMapper.shared().readTree(line)))
                    .toList();
        } catch (IOException e) {
            throw new UncheckedIOException("No audit log: start the control plane with options().audit()", e);
        }
    }

    public Path file() {
        return file;
    }

    List<String> flags() {
        Path policy = Scratch.file("policy.yaml", """
                apiVersion: audit.k8s.io/v1
                kind: Policy
                omitStages: [RequestReceived, ResponseStarted]
                rules:
                  - {level: None, users: [admin, "system:apiserver"]}
                  - {level: Metadata}
                """);
        return List.of("--audit-policy-file=" + policy, "--audit-log-path=" + file, "--audit-log-maxsize=100000");
    }

    private static Request request(JsonNode event) {
        JsonNode object = event.path("objectRef");
        String subresource = object.path("subresource").asString("");
        return new Request(
                Instant.parse(event.path("requestReceivedTimestamp").asString()),
                event.at("/user/username").asString(""),
                event.path("verb").asString(),
                object.path("resource").asString("") + (subresource.isEmpty() ? "" : "/" + subresource),
                object.path("namespace").asString(""),
                object.path("name").asString(""),
                event.at("/responseStatus/code").asInt(0));
    }
}
