package dev.sluice.trigger.sql;

import dev.sluice.net.AddressGuard;
import dev.sluice.trigger.broker.ClientLogs;
import dev.sluice.trigger.broker.Endpoint;
import dev.sluice.trigger.broker.ServerUrl;
import java.io.IOException;
import java.sql.Connection;
import java.sql.SQLException;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Properties;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.mariadb.jdbc.Driver;

/** A MySQL or MariaDB database. No text of the manifest's becomes a driver option or part of a JDBC URL. */
record Mysql(Endpoint server, String user, String password, String database, Security security) implements Database {
    static final int PORT = 3306;

    /** Beside tls, these tune Go's driver. They come with a string that an application shares with its trigger. */
    static final List<String> ACCEPTED = List.of(
            "tls",
            "allowCleartextPasswords",
            "allowNativePasswords",
            "charset",
            "checkConnLiveness",
            "clientFoundRows",
            "collation",
            "columnsWithAlias",
            "compress",
            "connectionAttributes",
            "interpolateParams",
            "loc",
            "maxAllowedPacket",
            "multiStatements",
            "parseTime",
            "readTimeout",
            "rejectReadOnly",
            "timeTruncate",
            "timeout",
            "writeTimeout");

    private static final Pattern TCP = Pattern.compile("tcp[46]?\\((.+)\\)");

    enum Security {
        NONE,
        PREFERRED,
        UNVERIFIED,
        VERIFIED
    }

    Mysql {
        Database.refuseNul(List.of(user, password, database));
        // The driver would fall back on Sluice's own user name.
        if (user.isEmpty()) {
            throw new IllegalArgumentException("a user is required");
        }
    }

    /** Reads Go's {@code user:password@tcp(host:port)/database?options}, or a {@code mysql://} URL. */
    static Mysql parse(String text) {
        if (text.startsWith("mysql://") && !text.contains("@tcp(")) {
            ServerUrl url = ServerUrl.parse(text);
            return new Mysql(
                    Endpoint.parse(url.hosts(), PORT),
                    url.user() == null ? "" : url.user(),
                    url.password() == null ? "" : url.password(),
                    ServerUrl.decode(url.path()),
                    security(url.options()));
        }
        // Go splits from the right, so the password may hold anything and is not percent-encoded.
        int slash = text.lastIndexOf('/');
        int at = text.lastIndexOf('@', slash);
        Matcher address = TCP.matcher(text.substring(at + 1, Math.max(slash, 0)));
        if (at < 0 || !address.matches()) {
            throw new IllegalArgumentException("expected user:password@tcp(host:port)/database");
        }
        String[] login = text.substring(0, at).split(":", 2);
        String[] rest = text.substring(slash + 1).split("\\?", 2);
        return new Mysql(
                Endpoint.parse(address.group(1), PORT),
                login[0],
                login.length == 2 ? login[1] : "",
                ServerUrl.decode(rest[0]),
                security(ServerUrl.options(rest.length == 2 ? rest[1] : "")));
    }

    private static Security security(Map<String, String> options) {
        ServerUrl.allowOnly(options.keySet(), ACCEPTED);
        return switch (options.getOrDefault("tls", "false").toLowerCase(Locale.ROOT)) {
            case "false", "0" -> Security.NONE;
            case "preferred" -> Security.PREFERRED;
            case "skip-verify" -> Security.UNVERIFIED;
            case "true", "1" -> Security.VERIFIED;
            default -> throw new IllegalArgumentException("tls must be one of true, false, skip-verify, preferred");
        };
    }

    @Override
    public List<Endpoint> servers() {
        return List.of(server);
    }

    @Override
    public Connection connect(Endpoint to, AddressGuard guard) throws IOException, SQLException {
        String addresses = CheckedAddresses.of(to, guard);
        try {
            return connect(
                    addresses,
                    switch (security) {
                        case NONE -> "disable";
                        case PREFERRED, UNVERIFIED -> "trust";
                        case VERIFIED -> "verify-full";
                    });
        } catch (SQLException e) {
            // The driver has no mode that takes TLS where it is offered.
            if (security == Security.PREFERRED && String.valueOf(e.getMessage()).contains("ssl not enabled")) {
                return connect(addresses, "disable");
            }
            throw e;
        }
    }

    private Connection connect(String addresses, String sslMode) throws SQLException {
        var properties = new Properties();
        properties.setProperty("user", user);
        properties.setProperty("password", password);
        properties.setProperty("database", database);
        properties.setProperty("sslMode", sslMode);
        properties.setProperty("tlsSocketType", MysqlTls.TYPE);
        properties.setProperty("socketFactory", CheckedAddresses.class.getName());
        properties.setProperty(CheckedAddresses.PROPERTY, addresses);
        // Each of these defaults would give the server something of Sluice's own: a file, a connection to an
        // unchecked address, a Kerberos ticket.
        properties.setProperty("allowLocalInfile", "false");
        properties.setProperty("permitRedirect", "false");

        properties.setProperty(
                "restrictedAuth",
                "mysql_native_password,caching_sha2_password,client_ed25519,parsec,mysql_clear_password");
        // MySQL's default login needs the server's key when there is no TLS. Go's driver fetches it too.
        properties.setProperty("allowPublicKeyRetrieval", "true");
        // Leaves the session's time zone and SQL mode as the server has them.
        properties.setProperty("forceConnectionTimeZoneToSession", "false");
        properties.setProperty("jdbcCompliantTruncation", "false");
        properties.setProperty("maxAllowedPacket", "" + (4 << 20));
        ClientLogs.silence("org.mariadb.jdbc");
        return new Driver().connect("jdbc:mariadb://" + server + "/", properties);
    }

    @Override
    public String toString() {
        return "MySQL at " + server;
    }
}
