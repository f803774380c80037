package dev.sluice.trigger.rest;

import static dev.sluice.trigger.Param.Place.AUTH;
import static java.util.Objects.requireNonNull;

import dev.sluice.decision.Reading;
import dev.sluice.decision.Signal;
import dev.sluice.net.Request;
import dev.sluice.net.Tls;
import dev.sluice.net.Urls;
import dev.sluice.trigger.About;
import dev.sluice.trigger.Aggregation;
import dev.sluice.trigger.Checks;
import dev.sluice.trigger.Param;
import dev.sluice.trigger.ReadException;
import dev.sluice.trigger.Source;
import dev.sluice.trigger.TriggerContext;
import dev.sluice.trigger.TriggerType;
import dev.sluice.trigger.value.Locator;
import dev.sluice.trigger.value.ValuePath;
import java.math.BigDecimal;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import tools.jackson.databind.JsonNode;

/** {@code datadog}: a metric from Datadog's API, or from its Cluster Agent. */
final class DatadogTrigger implements TriggerType<DatadogTrigger.Parameters> {

    private static final Pattern HOST = Pattern.compile("[A-Za-z0-9.-]+(:\\d{1,5})?");
    private static final ValuePath AGENT_VALUE = ValuePath.parse("items.0.value");

    enum Combine {
        AVERAGE,
        MAX
    }

    enum AuthMode {
        BEARER
    }

    record Api(
            @Param("A metrics query, with a scope in braces.") @Nullable
            String query,

            @Param("How several series are combined. Without it, more than one is a failure.") @Nullable
            Combine queryAggregator,

            @Param(value = "The length of the window, in seconds.", otherwise = "90", min = 0)
            int age,

            @Param(value = "How many seconds ago the window ends.", otherwise = "0", min = 0)
            int timeWindowOffset,

            @Param(value = "How many points to go back from the latest.", otherwise = "0", min = 0)
            int lastAvailablePointOffset,

            @Param(value = "The API key.", from = AUTH, secret = true) @Nullable
            String apiKey,

            @Param(value = "An application key with the scope `timeseries_query`.", from = AUTH, secret = true)
            @Nullable
            String appKey,

            @Param(value = "The Datadog site.", from = AUTH, otherwise = "datadoghq.com")
            String datadogSite) {}

    record Agent(
            @Param("Cluster Agent: the DatadogMetric's name.") @Nullable
            String datadogMetricName,

            @Param("Cluster Agent: the DatadogMetric's namespace.") @Nullable
            String datadogMetricNamespace,

            @Param(value = "Cluster Agent: its metrics Service.", from = AUTH) @Nullable
            String datadogMetricsService,

            @Param(value = "Cluster Agent: that Service's namespace.", from = AUTH) @Nullable
            String datadogNamespace,

            @Param(value = "Cluster Agent: that Service's port.", from = AUTH, otherwise = "8443", min = 1, max = 65535)
            int datadogMetricsServicePort,

            @Param(value = "Cluster Agent: accept any server certificate.", from = AUTH)
            boolean unsafeSsl,

            @Param(value = "Cluster Agent: how to authenticate.", from = AUTH) @Nullable
            AuthMode authMode,

            @Param(value = "Cluster Agent: the bearer token.", from = AUTH, secret = true) @Nullable
            String token) {}

    record Parameters(
            @Param("Ask the Cluster Agent, not Datadog's API.")
            boolean useClusterAgentProxy,

            @Param(
                    value = "The target.",
                    name = {"targetValue", "queryValue"},
                    target = true)
            @Nullable
            BigDecimal targetValue,

            @Param(
                    value = "Active above this.",
                    name = {"activationQueryValue", "activationTargetValue"},
                    otherwise = "0")
            BigDecimal activation,

            @Param("The reading when there is no data. Without it, no data is a failure.") @Nullable
            BigDecimal metricUnavailableValue,

            @Param("How long a read may take.") @Nullable Duration timeout,

            @Param(value = "A PEM authority to trust. KEDA does not have this parameter.", from = AUTH) @Nullable
            String ca,

            Api api,
            Agent agent) {}

    @Override
    public Class<Parameters> parameters() {
        return Parameters.class;
    }

    @Override
    public About about() {
        return About.standIn(
                        "The latest point of a Datadog metrics query.",
                        "a local server that follows Datadog's query API and the Cluster Agent's")
                .ignored("hpaMetricName", "there is no HPA")
                .ignored(
                        "type",
                        "as in KEDA, only the trigger's metricType counts; use Value for global and AverageValue for average");
    }

    @Override
    public void check(Parameters p, Checks checks) {
        if (p.useClusterAgentProxy()) {
            Stream.of("datadogMetricName", "datadogMetricNamespace", "datadogMetricsService", "datadogNamespace")
                    .forEach(name -> checks.require(name, "with useClusterAgentProxy"));
            if (p.agent().authMode() != null) {
                checks.require("token", "for the authentication mode bearer");
            }
            return;
        }
        Stream.of("query", "apiKey", "appKey").forEach(name -> checks.require(name, "without useClusterAgentProxy"));
        String query = p.api().query();
        if (query != null && (query.indexOf('{') < 0 || query.lastIndexOf('}') < query.indexOf('{'))) {
            checks.invalid("query", "query needs a scope in braces, such as {*}");
        }
        if (!HOST.matcher(p.api().datadogSite()).matches()) {
            checks.invalid("datadogSite", "datadogSite must be a domain such as datadoghq.eu");
        }
    }

    @Override
    public Signal signal(Parameters p) {
        return new Signal.Measured(p.targetValue(), p.activation(), Signal.Nature.METRIC);
    }

    @Override
    public String metricStem(Parameters p) {
        return p.useClusterAgentProxy()
                ? agentMetric(p.agent())
                : "datadog-" + Objects.toString(p.api().query(), "").split("\\{", 2)[0];
    }

    @Override
    public @Nullable Duration timeout(Parameters p) {
        return p.timeout();
    }

    @Override
    public Source open(Parameters p, TriggerContext context) {
        return p.useClusterAgentProxy() ? agent(p, context) : api(p, context);
    }

    private static Source api(Parameters p, TriggerContext context) {
        Api api = p.api();
        Request query = Request.get(Urls.parse("https://api." + api.datadogSite() + "/api/v1/query"))
                .query("query", requireNonNull(api.query()))
                .header("DD-API-KEY", requireNonNull(api.apiKey()))
                .header("DD-APPLICATION-KEY", requireNonNull(api.appKey()))
                .tls(new Tls(p.ca(), null, null, null, false));
        return () -> {
            long to = context.clock().instant().getEpochSecond() - api.timeWindowOffset();
            Request window = query.query("from", Long.toString(to - api.age())).query("to", Long.toString(to));
            return context.outbound()
                    .send(
                            window,
                            response -> orFiller(
                                    p,
                                    response.status() == 422
                                            ? null
                                            : latest(api, response.ok().json())));
        };
    }

    private static Source agent(Parameters p, TriggerContext context) {
        Agent agent = p.agent();
        Request plain = Request.get(Urls.parse("https://" + agent.datadogMetricsService() + "."
                        + agent.datadogNamespace() + ":" + agent.datadogMetricsServicePort()))
                .path("/apis/external.metrics.k8s.io/v1beta1/namespaces/"
                        + Urls.encode(requireNonNull(agent.datadogMetricNamespace())) + "/"
                        + Urls.encode(agentMetric(agent)))
                .tls(new Tls(p.ca(), null, null, null, agent.unsafeSsl()));
        Request request = agent.authMode() == null ? plain : plain.bearer(requireNonNull(agent.token()));
        return () -> context.outbound()
                .send(
                        request,
                        response -> orFiller(
                                p,
                                response.status() == 422
                                        ? null
                                        : Locator.number(
                                                AGENT_VALUE.find(response.ok().body()), "items.0.value")));
    }

    private static String agentMetric(Agent agent) {
        return "datadogmetric@" + agent.datadogMetricNamespace() + ":" + agent.datadogMetricName();
    }

    /** Null if there is no series, or one has no point to give. */
    private static @Nullable BigDecimal latest(Api api, JsonNode answer) {
        JsonNode series = answer.path("series");
        if (!answer.path("status").asString("").equals("ok")) {
            throw ReadException.source("Datadog could not run the query");
        }
        if (series.size() > 1 && api.queryAggregator() == null) {
            throw ReadException.source(
                    "the query gives " + series.size() + " series; narrow it, or set queryAggregator");
        }
        List<BigDecimal> values = new ArrayList<>();
        for (JsonNode one : series) {
            JsonNode points = one.path("pointlist");
            int last = points.size() - 1;
            while (last >= 0 && !points.path(last).path(1).isNumber()) {
                last--;
            }
            if (last >= 0 && last < api.lastAvailablePointOffset()) {
                throw ReadException.source("the window has too few points for lastAvailablePointOffset; raise age");
            }
            JsonNode value = points.path(last - api.lastAvailablePointOffset()).path(1);
            if (!value.isNumber()) {
                return null;
            }
            values.add(Locator.number(value, "pointlist"));
        }
        return values.isEmpty()
                ? null
                : (api.queryAggregator() == Combine.AVERAGE ? Aggregation.AVERAGE : Aggregation.MAX).of(values);
    }

    private static Reading orFiller(Parameters p, @Nullable BigDecimal value) {
        if (value != null) {
            return Reading.of(value);
        }
        if (p.metricUnavailableValue() == null) {
            throw ReadException.source("Datadog has no data for the window, and metricUnavailableValue is not set");
        }
        return p.metricUnavailableValue().signum() == 0 ? new Reading.NoData() : Reading.of(p.metricUnavailableValue());
    }
}
