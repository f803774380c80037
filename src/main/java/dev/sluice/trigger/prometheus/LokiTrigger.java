package dev.sluice.trigger.prometheus;

import dev.sluice.decision.Signal;
import dev.sluice.net.Request;
import dev.sluice.trigger.About;
import dev.sluice.trigger.Checks;
import dev.sluice.trigger.Param;
import dev.sluice.trigger.Source;
import dev.sluice.trigger.TriggerContext;
import dev.sluice.trigger.TriggerType;
import dev.sluice.trigger.http.Caller;
import dev.sluice.trigger.http.HttpAuth;
import java.math.BigDecimal;
import java.net.URI;
import org.jspecify.annotations.Nullable;

/** {@code loki}: one number from a LogQL metric query. */
final class LokiTrigger implements TriggerType<LokiTrigger.Parameters> {

    private static final String QUERY_PATH = "/loki/api/v1/query";

    record Parameters(
            @Param("The server, with any path that a gateway puts before `/loki`.")
            URI serverAddress,

            @Param("A LogQL metric query that gives at most one series.")
            String query,

            @Param(value = "The target.", target = true) @Nullable
            BigDecimal threshold,

            @Param(value = "Active above this.", otherwise = "0")
            BigDecimal activationThreshold,

            @Param("The tenant, sent as `X-Scope-OrgID`.") @Nullable
            String tenantName,

            @Param(
                    value =
                            "Read an empty, NaN or infinite result as no data, which counts as 0. If false, it is a failure.",
                    otherwise = "true")
            boolean ignoreNullValues,

            @Param("Accept any server certificate.") boolean unsafeSsl,
            HttpAuth auth) {}

    @Override
    public Class<Parameters> parameters() {
        return Parameters.class;
    }

    @Override
    public About about() {
        return About.standIn("The result of a LogQL query.", "a local server that follows Loki's HTTP API");
    }

    @Override
    public void check(Parameters p, Checks checks) {
        p.auth().check(checks);
        AveragedQuery.advise(p.query(), checks);
    }

    @Override
    public Signal signal(Parameters p) {
        return new Signal.Measured(p.threshold(), p.activationThreshold(), Signal.Nature.METRIC);
    }

    @Override
    public Source open(Parameters p, TriggerContext context) throws Exception {
        Request query = Request.get(p.serverAddress())
                .path(missingPath(p.serverAddress()))
                .query("query", p.query());
        Request request = p.auth()
                .apply(p.tenantName() == null ? query : query.header("X-Scope-OrgID", p.tenantName()), p.unsafeSsl());
        Caller caller = p.auth().caller(context);
        Source source = () -> caller.send(request, response -> InstantResult.read(response, p.ignoreNullValues()));
        return source.closing(caller);
    }

    /** An address may already be the start of the query's path, or end in all of it. Any other path is a gateway's. */
    private static String missingPath(URI server) {
        String given = server.getRawPath().replaceFirst("/$", "");
        if (given.endsWith(QUERY_PATH)) {
            return "";
        }
        return QUERY_PATH.startsWith(given + "/") ? QUERY_PATH.substring(given.length()) : QUERY_PATH;
    }
}
