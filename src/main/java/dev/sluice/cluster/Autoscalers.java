package dev.sluice.cluster;

import dev.sluice.resource.Annotations;
import dev.sluice.resource.ScaledObject;
import java.util.List;
import java.util.Objects;
import java.util.function.Consumer;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import tools.jackson.databind.JsonNode;

/** The HorizontalPodAutoscalers in the cluster, by target. Sluice creates none, but must not fight one. */
public final class Autoscalers {

    /**
     * An HPA.
     *
     * @param scaledObject the ScaledObject for which KEDA made it, or the empty string
     */
    public record Hpa(Target target, String name, String uid, String scaledObject) {

        /** Null for one that is marked as no rival. */
        public static @Nullable Hpa of(JsonNode hpa) {
            JsonNode metadata = hpa.path("metadata");
            String owner = "";
            for (JsonNode reference : metadata.path("ownerReferences")) {
                if (Json.text(reference, "kind").equals(ApiKind.SCALED_OBJECT.kind())) {
                    owner = Json.text(reference, "name");
                }
            }
            if (owner.isEmpty()
                    && Json.text(metadata.path("annotations"), Annotations.HPA_OWNERSHIP)
                            .equals("false")) {
                return null;
            }
            JsonNode target = hpa.path("spec").path("scaleTargetRef");
            return new Hpa(
                    Target.of(
                            Json.namespace(hpa),
                            Json.text(target, "apiVersion"),
                            Json.text(target, "kind"),
                            Json.text(target, "name")),
                    Json.name(hpa),
                    Json.text(metadata, "uid"),
                    owner);
        }

        public boolean madeFor(ScaledObject object) {
            return scaledObject.equals(object.getMetadata().getName());
        }

        /** Whether Sluice removes it in order to scale for this ScaledObject. Any other stands in the way. */
        public boolean yieldsTo(ScaledObject object) {
            return madeFor(object) || object.takesOver(name);
        }
    }

    private final Connection connection;
    private final Watch<Hpa> watch;
    private final Index<Target, Hpa> byTarget = new Index<>();

    public Autoscalers(Connection connection, Consumer<Target> changed) {
        this.connection = connection;
        watch = connection.watch(ApiKind.HPA, connection.scope(), (hpa, _) -> Hpa.of(hpa), (_, before, after) -> {
            byTarget.replace(Hpa::target, before, after);
            Stream.of(before, after)
                    .filter(Objects::nonNull)
                    .map(Hpa::target)
                    .distinct()
                    .forEach(changed);
        });
    }

    public Watch<?> watch() {
        return watch;
    }

    public List<Hpa> on(Target target) {
        return byTarget.get(target);
    }

    public void delete(Hpa hpa) {
        connection.scaling().delete(ApiKind.HPA.path(hpa.target().namespace(), hpa.name()), hpa.uid(), false);
    }
}
