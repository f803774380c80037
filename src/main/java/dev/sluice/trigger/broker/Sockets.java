package dev.sluice.trigger.broker;

import dev.sluice.net.AddressGuard;
import dev.sluice.net.OutboundException;
import dev.sluice.trigger.ReadException;
import java.io.IOException;
import java.net.ConnectException;
import java.net.InetAddress;
import java.net.InetSocketAddress;
import java.net.NoRouteToHostException;
import java.net.Proxy;
import java.net.Socket;
import java.net.SocketTimeoutException;
import java.net.UnknownHostException;
import java.security.cert.CertificateException;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import java.util.function.Supplier;
import java.util.stream.Stream;
import javax.net.ssl.SSLContext;
import javax.net.ssl.SSLException;
import javax.net.ssl.SSLParameters;
import javax.net.ssl.SSLSocket;
import org.jspecify.annotations.Nullable;

/** TCP connections to the very addresses that the guard has checked, and what to say when they fail. */
public final class Sockets {
    /** The read's deadline usually ends an attempt sooner. */
    private static final int CONNECT_MILLIS = 10_000;
    /** Short enough to leave the next address a chance within the default deadline of 3 s. */
    private static final int CONNECT_MILLIS_WITH_ALTERNATIVE = 1_200;

    private static final int MAX_CAUSES = 12;

    private Sockets() {}

    /** The checked addresses, each carrying the name, which client libraries verify the certificate against. */
    public static List<InetAddress> resolve(AddressGuard guard, String host) throws IOException {
        var named = new ArrayList<InetAddress>();
        for (InetAddress address : guard.resolve(host)) {
            named.add(InetAddress.getByAddress(host, address.getAddress()));
        }
        return named;
    }

    public static Socket connect(AddressGuard guard, Endpoint server, @Nullable SSLContext tls) throws IOException {
        Socket socket = connect(guard.resolve(server.host()), server.port(), () -> new Socket(Proxy.NO_PROXY));
        if (tls == null) {
            return socket;
        }
        var secured = (SSLSocket) tls.getSocketFactory().createSocket(socket, server.host(), server.port(), true);
        secured.setSSLParameters(verifyingName(secured.getSSLParameters()));
        return secured;
    }

    /** Connects to the first of the addresses that accepts. */
    public static Socket connect(List<InetAddress> checked, int port, Supplier<Socket> unconnected) throws IOException {
        for (int i = 0; ; i++) {
            boolean last = i == checked.size() - 1;
            Socket socket = unconnected.get();
            try {
                socket.setTcpNoDelay(true);
                socket.setKeepAlive(true);
                socket.connect(
                        new InetSocketAddress(checked.get(i), port),
                        last ? CONNECT_MILLIS : CONNECT_MILLIS_WITH_ALTERNATIVE);
                return socket;
            } catch (IOException e) {
                socket.close();
                if (last) {
                    throw e;
                }
            }
        }
    }

    public static SSLParameters verifyingName(SSLParameters parameters) {
        parameters.setEndpointIdentificationAlgorithm("HTTPS");
        return parameters;
    }

    /** The failure and its causes, outermost first. */
    public static List<Throwable> causes(Throwable failure) {
        return Stream.iterate(failure, Objects::nonNull, Throwable::getCause)
                .limit(MAX_CAUSES)
                .toList();
    }

    /**
     * A connection's failure in Sluice's own words, because a client library's message may quote what the server sent.
     * The innermost cause that is recognised decides.
     */
    public static Exception explain(Throwable failure, Object server) {
        List<Throwable> causes = causes(failure);
        if (causes.stream().anyMatch(CertificateException.class::isInstance)) {
            return ReadException.source("the certificate of " + server + " is not trusted, or is for another name");
        }
        for (Throwable cause : causes.reversed()) {
            Exception known = switch (cause) {
                case ReadException e -> e;
                case OutboundException e -> e;
                case InterruptedException e -> e;
                case UnknownHostException _ -> ReadException.source("cannot resolve the name of " + server);
                case ConnectException _, NoRouteToHostException _ ->
                    ReadException.source("cannot connect to " + server);
                case SocketTimeoutException _ -> ReadException.source("timed out waiting for " + server);
                case SSLException _ -> ReadException.source("TLS with " + server + " failed");
                default -> null;
            };
            if (known != null) {
                return known;
            }
        }
        return ReadException.source(
                server + " closed the connection or did not answer as expected; check the port and the TLS settings");
    }
}
