package dev.sluice.cluster;

import io.fabric8.kubernetes.api.model.Quantity;
import java.math.BigDecimal;
import java.time.Instant;
import java.util.Collection;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import tools.jackson.databind.JsonNode;

/**
 * What triggers need of a pod that has not failed.
 *
 * @param node empty until it is assigned to one
 * @param ready the status of the Ready condition; null when there is none
 * @param requests by resource and then by container, sidecars included; a container without a request maps to zero, and
 *     the pod's own request is under the empty name
 */
public record PodFacts(
        String name,
        String node,
        String phase,
        boolean terminating,
        @Nullable Instant started,
        @Nullable Boolean ready,
        @Nullable Instant readyChanged,
        Map<String, Map<String, BigDecimal>> requests) {

    static @Nullable PodFacts of(JsonNode pod) {
        JsonNode status = pod.path("status");
        String phase = status.path("phase").asString("Pending").intern();
        if (phase.equals("Failed")) {
            return null;
        }
        JsonNode ready = Json.condition(pod, "Ready");
        JsonNode spec = pod.path("spec");
        return new PodFacts(
                Json.name(pod),
                Json.text(spec, "nodeName"),
                phase,
                Json.terminating(pod),
                Json.time(status, "startTime"),
                ready.isMissingNode() ? null : Json.isTrue(ready),
                Json.time(ready, "lastTransitionTime"),
                Map.of("cpu", requests(spec, "cpu"), "memory", requests(spec, "memory")));
    }

    private static Map<String, BigDecimal> requests(JsonNode spec, String resource) {
        Map<String, BigDecimal> requests = new HashMap<>();
        Stream<JsonNode> sidecars = spec.path("initContainers")
                .valueStream()
                .filter(container -> Json.text(container, "restartPolicy").equals("Always"));
        Stream.concat(spec.path("containers").valueStream(), sidecars)
                .forEach(container -> requests.put(
                        Json.text(container, "name").intern(),
                        quantity(container.path("resources").path("requests"), resource)));
        BigDecimal own = quantity(spec.path("resources").path("requests"), resource);
        if (own.signum() > 0) {
            requests.put("", own);
        }
        return Map.copyOf(requests);
    }

    static BigDecimal quantity(JsonNode parent, String field) {
        return new Quantity(parent.path(field).asString("0")).getNumericalAmount();
    }

    public boolean runningAndReady() {
        return phase.equals("Running") && Boolean.TRUE.equals(ready);
    }

    /** The request of one container, or of the whole pod; null when any counted container has none. */
    @Nullable
    BigDecimal request(String resource, @Nullable String container) {
        Map<String, BigDecimal> byContainer = requests.getOrDefault(resource, Map.of());
        Collection<BigDecimal> counted = container != null || byContainer.containsKey("")
                ? List.of(byContainer.getOrDefault(container == null ? "" : container, BigDecimal.ZERO))
                : byContainer.values();
        return counted.stream().anyMatch(request -> request.signum() == 0)
                ? null
                : counted.stream().reduce(BigDecimal.ZERO, BigDecimal::add);
    }
}
