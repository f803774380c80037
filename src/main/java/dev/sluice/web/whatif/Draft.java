package dev.sluice.web.whatif;

import dev.sluice.cluster.Json;
import dev.sluice.policy.Manifests;
import dev.sluice.resource.Annotations;
import dev.sluice.resource.KedaResource;
import dev.sluice.resource.ScaledJob;
import dev.sluice.resource.ScaledObject;
import dev.sluice.trigger.Triggers;
import io.fabric8.zjsonpatch.DiffFlags;
import io.fabric8.zjsonpatch.JsonDiff;
import java.util.ArrayList;
import java.util.EnumSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.BiFunction;
import tools.jackson.databind.JsonNode;
import tools.jackson.databind.node.ObjectNode;
import tools.jackson.dataformat.yaml.YAMLMapper;
import tools.jackson.dataformat.yaml.YAMLWriteFeature;

/**
 * A live manifest as it may be shown and edited. It keeps what scaling depends on and nothing else: a Job's template
 * is cut down to its containers' names, and a trigger's parameter that may hold a secret becomes "(hidden 1)".
 */
final class Draft {

    private static final String HIDDEN = "(hidden ";

    private static final YAMLMapper YAML = YAMLMapper.builder()
            .disable(YAMLWriteFeature.WRITE_DOC_START_MARKER, YAMLWriteFeature.SPLIT_LINES)
            .enable(YAMLWriteFeature.INDENT_ARRAYS_WITH_INDICATOR)
            .build();

    private final JsonNode live;
    private final Class<? extends KedaResource<?, ?>> type;
    private final List<Parameter> hidden = new ArrayList<>();
    private final ObjectNode shown;

    Draft(JsonNode live) {
        this.live = live;
        type = live.path("kind").asString().equals("ScaledJob") ? ScaledJob.class : ScaledObject.class;
        // Through the type and back, as an edited manifest comes, so that the two differ only where it was edited.
        ObjectNode whole = essentials(Json.MAPPER.treeToValue(live, type));
        for (JsonNode trigger : whole.at("/spec/triggers")) {
            Map<String, String> metadata = metadata(trigger);
            Map<String, String> showable =
                    Triggers.showable(trigger.path("type").asString(""), metadata);
            metadata.forEach((key, value) -> {
                if (!showable.containsKey(key)) {
                    hidden.add(new Parameter(key, value));
                }
            });
        }
        shown = withParameters(whole, this::hide);
    }

    String yaml() {
        return YAML.writeValueAsString(shown);
    }

    /**
     * Reads an edited draft, or any manifest of the same kind.
     *
     * @throws IllegalArgumentException with a message for users
     */
    Edit edit(String text) {
        List<KedaResource<?, ?>> found =
                Manifests.parse(text).stream().filter(type::isInstance).toList();
        if (found.size() != 1) {
            throw new IllegalArgumentException(
                    "The manifest must hold one %s, and holds %d.".formatted(type.getSimpleName(), found.size()));
        }
        ObjectNode edited = withParameters(essentials(found.getFirst()), this::hide);
        JsonNode patch = JsonDiff.asJson(
                shown,
                edited,
                EnumSet.of(
                        DiffFlags.OMIT_VALUE_ON_REMOVE, DiffFlags.OMIT_MOVE_OPERATION, DiffFlags.OMIT_COPY_OPERATION));
        return new Edit(
                restored(edited),
                Optional.of(patch).filter(_ -> !patch.toString().contains(HIDDEN)));
    }

    Edit unchanged() {
        return new Edit(restored(shown), Optional.of(Json.MAPPER.createArrayNode()));
    }

    /** @param patch a JSON Patch; empty when the edit moves a hidden value, which the patch would have to spell out */
    record Edit(KedaResource<?, ?> resource, Optional<JsonNode> patch) {}

    private KedaResource<?, ?> restored(ObjectNode manifest) {
        KedaResource<?, ?> resource = Json.MAPPER.treeToValue(withParameters(manifest, this::reveal), type);
        resource.getMetadata()
                .setCreationTimestamp(live.at("/metadata/creationTimestamp").asString(null));
        return resource;
    }

    private ObjectNode essentials(KedaResource<?, ?> resource) {
        ObjectNode manifest =
                Json.object().put("apiVersion", resource.getApiVersion()).put("kind", resource.getKind());
        ObjectNode metadata = manifest.putObject("metadata")
                .put("name", live.at("/metadata/name").asString())
                .put("namespace", live.at("/metadata/namespace").asString());
        JsonNode given = Json.MAPPER.valueToTree(resource);
        ObjectNode annotations = Json.object();
        given.at("/metadata/annotations").forEachEntry((name, value) -> {
            boolean affectsScaling =
                    name.startsWith(Annotations.KEDA_PREFIX) || name.startsWith(Annotations.SLUICE_PREFIX);
            if (affectsScaling && !name.equals(Annotations.READ_NOW)) {
                annotations.set(name, value);
            }
        });
        // Left out while the resource has others, a patch would add the whole map and so replace them.
        if (!annotations.isEmpty() || live.path("metadata").has("annotations")) {
            metadata.set("annotations", annotations);
        }
        ObjectNode spec = given.path("spec") instanceof ObjectNode object ? object : Json.object();
        if (type == ScaledJob.class) {
            var containers = spec.putObject("jobTargetRef")
                    .putObject("template")
                    .putObject("spec")
                    .putArray("containers");
            live.at("/spec/jobTargetRef/template/spec/containers")
                    .forEach(container -> containers.addObject().set("name", container.path("name")));
        }
        return manifest.set("spec", spec);
    }

    private String hide(String key, String value) {
        int index = hidden.indexOf(new Parameter(key, value));
        return index < 0 ? value : placeholder(index);
    }

    /** Only under its own key: under another, such as a threshold, an error message might quote it. */
    private String reveal(String key, String value) {
        for (int index = 0; index < hidden.size(); index++) {
            if (hidden.get(index).key().equals(key) && placeholder(index).equals(value)) {
                return hidden.get(index).value();
            }
        }
        return value;
    }

    private static String placeholder(int index) {
        return HIDDEN + (index + 1) + ")";
    }

    private static ObjectNode withParameters(ObjectNode manifest, BiFunction<String, String, String> change) {
        ObjectNode copy = manifest.deepCopy();
        for (JsonNode trigger : copy.at("/spec/triggers")) {
            if (trigger.path("metadata") instanceof ObjectNode parameters) {
                metadata(trigger).forEach((key, value) -> parameters.put(key, change.apply(key, value)));
            }
        }
        return copy;
    }

    private static Map<String, String> metadata(JsonNode trigger) {
        Map<String, String> metadata = new LinkedHashMap<>();
        trigger.path("metadata").forEachEntry((key, value) -> metadata.put(key, value.asString("")));
        return metadata;
    }

    private record Parameter(String key, String value) {}
}
