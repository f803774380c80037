package dev.sluice.policy;

import static java.util.Objects.requireNonNull;

import java.util.ArrayList;
import java.util.Collection;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/**
 * Finds what an API server would refuse, apart from the schema's CEL rules, which {@link Policies} covers. It also
 * gives the value that the author evidently meant, so that one run can report the deeper problems too.
 */
final class SchemaCheck {

    private static final String REFUSED = "the API server refuses this: ";
    private static final Map<String, Pattern> PATTERNS = new ConcurrentHashMap<>();

    private final List<Finding> findings;
    private boolean complete = true;

    SchemaCheck(List<Finding> findings) {
        this.findings = findings;
    }

    /** Whether every required field has a usable value. */
    boolean complete() {
        return complete;
    }

    void missing(String field, @Nullable String fix) {
        complete = false;
        findings.add(Code.MISSING_FIELD.at(field, REFUSED + "the field is required", fix));
    }

    @Nullable
    Object required(Node parent, String key, Node schema, String field) {
        Node member = parent.get(key);
        if (member == null) {
            missing(field, "Add " + key + ". " + schema.text("description"));
            return null;
        }
        Object value = value(member, schema, field);
        complete &= value != null;
        return value;
    }

    private @Nullable Object value(Node node, Node schema, String field) {
        if (node.repeated()) {
            findings.add(Code.REPEATED_KEY.at(
                    field, "this key is set twice, and only this later value counts", "Remove one of the two"));
        }
        if (schema.get("x-kubernetes-int-or-string") != null) {
            return node.value() instanceof Long ? node.value() : string(node, schema, field);
        }
        return switch (schema.text("type")) {
            case "object" -> object(node, schema, field);
            case "array" -> array(node, schema, field);
            case "string" -> string(node, schema, field);
            case "integer" -> integer(node, schema, field);
            case "boolean" -> unquoted(node, Boolean.class, field, "true or false");
            default -> node.plain();
        };
    }

    private @Nullable Object object(Node node, Node schema, String field) {
        if (!(node.value() instanceof Map)) {
            wrongType(
                    node,
                    field,
                    "a map of fields",
                    node.value() instanceof List ? "Remove the dash before the first field" : null);
            return null;
        }
        Node properties = schema.get("properties");
        Map<String, Node> known = properties == null ? Map.of() : properties.members();
        Node others = schema.get("additionalProperties");
        List<String> required = texts(schema.get("required"));
        Map<String, Object> result = new LinkedHashMap<>();
        node.members().forEach((key, member) -> {
            if (member.value() == null || required.contains(key)) {
                return;
            }
            Node memberSchema = known.getOrDefault(key, others);
            String path = field + "." + key;
            Object value = memberSchema == null
                    ? unknown(member, key, schema, known.keySet(), path)
                    : value(member, memberSchema, path);
            if (value != null) {
                result.put(key, value);
            }
        });
        for (String key : required) {
            Node memberSchema = requireNonNull(known.get(key));
            Object value = node.get(key) == null && memberSchema.get("default") != null
                    ? memberSchema.text("default")
                    : required(node, key, memberSchema, field + "." + key);
            if (value != null) {
                result.put(key, value);
            }
        }
        return result;
    }

    private @Nullable Object unknown(Node member, String key, Node parentSchema, Set<String> known, String field) {
        if (parentSchema.get("x-kubernetes-preserve-unknown-fields") == null) {
            unknownField(key, known, field);
            return null;
        }
        if (!known.isEmpty()) {
            findings.add(Code.UNKNOWN_KEY.at(
                    field,
                    "Sluice knows no such field of a Job. It passes it on, and a cluster that does not know it drops it",
                    Findings.respell(key, known)));
        }
        return member.plain();
    }

    void unknownField(String key, Collection<String> known, String field) {
        findings.add(
                Code.UNKNOWN_FIELD.at(field, REFUSED + "there is no such field here", Findings.respell(key, known)));
    }

    private @Nullable Object array(Node node, Node schema, String field) {
        if (!(node.value() instanceof List)) {
            wrongType(node, field, "a list", "Start each entry with a dash");
            return null;
        }
        if (node.items().size() < bound(schema, "minItems", 0)) {
            invalid(field, "the list is empty", "Add at least one entry");
        }
        Node itemSchema = requireNonNull(schema.get("items"));
        List<Object> result = new ArrayList<>();
        for (int i = 0; i < node.items().size(); i++) {
            Object item = value(node.items().get(i), itemSchema, field + "[" + i + "]");
            // Without this entry, findings about the later ones would name the wrong index.
            complete &= item != null;
            if (item != null) {
                result.add(item);
            }
        }
        return result;
    }

    private @Nullable Object string(Node node, Node schema, String field) {
        if (node.value() == null || node.height() > 0) {
            wrongType(node, field, "a string", null);
            return null;
        }
        String text = node.text();
        if (!(node.value() instanceof String)) {
            wrongType(node, field, "a string", "Put the value in quotes");
        }
        List<String> choices = texts(schema.get("enum"));
        String pattern = schema.text("pattern");
        long maxLength = bound(schema, "maxLength", Long.MAX_VALUE);
        if (!choices.isEmpty() && !choices.contains(text)) {
            invalid(field, Findings.notOneOf(choices), null);
        } else if (text.length() < bound(schema, "minLength", 0)) {
            invalid(field, "the value is empty", null);
        } else if (text.length() > maxLength) {
            invalid(field, "the value is longer than " + maxLength + " characters", null);
        } else if (!pattern.isEmpty()
                && !PATTERNS.computeIfAbsent(pattern, Pattern::compile)
                        .matcher(text)
                        .find()) {
            invalid(field, "the value has the wrong form", "Expected: " + schema.text("description"));
        }
        return text;
    }

    private @Nullable Object integer(Node node, Node schema, String field) {
        Long number = unquoted(node, Long.class, field, "a whole number");
        boolean narrow = schema.text("format").equals("int32");
        long min = bound(schema, "minimum", narrow ? Integer.MIN_VALUE : Long.MIN_VALUE);
        long max = bound(schema, "maximum", narrow ? Integer.MAX_VALUE : Long.MAX_VALUE);
        if (number != null && (number < min || number > max)) {
            invalid(field, Findings.outOfRange(number, min, max), null);
        }
        return number;
    }

    private <T> @Nullable T unquoted(Node node, Class<T> type, String field, String expected) {
        if (type.isInstance(node.value())) {
            return type.cast(node.value());
        }
        Object meant = Scalars.typed(node.text());
        wrongType(node, field, expected, type.isInstance(meant) ? "Remove the quotes" : null);
        return type.isInstance(meant) ? type.cast(meant) : null;
    }

    private void wrongType(Node node, String field, String expected, @Nullable String fix) {
        String found = switch (node.value()) {
            case null -> "nothing";
            case String _ -> "a string";
            case Boolean _ -> "an unquoted boolean";
            case Double _ -> "an unquoted fraction";
            case Long _ -> "an unquoted number";
            case List<?> _ -> "a list";
            default -> "a map";
        };
        findings.add(Code.WRONG_TYPE.at(field, REFUSED + "it needs " + expected + " here, and this is " + found, fix));
    }

    private void invalid(String field, String problem, @Nullable String fix) {
        findings.add(Code.INVALID_VALUE.at(field, REFUSED + problem, fix));
    }

    private static long bound(Node schema, String key, long otherwise) {
        Node bound = schema.get(key);
        return bound != null && bound.value() instanceof Long number ? number : otherwise;
    }

    private static List<String> texts(@Nullable Node list) {
        return list == null
                ? List.of()
                : list.items().stream().map(item -> item.text()).toList();
    }
}
