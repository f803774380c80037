package dev.sluice.web.fleet;

import dev.sluice.control.Fleet;
import dev.sluice.control.ResourceView;
import dev.sluice.decision.ResourceId;
import dev.sluice.decision.ResourceId.Kind;
import dev.sluice.history.Recorder;
import dev.sluice.resource.KedaResource;
import dev.sluice.web.access.Access;
import dev.sluice.web.access.Caller;
import io.fabric8.kubernetes.client.KubernetesClient;
import io.fabric8.kubernetes.client.KubernetesClientException;
import io.fabric8.kubernetes.client.dsl.base.PatchContext;
import io.fabric8.kubernetes.client.dsl.base.PatchType;
import io.fabric8.kubernetes.client.dsl.base.ResourceDefinitionContext;
import java.time.Instant;
import java.util.Map;
import org.springframework.context.annotation.Lazy;
import org.springframework.http.HttpStatus;
import org.springframework.stereotype.Component;
import org.springframework.web.server.ResponseStatusException;
import tools.jackson.databind.json.JsonMapper;

/** Carries out an action for a caller who could have patched the resource themselves, and records who it was. */
@Lazy
@Component
public class Actions {

    private final Fleet fleet;
    private final Access access;
    private final KubernetesClient client;
    private final Recorder recorder;

    Actions(Fleet fleet, Access access, KubernetesClient client, Recorder recorder) {
        this.fleet = fleet;
        this.access = access;
        this.client = client;
        this.recorder = recorder;
    }

    public boolean offered(Caller caller, ResourceView view) {
        return view.observing() == null && access.mayChange(caller, view.id());
    }

    public void take(Caller caller, Address address, Command action) {
        access.requireChange(caller, address.kind(), address.namespace(), address.name());
        ResourceView view = fleet.find(address.kind(), address.namespace(), address.name())
                .orElseThrow(() -> Resources.missing(address));
        if (view.observing() != null) {
            // KEDA obeys the same annotations, so a pause here would reach the autoscaler that is in control.
            throw new ResponseStatusException(
                    HttpStatus.CONFLICT, "Sluice only observes this resource and changes nothing. " + view.observing());
        }
        if (action instanceof Command.Pause(Integer replicas) && replicas != null) {
            if (address.kind() == Kind.SCALED_JOB) {
                throw new ResponseStatusException(
                        HttpStatus.BAD_REQUEST, "A ScaledJob has no replicas to pause at. Leave replicas out.");
            }
            if (replicas < 0) {
                throw new ResponseStatusException(HttpStatus.BAD_REQUEST, "The parameter replicas must be 0 or more.");
            }
        }
        Instant now = Instant.now();
        annotate(view.id(), action, now);
        recorder.acted(view.id(), now, caller.name(), action.description());
    }

    private void annotate(ResourceId id, Command action, Instant now) {
        var type = new ResourceDefinitionContext.Builder()
                .withGroup(KedaResource.GROUP)
                .withVersion(KedaResource.VERSION)
                .withKind(id.kind().title())
                .withPlural(id.kind().plural())
                .withNamespaced(true)
                .build();
        var merge = new PatchContext.Builder()
                .withPatchType(PatchType.JSON_MERGE)
                .withFieldManager("sluice")
                .build();
        // With the uid, the patch fails if the name has meanwhile passed to a new resource.
        String patch = JsonMapper.shared()
                .writeValueAsString(
                        Map.of("metadata", Map.of("uid", id.uid(), "annotations", action.annotations(now))));
        try {
            client.genericKubernetesResources(type)
                    .inNamespace(id.namespace())
                    .withName(id.name())
                    .patch(merge, patch);
        } catch (KubernetesClientException e) {
            throw switch (e.getCode()) {
                case 404 -> Resources.missing(Address.of(id));
                // The API server's own message may quote the manifest, which can hold a secret.
                case 400, 403, 409, 422 ->
                    new ResponseStatusException(
                            HttpStatus.CONFLICT,
                            "The Kubernetes API server refused the change with status %d. Try it with kubectl annotate to see why."
                                    .formatted(e.getCode()));
                default ->
                    new ResponseStatusException(
                            HttpStatus.SERVICE_UNAVAILABLE, "The Kubernetes API server did not confirm the change.");
            };
        }
    }
}
