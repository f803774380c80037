package dev.sluice.trigger.rabbitmq;

import com.rabbitmq.client.AMQP;
import com.rabbitmq.client.Address;
import com.rabbitmq.client.AuthenticationFailureException;
import com.rabbitmq.client.Channel;
import com.rabbitmq.client.Connection;
import com.rabbitmq.client.ConnectionFactory;
import com.rabbitmq.client.DefaultSaslConfig;
import com.rabbitmq.client.ResolvedInetAddress;
import com.rabbitmq.client.ShutdownSignalException;
import com.rabbitmq.client.SocketConfigurators;
import dev.sluice.net.AddressGuard;
import dev.sluice.net.OutboundException;
import dev.sluice.net.Tls;
import dev.sluice.threads.Threads;
import dev.sluice.trigger.ReadException;
import dev.sluice.trigger.broker.ClientLogs;
import dev.sluice.trigger.broker.Endpoint;
import dev.sluice.trigger.broker.Pool;
import dev.sluice.trigger.broker.Sockets;
import java.io.IOException;
import java.util.List;
import java.util.Objects;
import java.util.concurrent.ExecutionException;
import java.util.concurrent.TimeoutException;
import java.util.concurrent.locks.ReentrantLock;
import org.jspecify.annotations.Nullable;

/** One AMQP connection to a virtual host, with a few channels that its triggers take turns on. */
final class Amqp implements AutoCloseable {
    /** A connection whose peer has vanished is given up after two of these. */
    private static final int HEARTBEAT_SECONDS = 10;

    private static final int CLOSE_MILLIS = 200;

    /** @param password null to log in by the client certificate */
    record Key(
            Endpoint server,
            String vhost,
            String user,
            @Nullable String password,
            @Nullable Tls tls) {
        static Key of(RabbitAccess access) {
            Tls tls = access.url().scheme().equals("amqps") ? access.security() : null;
            boolean byCertificate = access.secret() == null && tls != null && tls.cert() != null;
            return new Key(
                    access.server(),
                    access.vhost(),
                    Objects.requireNonNullElse(access.user(), ConnectionFactory.DEFAULT_USER),
                    byCertificate ? null : Objects.requireNonNullElse(access.secret(), ConnectionFactory.DEFAULT_PASS),
                    tls);
        }
    }

    /** A channel whose closing does not wait for the server, which may be why it is being closed. */
    private record Lent(Channel channel) implements AutoCloseable {
        @Override
        public void close() {
            if (channel.isOpen()) {
                Threads.start(() -> {
                    try {
                        channel.abort();
                    } catch (IOException _) {
                        // It has gone with its connection.
                    }
                });
            }
        }
    }

    private final Endpoint server;
    private final AddressGuard guard;
    private final ConnectionFactory factory = new ConnectionFactory();
    private final ReentrantLock connecting = new ReentrantLock();
    private volatile @Nullable Connection connection;

    // Asking for a queue that does not exist closes the channel, and a request that was cut short leaves it waiting.
    private final Pool<Lent> channels = new Pool<>(
            () -> new Lent(connection().createChannel()),
            lent -> !lent.channel.isOpen() || Thread.currentThread().isInterrupted());

    Amqp(Key key, AddressGuard guard) throws OutboundException {
        ClientLogs.silence("com.rabbitmq");
        this.server = key.server;
        this.guard = guard;
        factory.setVirtualHost(key.vhost);
        factory.setUsername(key.user);
        if (key.password == null) {
            factory.setSaslConfig(DefaultSaslConfig.EXTERNAL);
        } else {
            factory.setPassword(key.password);
        }
        if (key.tls != null) {
            factory.useSslProtocol(key.tls.sslContext());
            factory.setSocketConfigurator(SocketConfigurators.builder()
                    .disableNagleAlgorithm()
                    .enableHostnameVerification()
                    .build());
        }
        factory.setAutomaticRecoveryEnabled(false);
        factory.setRequestedHeartbeat(HEARTBEAT_SECONDS);
        factory.setThreadFactory(Threads.virtual("amqp"));
        factory.setMaxInboundMessageBodySize(1 << 20);
    }

    /** The messages that are ready. AMQP does not tell how many consumers hold. */
    long ready(String queue) throws Exception {
        try {
            return Integer.toUnsignedLong(channels.use(lent -> count(lent.channel, queue)));
        } catch (IOException | TimeoutException | RuntimeException e) {
            throw explain(e);
        }
    }

    private int count(Channel channel, String queue) throws Exception {
        // The blocking call would ignore the deadline's interrupt.
        var declare = new AMQP.Queue.Declare.Builder().queue(queue).passive().build();
        try {
            return ((AMQP.Queue.DeclareOk)
                            channel.asyncCompletableRpc(declare).get().getMethod())
                    .getMessageCount();
        } catch (InterruptedException e) {
            Thread.currentThread().interrupt();
            throw e;
        } catch (ExecutionException e) {
            // The server's refusal of this one request needs no second try on another channel.
            throw e.getCause() instanceof ShutdownSignalException signal && !signal.isHardError()
                    ? explain(e)
                    : new IOException(e);
        }
    }

    private Connection connection() throws IOException, TimeoutException, InterruptedException {
        connecting.lockInterruptibly();
        try {
            Connection current = connection;
            if (current == null || !current.isOpen()) {
                List<Address> addresses = Sockets.resolve(guard, server.host()).stream()
                        .<Address>map(address -> new ResolvedInetAddress(server.host(), address, server.port()))
                        .toList();
                current = factory.newConnection(null, () -> addresses, "sluice");
                connection = current;
            }
            return current;
        } finally {
            connecting.unlock();
        }
    }

    private Exception explain(Exception failure) {
        String name = "RabbitMQ at " + server;
        for (Throwable cause : Sockets.causes(failure)) {
            int code = switch (cause instanceof ShutdownSignalException signal ? signal.getReason() : cause) {
                case AMQP.Channel.Close close -> close.getReplyCode();
                case AMQP.Connection.Close close -> close.getReplyCode();
                case null, default -> 0;
            };
            if (cause instanceof AuthenticationFailureException) {
                return ReadException.credential(name + " refused the login");
            } else if (code == AMQP.NOT_FOUND) {
                return ReadException.source("the queue does not exist, or its node is down");
            } else if (code == AMQP.ACCESS_REFUSED || code == AMQP.NOT_ALLOWED) {
                return ReadException.credential(
                        "the virtual host does not exist, or this user may not use it or the queue");
            } else if (code == AMQP.RESOURCE_LOCKED) {
                return ReadException.source("the queue is exclusive to another connection; read it over HTTP");
            }
        }
        return Sockets.explain(failure, name);
    }

    @Override
    public void close() {
        Connection open = connection;
        if (open != null) {
            open.abort(CLOSE_MILLIS);
        }
        channels.close();
    }
}
