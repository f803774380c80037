package dev.sluice.trigger.sql;

import dev.sluice.testkit.Certificates;
import dev.sluice.testkit.Command;
import dev.sluice.testkit.Programs;
import dev.sluice.testkit.Scratch;
import dev.sluice.testkit.Server;
import java.nio.file.Path;
import java.sql.Connection;
import java.sql.DriverManager;
import java.sql.SQLException;
import java.util.ArrayList;
import java.util.List;

/** A real MySQL server on loopback. It offers TLS, and accepts LOAD DATA LOCAL so that only the client can refuse. */
final class LocalMysql {
    private static LocalMysql shared;

    private final Server server;

    private LocalMysql() {
        Path mysqld = Programs.condaPinned("mysqld", "mysql-server=9.6.0");
        var options = List.<Object>of(
                "--no-defaults",
                "--user=" + System.getProperty("user.name"),
                "--datadir=" + Scratch.directory("mysql"),
                "--innodb-flush-method=nosync",
                "--innodb-doublewrite=OFF",
                "--innodb-redo-log-capacity=32M",
                "--performance-schema=OFF",
                "--skip-log-bin");
        var initialize = new ArrayList<>(options);
        initialize.addFirst(mysqld);
        initialize.add("--initialize-insecure");
        Command.run(initialize.toArray()).outputOrThrow();

        Certificates.Identity identity = new Certificates().server();
        server = Server.of(mysqld);
        server.args(options.toArray())
                .args("--bind-address=127.0.0.1", "--port=" + server.port(), "--socket=mysql.sock", "--mysqlx=OFF")
                .args("--ssl-cert=" + identity.certFile(), "--ssl-key=" + identity.keyFile(), "--local-infile=ON")
                .readyWhen(() -> {
                    connect().close();
                    return true;
                })
                .start();
    }

    static synchronized LocalMysql shared() {
        if (shared == null) {
            shared = new LocalMysql();
        }
        return shared;
    }

    int port() {
        return server.port();
    }

    Connection connect() throws SQLException {
        return DriverManager.getConnection("jdbc:mariadb://127.0.0.1:" + port() + "/?user=root");
    }

    void execute(String... statements) {
        try (var connection = connect();
                var statement = connection.createStatement()) {
            for (String sql : statements) {
                statement.execute(sql);
            }
        } catch (SQLException e) {
            throw new IllegalStateException(e);
        }
    }
}
