package dev.sluice.cluster;

import java.time.Duration;
import java.time.Instant;
import java.util.List;
import java.util.Map;

/** Whether KEDA's operator is running, judged by its Lease. */
public final class KedaPresence {

    private final Watch<Instant> renewals;
    private final Duration quietPeriod;

    /** @param namespace where KEDA runs, or the empty string to look everywhere */
    public KedaPresence(Connection connection, String namespace, Duration quietPeriod) {
        this.quietPeriod = quietPeriod;
        Watch.Scope scope = Watch.Scope.of(namespace.isEmpty() ? List.of() : List.of(namespace))
                .where(Map.of("metadata.name", "operator.keda.sh"));
        renewals = connection.watch(
                ApiKind.LEASE, scope, (lease, _) -> Json.time(lease.path("spec"), "renewTime"), (_, _, _) -> {});
    }

    public Watch<?> watch() {
        return renewals;
    }

    public boolean installed(Instant now) {
        return renewals.values().anyMatch(renewed -> renewed.plus(quietPeriod).isAfter(now));
    }
}
