package dev.sluice.policy;

import dev.sluice.resource.Crds;
import dev.sluice.resource.KedaResource;
import java.time.Instant;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;

/** One keda.sh resource in a text, whether or not an API server would take it. */
public final class Manifest {

    private static final List<String> TOP_LEVEL = List.of("apiVersion", "kind", "metadata", "spec", "status");

    private final Node node;
    private final List<Finding> schemaFindings = new ArrayList<>();
    private final @Nullable KedaResource<?, ?> resource;

    private Manifest(Node node, @Nullable Class<? extends KedaResource<?, ?>> kind) {
        this.node = node;
        if (kind == null) {
            List<String> kinds = Crds.KINDS.stream().map(Class::getSimpleName).toList();
            schemaFindings.add(
                    Code.UNKNOWN_KIND.at("kind", "keda.sh has no such kind", Findings.respell(kind(), kinds)));
        }
        resource = kind == null ? null : validated(kind);
    }

    /** Empty for a document of any other kind. A slip in either apiVersion or kind does not hide a resource. */
    static Optional<Manifest> of(Node node) {
        String apiVersion = node.text("apiVersion");
        for (var kind : Crds.KINDS) {
            if (kind.getSimpleName().equals(node.text("kind"))) {
                boolean otherProject = apiVersion.contains(".")
                        && !apiVersion.toLowerCase(Locale.ROOT).contains("keda");
                return otherProject ? Optional.empty() : Optional.of(new Manifest(node, kind));
            }
        }
        return apiVersion.startsWith(KedaResource.GROUP + "/")
                ? Optional.of(new Manifest(node, null))
                : Optional.empty();
    }

    private @Nullable KedaResource<?, ?> validated(Class<? extends KedaResource<?, ?>> kind) {
        if (!node.text("apiVersion").equals(KedaResource.API_VERSION)) {
            schemaFindings.add(Code.UNKNOWN_KIND.at(
                    "apiVersion", kind() + " is not served in this API version", "Use " + KedaResource.API_VERSION));
        }
        var check = new SchemaCheck(schemaFindings);
        for (String key : node.members().keySet()) {
            if (!TOP_LEVEL.contains(key)) {
                check.unknownField(key, TOP_LEVEL, key);
            }
        }
        Object metadata = check.required(node, "metadata", Schemas.METADATA, "metadata");
        if (metadata != null
                && name().isEmpty()
                && node.text("metadata", "generateName").isEmpty()) {
            check.missing("metadata.name", "Give the resource a name");
        }
        Object spec = check.required(node, "spec", Schemas.spec(kind), "spec");
        return check.complete() && metadata instanceof Map<?, ?> meta && spec instanceof Map<?, ?> fields
                ? Binder.resource(kind, meta, fields)
                : null;
    }

    public String kind() {
        return node.text("kind");
    }

    /** Empty when the text leaves it to kubectl. */
    public String namespace() {
        return node.text("metadata", "namespace");
    }

    public String name() {
        return node.text("metadata", "name");
    }

    /** The resource as its author meant it, without its status; null when a required field is missing. */
    public @Nullable KedaResource<?, ?> resource() {
        return resource;
    }

    /** Where a finding's field is or, if it is absent, the nearest part around it. */
    public Position position(String field) {
        return node.find(field);
    }

    List<Finding> schemaFindings() {
        return schemaFindings;
    }

    /** What the API server would refuse, and what the controller would say. No field gets a second error. */
    public List<Finding> findings(Instant now) {
        List<Finding> all = new ArrayList<>(schemaFindings);
        if (resource != null) {
            Set<String> refused = schemaFindings.stream()
                    .filter(Finding::isError)
                    .map(Finding::field)
                    .collect(Collectors.toSet());
            for (Finding finding : Policies.findings(resource, now)) {
                if (!finding.isError() || !refused.contains(finding.field())) {
                    all.add(finding);
                }
            }
        }
        return all;
    }
}
