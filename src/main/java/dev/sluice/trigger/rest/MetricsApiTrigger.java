package dev.sluice.trigger.rest;

import static java.util.Objects.requireNonNull;

import dev.sluice.decision.Reading;
import dev.sluice.decision.Signal;
import dev.sluice.net.Deadline;
import dev.sluice.net.Outbound;
import dev.sluice.net.Request;
import dev.sluice.net.Urls;
import dev.sluice.trigger.About;
import dev.sluice.trigger.Aggregation;
import dev.sluice.trigger.Checks;
import dev.sluice.trigger.ClusterAccess;
import dev.sluice.trigger.Parallel;
import dev.sluice.trigger.Param;
import dev.sluice.trigger.ReadException;
import dev.sluice.trigger.Source;
import dev.sluice.trigger.TriggerContext;
import dev.sluice.trigger.TriggerType;
import dev.sluice.trigger.http.Caller;
import dev.sluice.trigger.http.HttpAuth;
import dev.sluice.trigger.value.Locator;
import java.math.BigDecimal;
import java.net.URI;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.concurrent.atomic.AtomicReference;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;

/** {@code metrics-api}: a number in any HTTP answer. */
final class MetricsApiTrigger implements TriggerType<MetricsApiTrigger.Parameters> {

    private static final int ENDPOINTS_AT_ONCE = 256;

    enum Format {
        JSON,
        YAML,
        XML,
        PROMETHEUS
    }

    record Parameters(
            @Param("What to GET. It must answer 200.") URI url,
            @Param("Where the number is in the answer.") String valueLocation,

            @Param(value = "The target.", target = true) @Nullable
            BigDecimal targetValue,

            @Param(value = "Active above this.", otherwise = "0")
            BigDecimal activationTargetValue,

            @Param(value = "The answer's format.", otherwise = "json")
            Format format,

            @Param("Ask each ready endpoint of the Service that the URL's host names as `service.namespace`.")
            boolean aggregateFromKubeServiceEndpoints,

            @Param(value = "How the endpoints' numbers are combined.", otherwise = "average")
            Aggregation aggregationType,

            @Param("Accept any server certificate.") boolean unsafeSsl,
            @Param("How long a read may take.") @Nullable Duration timeout,
            HttpAuth auth) {

        Locator locator() {
            return switch (format) {
                case JSON -> Locator.json(valueLocation);
                case YAML -> Locator.yaml(valueLocation);
                case XML -> Locator.xml(valueLocation);
                case PROMETHEUS -> Locator.prometheus(valueLocation);
            };
        }
    }

    @Override
    public Class<Parameters> parameters() {
        return Parameters.class;
    }

    @Override
    public About about() {
        return About.real(
                        "A number, or a Kubernetes quantity such as `500m`, in the answer to an HTTP request.",
                        "HTTP and HTTPS servers")
                .ignored("metricName", "a trigger is known by its name")
                .note("""
                        | Format | `valueLocation` |
                        |---|---|
                        | `json`, `yaml` | A GJSON path: `a.b`, `a.0.b`, `a\\.b`, `a.#` (length), `a.#(k=="x").v`, `a.#(n>1)#\\|#`, wildcards, and \
                        `@reverse`, `@flatten`, `@join`, `@keys`, `@values`, `@fromstr`, `@this`, `@valid`, `@ugly` and `@pretty`. \
                        Multipaths, literals, JSON lines, modifier arguments, `@dig`, `@group` and `@tostr` are refused. \
                        At most 1,000 characters, with queries nested 8 deep. |
                        | `xml` | Element names and indexes, such as `stats.queue.1.depth`. The root's name is optional, and the last name may be an attribute. |
                        | `prometheus` | A selector with `=`, `!=`, `=~` and `!~`. The first matching sample is read. |""")
                .note(
                        "With aggregation, each endpoint is asked for the URL's path and query, on the URL's port or else on the only"
                                + " port that it has. Endpoints that fail are left out, and the read fails when none answers.");
    }

    @Override
    public void check(Parameters p, Checks checks) {
        p.auth().check(checks);
        Locator.check(checks, p::locator);
        if (p.aggregateFromKubeServiceEndpoints() && !Urls.host(p.url()).matches("[^.]+\\.[^.].*")) {
            checks.invalid(
                    "url", "url must have a host of the form service.namespace for aggregateFromKubeServiceEndpoints");
        }
    }

    @Override
    public Signal signal(Parameters p) {
        return new Signal.Measured(p.targetValue(), p.activationTargetValue(), Signal.Nature.METRIC);
    }

    @Override
    public String metricStem(Parameters p) {
        return "metric-api-" + p.valueLocation();
    }

    @Override
    public @Nullable Duration timeout(Parameters p) {
        return p.timeout();
    }

    @Override
    public Source open(Parameters p, TriggerContext context) throws Exception {
        Request request = p.auth().apply(Request.get(p.url()), p.unsafeSsl());
        Locator locator = p.locator();
        Outbound.Reader<BigDecimal> reader = response -> {
            if (response.status() != 200) {
                throw response.failure("");
            }
            return locator.find(response.body());
        };
        Caller caller = p.auth().caller(context);
        Source source = p.aggregateFromKubeServiceEndpoints()
                ? () -> Reading.of(aggregate(p, context, request, one -> caller.send(one, reader)))
                : () -> Reading.of(caller.send(request, reader));
        return source.closing(caller);
    }

    private static BigDecimal aggregate(
            Parameters p, TriggerContext context, Request request, Parallel.Work<Request, BigDecimal> read)
            throws Exception {
        String[] host = request.host().split("\\.", 3);
        Map<String, List<Integer>> ports = context.cluster().readyEndpoints(host[1], host[0]).stream()
                .collect(Collectors.groupingBy(
                        ClusterAccess.Endpoint::address,
                        Collectors.mapping(ClusterAccess.Endpoint::port, Collectors.toList())));
        if (ports.isEmpty()) {
            throw ReadException.source("the Service " + host[1] + "/" + host[0] + " has no ready endpoint");
        }
        // One pod that hangs must leave time to combine the others.
        Duration whole = p.timeout() != null && p.timeout().isPositive()
                ? p.timeout()
                : context.outbound().settings().timeout();
        Duration each = whole.multipliedBy(3).dividedBy(4);
        var failure = new AtomicReference<Exception>();
        List<BigDecimal> values = Parallel.map(ports.entrySet(), ENDPOINTS_AT_ONCE, pod -> {
                    int port = Set.copyOf(pod.getValue()).size() == 1
                            ? pod.getValue().getFirst()
                            : request.port();
                    try {
                        return Optional.of(Deadline.within(each, () -> read.apply(request.at(pod.getKey(), port))));
                    } catch (Exception e) {
                        failure.set(e);
                        return Optional.<BigDecimal>empty();
                    }
                })
                .stream()
                .flatMap(Optional::stream)
                .toList();
        if (values.isEmpty()) {
            throw requireNonNull(failure.get());
        }
        return p.aggregationType().of(values);
    }
}
