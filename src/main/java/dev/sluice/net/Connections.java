package dev.sluice.net;

import java.io.IOException;
import java.io.InterruptedIOException;
import java.net.ConnectException;
import java.net.InetAddress;
import java.net.ProxySelector;
import java.net.UnknownHostException;
import java.util.List;
import org.apache.hc.client5.http.DnsResolver;
import org.apache.hc.client5.http.classic.methods.HttpUriRequestBase;
import org.apache.hc.client5.http.config.ConnectionConfig;
import org.apache.hc.client5.http.config.TlsConfig;
import org.apache.hc.client5.http.impl.DefaultHttpRequestRetryStrategy;
import org.apache.hc.client5.http.impl.classic.CloseableHttpClient;
import org.apache.hc.client5.http.impl.classic.HttpClients;
import org.apache.hc.client5.http.impl.io.ManagedHttpClientConnectionFactory;
import org.apache.hc.client5.http.impl.io.PoolingHttpClientConnectionManager;
import org.apache.hc.client5.http.impl.io.PoolingHttpClientConnectionManagerBuilder;
import org.apache.hc.client5.http.impl.routing.SystemDefaultRoutePlanner;
import org.apache.hc.client5.http.protocol.HttpClientContext;
import org.apache.hc.client5.http.ssl.DefaultClientTlsStrategy;
import org.apache.hc.client5.http.ssl.HostnameVerificationPolicy;
import org.apache.hc.client5.http.ssl.NoopHostnameVerifier;
import org.apache.hc.client5.http.ssl.TlsSocketStrategy;
import org.apache.hc.core5.http.ClassicHttpResponse;
import org.apache.hc.core5.http.EndpointDetails;
import org.apache.hc.core5.http.HttpEntity;
import org.apache.hc.core5.http.HttpRequest;
import org.apache.hc.core5.http.config.Http1Config;
import org.apache.hc.core5.http.io.SocketConfig;
import org.apache.hc.core5.io.CloseMode;
import org.apache.hc.core5.util.TimeValue;
import org.apache.hc.core5.util.Timeout;
import org.jspecify.annotations.Nullable;

/** The kept-alive connections that share one TLS set-up. Reads have no timeouts: {@link Deadline} ends a wait. */
final class Connections implements AutoCloseable {

    private static final TimeValue IDLE = TimeValue.ofSeconds(90);

    /** Leaves time for a name's next address when the first is silent, and for one lost SYN to be sent again. */
    private static final Timeout CONNECT = Timeout.ofSeconds(2);

    private final Tls tls;
    private final ProxySelector proxies;
    private final PoolingHttpClientConnectionManager pool;
    private final CloseableHttpClient direct;
    private @Nullable CloseableHttpClient proxied;
    private @Nullable TlsSocketStrategy handshake;

    Connections(Tls tls, AddressGuard guard, ProxySelector proxies) {
        this.tls = tls;
        this.proxies = proxies;
        pool = PoolingHttpClientConnectionManagerBuilder.create()
                .setDnsResolver(new GuardedNames(guard))
                .setTlsSocketStrategy((socket, host, port, attachment, context) ->
                        handshake().upgrade(socket, host, port, attachment, context))
                .setConnectionFactory(ManagedHttpClientConnectionFactory.builder()
                        .http1Config(Http1Config.custom()
                                .setBufferSize(2048)
                                .setMaxLineLength(16 << 10)
                                .setMaxHeaderCount(100)
                                .build())
                        .build())
                .setDefaultSocketConfig(SocketConfig.custom()
                        .setSoTimeout(Timeout.DISABLED)
                        .setTcpNoDelay(true)
                        .build())
                // Probing an idle connection costs a millisecond's wait and an exception. Trying it costs nothing.
                .setDefaultConnectionConfig(ConnectionConfig.custom()
                        .setConnectTimeout(CONNECT)
                        .setValidateAfterInactivity(TimeValue.NEG_ONE_MILLISECOND)
                        .build())
                .setDefaultTlsConfig(
                        TlsConfig.custom().setHandshakeTimeout(Timeout.DISABLED).build())
                .setMaxConnPerRoute(Integer.MAX_VALUE)
                .setMaxConnTotal(Integer.MAX_VALUE)
                .build();
        direct = HttpClients.createMinimal(pool);
    }

    Response exchange(Request request, boolean viaProxy, Buffers.Room room, String host)
            throws IOException, InterruptedException {
        while (true) {
            HttpUriRequestBase message = request.toMessage();
            if (!message.containsHeader("User-Agent")) {
                message.addHeader("User-Agent", "sluice");
            }
            var context = HttpClientContext.create();
            ClassicHttpResponse head;
            try {
                head = (viaProxy ? proxied() : direct).executeOpen(request.origin(), message, context);
            } catch (IOException e) {
                // The server had closed this idle connection. Each attempt discards one, so the loop ends on a new one.
                EndpointDetails connection = context.getEndpointDetails();
                if (connection != null
                        && connection.getResponseCount() > 0
                        && !viaProxy
                        && !Thread.currentThread().isInterrupted()) {
                    continue;
                }
                throw e;
            }
            HttpEntity entity = head.getEntity();
            try {
                return new Response(
                        request,
                        head,
                        entity == null ? new byte[0] : room.read(entity.getContent(), entity.getContentLength(), host));
            } catch (IOException | InterruptedException | RuntimeException e) {
                // Closing the response would read the rest of it.
                message.cancel();
                throw e;
            }
        }
    }

    /** Closes connections that have been idle for long, and tells whether none is left. */
    boolean sweep() {
        pool.closeIdle(IDLE);
        return pool.getTotalStats().getLeased() + pool.getTotalStats().getAvailable() == 0;
    }

    private synchronized TlsSocketStrategy handshake() throws OutboundException {
        if (handshake == null) {
            // The JVM's trust manager checks the host name during the handshake.
            handshake = new DefaultClientTlsStrategy(
                    tls.sslContext(), HostnameVerificationPolicy.BUILTIN, NoopHostnameVerifier.INSTANCE);
        }
        return handshake;
    }

    /** The minimal client cannot tunnel, so a proxy takes the full one. */
    private synchronized CloseableHttpClient proxied() {
        if (proxied == null) {
            proxied = HttpClients.custom()
                    .setConnectionManager(pool)
                    .setRoutePlanner(new SystemDefaultRoutePlanner(proxies))
                    .setRetryStrategy(new RetryClosedConnection())
                    .disableRedirectHandling()
                    .disableCookieManagement()
                    .disableContentCompression()
                    .disableConnectionState()
                    .disableAuthCaching()
                    .build();
        }
        return proxied;
    }

    @Override
    public void close() {
        pool.close(CloseMode.IMMEDIATE);
    }

    /** Through a proxy, a tunnel's own answer makes every connection look used, so attempts are counted instead. */
    private static final class RetryClosedConnection extends DefaultHttpRequestRetryStrategy {
        RetryClosedConnection() {
            super(
                    3,
                    TimeValue.ZERO_MILLISECONDS,
                    List.of(InterruptedIOException.class, ConnectException.class, OutboundException.class),
                    List.of());
        }

        @Override
        protected boolean handleAsIdempotent(HttpRequest request) {
            return !Thread.currentThread().isInterrupted();
        }
    }

    private record GuardedNames(AddressGuard guard) implements DnsResolver {
        @Override
        public InetAddress[] resolve(String host) throws UnknownHostException {
            try {
                return guard.resolve(host).toArray(InetAddress[]::new);
            } catch (IOException e) {
                var unknown = new UnknownHostException(host);
                unknown.initCause(e);
                throw unknown;
            }
        }

        @Override
        public String resolveCanonicalHostname(String host) {
            return host;
        }
    }
}
