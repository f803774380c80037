package dev.sluice.testkit;

import java.io.IOException;
import java.io.UncheckedIOException;
import java.net.http.HttpRequest;
import java.net.http.HttpResponse;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Base64;
import java.util.List;
import java.util.Map;
import tools.jackson.databind.JsonNode;
import tools.jackson.databind.json.JsonMapper;

/** A real Vault in development mode, with key-value version 2 at secret/, version 1 at kv/, and an audit log. */
public final class LocalVault {

    public static final String ROOT_TOKEN = "root-token-of-the-tests";

    private static LocalVault shared;

    private final Server server = Server.of(Programs.condaPinned("vault", "vault=1.21.4"));
    private final Path audit = server.directory().resolve("audit.log");

    public static synchronized LocalVault shared() {
        if (shared == null) {
            shared = new LocalVault();
        }
        return shared;
    }

    private LocalVault() {
        server.args("server", "-dev", "-dev-no-store-token", "-dev-root-token-id=" + ROOT_TOKEN)
                .args("-dev-listen-address=127.0.0.1:" + server.port())
                .env("HOME", server.directory())
                .env("AWS_EC2_METADATA_DISABLED", true)
                .readyWhen(() -> server.log().contains("Development mode should NOT be used"))
                .start();
        write("sys/mounts/kv", Map.of("type", "kv"));
        write("sys/audit/file", Map.of("type", "file", "options", Map.of("file_path", audit.toString())));
        write("sys/policies/acl/reader", Map.of("policy", """
                path "secret/*" { capabilities = ["read"] }
                path "kv/*" { capabilities = ["read"] }
                path "pki/issue/*" { capabilities = ["update"] }
                """));
    }

    public int port() {
        return server.port();
    }

    public String url() {
        return "http://127.0.0.1:" + port();
    }

    public JsonNode write(String path, Map<String, ?> body) {
        HttpResponse<String> response = Http.send(Http.request(url() + "/v1/" + path)
                .header("X-Vault-Token", ROOT_TOKEN)
                .POST(HttpRequest.BodyPublishers.ofString(JsonMapper.shared().writeValueAsString(body))));
        if (response.statusCode() / 100 != 2) {
            throw new IllegalStateException(path + ": " + response.body());
        }
        return JsonMapper.shared().readTree(response.body());
    }

    /** Stores a secret at {@code secret/data/<name>}. */
    public void put(String name, Map<String, ?> keys) {
        write("secret/data/" + name, Map.of("data", keys));
    }

    /** Mounts a login method under the namespace's name. Its role "reader" admits one account, with audience vault. */
    public void trust(TestNamespace namespace, String account) {
        ControlPlane plane = namespace.plane();
        String mount = "auth/" + namespace.name();
        write("sys/" + mount, Map.of("type", "kubernetes"));
        try {
            var config = plane.client().getConfiguration();
            String ca = config.getCaCertFile() != null
                    ? Files.readString(Path.of(config.getCaCertFile()))
                    : new String(Base64.getDecoder().decode(config.getCaCertData()), StandardCharsets.UTF_8);
            write(
                    mount + "/config",
                    Map.of(
                            "kubernetes_host",
                            plane.url(),
                            "kubernetes_ca_cert",
                            ca,
                            "token_reviewer_jwt",
                            plane.accounts().admin().token(),
                            "disable_local_ca_jwt",
                            true));
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
        write(
                mount + "/role/reader",
                Map.of(
                        "bound_service_account_names", List.of(account),
                        "bound_service_account_namespaces", List.of(namespace.name()),
                        "audience", "vault",
                        "token_policies", List.of("reader"),
                        "token_ttl", "20m"));
    }

    /** How many requests for a path the audit log has. */
    public long requests(String path) {
        try (var lines = Files.lines(audit)) {
            return lines.filter(
                            line -> line.contains("\"type\":\"request\"") && line.contains("\"path\":\"" + path + "\""))
                    .count();
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }
}
