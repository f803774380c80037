package dev.sluice.trigger.mongo;

import com.mongodb.client.MongoClient;
import com.mongodb.client.MongoClients;
import com.mongodb.client.MongoDatabase;
import dev.sluice.testkit.Await;
import dev.sluice.testkit.Certificates;
import dev.sluice.testkit.Command;
import dev.sluice.testkit.Programs;
import dev.sluice.testkit.Scratch;
import dev.sluice.testkit.Server;
import java.nio.file.Path;
import java.util.List;
import org.bson.Document;

/** A real MongoDB server on loopback that requires a login and offers TLS: a replica set of one, named localhost. */
final class LocalMongo {
    static final String REPLICA_SET = "set";
    private static final String PASSWORD = "mongo-pw-91d7aa";

    private static LocalMongo shared;

    final Certificates certificates = new Certificates();
    final MongoClient client;
    private final Server server;

    private LocalMongo() {
        Certificates.Identity identity = certificates.server();
        Path key = Scratch.file("key", PASSWORD.replace("-", ""));
        Command.run("chmod", "600", key).outputOrThrow();
        server = Server.of(Programs.condaPinned("mongod", "mongodb=8.3.7"));
        server.args("--bind_ip", "127.0.0.1", "--port", server.port(), "--nounixsocket", "--auth")
                .args("--dbpath", Scratch.directory("mongo"), "--wiredTigerCacheSizeGB", "0.26")
                .args("--replSet", REPLICA_SET, "--keyFile", key, "--oplogSize", 16)
                .args("--setParameter", "diagnosticDataCollectionEnabled=false")
                .args("--tlsMode", "allowTLS", "--tlsAllowConnectionsWithoutCertificates")
                .args("--tlsCAFile", certificates.caFile())
                .args("--tlsCertificateKeyFile", Scratch.file("server.pem", identity.certPem() + identity.keyPem()))
                .start();
        // Until a user exists, the server lets a client on loopback create one.
        try (var first = MongoClients.create("mongodb://127.0.0.1:" + port())) {
            MongoDatabase admin = first.getDatabase("admin");
            var members = List.of(new Document("_id", 0).append("host", "localhost:" + port()));
            admin.runCommand(
                    new Document("replSetInitiate", new Document("_id", REPLICA_SET).append("members", members)));
            Await.until(
                    "it is the primary",
                    () -> admin.runCommand(new Document("hello", 1)).getBoolean("isWritablePrimary"));
            admin.runCommand(
                    new Document("createUser", "root").append("pwd", PASSWORD).append("roles", List.of("root")));
        }
        client = MongoClients.create("mongodb://root:" + PASSWORD + "@127.0.0.1:" + port());
    }

    static synchronized LocalMongo shared() {
        if (shared == null) {
            shared = new LocalMongo();
        }
        return shared;
    }

    int port() {
        return server.port();
    }
}
