package dev.sluice.trigger.redis;

import static dev.sluice.decision.Reading.Failure.Kind.CREDENTIAL;
import static dev.sluice.decision.Reading.Failure.Kind.INVALID;
import static dev.sluice.decision.Reading.Failure.Kind.SOURCE;
import static dev.sluice.trigger.Harness.assertFailure;
import static dev.sluice.trigger.Harness.assertValue;
import static dev.sluice.trigger.Harness.with;
import static dev.sluice.trigger.redis.LocalRedis.PASSWORD;
import static dev.sluice.trigger.redis.LocalRedis.SENTINEL_PASSWORD;
import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import dev.sluice.decision.Reading;
import dev.sluice.decision.Signal;
import dev.sluice.testkit.Await;
import dev.sluice.testkit.Certificates;
import dev.sluice.testkit.Ports;
import dev.sluice.trigger.Covers;
import dev.sluice.trigger.Fixture;
import dev.sluice.trigger.OpenTrigger;
import dev.sluice.trigger.Wire;
import dev.sluice.trigger.broker.BrokerContract;
import dev.sluice.trigger.broker.Pool;
import dev.sluice.trigger.broker.RelayedFixture;
import java.io.IOException;
import java.net.InetAddress;
import java.net.ServerSocket;
import java.util.List;
import java.util.Map;
import java.util.UUID;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import redis.clients.jedis.Jedis;
import redis.clients.jedis.Protocol;
import redis.clients.jedis.StreamEntryID;
import redis.clients.jedis.params.MigrateParams;
import redis.clients.jedis.params.XReadGroupParams;

@Covers({"redis", "redis-sentinel", "redis-cluster", "redis-streams", "redis-sentinel-streams", "redis-cluster-streams"
})
class RedisTriggerTest extends BrokerContract {
    private static final Map<String, String> LOGIN = Map.of("password", PASSWORD);
    private static final LocalRedis SINGLE = LocalRedis.start();

    private final Jedis redis = SINGLE.client;
    private final String key = "jobs-" + UUID.randomUUID();
    private final Map<String, String> list = Map.of("address", SINGLE.address(), "listName", key);
    private final Map<String, String> stream = Map.of("address", SINGLE.address(), "stream", key);

    /** Started only if a test needs them. */
    private static final class Shared {
        static final LocalRedis SENTINEL = LocalRedis.sentinel("main", SINGLE.port());
        static final LocalRedis CLUSTER = cluster(1).getFirst();
    }

    @Override
    protected Fixture fixture(String type) throws Exception {
        LocalRedis data = type.contains("cluster") ? Shared.CLUSTER : SINGLE;
        LocalRedis entrance = type.contains("sentinel") ? Shared.SENTINEL : data;
        boolean streams = type.endsWith("streams");
        Map<String, String> metadata = Map.of(streams ? "stream" : "listName", key, "sentinelMaster", "main");
        return new RelayedFixture(
                        new Wire(entrance.port()),
                        port -> with(metadata, "addresses", "127.0.0.1:" + port),
                        streams ? "activationLagCount" : "activationListLength",
                        amount -> {
                            data.client.del(key);
                            for (int i = 0; i < amount; i++) {
                                if (streams) {
                                    add(data.client);
                                } else {
                                    data.client.rpush(key, "work");
                                }
                            }
                        })
                .login(Map.of("sentinelPassword", SENTINEL_PASSWORD), PASSWORD);
    }

    @Test
    void followsAKeyThroughEachTypeOfCollection() {
        OpenTrigger trigger = harness.open("redis", list, LOGIN);
        assertValue(trigger.read(), 0);

        redis.sadd(key, "a", "b");
        assertValue(trigger.read(), 2);
        redis.del(key);
        redis.zadd(key, Map.of("a", 1.0, "b", 2.0, "c", 3.0));
        assertValue(trigger.read(), 3);
        redis.del(key);
        redis.hset(key, "a", "1");
        assertValue(trigger.read(), 1);
        redis.set(key, "private");
        assertFailure(trigger.read(), SOURCE).contains("not a list").doesNotContain("private");
    }

    @Test
    void takesHostAndPortFromVariablesAndReadsAnotherDatabase() {
        redis.rpush(key, "a", "b");
        redis.move(key, 3);
        harness.variable("HOST", "localhost")
                .variable("PORT", "" + SINGLE.port())
                .variable("SECRET", PASSWORD);
        var metadata =
                Map.of("hostFromEnv", "HOST", "portFromEnv", "PORT", "passwordFromEnv", "SECRET", "listName", key);

        assertValue(harness.read("redis", metadata), 0);
        assertValue(harness.read("redis", with(metadata, "databaseIndex", "3")), 2);
        assertFailure(harness.read("redis", with(metadata, "databaseIndex", "99")), SOURCE)
                .contains("databaseIndex");
    }

    @Test
    void needsNoMoreThanLlenAndSaysWhenItLacksThat() {
        redis.rpush(key, "a");
        redis.aclSetUser(key, "on", ">" + PASSWORD, "~" + key, "+llen");

        assertValue(harness.read("redis", with(list, "username", key), LOGIN), 1);
        assertFailure(harness.read("redis", with(list, "username", key, "listName", "other"), LOGIN), CREDENTIAL)
                .contains("does not let");
        assertFailure(harness.read("redis", list), CREDENTIAL).contains("refused the login");
    }

    @Test
    void aKeyCannotCarryACommand() {
        redis.rpush(key, "a");

        assertValue(harness.read("redis", with(list, "listName", "x\r\nDEL " + key + "\r\nLLEN x"), LOGIN), 0);

        assertThat(redis.llen(key)).isOne();
    }

    @Test
    void readsAGroupsLagAndItsPendingEntries() {
        Map<String, String> pending = with(stream, "consumerGroup", "workers");
        Map<String, String> lag = with(pending, "lagCount", "2");
        assertValue(read(lag), 0);

        IntStream.range(0, 5).forEach(_ -> add(redis));
        assertValue(read(lag), 5);
        assertFailure(read(pending), SOURCE).contains("does not exist");

        takeAsGroup(2);
        assertValue(read(lag), 3);
        assertValue(read(pending), 2);
        assertValue(read(stream), 5);
        assertThat(List.of(lag, pending, stream))
                .extracting(metadata -> ((Signal.Measured)
                                harness.inspect("redis-streams", metadata, true).signal())
                        .nature())
                .containsExactly(Signal.Nature.WAITING, Signal.Nature.METRIC, Signal.Nature.UNFINISHED);
    }

    @Test
    void countsTheLagItselfWhenRedisCannotTell() {
        List<StreamEntryID> entries =
                IntStream.range(0, 6).mapToObj(_ -> add(redis)).toList();
        takeAsGroup(2);

        redis.xdel(key, entries.get(3));

        assertThat(redis.xinfoGroups(key).getFirst().getGroupInfo().get("lag")).isNull();
        assertValue(read(with(stream, "consumerGroup", "workers", "lagCount", "2")), 3);
    }

    @Test
    void followsTheSentinelsToANewMasterAndPassesOverOneThatIsDown() {
        redis.rpush(key, "a");
        try (var other = LocalRedis.start();
                var sentinel = LocalRedis.sentinel("main", SINGLE.port())) {
            other.client.rpush(key, "a", "b");
            var metadata = with(
                    list, "address", "127.0.0.1:" + Ports.free() + "," + sentinel.address(), "sentinelMaster", "main");
            Map<String, String> auth = with(LOGIN, "sentinelPassword", SENTINEL_PASSWORD);
            OpenTrigger trigger = harness.open("redis-sentinel", metadata, auth);
            assertValue(trigger.read(), 1);

            sentinel.client.sentinelRemove("main");
            assertFailure(trigger.read(), SOURCE).isNotBlank();
            sentinel.client.sentinelMonitor("main", "127.0.0.1", other.port(), 1);

            assertValue(trigger.read(), 2);
            assertThat(harness.clients().size())
                    .as("the sentinel and the new master")
                    .isEqualTo(2);
        }
    }

    @Test
    void followsAKeyAcrossAClusterAndReachesAdvertisedNodesOnlyThroughTheGuard() {
        List<LocalRedis> nodes = cluster(2);
        try (var owner = nodes.getFirst();
                var seed = nodes.getLast()) {
            owner.client.rpush(key, "a", "b", "c");
            Map<String, String> metadata = with(list, "address", seed.address());
            assertResolvedByTheGuardAlone("redis-cluster", metadata, LOGIN, 3);
            assertFailure(harness.read("redis", metadata, LOGIN), INVALID).contains("redis-cluster");
            OpenTrigger trigger = harness.open("redis-cluster", metadata, LOGIN);
            assertValue(trigger.read(), 3);

            // Half-way through a move, the key is on the new node and its slot still on the old.
            int slot = (int) owner.client.clusterKeySlot(key);
            seed.client.clusterSetSlotImporting(slot, owner.client.clusterMyId());
            owner.client.clusterSetSlotMigrating(slot, seed.client.clusterMyId());
            owner.client.migrate("127.0.0.1", seed.port(), 0, 60_000, new MigrateParams().auth(PASSWORD), key);
            assertValue(trigger.read(), 3);

            seed.client.clusterSetSlotNode(slot, seed.client.clusterMyId());
            owner.server.kill();
            assertValue(trigger.read(), 3);
        }
    }

    @Test
    void verifiesTheServerAndPresentsAClientCertificate() {
        var authority = new Certificates();
        var server = authority.server();
        var client = authority.client("sluice");
        int port = Ports.free();
        try (var secure = LocalRedis.start(
                "--tls-port",
                port,
                "--tls-cert-file",
                server.certFile(),
                "--tls-key-file",
                server.keyFile(),
                "--tls-ca-cert-file",
                authority.caFile())) {
            secure.client.rpush(key, "a");
            Map<String, String> metadata = with(list, "address", "localhost:" + port);
            var auth = with(
                    LOGIN, "tls", "enable", "cert", client.certPem(), "key", client.keyPem(), "ca", authority.caPem());

            assertValue(harness.read("redis", metadata, auth), 1);
            assertFailure(harness.read("redis", with(metadata, "address", "other.test:" + port), auth), SOURCE)
                    .contains("another name");
            assertFailure(harness.read("redis", metadata, with(auth, "ca", null)), SOURCE)
                    .contains("not trusted");
            assertValue(
                    harness.read(
                            "redis",
                            with(metadata, "enableTLS", "true", "unsafeSsl", "true"),
                            with(auth, "ca", null, "tls", null)),
                    1);
        }
    }

    @Test
    void refusesAReplyThatAnnouncesGigabytes() throws IOException {
        try (var server = new ServerSocket(0, 1, InetAddress.getLoopbackAddress())) {
            Thread.startVirtualThread(() -> {
                try (var client = server.accept()) {
                    client.getOutputStream().write("*2000000000\r\n".getBytes(UTF_8));
                    var _ = client.getInputStream().readAllBytes();
                } catch (IOException _) {
                    // The trigger has hung up.
                }
            });

            assertFailure(harness.read("redis", with(list, "address", "127.0.0.1:" + server.getLocalPort())), SOURCE)
                    .contains("did not answer as expected");
        }
    }

    @Test
    void fiveHundredTriggersShareAFewConnections() throws Exception {
        redis.aclSetUser(key, "on", ">" + PASSWORD, "~*", "+@read");

        assertShared(
                n -> harness.open("redis", with(list, "listName", key + n, "username", key), LOGIN),
                () -> (int) redis.clientList()
                        .lines()
                        .filter(line -> line.contains("user=" + key))
                        .count(),
                Pool.SIZE);
    }

    private Reading read(Map<String, String> metadata) {
        return harness.read("redis-streams", metadata, LOGIN);
    }

    private StreamEntryID add(Jedis server) {
        return server.xadd(key, StreamEntryID.NEW_ENTRY, Map.of("work", "1"));
    }

    private void takeAsGroup(int count) {
        redis.xgroupCreate(key, "workers", new StreamEntryID(), false);
        redis.xreadGroup(
                "workers",
                "one",
                new XReadGroupParams().count(count),
                Map.of(key, StreamEntryID.XREADGROUP_UNDELIVERED_ENTRY));
    }

    /** Nodes that advertise themselves as localhost. The first has every slot. */
    private static List<LocalRedis> cluster(int size) {
        int[] buses = IntStream.generate(Ports::free).limit(size).toArray();
        List<LocalRedis> nodes = IntStream.of(buses)
                .mapToObj(bus -> LocalRedis.start(
                        "--cluster-enabled",
                        "yes",
                        "--cluster-port",
                        bus,
                        "--cluster-announce-hostname",
                        "localhost",
                        "--cluster-preferred-endpoint-type",
                        "hostname"))
                .toList();
        LocalRedis first = nodes.getFirst();
        first.client.clusterAddSlotsRange(0, 16_383);
        nodes.stream()
                .skip(1)
                .forEach(node -> node.client.sendCommand(
                        Protocol.Command.CLUSTER, "MEET", "127.0.0.1", "" + first.port(), "" + buses[0]));
        Await.until(
                "the cluster is up",
                () -> nodes.stream()
                        .allMatch(node -> node.client.clusterInfo().contains("cluster_state:ok")
                                && node.client
                                                .clusterNodes()
                                                .lines()
                                                .filter(line -> line.contains("localhost"))
                                                .count()
                                        == size));
        return nodes;
    }
}
