package dev.sluice.cluster;

import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;
import java.util.function.Function;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Values grouped under a key, for watches to write and cycles to read. A key without values costs nothing. */
public final class Index<K, V> {

    private final Map<K, List<V>> groups = new ConcurrentHashMap<>();

    public void add(K key, V value) {
        groups.merge(
                key,
                List.of(value),
                (present, added) ->
                        Stream.concat(present.stream(), added.stream()).toList());
    }

    public void remove(K key, V value) {
        groups.computeIfPresent(key, (_, present) -> {
            List<V> rest = new ArrayList<>(present);
            rest.remove(value);
            return rest.isEmpty() ? null : List.copyOf(rest);
        });
    }

    /** Adds before it removes, so that a reader never finds neither. */
    public void replace(Function<V, K> key, @Nullable V before, @Nullable V after) {
        if (after != null) {
            add(key.apply(after), after);
        }
        if (before != null) {
            remove(key.apply(before), before);
        }
    }

    public List<V> get(K key) {
        return groups.getOrDefault(key, List.of());
    }
}
