package dev.sluice.trigger.prometheus;

import dev.sluice.decision.Signal;
import dev.sluice.net.Request;
import dev.sluice.trigger.About;
import dev.sluice.trigger.Checks;
import dev.sluice.trigger.Param;
import dev.sluice.trigger.Source;
import dev.sluice.trigger.TriggerContext;
import dev.sluice.trigger.TriggerType;
import dev.sluice.trigger.gcp.GcpAuthentication;
import dev.sluice.trigger.http.Caller;
import dev.sluice.trigger.http.HttpAuth;
import java.math.BigDecimal;
import java.net.URI;
import java.time.Duration;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** {@code prometheus}: one number from an instant query. */
final class PrometheusTrigger implements TriggerType<PrometheusTrigger.Parameters> {

    record Parameters(
            @Param("The server, without `/api/v1/query`.") URI serverAddress,

            @Param("PromQL that gives a scalar or at most one series.")
            String query,

            @Param(value = "The target.", target = true) @Nullable
            BigDecimal threshold,

            @Param(value = "Active above this.", otherwise = "0")
            BigDecimal activationThreshold,

            @Param("Sent as the query parameter `namespace`, as Thanos wants it.") @Nullable
            String namespace,

            @Param("More query parameters.") Map<String, String> queryParameters,

            @Param("More headers, such as `X-Scope-OrgID=team`. `Host` is left out.")
            Map<String, String> customHeaders,

            @Param(
                    value =
                            "Read an empty, NaN or infinite result as no data, which counts as 0. If false, it is a failure.",
                    otherwise = "true")
            boolean ignoreNullValues,

            @Param("Accept any server certificate. `ca` and the mode `tls` turn this off.")
            boolean unsafeSsl,

            @Param("How long a read may take.") @Nullable Duration timeout,
            HttpAuth auth,
            ManagedAuth managed) {}

    @Override
    public Class<Parameters> parameters() {
        return Parameters.class;
    }

    @Override
    public About about() {
        return About.real("The result of a PromQL query.", "Prometheus")
                .ignored("metricName", "a trigger is known by its name")
                .ignored("cortexOrgID", "KEDA no longer reads it either; use customHeaders: X-Scope-OrgID=…")
                .unsupported(GcpAuthentication.KEY_FILE, GcpAuthentication.KEY_FILE_INSTEAD)
                .note("A query that is already an average or a ratio needs `metricType: Value`. Under the default,"
                        + " `AverageValue`, its result is divided by the number of replicas once more.");
    }

    @Override
    public void check(Parameters p, Checks checks) {
        p.auth().check(checks);
        if (p.auth().modes().isEmpty()) {
            p.managed().check(checks);
        } else if (checks.bound() && checks.mayHaveIdentity()) {
            checks.invalid("authModes", "authModes cannot be combined with a pod identity");
        }
        AveragedQuery.advise(p.query(), checks);
    }

    @Override
    public Signal signal(Parameters p) {
        return new Signal.Measured(p.threshold(), p.activationThreshold(), Signal.Nature.METRIC);
    }

    @Override
    public @Nullable Duration timeout(Parameters p) {
        return p.timeout();
    }

    @Override
    public Source open(Parameters p, TriggerContext context) throws Exception {
        // With no time parameter the server uses its own clock, so one request serves every read.
        Request query = Request.get(p.serverAddress()).path("/api/v1/query").query("query", p.query());
        if (p.namespace() != null) {
            query = query.query("namespace", p.namespace());
        }
        for (var parameter : p.queryParameters().entrySet()) {
            query = query.query(parameter.getKey(), parameter.getValue());
        }
        for (var header : p.customHeaders().entrySet()) {
            // KEDA ignores it too, and it could steer a cloud's token to another site behind the same front end.
            if (!header.getKey().equalsIgnoreCase("Host")) {
                query = query.header(header.getKey(), header.getValue());
            }
        }
        Request request = p.auth().apply(query, p.unsafeSsl() && !p.auth().hasCertificates());
        Caller caller = p.auth().modes().isEmpty()
                ? p.managed().caller(p.serverAddress(), context)
                : p.auth().caller(context);
        Source source = () -> caller.send(request, response -> InstantResult.read(response, p.ignoreNullValues()));
        return source.closing(caller);
    }
}
