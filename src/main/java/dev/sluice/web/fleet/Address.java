package dev.sluice.web.fleet;

import dev.sluice.decision.ResourceId;
import dev.sluice.decision.ResourceId.Kind;

/** How a URL names a resource. It may not exist, and the caller may not be allowed to know. */
public record Address(Kind kind, String namespace, String name) {

    /** The pattern of {@link #path()}, for request mappings. */
    public static final String PATTERN = "/namespaces/{namespace}/{kind:scaledobjects|scaledjobs}/{name}";

    public static Address of(ResourceId id) {
        return new Address(id.kind(), id.namespace(), id.name());
    }

    /** The resource's page, and under /api/v1 its JSON. */
    public String path() {
        return "/namespaces/" + namespace + "/" + kind.plural() + "/" + name;
    }
}
