package dev.sluice.trigger.nats;

import dev.sluice.net.Outbound;
import dev.sluice.net.Request;
import dev.sluice.net.Urls;
import dev.sluice.trigger.ReadException;
import dev.sluice.trigger.broker.Endpoint;
import java.io.IOException;
import java.time.Duration;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.concurrent.locks.ReentrantLock;
import org.jspecify.annotations.Nullable;
import tools.jackson.databind.JsonNode;

/**
 * One server's monitoring endpoint, for one account. It only ever answers for all of the account's consumers, so
 * triggers that read at nearly the same time share an answer; 500 of them would otherwise fetch 250,000 entries.
 */
final class Monitor {
    static final Duration SHARED_FOR = Duration.ofMillis(500);

    record Key(Endpoint server, boolean https, String account) {}

    /** @param leader empty outside a cluster, and during an election */
    record Consumer(long lag, String leader) {}

    /**
     * @param streams each stream's consumers
     * @param name in a cluster, the server's own; empty if a load balancer gave the two requests to different servers
     * @param clientHosts where it tells clients to find its peers
     * @param routeHosts where it finds them itself
     */
    record View(
            Map<String, Map<String, Consumer>> streams,
            boolean clustered,
            String name,
            List<String> clientHosts,
            List<String> routeHosts) {

        @Nullable
        Consumer consumer(String stream, String consumer) {
            return streams.getOrDefault(stream, Map.of()).get(consumer);
        }

        /** A follower's figures may be behind, and in some versions it reports nothing as pending. */
        boolean speaksFor(Consumer consumer) {
            return !clustered || (!name.isEmpty() && name.equals(consumer.leader));
        }
    }

    private final Outbound outbound;
    private final String accountKey;
    private final Request jetStream;
    private final Request server;
    private final ReentrantLock fetching = new ReentrantLock();
    private @Nullable View view;
    private long askedAt;

    Monitor(Key key, Outbound outbound) {
        this.outbound = outbound;
        accountKey = key.account;
        Request root = Request.get(Urls.parse((key.https ? "https://" : "http://") + key.server));
        jetStream = root.path("/jsz").query("acc", key.account).query("consumers", "true");
        server = root.path("/varz");
    }

    View view() throws IOException, InterruptedException {
        long wanted = System.nanoTime();
        fetching.lockInterruptibly();
        try {
            if (view == null || wanted - askedAt > SHARED_FOR.toNanos()) {
                long now = System.nanoTime();
                view = fetch();
                askedAt = now;
            }
            return view;
        } finally {
            fetching.unlock();
        }
    }

    private View fetch() throws IOException {
        JsonNode state = outbound.send(jetStream, response -> response.ok().json());
        if (!state.has("server_id") || state.path("disabled").asBoolean(false)) {
            throw ReadException.source(jetStream + " is not the monitoring endpoint of a NATS server with JetStream");
        }
        var streams = new HashMap<String, Map<String, Consumer>>();
        for (JsonNode account : state.path("account_details")) {
            // Asked for an account that it does not know, a server answers for all of them.
            if (!accountKey.equals(text(account.path("id"))) && !accountKey.equals(text(account.path("name")))) {
                continue;
            }
            for (JsonNode stream : account.path("stream_detail")) {
                var consumers = new HashMap<String, Consumer>();
                stream.path("consumer_detail")
                        .forEach(detail -> consumers.put(text(detail.path("name")), consumer(detail)));
                streams.put(text(stream.path("name")), consumers);
            }
        }
        if (!state.has("meta_cluster")) {
            return new View(streams, false, "", List.of(), List.of());
        }
        JsonNode about = outbound.send(server, response -> response.ok().json());
        return new View(
                streams,
                true,
                about.path("server_id").equals(state.path("server_id")) ? text(about.path("server_name")) : "",
                hosts(about.path("connect_urls")),
                hosts(about.at("/cluster/urls")));
    }

    private static Consumer consumer(JsonNode detail) {
        long lag = Math.addExact(
                detail.path("num_pending").asLong(0),
                detail.path("num_ack_pending").asLong(0));
        return new Consumer(lag, text(detail.at("/cluster/leader")));
    }

    private static List<String> hosts(JsonNode addresses) {
        return addresses
                .valueStream()
                .map(address -> text(address).replaceFirst(":\\d+$", ""))
                .toList();
    }

    private static String text(JsonNode node) {
        return node.asString("");
    }
}
