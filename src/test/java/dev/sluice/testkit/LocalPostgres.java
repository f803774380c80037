package dev.sluice.testkit;

import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.attribute.PosixFilePermissions;
import java.sql.Connection;
import java.sql.DriverManager;
import java.sql.SQLException;
import java.util.ArrayList;
import java.util.List;
import java.util.UUID;
import java.util.concurrent.atomic.AtomicInteger;

/** A real PostgreSQL server on loopback, with password login and optional TLS. */
public final class LocalPostgres implements AutoCloseable {
    public static final String USER = "sluice";
    public static final String PASSWORD = "pg-" + UUID.randomUUID();

    /**
     * PostgreSQL refuses to run as root. It runs as nobody instead, and keeps root's access to files because the
     * programs may be cached in root's home.
     */
    private static final List<String> AS_NOBODY = List.of(
            "--reuid=65534",
            "--regid=65534",
            "--clear-groups",
            "--securebits=+no_setuid_fixup",
            "--inh-caps=+dac_override",
            "--ambient-caps=+dac_override");

    private static LocalPostgres shared;

    private final Certificates certificates = new Certificates();
    private final AtomicInteger databases = new AtomicInteger();
    private final Server server;

    private LocalPostgres() throws IOException {
        Path postgres = Programs.conda("postgres", "postgresql=18.6").toRealPath();
        Path data = Scratch.directory("postgres").resolve("data");
        List<Object> initdb = command(postgres.resolveSibling("initdb"));
        initdb.addAll(List.of("-D", data, "-U", USER, "--pwfile", Scratch.file("password", PASSWORD)));
        initdb.addAll(List.of("--auth=scram-sha-256", "--encoding=UTF8", "--locale=C", "--no-sync"));
        Command.run(initdb.toArray()).outputOrThrow();

        Certificates.Identity identity = certificates.server();
        Path key = Files.setPosixFilePermissions(identity.keyFile(), PosixFilePermissions.fromString("rw-------"));
        List<Object> command = command(postgres);
        server = Server.of((Path) command.removeFirst());
        server.args(command.toArray())
                .args("-D", data, "-h", "127.0.0.1", "-p", server.port(), "--unix_socket_directories=", "--fsync=off")
                .args("--ssl=on", "--ssl_cert_file=" + identity.certFile(), "--ssl_key_file=" + key)
                // Shared memory in files, so that a killed server leaves none behind.
                .args("--dynamic_shared_memory_type=mmap", "--shared_buffers=32MB")
                .readyWhen(() -> {
                    connect("postgres").close();
                    return true;
                })
                .start();
    }

    /** One server for the whole JVM. Take a {@link #newDatabase} from it, and never stop it. */
    public static synchronized LocalPostgres shared() {
        if (shared == null) {
            shared = start();
        }
        return shared;
    }

    /** A server of the caller's own, for tests that take it down with {@code server().kill()} and start it again. */
    public static LocalPostgres start() {
        try {
            return new LocalPostgres();
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }

    /** Creates an empty database and gives its name. */
    public String newDatabase() {
        String name = "test" + databases.incrementAndGet();
        execute("postgres", "CREATE DATABASE " + name);
        return name;
    }

    public String jdbcUrl(String database) {
        return "jdbc:postgresql://127.0.0.1:" + port() + "/" + database;
    }

    public Connection connect(String database) throws SQLException {
        return DriverManager.getConnection(jdbcUrl(database) + "?sslmode=disable", USER, PASSWORD);
    }

    public void execute(String database, String sql) {
        try (var connection = connect(database);
                var statement = connection.createStatement()) {
            statement.execute(sql);
        } catch (SQLException e) {
            throw new IllegalStateException(sql, e);
        }
    }

    public int port() {
        return server.port();
    }

    public Server server() {
        return server;
    }

    /** The authority that signed the server's certificate. */
    public Certificates certificates() {
        return certificates;
    }

    @Override
    public void close() {
        server.kill();
    }

    private static List<Object> command(Path program) {
        var command = new ArrayList<Object>();
        if (System.getProperty("user.name").equals("root")) {
            command.add(Programs.required("setpriv", "apt-get install util-linux"));
            command.addAll(AS_NOBODY);
        }
        command.add(program);
        return command;
    }
}
