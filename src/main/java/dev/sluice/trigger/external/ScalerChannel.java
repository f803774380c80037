package dev.sluice.trigger.external;

import dev.sluice.net.AddressGuard;
import dev.sluice.net.OutboundException;
import dev.sluice.net.Tls;
import dev.sluice.trigger.ReadException;
import dev.sluice.trigger.broker.ClientLogs;
import dev.sluice.trigger.broker.Endpoint;
import dev.sluice.trigger.broker.Sockets;
import io.grpc.Channel;
import io.grpc.ChannelCredentials;
import io.grpc.Grpc;
import io.grpc.InsecureChannelCredentials;
import io.grpc.ManagedChannel;
import io.grpc.Status;
import io.grpc.TlsChannelCredentials;
import java.time.Duration;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.atomic.AtomicLong;
import org.jspecify.annotations.Nullable;

/** The gRPC channel to one external scaler, spread over all the addresses that its name has. */
final class ScalerChannel implements AutoCloseable {
    /** gRPC servers hang up on a client that pings more often. */
    private static final int KEEP_ALIVE_MINUTES = 5;

    private static final int MAX_ANSWER_BYTES = 1 << 20;
    private static final Duration RECONNECT_AT_MOST_EVERY = Duration.ofSeconds(1);

    record Key(Endpoint server, @Nullable Tls tls) {}

    private final String name;
    private final ManagedChannel channel;
    private final AtomicLong reconnectedAt = new AtomicLong(System.nanoTime());

    ScalerChannel(Key key, AddressGuard guard) throws OutboundException {
        ClientLogs.silence("io.grpc");
        name = "the scaler at " + key.server;
        channel = Grpc.newChannelBuilder(GuardedNames.TARGET, credentials(key.tls))
                .setNameResolverArg(GuardedNames.SERVER, new GuardedNames.Server(key.server, guard))
                .defaultLoadBalancingPolicy("round_robin")
                .keepAliveTime(KEEP_ALIVE_MINUTES, TimeUnit.MINUTES)
                .maxInboundMessageSize(MAX_ANSWER_BYTES)
                .userAgent("sluice")
                // Callbacks only complete a future or set a flag, which needs no pool of threads.
                .directExecutor()
                .build();
    }

    private static ChannelCredentials credentials(@Nullable Tls tls) throws OutboundException {
        if (tls == null) {
            return InsecureChannelCredentials.create();
        }
        var credentials = TlsChannelCredentials.newBuilder().trustManager(tls.trustManager());
        return (tls.cert() == null && tls.key() == null ? credentials : credentials.keyManager(tls.keyManagers()))
                .build();
    }

    Channel channel() {
        return channel;
    }

    /** gRPC would wait up to two minutes between attempts, long after the scaler is back. */
    void reconnectSoon() {
        long now = System.nanoTime();
        long last = reconnectedAt.get();
        if (now - last >= RECONNECT_AT_MOST_EVERY.toNanos() && reconnectedAt.compareAndSet(last, now)) {
            channel.resetConnectBackoff();
        }
    }

    /** By the status code alone: the description is the scaler's own text, and often quotes its connection string. */
    Exception explain(String method, Throwable failure) {
        Status status = Status.fromThrowable(failure);
        String answered = name + " answered " + method + " with " + status.getCode();
        return switch (status.getCode()) {
            case UNAUTHENTICATED, PERMISSION_DENIED -> ReadException.credential(answered);
            case RESOURCE_EXHAUSTED -> ReadException.throttled(answered);
            case UNAVAILABLE -> {
                reconnectSoon();
                yield status.getCause() == null
                        ? ReadException.source(name + " is unavailable")
                        : Sockets.explain(status.getCause(), name);
            }
            default -> ReadException.source(answered + "; its own log will say why");
        };
    }

    @Override
    public void close() {
        channel.shutdownNow();
    }
}
