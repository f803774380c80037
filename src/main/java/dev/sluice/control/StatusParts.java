package dev.sluice.control;

import dev.sluice.decision.Fallback;
import dev.sluice.decision.Signal;
import dev.sluice.decision.TriggerOutcome;
import dev.sluice.resource.Condition;
import dev.sluice.resource.ScaledObjectStatus;
import dev.sluice.resource.TriggerActivity;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** What the statuses of both kinds have in common. Empty parts are null, as the API server returns them. */
record StatusParts(
        List<Condition> conditions,
        @Nullable String lastActiveTime,
        @Nullable List<String> externalMetricNames,
        @Nullable List<String> resourceMetricNames,
        @Nullable Map<String, ScaledObjectStatus.Health> health,
        @Nullable Map<String, TriggerActivity> activity,
        String triggerTypes,
        String authenticationNames) {

    static StatusParts of(
            List<Condition> conditions,
            @Nullable String lastActiveTime,
            TriggerSet triggers,
            List<TriggerOutcome> outcomes,
            @Nullable Fallback fallback) {
        List<String> external = new ArrayList<>();
        List<String> resource = new ArrayList<>();
        Map<String, ScaledObjectStatus.Health> health = new HashMap<>();
        Map<String, TriggerActivity> activity = new HashMap<>();
        Set<String> types = new LinkedHashSet<>();
        Set<String> authentications = new LinkedHashSet<>();
        for (int i = 0; i < triggers.all().size(); i++) {
            LiveTrigger trigger = triggers.all().get(i);
            types.add(trigger.policy().type());
            if (trigger.authentication() != null) {
                authentications.add(trigger.authentication().name());
            }
            if (trigger.policy().signal() instanceof Signal.Resource) {
                resource.add(trigger.policy().type());
                continue;
            }
            external.add(trigger.metricName());
            if (i < outcomes.size()) {
                TriggerOutcome outcome = outcomes.get(i);
                activity.put(trigger.metricName(), new TriggerActivity(outcome.active()));
                if (fallback != null) {
                    // Counting on past the threshold would cost a write for every failed read.
                    long failures = Math.min(outcome.failures(), fallback.failureThreshold() + 1L);
                    health.put(
                            trigger.metricName(),
                            new ScaledObjectStatus.Health(failures, failures == 0 ? "Happy" : "Failing"));
                }
            }
        }
        return new StatusParts(
                conditions,
                lastActiveTime,
                external.isEmpty() ? null : List.copyOf(external),
                resource.isEmpty() ? null : List.copyOf(resource),
                health.isEmpty() ? null : Map.copyOf(health),
                activity.isEmpty() ? null : Map.copyOf(activity),
                String.join(",", types),
                String.join(",", authentications));
    }
}
