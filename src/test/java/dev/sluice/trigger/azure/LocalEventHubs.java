package dev.sluice.trigger.azure;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.sluice.testkit.LocalServiceBus;
import dev.sluice.trigger.cloud.LocalIssuer;
import java.io.IOException;
import java.net.InetAddress;
import java.net.ServerSocket;
import java.net.Socket;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.IntStream;
import org.apache.qpid.proton.Proton;
import org.apache.qpid.proton.amqp.messaging.AmqpValue;
import org.apache.qpid.proton.amqp.messaging.ApplicationProperties;
import org.apache.qpid.proton.engine.Collector;
import org.apache.qpid.proton.engine.Connection;
import org.apache.qpid.proton.engine.Delivery;
import org.apache.qpid.proton.engine.Event;
import org.apache.qpid.proton.engine.Link;
import org.apache.qpid.proton.engine.Receiver;
import org.apache.qpid.proton.engine.Sasl;
import org.apache.qpid.proton.engine.Sender;
import org.apache.qpid.proton.engine.Transport;
import org.apache.qpid.proton.message.Message;

/** A stand-in for an Event Hubs namespace's AMQP management node, with one hub, named telemetry. */
final class LocalEventHubs implements AutoCloseable {
    private final ServerSocket listener = new ServerSocket(0, 50, InetAddress.getLoopbackAddress());
    volatile List<EventHubNamespace.Partition> partitions = List.of();
    volatile int failure;

    LocalEventHubs() throws IOException {
        Thread.startVirtualThread(() -> {
            try {
                while (true) {
                    Socket client = listener.accept();
                    Thread.startVirtualThread(() -> serve(client));
                }
            } catch (IOException e) {
                // The listener was closed.
            }
        });
    }

    int port() {
        return listener.getLocalPort();
    }

    private void serve(Socket client) {
        Transport transport = Proton.transport();
        Sasl sasl = transport.sasl();
        sasl.server();
        sasl.setMechanisms("ANONYMOUS");
        Connection connection = Proton.connection();
        Collector events = Proton.collector();
        connection.collect(events);
        transport.bind(connection);
        Map<String, Sender> replyLinks = new HashMap<>();
        byte[] buffer = new byte[4096];
        try (client) {
            client.setTcpNoDelay(true);
            while (transport.capacity() > 0) {
                int length = client.getInputStream().read(buffer, 0, Math.min(buffer.length, transport.capacity()));
                if (length < 0) {
                    return;
                }
                transport.tail().put(buffer, 0, length);
                transport.process();
                if (sasl.getOutcome() == Sasl.PN_SASL_NONE && sasl.getRemoteMechanisms().length > 0) {
                    sasl.done(Sasl.PN_SASL_OK);
                }
                for (Event event = events.peek(); event != null; events.pop(), event = events.peek()) {
                    handle(event, replyLinks);
                }
                while (transport.pending() > 0) {
                    byte[] output = new byte[transport.pending()];
                    transport.head().get(output);
                    client.getOutputStream().write(output);
                    transport.pop(output.length);
                }
            }
        } catch (IOException e) {
            // The client has gone.
        }
    }

    private void handle(Event event, Map<String, Sender> replyLinks) {
        switch (event.getType()) {
            case CONNECTION_REMOTE_OPEN -> {
                event.getConnection().setContainer("local-event-hubs");
                event.getConnection().open();
            }
            case SESSION_REMOTE_OPEN -> event.getSession().open();
            case LINK_REMOTE_OPEN -> attach(event.getLink(), replyLinks);
            case DELIVERY -> {
                if (event.getLink() instanceof Receiver requests
                        && event.getDelivery().isReadable()
                        && !event.getDelivery().isPartial()) {
                    Message request = Proton.message();
                    request.decode(requests.recv());
                    requests.advance();
                    event.getDelivery().settle();
                    requests.flow(1);
                    send(replyLinks.get(request.getReplyTo()), answer(request));
                }
            }
            default -> {}
        }
    }

    private static void attach(Link link, Map<String, Sender> replyLinks) {
        link.setSource(link.getRemoteSource());
        link.setTarget(link.getRemoteTarget());
        link.open();
        if (link instanceof Receiver requests
                && link.getRemoteTarget().getAddress().equals("$management")) {
            requests.flow(10);
        } else if (link instanceof Sender replies
                && link.getRemoteSource().getAddress().equals("$management")) {
            replyLinks.put(link.getRemoteTarget().getAddress(), replies);
        }
    }

    private static void send(Sender link, Message reply) {
        byte[] bytes = new byte[4096];
        Delivery delivery = link.delivery(reply.getCorrelationId().toString().getBytes(UTF_8));
        link.send(bytes, 0, reply.encode(bytes, 0, bytes.length));
        link.advance();
        delivery.settle();
    }

    private Message answer(Message request) {
        Map<String, Object> asked = request.getApplicationProperties().getValue();
        String token = (String) asked.get("security_token");
        int status = failure;
        if (!LocalIssuer.AZURE_TOKEN.equals(token)
                && !LocalServiceBus.signatureCovers(token, "/" + asked.get("name"))) {
            status = 401;
        } else if (!"telemetry".equals(asked.get("name")) || !"READ".equals(asked.get("operation"))) {
            status = 404;
        }
        Message reply = Proton.message();
        reply.setCorrelationId(request.getMessageId());
        reply.setApplicationProperties(new ApplicationProperties(
                Map.of("status-code", status == 0 ? 200 : status, "status-description", "PRIVATE")));
        if (status == 0) {
            reply.setBody(new AmqpValue(describe(asked)));
        }
        return reply;
    }

    private Map<String, Object> describe(Map<String, Object> asked) {
        if (asked.get("type").equals("com.microsoft:eventhub")) {
            return Map.of(
                    "name",
                    "telemetry",
                    "partition_ids",
                    IntStream.range(0, partitions.size())
                            .mapToObj(Integer::toString)
                            .toArray(String[]::new));
        }
        var partition = partitions.get(Integer.parseInt((String) asked.get("partition")));
        return Map.of(
                "partition", asked.get("partition"),
                "begin_sequence_number", partition.first(),
                "last_enqueued_sequence_number", partition.last(),
                "is_partition_empty", partition.empty());
    }

    @Override
    public void close() throws IOException {
        listener.close();
    }
}
