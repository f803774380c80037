package dev.sluice.trigger.nats;

import dev.sluice.decision.Reading;
import dev.sluice.trigger.ReadException;
import dev.sluice.trigger.SharedClients.Lease;
import dev.sluice.trigger.Source;
import dev.sluice.trigger.TriggerContext;
import dev.sluice.trigger.broker.Endpoint;
import java.io.IOException;
import java.util.ArrayList;
import java.util.Collections;
import java.util.LinkedHashSet;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Reads a consumer's lag from the server that leads it, and finds that server again when it changes. */
final class ConsumerLag implements Source {
    private static final int MAX_PEERS = 64;

    private final NatsTrigger.Parameters p;
    private final TriggerContext context;
    private final Endpoint endpoint;
    private final Lease<Monitor> entrance;
    private @Nullable Lease<Monitor> leader;
    private int searches;

    ConsumerLag(NatsTrigger.Parameters parameters, TriggerContext context) throws Exception {
        this.p = parameters;
        this.context = context;
        endpoint = p.endpoint();
        entrance = lease(endpoint);
    }

    @Override
    public Reading read() throws Exception {
        Lease<Monitor> known = leader;
        leader = null;
        Reading reading = known == null ? null : fromLeader(known);
        if (reading != null) {
            return reading;
        }
        Monitor.View view = entrance.get().view();
        Monitor.Consumer consumer = view.consumer(p.stream(), p.consumer());
        if (consumer != null && view.speaksFor(consumer)) {
            return Reading.of(consumer.lag());
        }
        if (!view.clustered()) {
            throw ReadException.source(
                    view.streams().containsKey(p.stream())
                            ? "the stream has no such consumer"
                            : "the account has no such stream");
        }
        for (Endpoint peer : peers(view, consumer)) {
            reading = fromLeader(lease(peer));
            if (reading != null) {
                return reading;
            }
        }
        throw ReadException.source(
                consumer == null
                        ? "no server of the cluster that could be reached has this account, stream and consumer"
                        : "the consumer has no leader, or the leader's monitoring port cannot be reached");
    }

    /** Keeps the lease if this server leads the consumer, and gives it up otherwise. */
    private @Nullable Reading fromLeader(Lease<Monitor> server) throws InterruptedException {
        try {
            Monitor.View view = server.get().view();
            Monitor.Consumer consumer = view.consumer(p.stream(), p.consumer());
            if (consumer != null && view.speaksFor(consumer)) {
                leader = server;
                return Reading.of(consumer.lag());
            }
        } catch (IOException | ReadException _) {
            // A cluster goes on with a server down, and so does the search.
        } finally {
            if (leader == null) {
                server.close();
            }
        }
        return null;
    }

    /** The other servers, on the same monitoring port. Under a headless Service, each is its pod's name before the Service's. */
    private List<Endpoint> peers(Monitor.View view, Monitor.@Nullable Consumer consumer) {
        var hosts = new LinkedHashSet<>(view.clientHosts());
        if (hosts.isEmpty()) {
            hosts.addAll(view.routeHosts());
            view.routeHosts().forEach(host -> hosts.add(host.split("\\.", 2)[0] + "." + endpoint.host()));
            if (consumer != null) {
                hosts.add(consumer.leader() + "." + endpoint.host());
            }
        }
        var peers = new ArrayList<Endpoint>();
        for (String host : hosts.stream().limit(MAX_PEERS).toList()) {
            try {
                peers.add(Endpoint.of(host, "" + endpoint.port()));
            } catch (IllegalArgumentException _) {
                // A server's name need not be a host's.
            }
        }
        // Each search starts elsewhere, so that a server that hangs cannot hide the ones after it for ever.
        Collections.rotate(peers, -searches++);
        return peers;
    }

    private Lease<Monitor> lease(Endpoint server) throws Exception {
        var key = new Monitor.Key(server, p.useHttps(), p.accountKey());
        return context.clients().lease(key, () -> new Monitor(key, context.outbound()));
    }

    @Override
    public void close() {
        entrance.close();
        if (leader != null) {
            leader.close();
        }
    }
}
