package dev.sluice.policy;

import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * A value in a YAML or JSON text, with its place.
 *
 * @param value null, a String, Long, Double or Boolean, a list of nodes, or a map of them
 * @param text a scalar as it was written, so that 1.50 and 010 can be handed on unchanged
 * @param position for a member of a map, that of its key
 * @param size roughly the characters it would take with all aliases written out
 * @param repeated whether its key came earlier in the same map
 */
record Node(@Nullable Object value, String text, Position position, long size, int height, boolean repeated) {

    Node under(Node key, boolean repeated) {
        return new Node(value, text, key.position, size + key.size, height, repeated);
    }

    @SuppressWarnings("unchecked")
    Map<String, Node> members() {
        return value instanceof Map<?, ?> map ? (Map<String, Node>) map : Map.of();
    }

    @SuppressWarnings("unchecked")
    List<Node> items() {
        return value instanceof List<?> list ? (List<Node>) list : List.of();
    }

    /** The member with this key. Kubernetes treats one that is null as absent, and so does this. */
    @Nullable
    Node get(String key) {
        Node member = members().get(key);
        return member == null || member.value == null ? null : member;
    }

    /** The scalar at these keys, or the empty string. */
    String text(String... keys) {
        Node node = this;
        for (String key : keys) {
            node = node.get(key);
            if (node == null) {
                return "";
            }
        }
        return node.text;
    }

    /** Where a field such as {@code spec.triggers[0].type} is or, if it is absent, the nearest part around it. */
    Position find(String field) {
        if (field.startsWith("[")) {
            int end = field.indexOf(']');
            int index = value instanceof List ? Integer.parseInt(field, 1, end, 10) : Integer.MAX_VALUE;
            return index < items().size() ? items().get(index).find(field.substring(end + 1)) : position;
        }
        String rest = field.startsWith(".") ? field.substring(1) : field;
        // Keys may hold dots themselves, as annotations do, so the longest one that exists is meant.
        for (int end = rest.length();
                end > 0;
                end = Math.max(rest.lastIndexOf('.', end - 1), rest.lastIndexOf('[', end - 1))) {
            Node member = members().get(rest.substring(0, end));
            if (member != null) {
                return member.find(rest.substring(end));
            }
        }
        return position;
    }

    /** The value as plain maps, lists and scalars. */
    @Nullable
    Object plain() {
        if (value instanceof Map) {
            Map<String, @Nullable Object> map = new LinkedHashMap<>();
            members().forEach((key, member) -> map.put(key, member.plain()));
            return map;
        }
        return value instanceof List
                ? items().stream().<@Nullable Object>map(Node::plain).toList()
                : value;
    }
}
