package dev.sluice.trigger.sql;

import dev.sluice.net.OutboundException;
import dev.sluice.net.Tls;
import java.io.IOException;
import java.net.Socket;
import java.util.Properties;
import javax.net.ssl.SSLSocket;
import org.postgresql.ssl.WrappedFactory;

/** TLS for a trigger. The driver's own would offer the server a client certificate from Sluice's home directory. */
public final class PostgresTls extends WrappedFactory {
    public PostgresTls(Properties properties) throws OutboundException {
        boolean verify = properties.getProperty("sslmode", "").startsWith("verify-");
        factory = Tls.unverifiedIf(!verify).sslContext().getSocketFactory();
    }

    @Override
    public Socket createSocket(Socket socket, String host, int port, boolean autoClose) throws IOException {
        return new LimitedTlsSocket((SSLSocket) super.createSocket(socket, host, port, autoClose));
    }
}
