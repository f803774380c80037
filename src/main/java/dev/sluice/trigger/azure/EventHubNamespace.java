package dev.sluice.trigger.azure;

import static java.util.Objects.requireNonNull;

import dev.sluice.net.Outbound;
import dev.sluice.net.OutboundException;
import dev.sluice.net.Urls;
import dev.sluice.trigger.ReadException;
import dev.sluice.trigger.cloud.CloudRequests;
import java.io.IOException;
import java.net.ConnectException;
import java.net.UnknownHostException;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.concurrent.locks.ReentrantLock;
import javax.net.ssl.SSLException;
import org.apache.qpid.proton.amqp.messaging.AmqpValue;
import org.apache.qpid.proton.message.Message;
import org.jspecify.annotations.Nullable;

/**
 * What an Event Hubs namespace knows of its partitions, over one shared connection. It uses AMQP as the SDKs do,
 * because there a consumer's Listen right is enough.
 */
final class EventHubNamespace implements AutoCloseable {
    private static final int TLS_PORT = 5671;
    private static final int PLAIN_PORT = 5672;

    /** A partition's retained events: the sequence numbers of the first and the last. */
    record Partition(long first, long last, boolean empty) {}

    final MessagingAccess access;
    final String host;
    private final boolean tls;
    private final int port;
    private final Outbound outbound;
    private final ReentrantLock turn = new ReentrantLock();
    private volatile @Nullable AmqpLink link;

    EventHubNamespace(MessagingAccess access, Outbound outbound) {
        this.access = access;
        this.outbound = outbound;
        this.host = Urls.host(access.address);
        this.tls = access.address.getScheme().equals("https");
        this.port = access.address.getPort() > 0 ? access.address.getPort() : tls ? TLS_PORT : PLAIN_PORT;
    }

    List<String> partitionIds(String hub) throws IOException {
        Map<?, ?> answer =
                read(hub, List.of(Map.of("type", "com.microsoft:eventhub"))).getFirst();
        List<String> ids = Arrays.asList(field(answer, "partition_ids", String[].class));
        if (ids.isEmpty() || !ids.stream().allMatch(id -> id.matches("\\d{1,9}"))) {
            throw unexpected();
        }
        return ids;
    }

    List<Partition> partitions(String hub, List<String> ids) throws IOException {
        return read(
                        hub,
                        ids.stream()
                                .map(id -> Map.of("type", "com.microsoft:partition", "partition", id))
                                .toList())
                .stream()
                .map(answer -> new Partition(
                        field(answer, "begin_sequence_number", Long.class),
                        field(answer, "last_enqueued_sequence_number", Long.class),
                        field(answer, "is_partition_empty", Boolean.class)))
                .toList();
    }

    private List<Map<?, ?>> read(String hub, List<Map<String, String>> subjects) throws IOException {
        String token = access.token("amqp://" + host + "/" + hub);
        List<Map<String, Object>> requests = new ArrayList<>();
        for (Map<String, String> subject : subjects) {
            Map<String, Object> request = new HashMap<>(subject);
            request.putAll(Map.of("operation", "READ", "name", hub, "security_token", token));
            requests.add(request);
        }
        return CloudRequests.timed(outbound, () -> exchange(requests)).stream()
                .<Map<?, ?>>map(reply -> body(hub, reply))
                .toList();
    }

    private List<Message> exchange(List<Map<String, Object>> requests) throws IOException, InterruptedException {
        turn.lockInterruptibly();
        try {
            while (true) {
                AmqpLink kept = link;
                try {
                    AmqpLink used = kept == null ? new AmqpLink(outbound, host, port, tls) : kept;
                    link = used;
                    return used.exchange(requests);
                } catch (IOException | RuntimeException e) {
                    disconnect();
                    // Azure closes idle connections, so a kept one that fails gets a second try on a new one.
                    if (kept == null || Thread.currentThread().isInterrupted()) {
                        throw explain(e);
                    }
                }
            }
        } finally {
            turn.unlock();
        }
    }

    private OutboundException explain(Exception failure) {
        if (failure instanceof OutboundException known) {
            return known;
        }
        String server = host + ":" + port;
        return new OutboundException(
                OutboundException.Kind.FAILED,
                switch (failure) {
                    case UnknownHostException _ -> "cannot resolve the name of " + server;
                    case ConnectException _ -> "cannot connect to " + server;
                    case SSLException e -> "TLS with " + server + " failed (" + e.getMessage() + ")";
                    case AmqpLink.Closed e -> (server + " closed the connection " + e.getMessage()).strip();
                    default -> server + " gave no complete AMQP answer";
                });
    }

    private static Map<?, ?> body(String hub, Message reply) {
        if (reply.getApplicationProperties() == null) {
            throw unexpected();
        }
        int status = field(reply.getApplicationProperties().getValue(), "status-code", Integer.class);
        String answered = "Event Hubs answered " + status;
        return switch (status) {
            case 200, 202 -> {
                if (reply.getBody() instanceof AmqpValue body && body.getValue() instanceof Map<?, ?> fields) {
                    yield fields;
                }
                throw unexpected();
            }
            case 401, 403 -> throw ReadException.credential(answered + ": the key or identity may not read " + hub);
            case 404 -> throw ReadException.source(answered + ": there is no event hub " + hub);
            case 429, 503 -> throw ReadException.throttled(answered + ": it is busy");
            default -> throw ReadException.source(answered);
        };
    }

    private static <T> T field(Map<?, ?> fields, String name, Class<T> type) {
        Object value = fields.get(name);
        if (!type.isInstance(value)) {
            throw unexpected();
        }
        return requireNonNull(type.cast(value));
    }

    private static ReadException unexpected() {
        return ReadException.source("the answer is not one that Event Hubs gives");
    }

    private void disconnect() throws IOException {
        try (AmqpLink _ = link) {
            link = null;
        }
    }

    @Override
    public void close() throws IOException {
        access.close();
        disconnect();
    }
}
