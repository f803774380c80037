package dev.sluice.cluster;

import com.fasterxml.jackson.annotation.JsonInclude;
import java.time.Instant;
import java.util.HashMap;
import java.util.Map;
import java.util.UUID;
import org.jspecify.annotations.Nullable;
import tools.jackson.databind.DeserializationFeature;
import tools.jackson.databind.JsonNode;
import tools.jackson.databind.json.JsonMapper;
import tools.jackson.databind.node.ObjectNode;

/** Reading and building the JSON of Kubernetes objects. */
public final class Json {

    public static final JsonMapper MAPPER = JsonMapper.builder()
            .disable(DeserializationFeature.FAIL_ON_UNKNOWN_PROPERTIES)
            .changeDefaultPropertyInclusion(
                    _ -> JsonInclude.Value.construct(JsonInclude.Include.NON_NULL, JsonInclude.Include.ALWAYS))
            .build();

    private Json() {}

    public static ObjectNode object() {
        return MAPPER.createObjectNode();
    }

    /** The text of a field, or the empty string when it is absent. */
    public static String text(JsonNode parent, String field) {
        return parent.path(field).asString("");
    }

    public static @Nullable Instant time(JsonNode parent, String field) {
        String text = text(parent, field);
        return text.isEmpty() ? null : Instant.parse(text);
    }

    public static Map<String, String> strings(JsonNode map) {
        Map<String, String> strings = new HashMap<>();
        map.properties()
                .forEach(entry -> strings.put(entry.getKey(), entry.getValue().asString("")));
        return Map.copyOf(strings);
    }

    public static String name(JsonNode object) {
        return text(object.path("metadata"), "name");
    }

    public static String namespace(JsonNode object) {
        return text(object.path("metadata"), "namespace").intern();
    }

    public static String version(JsonNode object) {
        return text(object.path("metadata"), "resourceVersion");
    }

    public static boolean terminating(JsonNode object) {
        return object.path("metadata").hasNonNull("deletionTimestamp");
    }

    /** The status condition of a type, or a missing node. */
    public static JsonNode condition(JsonNode object, String type) {
        for (JsonNode condition : object.path("status").path("conditions")) {
            if (text(condition, "type").equals(type)) {
                return condition;
            }
        }
        return MAPPER.missingNode();
    }

    public static boolean isTrue(JsonNode condition) {
        return text(condition, "status").equals("True");
    }

    /** A short digest that is the same in every run. The API server sorts a custom resource's keys. */
    public static String digest(JsonNode node) {
        return Long.toHexString(
                UUID.nameUUIDFromBytes(MAPPER.writeValueAsBytes(node)).getLeastSignificantBits());
    }
}
