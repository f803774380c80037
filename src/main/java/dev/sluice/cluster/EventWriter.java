package dev.sluice.cluster;

import dev.sluice.decision.ResourceId;
import dev.sluice.resource.KedaResource;
import dev.sluice.threads.Threads;
import java.time.Instant;
import java.time.temporal.ChronoUnit;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.LinkedBlockingQueue;
import java.util.concurrent.ThreadPoolExecutor;
import java.util.concurrent.TimeUnit;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;
import tools.jackson.databind.node.ObjectNode;

/** Writes Kubernetes Events. They are a courtesy beside history, so those that cannot be written soon are dropped. */
public final class EventWriter {

    private static final Logger log = LoggerFactory.getLogger(EventWriter.class);
    private static final int LONGEST_MESSAGE = 1000;

    private final Api api;
    private final ExecutorService writer = new ThreadPoolExecutor(
            1,
            1,
            0,
            TimeUnit.SECONDS,
            new LinkedBlockingQueue<>(1000),
            Threads.virtual("events"),
            new ThreadPoolExecutor.DiscardOldestPolicy());

    public EventWriter(Connection connection) {
        this.api = connection.reporting();
    }

    public void write(ResourceId about, Instant time, boolean warning, String reason, String message) {
        writer.execute(() -> {
            String seconds = time.truncatedTo(ChronoUnit.SECONDS).toString();
            ObjectNode event = Json.object()
                    .put("apiVersion", "v1")
                    .put("kind", "Event")
                    .put("type", warning ? "Warning" : "Normal")
                    .put("reason", reason)
                    .put("message", message.substring(0, Math.min(message.length(), LONGEST_MESSAGE)))
                    .put("firstTimestamp", seconds)
                    .put("lastTimestamp", seconds)
                    .put("count", 1)
                    .put("reportingComponent", "sluice");
            event.putObject("metadata").put("generateName", about.name() + "-");
            event.putObject("source").put("component", "sluice");
            event.putObject("involvedObject")
                    .put("apiVersion", KedaResource.API_VERSION)
                    .put("kind", about.kind().title())
                    .put("namespace", about.namespace())
                    .put("name", about.name())
                    .put("uid", about.uid());
            try {
                api.create(ApiKind.EVENT.path(about.namespace()), event);
            } catch (ApiException e) {
                log.debug("An Event about {} was dropped: {}", about, e.getMessage());
            }
        });
    }
}
