package dev.sluice.trigger.rest;

import static dev.sluice.trigger.Param.Place.AUTH;
import static dev.sluice.trigger.Param.Place.ENV;
import static dev.sluice.trigger.Param.Place.METADATA;
import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Objects.requireNonNull;

import dev.sluice.decision.Reading;
import dev.sluice.decision.Signal;
import dev.sluice.net.Json;
import dev.sluice.net.OutboundException;
import dev.sluice.net.Request;
import dev.sluice.net.Response;
import dev.sluice.net.Tls;
import dev.sluice.net.Urls;
import dev.sluice.trigger.About;
import dev.sluice.trigger.Checks;
import dev.sluice.trigger.Param;
import dev.sluice.trigger.ReadException;
import dev.sluice.trigger.Source;
import dev.sluice.trigger.TriggerContext;
import dev.sluice.trigger.TriggerType;
import dev.sluice.trigger.value.Locator;
import dev.sluice.trigger.value.ValuePath;
import java.math.BigDecimal;
import java.net.URI;
import java.util.ArrayList;
import java.util.Base64;
import java.util.Collections;
import java.util.List;
import java.util.Objects;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;
import tools.jackson.databind.JsonNode;
import tools.jackson.databind.node.ObjectNode;

/** {@code elasticsearch}: a number in the result of a search. */
final class ElasticsearchTrigger implements TriggerType<ElasticsearchTrigger.Parameters> {

    private static final ValuePath TIMED_OUT = ValuePath.parse("timed_out");
    private static final ValuePath FAILED_SHARDS = ValuePath.parse("_shards.failed");

    record Parameters(
            @Param(
                    value = "The cluster's nodes. The next is tried when one fails.",
                    from = {AUTH, METADATA})
            List<URI> addresses,

            @Param(
                    value = "An Elastic Cloud deployment, instead of `addresses`.",
                    from = {AUTH, METADATA})
            @Nullable
            String cloudID,

            @Param(
                    value = "For basic authentication.",
                    from = {AUTH, METADATA})
            @Nullable
            String username,

            @Param(
                    value = "For basic authentication.",
                    from = {AUTH, ENV, METADATA},
                    secret = true)
            @Nullable
            String password,

            @Param(
                    value = "An encoded API key, instead of a user.",
                    from = {AUTH, METADATA},
                    secret = true)
            @Nullable
            String apiKey,

            @Param(
                    value = "The indexes to search.",
                    from = {AUTH, METADATA},
                    separator = ";",
                    required = true)
            List<String> index,

            @Param(
                    value = "A search request's JSON body.",
                    from = {AUTH, METADATA})
            @Nullable
            String query,

            @Param(
                    value = "A stored search template, instead of `query`.",
                    from = {AUTH, METADATA})
            @Nullable
            String searchTemplateName,

            @Param(value = "The template's parameters, each as `name:value`.", separator = ";")
            List<String> parameters,

            @Param(
                    value = "A path as in `metrics-api`, such as `hits.total.value`.",
                    from = {AUTH, METADATA})
            String valueLocation,

            @Param(
                    value = "The target.",
                    from = {AUTH, METADATA},
                    target = true)
            @Nullable
            BigDecimal targetValue,

            @Param(value = "Active above this.", otherwise = "0")
            BigDecimal activationTargetValue,

            @Param("Read a null or absent value as no data, which counts as 0.")
            boolean ignoreNullValues,

            @Param("Accept any server certificate.") boolean unsafeSsl) {}

    @Override
    public Class<Parameters> parameters() {
        return Parameters.class;
    }

    @Override
    public About about() {
        return About.standIn(
                        "A number in the result of a search or a search template.",
                        "a local server that follows Elasticsearch's search API")
                .ignored("metricName", "a trigger is known by its name")
                .note(
                        "An error, a search that timed out and one with failed shards are failures, whatever `ignoreNullValues` says.")
                .note(
                        "With `query`, `hits.total` is exact unless the query sets `track_total_hits`. A template must set that"
                                + " itself, or Elasticsearch stops counting at 10,000.");
    }

    @Override
    public void check(Parameters p, Checks checks) {
        oneOf(checks, "addresses", "cloudID");
        oneOf(checks, "query", "searchTemplateName");
        if (p.cloudID() != null) {
            checks.require("apiKey", "with cloudID");
            if (cloudAddress(p.cloudID()) == null) {
                checks.invalid("cloudID", "cloudID must be as the Elastic Cloud console shows it");
            }
        }
        if (p.username() != null) {
            checks.require("password", "with username");
        }
        if (p.parameters().stream().anyMatch(pair -> pair.indexOf(':') < 1)) {
            checks.invalid("parameters", "parameters must be pairs such as a:1;b:2");
        }
        Locator.check(checks, () -> ValuePath.parse(p.valueLocation()));
    }

    private static void oneOf(Checks checks, String first, String second) {
        if (checks.given(first) && checks.given(second)) {
            checks.invalid(second, first + " and " + second + " exclude each other");
        } else if (!checks.given(second)) {
            checks.require(first, "unless there is a " + second);
        }
    }

    @Override
    public Signal signal(Parameters p) {
        return new Signal.Measured(p.targetValue(), p.activationTargetValue(), Signal.Nature.METRIC);
    }

    @Override
    public String metricStem(Parameters p) {
        return "elasticsearch-" + Objects.toString(p.searchTemplateName(), "query");
    }

    @Override
    public Source open(Parameters p, TriggerContext context) {
        List<URI> addresses = p.cloudID() == null ? p.addresses() : List.of(requireNonNull(cloudAddress(p.cloudID())));
        List<Request> nodes = new ArrayList<>(
                addresses.stream().map(address -> search(p, address)).toList());
        ValuePath path = ValuePath.parse(p.valueLocation());
        return () -> {
            for (int left = nodes.size() - 1; ; left--) {
                // The node goes to the back until it has answered, so one that hangs does not take the next read's time
                // too.
                Request node = nodes.getFirst();
                Collections.rotate(nodes, -1);
                try {
                    Reading reading = context.outbound().send(node, response -> value(p, path, response));
                    Collections.rotate(nodes, 1);
                    return reading;
                } catch (OutboundException e) {
                    if (left == 0
                            || e.kind() != OutboundException.Kind.FAILED
                            || Thread.currentThread().isInterrupted()) {
                        throw e;
                    }
                }
            }
        };
    }

    private static Request search(Parameters p, URI address) {
        String indexes = "/" + p.index().stream().map(Urls::encode).collect(Collectors.joining(","));
        Request request = Request.post(address, "application/json", p.query() == null ? template(p) : p.query())
                .path(indexes + (p.query() == null ? "/_search/template" : "/_search"))
                .tls(Tls.unverifiedIf(p.unsafeSsl()));
        // Left to itself, Elasticsearch stops counting at 10,000 hits.
        if (p.query() != null
                && p.valueLocation().startsWith("hits.total")
                && !p.query().contains("track_total_hits")) {
            request = request.query("track_total_hits", "true");
        }
        if (p.apiKey() != null) {
            return request.header("Authorization", "ApiKey " + p.apiKey());
        }
        return p.username() == null ? request : request.basic(p.username(), p.password());
    }

    private static String template(Parameters p) {
        ObjectNode body = Json.MAPPER.createObjectNode().put("id", p.searchTemplateName());
        ObjectNode parameters = body.putObject("params");
        p.parameters().stream()
                .map(pair -> pair.split(":", 2))
                .forEach(pair -> parameters.put(pair[0].strip(), pair[1].strip()));
        return body.toString();
    }

    private static Reading value(Parameters p, ValuePath path, Response response) throws OutboundException {
        if (response.status() == 404) {
            throw response.failure("no such index or search template");
        }
        byte[] body = response.ok().body();
        JsonNode failedShards = FAILED_SHARDS.find(body);
        if (!failedShards.isNumber()) {
            throw ReadException.source("the answer is not a search result");
        }
        if (failedShards.asInt() > 0 || TIMED_OUT.find(body).asBoolean(false)) {
            throw ReadException.source("the result is partial: the search timed out, or some shards failed");
        }
        JsonNode found = path.find(body);
        return p.ignoreNullValues() && (found.isNull() || found.isMissingNode())
                ? new Reading.NoData()
                : Reading.of(Locator.number(found, p.valueLocation()));
    }

    /** An ID is a label, a colon and the Base64 of {@code domain[:port]$cluster[:port]$kibana}. The cluster's port wins. */
    private static @Nullable URI cloudAddress(String id) {
        try {
            String[] parts = new String(Base64.getDecoder().decode(id.substring(id.lastIndexOf(':') + 1)), UTF_8)
                    .split("\\$", -1);
            if (parts.length < 2) {
                return null;
            }
            String[] cluster = parts[1].split(":", 2);
            String domain = cluster.length == 1 ? parts[0] : parts[0].split(":", 2)[0] + ":" + cluster[1];
            return Urls.parse("https://" + cluster[0] + "." + domain);
        } catch (IllegalArgumentException e) {
            return null;
        }
    }
}
