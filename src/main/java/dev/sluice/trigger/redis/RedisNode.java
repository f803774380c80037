package dev.sluice.trigger.redis;

import dev.sluice.net.AddressGuard;
import dev.sluice.net.OutboundException;
import dev.sluice.net.Tls;
import dev.sluice.trigger.broker.Endpoint;
import dev.sluice.trigger.broker.Pool;
import dev.sluice.trigger.broker.Sockets;
import java.io.IOException;
import javax.net.ssl.SSLContext;
import org.jspecify.annotations.Nullable;
import redis.clients.jedis.Protocol.Command;
import redis.clients.jedis.exceptions.JedisDataException;

/** One Redis process and a login on it. Triggers with equal values share connections. */
record RedisNode(
        Endpoint server,
        @Nullable Tls tls,
        @Nullable String username,
        @Nullable String password,
        int database) {

    Pool<RedisConnection> connections(AddressGuard guard) throws OutboundException {
        SSLContext context = tls == null ? null : tls.sslContext();
        return new Pool<>(() -> connect(guard, context), RedisConnection::isBroken);
    }

    private RedisConnection connect(AddressGuard guard, @Nullable SSLContext context) throws IOException {
        var connection = new RedisConnection(Sockets.connect(guard, server, context));
        try {
            if (password != null) {
                logIn(connection, password);
            }
            if (database != 0) {
                connection.call(Command.SELECT, Integer.toString(database));
            }
            return connection;
        } catch (IOException | RuntimeException e) {
            connection.close();
            throw e;
        }
    }

    private void logIn(RedisConnection connection, String secret) throws IOException {
        try {
            connection.call(Command.AUTH, username == null ? new String[] {secret} : new String[] {username, secret});
        } catch (JedisDataException e) {
            // A server that has no password takes any from KEDA's client, so manifests with a needless one exist.
            if (!String.valueOf(e.getMessage()).contains("without any password configured")) {
                throw e;
            }
        }
    }

    @Override
    public String toString() {
        return "Redis at " + server;
    }
}
