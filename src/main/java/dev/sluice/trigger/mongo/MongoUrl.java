package dev.sluice.trigger.mongo;

import dev.sluice.net.Urls;
import dev.sluice.trigger.broker.Endpoint;
import dev.sluice.trigger.broker.ServerUrl;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Set;
import java.util.TreeMap;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/**
 * A connection string written anew from its checked parts, so the driver never parses a manifest's own text.
 *
 * @param hosts safe to show
 * @param insecure whether the string asks not to verify the server's certificate
 */
record MongoUrl(String text, String hosts, boolean insecure) {
    private static final int PORT = 27017;

    /** The one option that may be repeated: each value is a fallback for the one before. */
    private static final String TAGS = "readpreferencetags";

    private static final Set<String> PASSED = Set.of(
            "appname",
            "authmechanism",
            "authsource",
            "directconnection",
            "loadbalanced",
            "maxstalenessseconds",
            "readconcernlevel",
            "readpreference",
            TAGS,
            "replicaset",
            "srvmaxhosts",
            "srvservicename",
            "ssl",
            "tls");

    /** These are about writes, pools and timing, which the trigger has none of or settles itself. */
    private static final Set<String> NO_EFFECT = Set.of(
            "compressors",
            "connecttimeoutms",
            "heartbeatfrequencyms",
            "heartbeatintervalms",
            "journal",
            "localthresholdms",
            "maxconnecting",
            "maxidletimems",
            "maxpoolsize",
            "minpoolsize",
            "retryreads",
            "retrywrites",
            "servermonitoringmode",
            "serverselectiontimeoutms",
            "sockettimeoutms",
            "timeoutms",
            "w",
            "waitqueuetimeoutms",
            "wtimeout",
            "wtimeoutms",
            "zlibcompressionlevel",
            "zstdcompressionlevel");

    private static final Set<String> INSECURE = Set.of("tlsinsecure", "sslinsecure", "tlsallowinvalidcertificates");

    static final List<String> ACCEPTED =
            Stream.of(PASSED, NO_EFFECT, INSECURE).flatMap(Set::stream).sorted().toList();

    /** The others would log in as Sluice itself: with its cloud role, its token file or its Kerberos ticket. */
    static final List<String> MECHANISMS = List.of("SCRAM-SHA-256", "SCRAM-SHA-1", "MONGODB-X509", "PLAIN");

    static MongoUrl of(ServerUrl url) {
        boolean seedList = url.scheme().equals("mongodb+srv");
        if (!seedList && !url.scheme().equals("mongodb")) {
            throw new IllegalArgumentException("the scheme must be mongodb or mongodb+srv");
        }
        List<Endpoint> servers = Endpoint.parseAll(url.hosts(), PORT);
        if (servers.stream()
                .anyMatch(server -> server.host().toLowerCase(Locale.ROOT).endsWith(".sock"))) {
            throw new IllegalArgumentException("a host may not be a Unix socket");
        }
        if (seedList && !url.hosts().equals(servers.getFirst().host())) {
            throw new IllegalArgumentException("mongodb+srv takes one host and no port");
        }
        String hosts = seedList
                ? url.hosts()
                : servers.stream().map(Endpoint::toString).collect(Collectors.joining(","));

        Map<String, String> options = new TreeMap<>();
        url.options().forEach((name, value) -> options.put(name.toLowerCase(Locale.ROOT), value));
        ServerUrl.allowOnly(options.keySet(), ACCEPTED);
        options.computeIfPresent(
                "authmechanism", (_, name) -> name.equals("DEFAULT") ? null : name.toUpperCase(Locale.ROOT));
        if (!MECHANISMS.contains(options.getOrDefault("authmechanism", MECHANISMS.getFirst()))) {
            throw new IllegalArgumentException("authMechanism must be one of " + String.join(", ", MECHANISMS));
        }
        if (!seedList && !options.containsKey("loadbalanced")) {
            // Given one host, this driver would read from it even if it is a secondary that lags. Go's finds the
            // primary.
            options.putIfAbsent("directconnection", "false");
        }
        options.remove(TAGS);
        Stream<Map.Entry<String, String>> tags = url.pairs().stream()
                .filter(option -> option.getKey().equalsIgnoreCase(TAGS))
                .map(option -> Map.entry(TAGS, option.getValue()));
        String login = url.user() == null
                ? ""
                : Urls.encode(url.user()) + (url.password() == null ? "" : ":" + Urls.encode(url.password())) + "@";
        String query = Stream.concat(options.entrySet().stream(), tags)
                .filter(option -> PASSED.contains(option.getKey()))
                .map(option -> option.getKey() + "=" + Urls.encode(option.getValue()))
                .collect(Collectors.joining("&"));
        return new MongoUrl(
                url.scheme() + "://" + login + hosts + "/" + Urls.encode(ServerUrl.decode(url.path())) + "?" + query,
                hosts,
                INSECURE.stream().anyMatch(name -> "true".equalsIgnoreCase(options.get(name))));
    }

    @Override
    public String toString() {
        return "MongoDB at " + hosts;
    }
}
