package dev.sluice.trigger;

import dev.sluice.decision.ResourceId;
import dev.sluice.net.Outbound;
import java.time.Clock;
import java.util.Map;

/**
 * What a source may use.
 *
 * @param environment Sluice's own variables, not the workload's
 * @param owner the resource that the trigger belongs to; see {@link TriggerType#scope}
 */
public record TriggerContext(
        Outbound outbound,
        SharedClients clients,
        Map<String, String> environment,
        Clock clock,
        ResourceId owner,
        ClusterAccess cluster) {

    @Override
    public String toString() {
        return "TriggerContext[" + owner + "]";
    }
}
