package dev.sluice.trigger.sql;

import static java.util.Objects.requireNonNull;

import dev.sluice.net.AddressGuard;
import dev.sluice.net.Urls;
import dev.sluice.trigger.broker.ClientLogs;
import dev.sluice.trigger.broker.Endpoint;
import dev.sluice.trigger.broker.ServerUrl;
import java.io.IOException;
import java.sql.Connection;
import java.sql.SQLException;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Properties;
import java.util.Set;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.postgresql.Driver;

/** A PostgreSQL database, from libpq's keywords. Only the ones listed here ever reach the driver. */
record Postgres(List<Endpoint> servers, Map<String, String> keywords) implements Database {
    /** Keywords that are passed on, with the driver's name for each. */
    private static final Map<String, String> PASSED = Map.of(
            "user", "user",
            "password", "password",
            "sslmode", "sslmode",
            "channel_binding", "channelBinding",
            "application_name", "ApplicationName",
            "search_path", "currentSchema",
            "options", "options");

    /** These tune a client, and cannot change what a query returns. */
    private static final Set<String> NO_EFFECT =
            Set.of("connect_timeout", "client_encoding", "default_query_exec_mode", "statement_cache_capacity");

    static final List<String> ACCEPTED = Stream.of(
                    PASSED.keySet(),
                    NO_EFFECT,
                    Set.of("host", "port", "dbname", "timezone", "target_session_attrs", "sslrootcert"))
            .flatMap(Set::stream)
            .sorted()
            .toList();

    private static final Map<String, List<String>> CHOICES = Map.of(
            "sslmode", List.of("disable", "allow", "prefer", "require", "verify-ca", "verify-full"),
            "channel_binding", List.of("disable", "prefer", "require"),
            "target_session_attrs", List.of("any", "read-write", "primary", "read-only", "standby", "prefer-standby"));

    static Postgres of(Map<String, String> given) {
        ServerUrl.allowOnly(given.keySet(), ACCEPTED);
        Database.refuseNul(given.values());
        var keywords = new HashMap<>(given);
        keywords.entrySet().removeIf(entry -> entry.getValue().isEmpty() || NO_EFFECT.contains(entry.getKey()));
        CHOICES.forEach((keyword, choices) -> {
            if (!choices.contains(keywords.getOrDefault(keyword, choices.getFirst()))) {
                throw new IllegalArgumentException(keyword + " must be one of " + String.join(", ", choices));
            }
        });
        if (keywords.containsKey("sslrootcert")) {
            if (!keywords.get("sslrootcert").equals("system")) {
                throw new IllegalArgumentException(
                        "sslrootcert may not name a file; add the authority to Sluice's trust store and use sslrootcert=system");
            }
            keywords.put("sslmode", "verify-full");
        }
        // The driver would fall back on Sluice's own user name and host.
        if (!keywords.containsKey("host") || !keywords.containsKey("user")) {
            throw new IllegalArgumentException("a host and a user are required");
        }
        String[] hosts = keywords.get("host").split(",", -1);
        String[] ports = keywords.getOrDefault("port", "" + Libpq.PORT).split(",", -1);
        if (ports.length != 1 && ports.length != hosts.length) {
            throw new IllegalArgumentException("there must be one port, or one for each host");
        }
        List<Endpoint> servers = IntStream.range(0, hosts.length)
                .mapToObj(i -> Endpoint.of(hosts[i].strip(), ports[i % ports.length].strip()))
                .toList();
        return new Postgres(servers, Map.copyOf(keywords));
    }

    Postgres with(String keyword, String value) {
        var changed = new HashMap<>(keywords);
        changed.put(keyword, value);
        return new Postgres(servers, changed);
    }

    @Override
    public Connection connect(Endpoint server, AddressGuard guard) throws IOException, SQLException {
        var properties = new Properties();
        // With no password at all, the driver would look for one in Sluice's own ~/.pgpass.
        properties.setProperty("password", "");
        properties.setProperty("ApplicationName", "sluice");
        keywords.forEach((keyword, value) -> {
            if (PASSED.containsKey(keyword)) {
                properties.setProperty(PASSED.get(keyword), value);
            }
        });
        properties.setProperty(
                "targetServerType",
                switch (keywords.getOrDefault("target_session_attrs", "any")) {
                    case "read-write", "primary" -> "primary";
                    case "read-only", "standby" -> "secondary";
                    default -> "any";
                });
        properties.setProperty("hostRecheckSeconds", "0");
        properties.setProperty("socketFactory", CheckedAddresses.class.getName());
        properties.setProperty(CheckedAddresses.PROPERTY, CheckedAddresses.of(server, guard));
        properties.setProperty("sslfactory", PostgresTls.class.getName());
        // Kerberos would log in with Sluice's own ticket.
        properties.setProperty("gssEncMode", "disable");
        properties.setProperty("requireAuth", "!gss,!sspi");

        // Named statements would not survive a transaction-level pooler such as PgBouncer.
        properties.setProperty("prepareThreshold", "0");

        ClientLogs.silence("org.postgresql");
        String database = keywords.getOrDefault("dbname", properties.getProperty("user"));
        Connection connection = requireNonNull(
                new Driver().connect("jdbc:postgresql://" + server + "/" + Urls.encode(database), properties));
        if (keywords.containsKey("timezone")) {
            // The driver has no property for it.
            try (var statement = connection.prepareStatement("SELECT set_config('timezone', ?, false)")) {
                statement.setString(1, keywords.get("timezone"));
                statement.execute();
            } catch (SQLException e) {
                connection.close();
                throw e;
            }
        }
        return connection;
    }

    @Override
    public String toString() {
        return "PostgreSQL at " + servers;
    }
}
