package dev.sluice.trigger.azure;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Objects.requireNonNull;

import dev.sluice.net.Outbound;
import dev.sluice.net.Tls;
import dev.sluice.trigger.cloud.CloudRequests;
import java.io.IOException;
import java.net.Socket;
import java.nio.ByteBuffer;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.UUID;
import javax.net.ssl.SSLSocket;
import org.apache.qpid.proton.Proton;
import org.apache.qpid.proton.amqp.messaging.ApplicationProperties;
import org.apache.qpid.proton.amqp.messaging.Source;
import org.apache.qpid.proton.amqp.messaging.Target;
import org.apache.qpid.proton.amqp.transport.ErrorCondition;
import org.apache.qpid.proton.amqp.transport.SenderSettleMode;
import org.apache.qpid.proton.engine.Connection;
import org.apache.qpid.proton.engine.Delivery;
import org.apache.qpid.proton.engine.Endpoint;
import org.apache.qpid.proton.engine.EndpointState;
import org.apache.qpid.proton.engine.Link;
import org.apache.qpid.proton.engine.Receiver;
import org.apache.qpid.proton.engine.Sasl;
import org.apache.qpid.proton.engine.Sender;
import org.apache.qpid.proton.engine.Session;
import org.apache.qpid.proton.engine.Transport;
import org.apache.qpid.proton.message.Message;

/**
 * A blocking AMQP 1.0 connection to a namespace's management node, for one thread at a time. It drives Proton's engine
 * by hand, so that the socket passes the address guard, an interrupt ends it, and no thread runs between reads.
 */
final class AmqpLink implements AutoCloseable {
    private static final String NODE = "$management";
    private static final String REPLY_TO = "sluice-replies";
    private static final int FRAME_BYTES = 16 << 10;
    private static final int REQUEST_BYTES = 32 << 10;

    private final Socket socket;
    private final int maxBytes;
    private final Transport transport = Proton.transport();
    private final Sender requests;
    private final Receiver replies;
    private final List<Endpoint> endpoints;
    private final byte[] buffer = new byte[REQUEST_BYTES];
    private long nextId;

    AmqpLink(Outbound outbound, String host, int port, boolean tls) throws IOException {
        maxBytes = outbound.settings().maxResponseBytes();
        socket = connect(outbound, host, port, tls);
        transport.setMaxFrameSize(FRAME_BYTES);
        // Each request carries its own token.
        Sasl sasl = transport.sasl();
        sasl.client();
        sasl.setMechanisms("ANONYMOUS");
        Connection connection = Proton.connection();
        connection.setHostname(host);
        connection.setContainer("sluice-" + UUID.randomUUID());
        transport.bind(connection);
        Session session = connection.session();
        requests = session.sender("requests");
        replies = session.receiver("replies");
        address(requests, REPLY_TO, NODE);
        address(replies, NODE, REPLY_TO);
        endpoints = List.of(connection, session, requests, replies);
        endpoints.forEach(Endpoint::open);
    }

    /** Sends all requests at once, and gives their replies in the same order. After a failure the link is of no more use. */
    List<Message> exchange(List<Map<String, Object>> asked) throws IOException {
        List<String> ids = asked.stream().map(this::send).toList();
        replies.flow(ids.size());
        Map<Object, Message> received = new HashMap<>();
        for (long bytes = 0; !received.keySet().containsAll(ids); ) {
            bytes += pump();
            if (bytes > maxBytes) {
                throw new IOException("too large an answer");
            }
            for (Delivery reply = replies.current(); reply != null && !reply.isPartial(); reply = replies.current()) {
                Message message = Proton.message();
                message.decode(replies.recv());
                replies.advance();
                reply.settle();
                received.put(message.getCorrelationId(), message);
            }
        }
        return ids.stream().map(id -> requireNonNull(received.get(id))).toList();
    }

    private String send(Map<String, Object> properties) {
        String id = Long.toString(nextId++);
        Message message = Proton.message();
        message.setMessageId(id);
        message.setReplyTo(REPLY_TO);
        message.setApplicationProperties(new ApplicationProperties(properties));
        Delivery delivery = requests.delivery(id.getBytes(UTF_8));
        requests.send(buffer, 0, message.encode(buffer, 0, buffer.length));
        requests.advance();
        delivery.settle();
        return id;
    }

    /** Writes what the engine has to send, then waits for more input. Gives the number of bytes read. */
    private int pump() throws IOException {
        for (Endpoint endpoint : endpoints) {
            if (endpoint.getRemoteState() == EndpointState.CLOSED) {
                ErrorCondition error = endpoint.getRemoteCondition();
                throw new Closed(
                        CloudRequests.errorCode(error == null ? null : Objects.toString(error.getCondition(), null)));
            }
        }
        while (transport.pending() > 0) {
            ByteBuffer head = transport.head();
            int length = Math.min(head.remaining(), buffer.length);
            head.get(buffer, 0, length);
            socket.getOutputStream().write(buffer, 0, length);
            transport.pop(length);
        }
        int room = Math.min(transport.capacity(), buffer.length);
        int length = room > 0 ? socket.getInputStream().read(buffer, 0, room) : -1;
        if (length < 0) {
            throw new Closed("");
        }
        transport.tail().put(buffer, 0, length);
        transport.process();
        return length;
    }

    private static void address(Link link, String from, String to) {
        var source = new Source();
        source.setAddress(from);
        var target = new Target();
        target.setAddress(to);
        link.setSource(source);
        link.setTarget(target);
        link.setSenderSettleMode(SenderSettleMode.SETTLED);
    }

    private static Socket connect(Outbound outbound, String host, int port, boolean tls) throws IOException {
        var plain = new Socket(outbound.guard().resolve(host).getFirst(), port);
        plain.setTcpNoDelay(true);
        if (!tls) {
            return plain;
        }
        var secured = (SSLSocket) Tls.DEFAULT.sslContext().getSocketFactory().createSocket(plain, host, port, true);
        var parameters = secured.getSSLParameters();
        parameters.setEndpointIdentificationAlgorithm("HTTPS");
        secured.setSSLParameters(parameters);
        return secured;
    }

    @Override
    public void close() throws IOException {
        socket.close();
    }

    /** The other side ended the connection. The message is its error condition, or empty. */
    static final class Closed extends IOException {
        Closed(String condition) {
            super(condition);
        }
    }
}
