package dev.sluice.trigger.value;

import dev.sluice.net.Json;
import dev.sluice.trigger.ReadException;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;
import tools.jackson.core.JsonParser;
import tools.jackson.core.JsonToken;
import tools.jackson.databind.DeserializationFeature;
import tools.jackson.databind.JsonNode;
import tools.jackson.databind.ObjectReader;
import tools.jackson.databind.node.ArrayNode;
import tools.jackson.databind.node.IntNode;
import tools.jackson.databind.node.MissingNode;
import tools.jackson.databind.node.ObjectNode;

/**
 * A GJSON path. Its leading names and indexes are followed on the token stream, so the usual path builds no tree. Only
 * the part of a document below a query, wildcard or modifier is held in memory.
 */
public final class ValuePath {

    private static final JsonNode MISSING = MissingNode.getInstance();

    /** Apart, so that checking a path does not set up Jackson, which takes a fifth of a second. */
    private static final class Subtrees {
        static final ObjectReader READER = Json.MAPPER.reader().without(DeserializationFeature.FAIL_ON_TRAILING_TOKENS);
    }

    private final List<Step> steps;

    private ValuePath(List<Step> steps) {
        this.steps = steps;
    }

    /** Throws an IllegalArgumentException whose message completes "valueLocation …". */
    public static ValuePath parse(String text) {
        return new ValuePath(PathParser.parse(text));
    }

    /** What the path finds in a JSON document; a missing node if nothing. */
    public JsonNode find(byte[] json) {
        try (JsonParser parser = Json.MAPPER.createParser(json)) {
            return find(parser);
        }
    }

    JsonNode find(JsonParser parser) {
        if (parser.nextToken() == null) {
            return MISSING;
        }
        int next = 0;
        for (; next < steps.size() && steps.get(next) instanceof Step.Key key; next++) {
            if (!descend(parser, key)) {
                return MISSING;
            }
        }
        if (next == steps.size() - 1 && steps.get(next) instanceof Step.Hash && parser.isExpectedStartArrayToken()) {
            int count = 0;
            for (; nextItem(parser); parser.skipChildren()) {
                count++;
            }
            return IntNode.valueOf(count);
        }
        JsonNode found = apply(steps.subList(next, steps.size()), Subtrees.READER.readTree(parser));
        // A document that is cut off in the middle of a number would otherwise give its first digits.
        parser.nextToken();
        return found;
    }

    private static boolean descend(JsonParser parser, Step.Key key) {
        if (parser.isExpectedStartObjectToken()) {
            for (String name = parser.nextName(); name != null; name = parser.nextName()) {
                parser.nextToken();
                if (name.equals(key.name())) {
                    return true;
                }
                parser.skipChildren();
            }
        } else if (parser.isExpectedStartArrayToken()) {
            for (int index = 0; nextItem(parser); index++, parser.skipChildren()) {
                if (index == key.index()) {
                    return true;
                }
            }
        }
        return false;
    }

    private static boolean nextItem(JsonParser parser) {
        JsonToken token = parser.nextToken();
        return token != null && token != JsonToken.END_ARRAY;
    }

    private static JsonNode apply(List<Step> path, JsonNode node) {
        if (path.isEmpty() || node.isMissingNode()) {
            return node;
        }
        if (Thread.currentThread().isInterrupted()) {
            throw ReadException.source("valueLocation took too long");
        }
        List<Step> rest = path.subList(1, path.size());
        return switch (path.getFirst()) {
            case Step.Key key -> apply(rest, node.isArray() ? node.path(key.index()) : node.path(key.name()));
            case Step.Pipe _ -> apply(rest, node);
            case Step.Modifier modifier -> apply(rest, modify(modifier, node));
            case Step.Wildcard wildcard ->
                node.propertyStream()
                        .filter(member -> wildcard.names().matches(member.getKey()))
                        .map(member -> apply(rest, member.getValue()))
                        .filter(found -> !found.isMissingNode())
                        .findFirst()
                        .orElse(MISSING);
            case Step.Hash _ when !node.isArray() -> apply(rest, node.path("#"));
            case Step.Hash _
            when rest.isEmpty() || rest.getFirst() instanceof Step.Pipe -> apply(rest, IntNode.valueOf(node.size()));
            case Step.Hash _ -> each(rest, node.valueStream());
            case Step.Query _ when !node.isArray() -> MISSING;
            case Step.Query query -> {
                Stream<JsonNode> matches =
                        node.valueStream().filter(item -> query.test().test(apply(query.subject(), item)));
                yield query.all()
                        ? each(rest, matches)
                        : apply(rest, matches.findFirst().orElse(MISSING));
            }
        };
    }

    /** Applies the path to each item as far as its first pipe, and the remainder to the array of the results. */
    private static JsonNode each(List<Step> path, Stream<JsonNode> items) {
        int pipe = path.contains(new Step.Pipe()) ? path.indexOf(new Step.Pipe()) : path.size();
        return apply(
                path.subList(pipe, path.size()),
                array(items.map(item -> apply(path.subList(0, pipe), item)).filter(found -> !found.isMissingNode())));
    }

    private static JsonNode modify(Step.Modifier modifier, JsonNode node) {
        return switch (modifier) {
            case THIS, VALID, UGLY, PRETTY -> node;
            case REVERSE ->
                node.isArray()
                        ? array(node.valueStream().toList().reversed().stream())
                        : node.isObject() ? object(node.propertyStream().toList().reversed().stream()) : node;
            case FLATTEN ->
                node.isArray()
                        ? array(node.valueStream()
                                .flatMap(item -> item.isArray() ? item.valueStream() : Stream.of(item)))
                        : node;
            case KEYS ->
                array(
                        node.isObject()
                                ? node.propertyNames().stream().map(Json.MAPPER.getNodeFactory()::stringNode)
                                : modify(Step.Modifier.VALUES, node)
                                        .valueStream()
                                        .map(_ -> Json.MAPPER.nullNode()));
            case VALUES -> array(node.isContainer() ? node.valueStream() : Stream.of(node));
            case FROMSTR -> node.isString() ? Json.MAPPER.readTree(node.asString()) : node;
            case JOIN -> node.isArray() ? object(node.valueStream().flatMap(JsonNode::propertyStream)) : node;
        };
    }

    private static ArrayNode array(Stream<JsonNode> items) {
        return Json.MAPPER.createArrayNode().addAll(items.toList());
    }

    private static ObjectNode object(Stream<Map.Entry<String, JsonNode>> members) {
        ObjectNode object = Json.MAPPER.createObjectNode();
        members.forEachOrdered(member -> object.set(member.getKey(), member.getValue()));
        return object;
    }
}
