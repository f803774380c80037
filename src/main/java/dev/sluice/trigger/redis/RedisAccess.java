package dev.sluice.trigger.redis;

import static dev.sluice.trigger.Param.Place.AUTH;
import static dev.sluice.trigger.Param.Place.ENV;
import static dev.sluice.trigger.Param.Place.METADATA;

import dev.sluice.net.Tls;
import dev.sluice.trigger.Checks;
import dev.sluice.trigger.Param;
import dev.sluice.trigger.broker.Endpoint;
import dev.sluice.trigger.broker.Rules;
import dev.sluice.trigger.broker.TlsParameters;
import dev.sluice.trigger.broker.Toggle;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Where Redis is and how to log in. */
record RedisAccess(
        @Param(
                value = "`host:port` of the server, of the sentinels, or of some of the cluster's nodes.",
                name = {"address", "addresses"},
                from = {METADATA, AUTH, ENV})
        List<String> addresses,

        @Param(
                value = "The hosts, instead of addresses.",
                name = {"host", "hosts"},
                from = {METADATA, ENV, AUTH})
        List<String> hosts,

        @Param(
                value = "A port for each host.",
                name = {"port", "ports"},
                from = {METADATA, ENV, AUTH})
        List<String> ports,

        @Param(value = "The number of the database. A cluster has only database 0.", otherwise = "0", min = 0)
        int databaseIndex,

        @Param(
                value = "The user.",
                from = {METADATA, ENV, AUTH})
        @Nullable
        String username,

        @Param(
                value = "The password.",
                from = {METADATA, ENV, AUTH},
                secret = true)
        @Nullable
        String password,

        @Param(
                value = "For the sentinel types, the name under which the sentinels know the master.",
                from = {METADATA, AUTH, ENV})
        @Nullable
        String sentinelMaster,

        @Param(
                value = "The user on the sentinels.",
                from = {METADATA, AUTH, ENV})
        @Nullable
        String sentinelUsername,

        @Param(
                value = "The password on the sentinels.",
                from = {METADATA, AUTH, ENV},
                secret = true)
        @Nullable
        String sentinelPassword,

        @Param("Whether to use TLS.") boolean enableTLS,

        @Param(value = "The same, from a TriggerAuthentication.", from = AUTH, otherwise = "disable")
        Toggle tls,

        @Param("Whether to accept any server certificate.") boolean unsafeSsl,
        TlsParameters certificates) {

    static final int PORT = 6379;

    void check(Topology topology, Checks checks) {
        Rules.wholeOrParts(checks, "address", "host", "port");
        if (topology == Topology.SENTINEL) {
            checks.require("sentinelMaster", "to ask the sentinels for the master");
        }
        if (!hosts.isEmpty() && !ports.isEmpty() && hosts.size() != ports.size()) {
            checks.invalid("port", "there must be as many ports as hosts");
        } else {
            Rules.parses(checks, addresses.isEmpty() ? "host" : "address", this::servers);
        }
        if (checks.bound()
                && (checks.given("address") || checks.given("host"))
                && addresses.isEmpty()
                && hosts.isEmpty()) {
            checks.invalid("address", "address must list at least one server");
        }
    }

    List<Endpoint> servers() {
        var servers = new ArrayList<Endpoint>();
        addresses.forEach(address -> servers.add(Endpoint.parse(address, PORT)));
        for (int i = 0; i < Math.min(hosts.size(), ports.size()); i++) {
            servers.add(Endpoint.of(hosts.get(i), ports.get(i)));
        }
        return servers;
    }

    @Nullable
    Tls security() {
        return enableTLS || tls == Toggle.ENABLE ? certificates.tls(unsafeSsl) : null;
    }
}
