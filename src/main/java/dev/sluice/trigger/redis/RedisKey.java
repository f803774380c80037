package dev.sluice.trigger.redis;

import dev.sluice.trigger.ReadException;
import dev.sluice.trigger.SharedClients.Lease;
import dev.sluice.trigger.TriggerContext;
import dev.sluice.trigger.broker.Candidates;
import dev.sluice.trigger.broker.Endpoint;
import dev.sluice.trigger.broker.Pool;
import dev.sluice.trigger.broker.Sockets;
import dev.sluice.trigger.broker.Work;
import java.io.IOException;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import org.jspecify.annotations.Nullable;
import redis.clients.jedis.Protocol.Command;
import redis.clients.jedis.exceptions.JedisAskDataException;
import redis.clients.jedis.exceptions.JedisDataException;
import redis.clients.jedis.exceptions.JedisRedirectionException;

/**
 * Runs one trigger's commands on whichever server holds its key. Jedis' own cluster and sentinel clients open their
 * connections themselves, to addresses that the guard would never see.
 */
final class RedisKey implements AutoCloseable {
    private static final int MAX_REDIRECTS = 5;

    /** Commands about the key. */
    interface Commands {
        @Nullable
        Object call(Command command, String... arguments) throws IOException;

        default long number(Command command, String... arguments) throws IOException {
            if (call(command, arguments) instanceof Long number) {
                return number;
            }
            throw new IOException("the reply is not a number");
        }
    }

    private final Topology topology;
    private final RedisAccess access;
    private final TriggerContext context;
    private final Candidates seeds;
    private final Map<RedisNode, Lease<Pool<RedisConnection>>> leases = new HashMap<>();
    private final Set<RedisNode> usedByThisRead = new HashSet<>();
    /** In a cluster, the node that last had the key. */
    private @Nullable Endpoint owner;

    RedisKey(Topology topology, RedisAccess access, TriggerContext context) {
        this.topology = topology;
        this.access = access;
        this.context = context;
        List<Endpoint> servers = access.servers();
        seeds = new Candidates(topology == Topology.SINGLE ? servers.subList(0, 1) : servers);
    }

    long read(Work<Commands, Long> work) throws Exception {
        try {
            return switch (topology) {
                case SINGLE -> seeds.first(server -> on(server, false, work));
                // Asked every time: after a failover, the old master may go on answering with old data.
                case SENTINEL -> on(seeds.first(this::master), false, work);
                case CLUSTER -> inCluster(work);
            };
        } catch (JedisRedirectionException _) {
            throw ReadException.invalid("the server is part of a cluster; use redis-cluster or redis-cluster-streams");
        } finally {
            releaseUnused();
        }
    }

    private Endpoint master(Endpoint sentinel) throws Exception {
        var node = new RedisNode(sentinel, access.security(), access.sentinelUsername(), access.sentinelPassword(), 0);
        String name = Objects.toString(access.sentinelMaster());
        return use(node, connection -> {
            if (connection.call(Command.SENTINEL, "get-master-addr-by-name", name) instanceof List<?> address) {
                return Endpoint.of(RedisConnection.text(address.getFirst()), RedisConnection.text(address.getLast()));
            }
            throw ReadException.source(
                    "the sentinel at " + sentinel + " knows no master by the name in sentinelMaster");
        });
    }

    private long inCluster(Work<Commands, Long> work) throws Exception {
        Endpoint known = owner;
        owner = null;
        if (known != null) {
            try {
                return followingRedirects(known, work);
            } catch (ReadException _) {
                // Another node may have taken over, and the seeds will know which.
            }
        }
        return seeds.first(seed -> followingRedirects(seed, work));
    }

    private long followingRedirects(Endpoint first, Work<Commands, Long> work) throws Exception {
        Endpoint server = first;
        boolean asking = false;
        for (int redirects = 0; redirects <= MAX_REDIRECTS; redirects++) {
            try {
                long result = on(server, asking, work);
                owner = server;
                return result;
            } catch (JedisRedirectionException e) {
                // With no host, it is another port on the same one.
                String host = e.getTargetNode().getHost();
                server = Endpoint.of(
                        host.isEmpty() ? server.host() : host,
                        "" + e.getTargetNode().getPort());
                asking = e instanceof JedisAskDataException;
            }
        }
        throw ReadException.source("the cluster's nodes do not agree on which of them has the key");
    }

    /** @param asking whether the key's slot is on its way to this node, which then serves only those who say so */
    private long on(Endpoint server, boolean asking, Work<Commands, Long> work) throws Exception {
        int database = topology == Topology.CLUSTER ? 0 : access.databaseIndex();
        var node = new RedisNode(server, access.security(), access.username(), access.password(), database);
        return use(
                node,
                connection -> work.with((command, arguments) -> {
                    if (asking) {
                        connection.call(Command.ASKING);
                    }
                    return connection.call(command, arguments);
                }));
    }

    private <R> R use(RedisNode node, Work<RedisConnection, R> work) throws Exception {
        usedByThisRead.add(node);
        Lease<Pool<RedisConnection>> lease = leases.get(node);
        if (lease == null) {
            lease = context.clients()
                    .lease(node, () -> node.connections(context.outbound().guard()));
            leases.put(node, lease);
        }
        try {
            return lease.get().use(work);
        } catch (JedisRedirectionException e) {
            throw e;
        } catch (JedisDataException e) {
            throw explain(e, node);
        } catch (IOException | RuntimeException e) {
            throw Sockets.explain(e, node);
        }
    }

    /** By the error's code alone, because the rest of it repeats the command's arguments. */
    private static ReadException explain(JedisDataException error, RedisNode node) {
        String message = String.valueOf(error.getMessage());
        return switch (message.split(" ", 2)[0]) {
            case "NOAUTH", "WRONGPASS", "DENIED" -> ReadException.credential(node + " refused the login");
            case "NOPERM" -> ReadException.credential(node + " does not let this user read the key");
            case "NOGROUP" -> ReadException.source("the stream or its consumer group does not exist");
            case "WRONGTYPE" -> ReadException.source("the key holds another type of value");
            case "CLUSTERDOWN", "MASTERDOWN", "LOADING", "BUSY", "TRYAGAIN" ->
                ReadException.source(node + " is not ready (" + message.split(" ", 2)[0] + ")");
            default -> {
                if (message.startsWith("ERR invalid password")) {
                    yield ReadException.credential(node + " refused the login");
                }
                yield ReadException.source(
                        message.startsWith("ERR DB index")
                                ? node + " has no database of that databaseIndex"
                                : node + " answered with an error");
            }
        };
    }

    /** Lets go of a former master or owner, whose connections close with their last user. */
    private void releaseUnused() {
        leases.entrySet().removeIf(entry -> {
            boolean unused = !usedByThisRead.contains(entry.getKey());
            if (unused) {
                entry.getValue().close();
            }
            return unused;
        });
        usedByThisRead.clear();
    }

    @Override
    public void close() {
        releaseUnused();
    }
}
