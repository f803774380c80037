package dev.sluice.trigger.gcp;

import static java.util.Objects.requireNonNullElse;

import dev.sluice.decision.Reading;
import dev.sluice.net.Json;
import dev.sluice.net.Request;
import dev.sluice.net.Response;
import dev.sluice.net.Urls;
import dev.sluice.trigger.Numbers;
import dev.sluice.trigger.ReadException;
import dev.sluice.trigger.TriggerContext;
import dev.sluice.trigger.cloud.CloudRequests;
import dev.sluice.trigger.cloud.OwnIdentity;
import java.io.IOException;
import java.math.BigDecimal;
import java.net.URI;
import java.time.Duration;
import java.time.Instant;
import java.time.temporal.ChronoUnit;
import java.util.Map;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;
import tools.jackson.databind.JsonNode;

/** Reads the newest point of a query's first time series from Cloud Monitoring, in one project. */
final class Monitoring implements AutoCloseable {
    /** A project's ID or number, with the domain that older ones have. It goes into paths and queries as it is. */
    static final String PROJECT = "(?:[a-z0-9][-a-z0-9.]*:)?[a-zA-Z0-9][-a-zA-Z0-9]*";

    private final TriggerContext context;
    private final GcpLogin login;
    private final Request root;
    private final @Nullable BigDecimal valueIfNull;
    private @Nullable String project;

    /** @param project null for the credentials' own */
    Monitoring(
            GcpAuthentication authentication,
            @Nullable String project,
            @Nullable BigDecimal valueIfNull,
            TriggerContext context)
            throws Exception {
        String stated = OwnIdentity.variable(context.environment(), "CLOUDSDK_API_ENDPOINT_OVERRIDES_MONITORING");
        this.context = context;
        this.root = Request.get(Urls.parse(requireNonNullElse(stated, "https://monitoring.googleapis.com")));
        this.project = project;
        this.valueIfNull = valueIfNull;
        this.login = authentication.login(GcpLogin.MONITORING, context);
    }

    String project() throws Exception {
        if (project == null) {
            String own = login.project();
            if (!own.matches(PROJECT)) {
                throw ReadException.credential("the Google credentials' project is not a project ID");
            }
            project = own;
        }
        return project;
    }

    /** By a monitoring filter, over the last {@code window}. */
    Reading list(String filter, Duration window, Map<String, String> aggregation) throws Exception {
        Instant now = context.clock().instant().truncatedTo(ChronoUnit.SECONDS);
        Request request = root.path("/v3/projects/" + project() + "/timeSeries")
                .query("filter", filter + " AND resource.labels.project_id=\"" + project() + "\"")
                .query("interval.startTime", now.minus(window).toString())
                .query("interval.endTime", now.toString())
                .query("pageSize", "1");
        for (var setting : aggregation.entrySet()) {
            request = request.query("aggregation." + setting.getKey(), setting.getValue());
        }
        Request first = request;
        return newest(page -> page.isEmpty() ? first : first.query("pageToken", page), "/timeSeries/0/points/0/value");
    }

    /** By a query in the Monitoring Query Language. */
    Reading query(String query) throws Exception {
        URI url = root.path("/v3/projects/" + project() + "/timeSeries:query").url();
        return newest(
                page -> Request.post(
                        url,
                        "application/json",
                        Json.MAPPER.writeValueAsString(Map.of("query", query, "pageSize", 1, "pageToken", page))),
                "/timeSeriesData/0/pointData/0/values/0");
    }

    /** A page may be empty although more follow. */
    private Reading newest(Function<String, Request> pages, String pointer) throws IOException {
        String page = "";
        do {
            Request request = pages.apply(page).bearer(login.token());
            JsonNode answer = CloudRequests.send(context.outbound(), request, Monitoring::answer);
            JsonNode value = answer.at(pointer);
            if (!value.isMissingNode()) {
                return number(value);
            }
            page = answer.path("nextPageToken").asString("");
        } while (!page.isEmpty());
        if (valueIfNull == null) {
            throw ReadException.source(
                    "Cloud Monitoring has no recent data for this metric; if that is normal, set valueIfNull");
        }
        return CloudRequests.inPlaceOfData(valueIfNull);
    }

    private static JsonNode answer(Response response) throws IOException {
        switch (response.status()) {
            case 400 -> throw response.failure("the filter or aggregation does not suit the metric");
            case 403 -> throw response.failure("the account needs the role monitoring.viewer in the project");
            case 404 -> throw response.failure("there is no such project or metric type");
            default -> {}
        }
        JsonNode answer = response.ok().json();
        if (!answer.isObject()) {
            throw response.failure("the answer is not one that Cloud Monitoring gives");
        }
        if (!answer.path("executionErrors").isEmpty()
                || !answer.path("partialErrors").isEmpty()
                || !answer.path("unreachable").isEmpty()) {
            throw ReadException.source("Cloud Monitoring could read only part of the data");
        }
        return answer;
    }

    private static Reading number(JsonNode value) {
        if (value.has("distributionValue")) {
            throw ReadException.source(
                    "the metric is a distribution, so it needs an aggregation such as a mean or a percentile");
        }
        JsonNode number = value.has("int64Value") ? value.path("int64Value") : value.path("doubleValue");
        return Reading.of(Numbers.decimal(number.asString(""))
                .orElseThrow(() -> ReadException.source("the metric's value is not a finite number")));
    }

    @Override
    public void close() {
        login.close();
    }
}
