package dev.sluice.trigger;

import static org.assertj.core.api.Assertions.assertThat;

import dev.sluice.decision.MetricType;
import dev.sluice.decision.Reading;
import dev.sluice.decision.ResourceId;
import dev.sluice.net.AddressGuard;
import dev.sluice.net.Outbound;
import dev.sluice.net.OutboundSettings;
import java.net.InetAddress;
import java.net.ProxySelector;
import java.net.UnknownHostException;
import java.time.Clock;
import java.time.Duration;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import org.assertj.core.api.AbstractStringAssert;

/** Opens triggers as the controller does, and closes them all in the end. Set it up before the first open. */
public final class Harness implements AutoCloseable {

    private final SharedClients clients = new SharedClients();
    private final List<OpenTrigger> opened = new ArrayList<>();
    private final Map<String, String> environment = new HashMap<>();
    private final Map<String, Credentials.Value> variables = new HashMap<>();

    /** Generous, for a loaded machine. */
    private OutboundSettings settings = OutboundSettings.DEFAULTS.withTimeout(Duration.ofSeconds(30));

    private AddressGuard.Resolver resolver = Harness::loopbackOnly;
    private Clock clock = Clock.systemUTC();
    private ResourceId owner = new ResourceId(ResourceId.Kind.SCALED_OBJECT, "shop", "orders", "uid-1");
    private ClusterAccess cluster;
    private PodIdentity identity;
    private MetricType metricType;
    private Outbound outbound;

    /** No test may reach beyond this machine, even through a default address. */
    public static InetAddress[] loopbackOnly(String host) throws UnknownHostException {
        if (!host.equals("localhost") && !host.endsWith(".test")) {
            throw new UnknownHostException(host);
        }
        return new InetAddress[] {InetAddress.getLoopbackAddress()};
    }

    public Harness timeout(Duration limit) {
        settings = settings.withTimeout(limit);
        return this;
    }

    /** Lists hosts that may be sent Sluice's own identity. */
    public Harness trust(String... hosts) {
        settings = settings.withIdentityHosts(List.of(hosts));
        return this;
    }

    /** By default only localhost and names under .test resolve, to the loopback address. */
    public Harness resolver(AddressGuard.Resolver names) {
        resolver = names;
        return this;
    }

    public Harness clock(Clock time) {
        clock = time;
        return this;
    }

    public Harness owner(ResourceId id) {
        owner = id;
        return this;
    }

    public Harness cluster(ClusterAccess access) {
        cluster = access;
        return this;
    }

    public Harness identity(PodIdentity podIdentity) {
        identity = podIdentity;
        return this;
    }

    public Harness metricType(MetricType type) {
        metricType = type;
        return this;
    }

    /** One of Sluice's own variables. */
    public Harness environment(String name, String value) {
        environment.put(name, value);
        return this;
    }

    /** One of the workload container's variables, for {@code FromEnv}. */
    public Harness variable(String name, String value) {
        variables.put(name, new Credentials.Value(value, "variable " + name));
        return this;
    }

    public SharedClients clients() {
        return clients;
    }

    public TriggerContext context() {
        if (outbound == null) {
            outbound = new Outbound(settings, resolver, ProxySelector.of(null));
        }
        return new TriggerContext(outbound, clients, environment, clock, owner, cluster);
    }

    public Inspection inspect(String type, Map<String, String> metadata, boolean hasAuthenticationRef) {
        return Triggers.inspect(type, metadata, metricType, hasAuthenticationRef, false);
    }

    public BoundTrigger bind(String type, Map<String, String> metadata, Map<String, String> auth) {
        Map<String, Credentials.Value> values = new HashMap<>();
        auth.forEach((key, text) -> values.put(key, new Credentials.Value(text, "Secret test, key " + key)));
        return Triggers.bind(type, metadata, new Credentials(values, variables, identity), metricType, false);
    }

    public OpenTrigger open(String type, Map<String, String> metadata, Map<String, String> auth) {
        OpenTrigger trigger = bind(type, metadata, auth).open(context());
        opened.add(trigger);
        return trigger;
    }

    public Reading read(String type, Map<String, String> metadata, Map<String, String> auth) {
        try (OpenTrigger trigger = open(type, metadata, auth)) {
            return trigger.read();
        }
    }

    public Reading read(String type, Map<String, String> metadata) {
        return read(type, metadata, Map.of());
    }

    /** The map with more keys and values, given in turn. A null value removes the key. */
    public static Map<String, String> with(Map<String, String> base, String... keysAndValues) {
        Map<String, String> map = new HashMap<>(base);
        for (int i = 0; i < keysAndValues.length; i += 2) {
            map.put(keysAndValues[i], keysAndValues[i + 1]);
        }
        map.values().removeIf(Objects::isNull);
        return map;
    }

    public static void assertValue(Reading reading, Object expected) {
        assertThat(reading)
                .isInstanceOfSatisfying(
                        Reading.Value.class,
                        value -> assertThat(value.amount()).isEqualByComparingTo(expected.toString()));
    }

    /** Asserts the kind of failure, and gives its cause to assert on. */
    public static AbstractStringAssert<?> assertFailure(Reading reading, Reading.Failure.Kind kind) {
        assertThat(reading)
                .isInstanceOfSatisfying(
                        Reading.Failure.class,
                        failure ->
                                assertThat(failure.kind()).as(failure.cause()).isEqualTo(kind));
        return assertThat(((Reading.Failure) reading).cause());
    }

    @Override
    public void close() {
        opened.forEach(OpenTrigger::close);
        if (outbound != null) {
            outbound.close();
        }
    }
}
