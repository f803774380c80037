package dev.sluice.control;

import dev.sluice.cluster.Api;
import dev.sluice.cluster.ApiKind;
import dev.sluice.cluster.Json;
import dev.sluice.decision.ResourceId;
import java.util.Optional;
import tools.jackson.databind.JsonNode;

/** Fetches a resource's whole manifest, of which the cycles keep only a part. It may hold inline secrets. */
public final class Manifests {

    private final Api api;

    Manifests(Api api) {
        this.api = api;
    }

    /** As the API server has it now; empty once it is deleted. Throws {@link ApiException} when that cannot be known. */
    public Optional<JsonNode> live(ResourceId id) {
        return api.find(ApiKind.of(id.kind()).path(id.namespace(), id.name()))
                .filter(object -> Json.text(object.path("metadata"), "uid").equals(id.uid()));
    }
}
