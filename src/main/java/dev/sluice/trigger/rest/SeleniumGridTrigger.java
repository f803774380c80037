package dev.sluice.trigger.rest;

import static dev.sluice.trigger.Param.Place.AUTH;
import static dev.sluice.trigger.Param.Place.ENV;
import static dev.sluice.trigger.Param.Place.METADATA;

import dev.sluice.decision.Reading;
import dev.sluice.decision.Signal;
import dev.sluice.net.Request;
import dev.sluice.net.Tls;
import dev.sluice.trigger.About;
import dev.sluice.trigger.Checks;
import dev.sluice.trigger.Param;
import dev.sluice.trigger.ReadException;
import dev.sluice.trigger.Source;
import dev.sluice.trigger.TriggerContext;
import dev.sluice.trigger.TriggerType;
import java.math.BigDecimal;
import java.net.URI;
import java.util.Objects;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import tools.jackson.databind.JsonNode;

/** {@code selenium-grid}: the nodes that a Grid's sessions, running and queued, call for. */
final class SeleniumGridTrigger implements TriggerType<SeleniumGridTrigger.Parameters> {

    private static final String QUERY = """
            {"query": "{ sessionsInfo { sessionQueueRequests } nodesInfo { nodes { status maxSession sessionCount stereotypes sessions { slot { stereotype } } } } }"}""";

    record Parameters(
            @Param(
                    value = "The Grid's GraphQL endpoint.",
                    from = {AUTH, METADATA})
            URI url,

            @Param("The `browserName` that this kind of node offers.") @Nullable
            String browserName,

            @Param("The name that its slots report, if different, as with `msedge`.") @Nullable
            String sessionBrowserName,

            @Param("Its version. A request for a prefix of it matches.") @Nullable
            String browserVersion,

            @Param("Its platform.") @Nullable String platformName,

            @Param("More capabilities that a request must have, as a JSON object.") @Nullable
            String capabilities,

            @Param(value = "Whether it can serve requests for `se:downloadsEnabled`.", otherwise = "true")
            boolean enableManagedDownloads,

            @Param(value = "How many sessions one node runs at once.", otherwise = "1", min = 1)
            int nodeMaxSessions,

            @Param(value = "Active above this.", otherwise = "0")
            long activationThreshold,

            @Param("Accept any server certificate.") boolean unsafeSsl,

            @Param(
                    value = "`Basic`, or the scheme for `accessToken`, which is otherwise `Bearer`.",
                    from = {AUTH, ENV})
            @Nullable
            String authType,

            @Param(
                    value = "For basic authentication.",
                    from = {AUTH, ENV})
            @Nullable
            String username,

            @Param(
                    value = "For basic authentication.",
                    from = {AUTH, ENV},
                    secret = true)
            @Nullable
            String password,

            @Param(
                    value = "A token for any other scheme.",
                    from = {AUTH, ENV},
                    secret = true)
            @Nullable
            String accessToken) {}

    @Override
    public Class<Parameters> parameters() {
        return Parameters.class;
    }

    @Override
    public About about() {
        return About.standIn(
                "Matching sessions that are running, plus the new nodes that queued requests need. The target is 1.",
                "a local server that follows the Grid's GraphQL schema");
    }

    @Override
    public void check(Parameters p, Checks checks) {
        if (p.capabilities() != null
                && !SeleniumNodeKind.embedded(p.capabilities()).isObject()) {
            checks.invalid("capabilities", "capabilities must be a JSON object");
        }
    }

    @Override
    public Signal signal(Parameters p) {
        return new Signal.Measured(
                BigDecimal.ONE, BigDecimal.valueOf(p.activationThreshold()), Signal.Nature.WAITING_AND_IN_FLIGHT);
    }

    @Override
    public String metricStem(Parameters p) {
        return Stream.of("selenium-grid", p.browserName(), p.browserVersion(), p.platformName())
                .filter(Objects::nonNull)
                .collect(Collectors.joining("-"));
    }

    @Override
    public Source open(Parameters p, TriggerContext context) {
        Request request = authenticated(
                p, Request.post(p.url(), "application/json", QUERY).tls(Tls.unverifiedIf(p.unsafeSsl())));
        var kind = new SeleniumNodeKind(p);
        return () -> context.outbound()
                .send(request, response -> count(response.ok().json().path("data"), kind, p.nodeMaxSessions()));
    }

    private static Request authenticated(Parameters p, Request request) {
        boolean basic = "basic".equalsIgnoreCase(p.authType());
        if ((basic || p.authType() == null) && p.username() != null) {
            return request.basic(p.username(), p.password());
        }
        return basic || p.accessToken() == null
                ? request
                : request.header("Authorization", Objects.toString(p.authType(), "Bearer") + " " + p.accessToken());
    }

    private static Reading count(JsonNode data, SeleniumNodeKind kind, int sessionsPerNode) {
        JsonNode requests = data.path("sessionsInfo").path("sessionQueueRequests");
        JsonNode nodes = data.path("nodesInfo").path("nodes");
        // GraphQL reports errors with status 200.
        if (!requests.isArray() || !nodes.isArray()) {
            throw ReadException.source("the answer has no queue and nodes; url must be the Grid's /graphql");
        }
        long waiting = requests.valueStream()
                .filter(request -> kind.serves(SeleniumNodeKind.embedded(request.asString(""))))
                .count();
        long running = 0;
        for (JsonNode node : nodes) {
            long busy = node.path("sessions")
                    .valueStream()
                    .filter(session -> kind.offers(SeleniumNodeKind.embedded(
                            session.path("slot").path("stereotype").asString(""))))
                    .count();
            running += busy;
            if (node.path("status").asString("").equalsIgnoreCase("UP")) {
                long slots = SeleniumNodeKind.embedded(node.path("stereotypes").asString(""))
                        .valueStream()
                        .filter(group -> kind.offers(group.path("stereotype")))
                        .mapToLong(group -> group.path("slots").asLong(0))
                        .sum();
                long free = Math.min(
                        slots - busy,
                        node.path("maxSession").asLong(0)
                                - node.path("sessionCount").asLong(0));
                waiting -= Math.clamp(free, 0, waiting);
            }
        }
        return Reading.of(running + Math.ceilDiv(waiting, sessionsPerNode)).withInFlight(running);
    }
}
