package dev.sluice.trigger.sql;

import dev.sluice.net.OutboundException;
import dev.sluice.net.Tls;
import java.sql.SQLException;
import javax.net.ssl.KeyManager;
import javax.net.ssl.TrustManager;
import org.mariadb.jdbc.Configuration;
import org.mariadb.jdbc.HostAddress;
import org.mariadb.jdbc.export.ExceptionFactory;
import org.mariadb.jdbc.export.SslMode;
import org.mariadb.jdbc.plugin.tls.main.DefaultTlsSocketPlugin;

/**
 * TLS for a trigger, found by the driver as a service. The driver's own begins to log in before it gives up on an
 * untrusted certificate, and would offer the server the JVM's client certificate.
 */
public final class MysqlTls extends DefaultTlsSocketPlugin {
    static final String TYPE = "sluice";

    @Override
    public String type() {
        return TYPE;
    }

    @Override
    public TrustManager[] getTrustManager(Configuration configuration, ExceptionFactory exceptions, HostAddress server)
            throws SQLException {
        try {
            return new TrustManager[] {
                Tls.unverifiedIf(configuration.sslMode() == SslMode.TRUST).trustManager()
            };
        } catch (OutboundException e) {
            throw new SQLException(e);
        }
    }

    @Override
    public KeyManager[] getKeyManager(Configuration configuration, ExceptionFactory exceptions) {
        return new KeyManager[0];
    }
}
