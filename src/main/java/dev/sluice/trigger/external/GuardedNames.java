package dev.sluice.trigger.external;

import dev.sluice.net.AddressGuard;
import dev.sluice.threads.Threads;
import dev.sluice.trigger.broker.Endpoint;
import io.grpc.EquivalentAddressGroup;
import io.grpc.NameResolver;
import io.grpc.NameResolverProvider;
import io.grpc.NameResolverRegistry;
import io.grpc.Status;
import io.grpc.StatusOr;
import java.io.IOException;
import java.net.InetSocketAddress;
import java.net.URI;
import java.util.List;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/** Resolves a channel's name through the guard. gRPC's own resolver would also take settings from DNS, and use a proxy. */
final class GuardedNames extends NameResolverProvider {
    /** A channel's target. The server travels as the argument {@link #SERVER}, not in the text. */
    static final String TARGET = "sluice:///scaler";

    static final NameResolver.Args.Key<Server> SERVER = NameResolver.Args.Key.create("server");

    record Server(Endpoint endpoint, AddressGuard guard) {}

    static {
        NameResolverRegistry.getDefaultRegistry().register(new GuardedNames());
    }

    private GuardedNames() {}

    @Override
    protected boolean isAvailable() {
        return true;
    }

    /** The lowest, so that it never becomes another channel's default. */
    @Override
    protected int priority() {
        return 0;
    }

    @Override
    public String getDefaultScheme() {
        return "sluice";
    }

    @Override
    public NameResolver newNameResolver(URI target, NameResolver.Args args) {
        Server server = Objects.requireNonNull(args.getArg(SERVER));
        return new NameResolver() {
            private @Nullable Listener2 listener;

            @Override
            public String getServiceAuthority() {
                return server.endpoint.toString();
            }

            @Override
            public void start(Listener2 started) {
                listener = started;
                refresh();
            }

            @Override
            public void refresh() {
                Threads.start(() -> {
                    var result = ResolutionResult.newBuilder()
                            .setAddressesOrError(lookUp(server))
                            .build();
                    args.getSynchronizationContext().execute(() -> {
                        if (listener != null) {
                            listener.onResult2(result);
                        }
                    });
                });
            }

            @Override
            public void shutdown() {
                listener = null;
            }
        };
    }

    private static StatusOr<List<EquivalentAddressGroup>> lookUp(Server server) {
        try {
            return StatusOr.fromValue(server.guard.resolve(server.endpoint.host()).stream()
                    .map(address -> new EquivalentAddressGroup(new InetSocketAddress(address, server.endpoint.port())))
                    .toList());
        } catch (IOException e) {
            return StatusOr.fromStatus(Status.UNAVAILABLE.withCause(e));
        }
    }
}
