package dev.sluice.trigger.sql;

import dev.sluice.net.AddressGuard;
import dev.sluice.trigger.broker.Endpoint;
import dev.sluice.trigger.broker.Sockets;
import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;
import java.net.InetAddress;
import java.net.Proxy;
import java.net.Socket;
import java.util.Arrays;
import java.util.function.Supplier;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;
import org.mariadb.jdbc.Configuration;
import org.mariadb.jdbc.util.ConfigurableSocketFactory;

/**
 * Connects a JDBC driver to addresses that the guard has checked, while the driver keeps the host's name for TLS. A
 * driver makes its socket factory from a class name and a text, so the addresses travel as that text.
 */
public final class CheckedAddresses extends ConfigurableSocketFactory {
    /** The driver property that holds the text. */
    static final String PROPERTY = "socketFactoryArg";

    private final Supplier<Socket> unconnected;
    private String text;

    /** For PostgreSQL's driver. */
    public CheckedAddresses(String text) {
        this.text = text;
        unconnected = PostgresSocket::new;
    }

    /** For MariaDB's driver, which calls {@link #setConfiguration} next. */
    public CheckedAddresses() {
        text = "";
        unconnected = () -> new Socket(Proxy.NO_PROXY);
    }

    @Override
    public void setConfiguration(Configuration configuration, String host) {
        text = configuration.nonMappedOptions().getProperty(PROPERTY, "");
    }

    static String of(Endpoint server, AddressGuard guard) throws IOException {
        return guard.resolve(server.host()).stream()
                .map(InetAddress::getHostAddress)
                .collect(Collectors.joining(" ", server.port() + " ", ""));
    }

    /** Already connected, so the driver looks nothing up. */
    @Override
    public Socket createSocket() throws IOException {
        String[] portAndAddresses = text.split(" ", -1);
        return Sockets.connect(
                Arrays.stream(portAndAddresses)
                        .skip(1)
                        .map(InetAddress::ofLiteral)
                        .toList(),
                Integer.parseInt(portAndAddresses[0]),
                unconnected);
    }

    @Override
    public Socket createSocket(String host, int port) throws IOException {
        return createSocket();
    }

    @Override
    public Socket createSocket(String host, int port, InetAddress local, int localPort) throws IOException {
        return createSocket();
    }

    @Override
    public Socket createSocket(InetAddress host, int port) throws IOException {
        return createSocket();
    }

    @Override
    public Socket createSocket(InetAddress host, int port, InetAddress local, int localPort) throws IOException {
        return createSocket();
    }

    private static final class PostgresSocket extends Socket {
        private @Nullable InputStream answers;

        PostgresSocket() {
            super(Proxy.NO_PROXY);
        }

        @Override
        public InputStream getInputStream() throws IOException {
            if (answers == null) {
                answers = new PostgresAnswers(super.getInputStream(), true);
            }
            return answers;
        }

        @Override
        public OutputStream getOutputStream() throws IOException {
            return new PostgresStartup(super.getOutputStream());
        }
    }
}
