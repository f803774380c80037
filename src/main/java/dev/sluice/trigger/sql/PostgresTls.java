package dev.sluice.trigger.sql;

import dev.sluice.net.OutboundException;
import dev.sluice.net.Tls;
import java.util.Properties;
import org.postgresql.ssl.WrappedFactory;

/** TLS for a trigger. The driver's own would offer the server a client certificate from Sluice's home directory. */
public final class PostgresTls extends WrappedFactory {
    public PostgresTls(Properties properties) throws OutboundException {
        boolean verify = properties.getProperty("sslmode", "").startsWith("verify-");
        factory = Tls.unverifiedIf(!verify).sslContext().getSocketFactory();
    }
}
