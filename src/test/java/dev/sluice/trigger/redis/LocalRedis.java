package dev.sluice.trigger.redis;

import dev.sluice.testkit.Programs;
import dev.sluice.testkit.Scratch;
import dev.sluice.testkit.Server;
import java.nio.file.Path;
import redis.clients.jedis.DefaultJedisClientConfig;
import redis.clients.jedis.HostAndPort;
import redis.clients.jedis.Jedis;

/** A real Redis server or sentinel on loopback, with a connection for the test's own commands. */
final class LocalRedis implements AutoCloseable {
    static final String PASSWORD = "redis-pw-7c21e0";
    static final String SENTINEL_PASSWORD = "sentinel-pw-b3d855";

    final Server server;
    final Jedis client;

    private LocalRedis(String password, String configuration, Object... options) {
        server = Server.of(Programs.condaPinned("redis-server", "redis-server=8.8.0"));
        Path file = Scratch.file("redis.conf", """
                bind 127.0.0.1
                port %d
                requirepass %s
                %s
                """.formatted(server.port(), password, configuration));
        server.args(file).args(options).start();
        client = new Jedis(
                new HostAndPort("127.0.0.1", server.port()),
                DefaultJedisClientConfig.builder()
                        .resp2()
                        .password(password)
                        .timeoutMillis(60_000)
                        .build());
    }

    static LocalRedis start(Object... options) {
        return new LocalRedis(PASSWORD, "save \"\"\nrepl-diskless-sync-delay 0\nmasterauth " + PASSWORD, options);
    }

    static LocalRedis sentinel(String masterName, int masterPort) {
        String monitor = """
                sentinel monitor %1$s 127.0.0.1 %2$d 1
                sentinel auth-pass %1$s %3$s
                """.formatted(masterName, masterPort, PASSWORD);
        return new LocalRedis(SENTINEL_PASSWORD, monitor, "--sentinel");
    }

    int port() {
        return server.port();
    }

    String address() {
        return "127.0.0.1:" + port();
    }

    @Override
    public void close() {
        client.close();
        server.kill();
    }
}
