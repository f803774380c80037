package dev.sluice.trigger.rabbitmq;

import com.rabbitmq.client.Connection;
import com.rabbitmq.client.ConnectionFactory;
import dev.sluice.testkit.Certificates;
import dev.sluice.testkit.Ports;
import dev.sluice.testkit.Programs;
import dev.sluice.testkit.Scratch;
import dev.sluice.testkit.Server;
import java.io.File;
import java.io.IOException;
import java.net.URI;
import java.net.http.HttpClient;
import java.net.http.HttpRequest;
import java.net.http.HttpResponse;
import java.nio.charset.StandardCharsets;
import java.nio.file.Path;
import java.util.Base64;
import java.util.concurrent.TimeoutException;
import tools.jackson.databind.JsonNode;
import tools.jackson.databind.json.JsonMapper;

/** A real RabbitMQ node with its management API, TLS and certificate login, wholly on loopback. */
final class LocalRabbit {
    static final String USER = "sluice";
    static final String PASSWORD = "rabbit-pw-4f9a1c";

    private static LocalRabbit shared;

    final Certificates certificates = new Certificates();
    final int tlsPort = Ports.free();
    final int httpPort = Ports.free();
    private final HttpClient http =
            HttpClient.newBuilder().version(HttpClient.Version.HTTP_1_1).build();
    final Connection connection;
    private final Server server;

    private LocalRabbit() throws IOException, TimeoutException {
        Path script = Programs.condaPinned("rabbitmq-server", "rabbitmq-server=4.2.5");
        // Erlang would start a port mapper that listens everywhere and outlives the node, unless one is running.
        Server epmd = Server.of(Programs.condaPinned("epmd", "rabbitmq-server=4.2.5"));
        epmd.args("-address", "127.0.0.1", "-port", epmd.port()).start();

        server = Server.of(script);
        Path home = server.directory();
        server.env("PATH", script.getParent() + File.pathSeparator + System.getenv("PATH"))
                .env("HOME", home)
                .env("ERL_EPMD_ADDRESS", "127.0.0.1")
                .env("ERL_EPMD_PORT", epmd.port())
                .env("ERL_CRASH_DUMP_SECONDS", 0)
                .env("ERL_AFLAGS", "-start_epmd false -kernel inet_dist_use_interface {127,0,0,1}")
                .env("RABBITMQ_SERVER_ADDITIONAL_ERL_ARGS", "+S 1 +sbwt none +sbwtdcpu none +sbwtdio none")
                // Makes the script replace itself with the node, so that ending the process ends the node.
                .env("RUNNING_UNDER_SYSTEMD", true)
                .env("RABBITMQ_NODENAME", "rabbit@localhost")
                .env("RABBITMQ_DIST_PORT", Ports.free())
                .env("RABBITMQ_MNESIA_BASE", home.resolve("data"))
                .env("RABBITMQ_LOG_BASE", home)
                .env("RABBITMQ_LOGS", "-")
                .env("RABBITMQ_CONFIG_FILE", Scratch.file("rabbitmq.conf", configuration()))
                .env(
                        "RABBITMQ_ENABLED_PLUGINS_FILE",
                        Scratch.file("plugins", "[rabbitmq_management,rabbitmq_auth_mechanism_ssl]."))
                .readyWhen(() -> Ports.isOpen(port()) && Ports.isOpen(tlsPort) && Ports.isOpen(httpPort))
                .start();
        connection = connect();
    }

    static synchronized LocalRabbit shared() throws IOException, TimeoutException {
        if (shared == null) {
            shared = new LocalRabbit();
        }
        return shared;
    }

    int port() {
        return server.port();
    }

    private Connection connect() throws IOException, TimeoutException {
        var factory = new ConnectionFactory();
        factory.setHost("127.0.0.1");
        factory.setPort(port());
        factory.setUsername(USER);
        factory.setPassword(PASSWORD);
        factory.setThreadFactory(Thread.ofVirtual().factory());
        return factory.newConnection();
    }

    /** Calls the management API as the administrator. */
    JsonNode api(String method, String path, String body) throws IOException, InterruptedException {
        String login = Base64.getEncoder().encodeToString((USER + ":" + PASSWORD).getBytes(StandardCharsets.UTF_8));
        var request = HttpRequest.newBuilder(URI.create("http://127.0.0.1:" + httpPort + "/api/" + path))
                .header("Authorization", "Basic " + login)
                .header("Content-Type", "application/json")
                .method(method, HttpRequest.BodyPublishers.ofString(body));
        var response = http.send(request.build(), HttpResponse.BodyHandlers.ofString());
        if (response.statusCode() >= 300) {
            throw new IOException(path + ": " + response.statusCode() + " " + response.body());
        }
        return JsonMapper.shared().readTree(response.body());
    }

    private String configuration() {
        Certificates.Identity identity = certificates.server();
        return """
                listeners.tcp.default = 127.0.0.1:%d
                listeners.ssl.default = 127.0.0.1:%d
                management.tcp.ip = 127.0.0.1
                management.tcp.port = %d
                distribution.listener.interface = 127.0.0.1
                default_user = %s
                default_pass = %s
                ssl_options.cacertfile = %s
                ssl_options.certfile = %s
                ssl_options.keyfile = %s
                ssl_options.verify = verify_peer
                ssl_options.fail_if_no_peer_cert = false
                ssl_cert_login_from = common_name
                auth_mechanisms.1 = PLAIN
                auth_mechanisms.2 = EXTERNAL
                collect_statistics_interval = 200
                management.sample_retention_policies.global.minute = 1
                management.sample_retention_policies.basic.minute = 1
                management.sample_retention_policies.detailed.10 = 1
                """.formatted(
                        port(),
                        tlsPort,
                        httpPort,
                        USER,
                        PASSWORD,
                        certificates.caFile(),
                        identity.certFile(),
                        identity.keyFile());
    }
}
