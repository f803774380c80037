package dev.sluice.trigger.nats;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.sluice.testkit.Programs;
import dev.sluice.testkit.Server;
import java.io.BufferedReader;
import java.io.IOException;
import java.io.InputStreamReader;
import java.net.InetAddress;
import java.net.Socket;
import java.util.UUID;
import tools.jackson.databind.JsonNode;
import tools.jackson.databind.json.JsonMapper;

/** A real NATS server with JetStream on a loopback address, and just enough of a client to set streams up. */
final class LocalNats implements AutoCloseable {
    final Server server;
    private final String address;

    LocalNats(String name, String address, int monitoringPort, Object... options) {
        this.address = address;
        server = Server.of(Programs.debian("nats-server", "nats-server"));
        server.args("--name", name, "--addr", address, "--port", server.port(), "--http_port", monitoringPort)
                .args("--jetstream", "--store_dir", server.directory())
                .args(options)
                .readyWhen(() -> server.log().contains("Server is ready"))
                .start();
    }

    /** Sends a request and gives the payload of its first reply. */
    String request(String subject, String payload) throws IOException {
        try (var socket = new Socket(InetAddress.ofLiteral(address), server.port())) {
            socket.setSoTimeout(3000);
            String inbox = "_INBOX." + UUID.randomUUID();
            String commands = "CONNECT {\"verbose\":false}\r\nSUB %s 1\r\nPUB %s %s %d\r\n%s\r\n"
                    .formatted(inbox, subject, inbox, payload.length(), payload);
            socket.getOutputStream().write(commands.getBytes(UTF_8));
            var lines = new BufferedReader(new InputStreamReader(socket.getInputStream(), UTF_8));
            var _ = lines.lines()
                    .filter(line -> line.startsWith("MSG "))
                    .findFirst()
                    .orElseThrow();
            return lines.readLine();
        }
    }

    JsonNode api(String subject, String json) throws IOException {
        JsonNode reply = JsonMapper.shared().readTree(request("$JS.API." + subject, json));
        if (reply.has("error")) {
            throw new IOException(subject + ": " + reply);
        }
        return reply;
    }

    /** A stream whose subject is its name, with the pull consumer "workers". */
    void createStream(String name, int replicas) throws IOException {
        api("STREAM.CREATE." + name, """
                {"name": "%s", "storage": "memory", "num_replicas": %d}""".formatted(name, replicas));
        api("CONSUMER.DURABLE.CREATE." + name + ".workers", """
                {"stream_name": "%s", "config": {"durable_name": "workers", "ack_policy": "explicit"}}""".formatted(name));
    }

    void publish(String stream, long count) throws IOException {
        for (long i = 0; i < count; i++) {
            request(stream, "work");
        }
    }

    @Override
    public void close() {
        server.kill();
    }
}
