package dev.sluice.cluster;

import dev.sluice.decision.ResourceId;
import dev.sluice.resource.Condition;
import dev.sluice.resource.KedaResource;
import dev.sluice.resource.ScaledJob;
import dev.sluice.resource.ScaledJobStatus;
import dev.sluice.resource.ScaledObject;
import dev.sluice.resource.ScaledObjectSpec;
import dev.sluice.resource.ScaledObjectStatus;
import java.time.Instant;
import java.util.List;
import java.util.Objects;
import java.util.Optional;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import tools.jackson.databind.JsonNode;
import tools.jackson.databind.node.ArrayNode;
import tools.jackson.databind.node.ObjectNode;

/**
 * What is kept of a ScaledObject or ScaledJob.
 *
 * @param status a ScaledObjectStatus or a ScaledJobStatus; null until one is written
 */
public record Manifest(
        Definition definition,
        List<String> finalizers,
        boolean terminating,
        @Nullable Object status) {

    static final String LAST_APPLIED = "kubectl.kubernetes.io/last-applied-configuration";

    /**
     * The part that its author wrote. Status writes leave the same instance in place, so they cause no new evaluation.
     *
     * @param revision changes with the spec, the labels and the annotations
     * @param resource the spec, and the annotations that bear on scaling
     * @param target null for a ScaledJob, and for a ScaledObject that names none
     * @param template null for a ScaledObject
     */
    public record Definition(
            ResourceId id,
            Instant created,
            String revision,
            KedaResource<?, ?> resource,
            @Nullable Target target,
            @Nullable JobTemplate template) {}

    static Manifest of(ResourceId.Kind kind, JsonNode object, @Nullable Manifest previous, String sluiceVersion) {
        ObjectNode metadata = object.withObjectProperty("metadata");
        ArrayNode authored = Json.MAPPER.createArrayNode();
        Stream.of("uid", "generation", "labels", "annotations")
                .map(metadata::get)
                .forEach(authored::add);
        String revision = Json.digest(authored);
        Class<?> statusType = kind == ResourceId.Kind.SCALED_OBJECT ? ScaledObjectStatus.class : ScaledJobStatus.class;
        JsonNode status = ((ObjectNode) object).remove("status");
        List<String> finalizers = Finalizers.of(object);
        boolean terminating = Json.terminating(object);
        Definition definition = previous != null && previous.definition.revision.equals(revision)
                ? previous.definition
                : define(kind, object, revision, sluiceVersion);
        return new Manifest(
                definition,
                finalizers,
                terminating,
                status == null ? null : Json.MAPPER.treeToValue(status, statusType));
    }

    private static Definition define(ResourceId.Kind kind, JsonNode object, String revision, String sluiceVersion) {
        ObjectNode metadata = object.withObjectProperty("metadata");
        ResourceId id = new ResourceId(kind, Json.namespace(object), Json.name(object), Json.text(metadata, "uid"));
        Instant created = Objects.requireNonNull(Json.time(metadata, "creationTimestamp"));
        JobTemplate template = kind == ResourceId.Kind.SCALED_JOB ? new JobTemplate(object, sluiceVersion) : null;
        metadata.retain("name", "namespace", "creationTimestamp", "annotations")
                .withObjectProperty("annotations")
                .remove(LAST_APPLIED);
        KedaResource<?, ?> resource = template == null
                ? Json.MAPPER.treeToValue(object, ScaledObject.class)
                : Json.MAPPER.treeToValue(object, ScaledJob.class);
        return new Definition(id, created, revision, resource, target(id, resource), template);
    }

    private static @Nullable Target target(ResourceId id, KedaResource<?, ?> resource) {
        ScaledObjectSpec.ScaleTargetRef reference =
                resource.getSpec() instanceof ScaledObjectSpec spec ? spec.scaleTargetRef() : null;
        return reference == null || reference.name() == null
                ? null
                : Target.of(
                        id.namespace(), reference.apiVersionOrDefault(), reference.kindOrDefault(), reference.name());
    }

    public static Watch<Manifest> watch(
            Connection connection,
            ResourceId.Kind kind,
            String labelSelector,
            String sluiceVersion,
            Watch.Listener<Manifest> listener) {
        return connection.watch(
                ApiKind.of(kind),
                connection.scope().labelled(labelSelector),
                (object, previous) -> of(kind, object, previous, sluiceVersion),
                listener);
    }

    public ResourceId id() {
        return definition.id;
    }

    public @Nullable Target target() {
        return definition.target;
    }

    public String path() {
        return ApiKind.of(id().kind()).path(id().namespace(), id().name());
    }

    public List<Condition> conditions() {
        List<Condition> conditions = switch (status) {
            case ScaledObjectStatus object -> object.conditions();
            case ScaledJobStatus job -> job.conditions();
            case null, default -> null;
        };
        return conditions == null ? List.of() : conditions;
    }

    public Optional<Condition> condition(String type) {
        return conditions().stream()
                .filter(condition -> type.equals(condition.type()))
                .findFirst();
    }

    public boolean isTrue(String type) {
        return condition(type)
                .filter(condition -> "True".equals(condition.status()))
                .isPresent();
    }

    public @Nullable Instant lastActive() {
        String time = switch (status) {
            case ScaledObjectStatus object -> object.lastActiveTime();
            case ScaledJobStatus job -> job.lastActiveTime();
            case null, default -> null;
        };
        try {
            return time == null ? null : Instant.parse(time);
        } catch (java.time.format.DateTimeParseException _) {
            // The API server accepts a few spellings that RFC 3339 does not, though neither controller writes them.
            return null;
        }
    }
}
