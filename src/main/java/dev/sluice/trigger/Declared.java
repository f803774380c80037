package dev.sluice.trigger;

import dev.sluice.decision.MetricType;
import dev.sluice.trigger.Param.Place;
import java.lang.reflect.Constructor;
import java.lang.reflect.ParameterizedType;
import java.lang.reflect.RecordComponent;
import java.util.ArrayList;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/**
 * One declared parameter.
 *
 * @param names its spellings, the current one first
 * @param item the type of a list's items; otherwise the same as {@code type}
 */
record Declared(Param param, List<String> names, List<Place> places, Class<?> type, Class<?> item, boolean nullable) {

    private static final ClassValue<Shape> SHAPES = new ClassValue<>() {
        @Override
        protected Shape computeValue(Class<?> record) {
            return Shape.read(record);
        }
    };

    static Shape shape(Class<?> record) {
        return SHAPES.get(record);
    }

    String name() {
        return names.getFirst();
    }

    boolean required() {
        return param.required()
                || (!nullable
                        && param.otherwise().isEmpty()
                        && type != boolean.class
                        && type != List.class
                        && type != Map.class);
    }

    /** The metadata keys that can name a variable for it. */
    List<String> envKeys() {
        if (!places.contains(Place.ENV)) {
            return List.of();
        }
        return param.fromEnv().isEmpty()
                ? names.stream().map(name -> name + "FromEnv").toList()
                : List.of(param.fromEnv());
    }

    /**
     * A parameter record, read once.
     *
     * @param components for each component a Declared, a nested Shape, or the Class of a value to inject
     * @param all its parameters and those of nested records, in order
     * @param keys every metadata key that it reads
     */
    record Shape(Constructor<?> constructor, List<Object> components, List<Declared> all, Set<String> keys) {

        private static Shape read(Class<?> record) {
            List<Object> components = new ArrayList<>();
            List<Declared> all = new ArrayList<>();
            List<Class<?>> types = new ArrayList<>();
            for (RecordComponent component : record.getRecordComponents()) {
                Class<?> type = component.getType();
                types.add(type);
                Param param = component.getAnnotation(Param.class);
                if (param != null) {
                    var declared = new Declared(
                            param,
                            param.name().length == 0 ? List.of(component.getName()) : List.of(param.name()),
                            List.of(param.from()),
                            type,
                            type == List.class
                                    ? (Class<?>)
                                            ((ParameterizedType) component.getGenericType()).getActualTypeArguments()[0]
                                    : type,
                            component.getAnnotatedType().isAnnotationPresent(Nullable.class));
                    components.add(declared);
                    all.add(declared);
                } else if (type == PodIdentity.class || type == AllMetadata.class || type == MetricType.class) {
                    components.add(type);
                } else if (type.isRecord()) {
                    components.add(shape(type));
                    all.addAll(shape(type).all());
                } else {
                    throw new IllegalStateException(record.getName() + "." + component.getName() + " needs @Param");
                }
            }
            Set<String> keys = new LinkedHashSet<>();
            for (Declared declared : all) {
                if (declared.places().contains(Place.METADATA)) {
                    keys.addAll(declared.names());
                }
                keys.addAll(declared.envKeys());
            }
            try {
                Constructor<?> constructor = record.getDeclaredConstructor(types.toArray(Class<?>[]::new));
                constructor.setAccessible(true);
                return new Shape(constructor, components, all, keys);
            } catch (NoSuchMethodException e) {
                throw new IllegalStateException(e);
            }
        }
    }
}
