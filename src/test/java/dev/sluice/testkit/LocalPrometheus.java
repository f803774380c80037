package dev.sluice.testkit;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.sluice.trigger.StandIn;
import java.io.IOException;
import java.io.InputStream;
import java.net.URI;
import java.nio.file.Path;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;
import java.util.stream.Collectors;

/** A real Prometheus server that scrapes, five times a second, the gauges that tests set. */
public final class LocalPrometheus {

    private static LocalPrometheus shared;

    private final Map<String, Object> gauges = new ConcurrentHashMap<>();
    private final Server server = Server.of(Programs.conda("prometheus", "prometheus=2.34.0"));

    /** Ready once its first scrape is in, which Prometheus puts off for five seconds. */
    public static synchronized LocalPrometheus shared() {
        if (shared == null) {
            shared = new LocalPrometheus();
        }
        return shared;
    }

    private LocalPrometheus() {
        StandIn exporter = StandIn.http(_ -> StandIn.Reply.text(gauges.entrySet().stream()
                .map(gauge -> gauge.getKey() + " " + gauge.getValue() + "\n")
                .collect(Collectors.joining())));
        Path config = Scratch.file("prometheus.yml", """
                scrape_configs:
                  - job_name: tests
                    scrape_interval: 200ms
                    static_configs:
                      - targets: ["127.0.0.1:%d"]
                """.formatted(exporter.port()));
        server.args(
                        "--config.file=" + config,
                        "--storage.tsdb.path=data",
                        "--web.listen-address=127.0.0.1:" + server.port())
                .readyWhen(this::hasScraped)
                .start();
    }

    public int port() {
        return server.port();
    }

    public String url() {
        return "http://127.0.0.1:" + port();
    }

    /** Sets a series such as {@code busy{pod="a"}}. Queries see it after the next scrape. */
    public void set(String series, Object value) {
        gauges.put(series, value);
    }

    private boolean hasScraped() throws IOException {
        try (InputStream answer =
                URI.create(url() + "/api/v1/query?query=up").toURL().openStream()) {
            return new String(answer.readAllBytes(), UTF_8).contains("\"1\"]");
        }
    }
}
