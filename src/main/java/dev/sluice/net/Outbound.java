package dev.sluice.net;

import dev.sluice.threads.Threads;
import java.io.IOException;
import java.net.ConnectException;
import java.net.InetAddress;
import java.net.Proxy;
import java.net.ProxySelector;
import java.net.SocketException;
import java.net.SocketTimeoutException;
import java.net.URI;
import java.net.UnknownHostException;
import java.security.cert.CertificateException;
import java.time.Duration;
import java.util.HashSet;
import java.util.Map;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.atomic.AtomicBoolean;
import javax.net.ssl.SSLException;
import org.apache.hc.core5.http.HttpHost;

/**
 * The one HTTP client for sources and secret stores. Every request has a deadline, a size limit and a place under its
 * backend's cap, and passes the address guard. Nothing is loaded or started before the first request.
 */
public final class Outbound implements AutoCloseable {

    /** Turns an answer into a result while the answer still counts against the memory bound. */
    public interface Reader<T> {
        T read(Response response) throws IOException;
    }

    private static final int MAX_REDIRECTS = 5;
    private static final Set<Integer> REDIRECTS = Set.of(301, 302, 303, 307, 308);
    private static final Duration SWEEP = Duration.ofSeconds(30);

    private final OutboundSettings settings;
    private final AddressGuard guard;
    private final ProxySelector proxies;
    private final Buffers buffers;
    private final Map<Tls, Connections> connections = new ConcurrentHashMap<>();
    private final Map<HttpHost, Route> routes = new ConcurrentHashMap<>();
    private final Thread sweeper = Threads.virtual("outbound-sweeper").newThread(this::sweep);
    private final AtomicBoolean started = new AtomicBoolean();

    private record Route(Backend backend, boolean viaProxy) {}

    /** With the system's name service and the JVM's proxy settings. */
    public Outbound(OutboundSettings settings) {
        this(settings, InetAddress::getAllByName, ProxySelector.getDefault());
    }

    public Outbound(OutboundSettings settings, AddressGuard.Resolver resolver, ProxySelector proxies) {
        this.settings = settings;
        this.guard = new AddressGuard(resolver);
        this.proxies = proxies;
        this.buffers = new Buffers(settings.maxResponseBytes());
    }

    public OutboundSettings settings() {
        return settings;
    }

    /** For clients that do not speak HTTP. */
    public AddressGuard guard() {
        return guard;
    }

    /** Whether Sluice's own token or cloud role may go to this host: a provider's service, or one that is listed. */
    public boolean trustedForOwnIdentity(String host) {
        return IdentityHosts.trusts(Urls.canonicalHost(host), settings.identityHosts());
    }

    /** Whether the administrator lists this host as one that may be sent Sluice's own identity. */
    public boolean listedForOwnIdentity(String host) {
        return IdentityHosts.isListed(Urls.canonicalHost(host), settings.identityHosts());
    }

    /** The answer, whatever its status. */
    public Response send(Request request) throws IOException {
        return send(request, response -> response);
    }

    /** Runs under the caller's {@link Deadline} if there is one, and else under the default timeout. */
    public <T> T send(Request request, Reader<T> reader) throws IOException {
        try {
            return Deadline.isSet()
                    ? follow(request, reader)
                    : Deadline.within(settings.timeout(), () -> follow(request, reader));
        } catch (IOException | RuntimeException e) {
            throw e;
        } catch (InterruptedException e) {
            Thread.currentThread().interrupt();
            throw new OutboundException(OutboundException.Kind.TIMED_OUT, "stopped waiting for " + request);
        } catch (Exception e) {
            throw new IOException(e);
        }
    }

    private <T> T follow(Request first, Reader<T> reader) throws IOException, InterruptedException {
        Request request = first;
        for (int hops = 0; hops <= MAX_REDIRECTS; hops++) {
            try (Buffers.Room room = buffers.new Room()) {
                Response response = exchange(request, room);
                String location = response.header("Location");
                if (location == null || !REDIRECTS.contains(response.status())) {
                    return reader.read(response);
                }
                request = request.redirected(response.status(), location);
            }
        }
        throw new OutboundException(
                OutboundException.Kind.FAILED, first + " redirected more than " + MAX_REDIRECTS + " times");
    }

    private Response exchange(Request request, Buffers.Room room) throws IOException, InterruptedException {
        Route route = routes.computeIfAbsent(request.origin(), this::route);
        String host = route.backend().name();
        Deadline.waitingFor(host);
        if (route.viaProxy()) {
            guard.check(request.host());
        }
        try (var _ = route.backend().enter(request.hung.get())) {
            try {
                return connections
                        .computeIfAbsent(request.security(), tls -> new Connections(tls, guard, proxies))
                        .exchange(request, route.viaProxy(), room, host);
            } catch (IOException e) {
                throw explain(e, host);
            } finally {
                request.hung.set(Thread.currentThread().isInterrupted());
            }
        }
    }

    private Route route(HttpHost origin) {
        if (started.compareAndSet(false, true)) {
            sweeper.start();
        }
        boolean viaProxy = proxies.select(URI.create(origin.toURI().replace('_', '-'))).stream()
                .anyMatch(proxy -> proxy.type() == Proxy.Type.HTTP);
        return new Route(new Backend(origin.toHostString(), settings.maxPerBackend()), viaProxy);
    }

    /** In Sluice's own words, because a protocol error's message quotes what the server sent. */
    private static OutboundException explain(IOException failure, String host) {
        if (failure instanceof OutboundException known) {
            return known;
        }
        if (failure.getCause() instanceof OutboundException known) {
            return known;
        }
        return new OutboundException(
                OutboundException.Kind.FAILED,
                switch (failure) {
                    case UnknownHostException _ -> "cannot resolve the name of " + host;
                    case ConnectException _, SocketTimeoutException _ -> "cannot connect to " + host;
                    case SSLException e
                    when e.getCause() instanceof CertificateException cause ->
                        "the certificate of " + host + " is not trusted ("
                                + innermost(cause).getMessage() + ")";
                    case SSLException e -> "TLS with " + host + " failed (" + e.getMessage() + ")";
                    case SocketException e -> "the connection to " + host + " failed (" + e.getMessage() + ")";
                    default -> host + " gave no complete HTTP answer";
                });
    }

    private static Throwable innermost(Throwable failure) {
        return failure.getCause() == null ? failure : innermost(failure.getCause());
    }

    /** Forgets hosts and TLS set-ups that are no longer in use, so that rotated certificates do not pile up. */
    private void sweep() {
        Set<Connections> retired = new HashSet<>();
        try {
            while (true) {
                Thread.sleep(SWEEP);
                routes.values().removeIf(route -> route.backend().isIdle());
                // A request may have picked up a pool just before it was retired, so it is swept until it is empty.
                retired.removeIf(Connections::sweep);
                connections.values().removeIf(pool -> pool.sweep() && retired.add(pool));
            }
        } catch (InterruptedException e) {
            retired.forEach(Connections::close);
        }
    }

    @Override
    public void close() {
        sweeper.interrupt();
        connections.values().forEach(Connections::close);
    }
}
