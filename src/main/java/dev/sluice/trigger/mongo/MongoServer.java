package dev.sluice.trigger.mongo;

import static java.util.concurrent.TimeUnit.MILLISECONDS;

import com.mongodb.ConnectionString;
import com.mongodb.MongoClientSettings;
import com.mongodb.MongoException;
import com.mongodb.MongoSecurityException;
import com.mongodb.MongoServerException;
import com.mongodb.MongoTimeoutException;
import com.mongodb.client.MongoClient;
import com.mongodb.client.MongoClients;
import com.mongodb.connection.ServerDescription;
import com.mongodb.connection.ServerMonitoringMode;
import dev.sluice.net.AddressGuard;
import dev.sluice.net.Tls;
import dev.sluice.threads.Threads;
import dev.sluice.trigger.ReadException;
import dev.sluice.trigger.broker.ClientLogs;
import dev.sluice.trigger.broker.Pool;
import dev.sluice.trigger.broker.Sockets;
import java.io.IOException;
import java.net.UnknownHostException;
import java.time.Duration;
import java.util.Objects;
import java.util.concurrent.ExecutionException;
import java.util.concurrent.FutureTask;
import javax.net.ssl.SSLContext;
import org.bson.BsonDocument;

/** The client for one MongoDB deployment and login. */
final class MongoServer implements AutoCloseable {
    private static final int UNAUTHORIZED = 13;

    /** @param forceTls whether to use TLS whatever the URL says */
    record Key(MongoUrl url, boolean forceTls, Tls tls) {}

    private final MongoUrl url;
    private final MongoClient client;

    MongoServer(Key key, AddressGuard guard) throws Exception {
        ClientLogs.silence("org.mongodb.driver");
        url = key.url();
        SSLContext context = key.tls().sslContext();
        try {
            client = MongoClients.create(MongoClientSettings.builder()
                    .applicationName("sluice")
                    .applyConnectionString(connectionString())
                    .applyToSslSettings(ssl -> ssl.context(context)
                            .enabled(key.forceTls() || ssl.build().isEnabled()))
                    .applyToConnectionPoolSettings(pool -> pool.maxSize(Pool.SIZE))
                    // Streaming would take a second connection and thread for each server.
                    .applyToServerSettings(server -> server.serverMonitoringMode(ServerMonitoringMode.POLL))
                    // Asked for every connection, to the members that a replica set advertises too.
                    .inetAddressResolver(host -> {
                        try {
                            return Sockets.resolve(guard, host);
                        } catch (IOException e) {
                            throw (UnknownHostException) new UnknownHostException(host).initCause(e);
                        }
                    })
                    .build());
        } catch (IllegalArgumentException | UnsupportedOperationException _) {
            throw ReadException.invalid("the options or the login in the connection string do not go together");
        }
    }

    /** For mongodb+srv this looks a DNS record up, in a way that would hold a virtual thread's carrier. */
    private ConnectionString connectionString() throws InterruptedException {
        var parse = new FutureTask<>(() -> new ConnectionString(url.text()));
        Threads.daemon("dns").newThread(parse).start();
        try {
            return parse.get();
        } catch (ExecutionException e) {
            if (e.getCause() instanceof MongoException) {
                throw ReadException.source("cannot look up the DNS records of " + url);
            }
            throw new IllegalArgumentException(e);
        }
    }

    long count(String database, String collection, BsonDocument filter, Duration timeout) throws Exception {
        try {
            // The driver passes its limit on to the server, which then ends the count. It is a little short of the
            // deadline, so that there is time to say why no server could be reached.
            return client.getDatabase(database)
                    .getCollection(collection)
                    .withTimeout(Math.max(1, timeout.toMillis() * 8 / 10), MILLISECONDS)
                    .countDocuments(filter);
        } catch (MongoException e) {
            throw explain(e);
        }
    }

    private Exception explain(MongoException failure) {
        return switch (failure) {
            case MongoSecurityException _ -> ReadException.credential(url + " refused the login");
            case MongoServerException e
            when e.getCode() == UNAUTHORIZED ->
                ReadException.credential(url + " does not let this user read the collection");
            case MongoServerException e -> ReadException.source(url + " failed the query with code " + e.getCode());
            case MongoTimeoutException _ ->
                client.getClusterDescription().getServerDescriptions().stream()
                        .map(ServerDescription::getException)
                        .filter(Objects::nonNull)
                        .findFirst()
                        .map(cause -> Sockets.explain(cause, url))
                        .orElseGet(() -> ReadException.source("timed out waiting for " + url));
            default -> Sockets.explain(failure, url);
        };
    }

    @Override
    public void close() {
        client.close();
    }
}
