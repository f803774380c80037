package dev.sluice.policy;

import dev.sluice.resource.KedaResource;
import io.fabric8.kubernetes.api.model.ObjectMeta;
import java.lang.reflect.Constructor;
import java.lang.reflect.ParameterizedType;
import java.lang.reflect.RecordComponent;
import java.lang.reflect.Type;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;
import org.jspecify.annotations.Nullable;

/**
 * Makes resources from values that have passed the schema. Jackson could, but setting it up would take {@code check}
 * longer than all the rest of its work on a file.
 */
final class Binder {

    private record Shape(List<RecordComponent> components, Constructor<?> constructor) {}

    private static final Map<Class<?>, Shape> SHAPES = new ConcurrentHashMap<>();

    private Binder() {}

    static KedaResource<?, ?> resource(Class<? extends KedaResource<?, ?>> kind, Map<?, ?> metadata, Map<?, ?> spec) {
        try {
            @SuppressWarnings("unchecked")
            var resource = (KedaResource<Object, ?>) kind.getConstructor().newInstance();
            resource.setMetadata(metadata(metadata));
            resource.setSpec(bind(spec, ((ParameterizedType) kind.getGenericSuperclass()).getActualTypeArguments()[0]));
            return resource;
        } catch (ReflectiveOperationException e) {
            throw new LinkageError(kind + " does not match its schema", e);
        }
    }

    @SuppressWarnings("unchecked")
    private static ObjectMeta metadata(Map<?, ?> values) {
        var metadata = new ObjectMeta();
        metadata.setName((String) values.get("name"));
        metadata.setGenerateName((String) values.get("generateName"));
        metadata.setNamespace((String) values.get("namespace"));
        metadata.setUid((String) values.get("uid"));
        metadata.setCreationTimestamp((String) values.get("creationTimestamp"));
        if (values.get("labels") instanceof Map<?, ?> labels) {
            metadata.setLabels((Map<String, String>) labels);
        }
        if (values.get("annotations") instanceof Map<?, ?> annotations) {
            metadata.setAnnotations((Map<String, String>) annotations);
        }
        return metadata;
    }

    private static Object bind(Object value, Type type) throws ReflectiveOperationException {
        if (value instanceof List<?> items) {
            List<Object> bound = new ArrayList<>();
            for (Object item : items) {
                bound.add(bind(item, ((ParameterizedType) type).getActualTypeArguments()[0]));
            }
            return bound;
        }
        if (value instanceof Map<?, ?> fields && type instanceof Class<?> part) {
            Shape shape = SHAPES.computeIfAbsent(
                    part, _ -> new Shape(List.of(part.getRecordComponents()), part.getConstructors()[0]));
            @Nullable Object[] arguments = new Object[shape.components().size()];
            for (int i = 0; i < arguments.length; i++) {
                RecordComponent component = shape.components().get(i);
                Object field = fields.get(component.getName());
                arguments[i] = field == null ? null : bind(field, component.getGenericType());
            }
            return shape.constructor().newInstance(arguments);
        }
        // A quantity may be written as a whole number.
        return type == String.class ? value.toString() : value;
    }
}
