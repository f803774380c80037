package dev.sluice.policy;

import java.util.ArrayList;
import java.util.Collection;
import java.util.HashMap;
import java.util.Iterator;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Consumer;
import java.util.stream.Collectors;
import org.snakeyaml.engine.v2.api.LoadSettings;
import org.snakeyaml.engine.v2.api.lowlevel.Parse;
import org.snakeyaml.engine.v2.events.AliasEvent;
import org.snakeyaml.engine.v2.events.Event;
import org.snakeyaml.engine.v2.events.NodeEvent;
import org.snakeyaml.engine.v2.events.ScalarEvent;
import org.snakeyaml.engine.v2.exceptions.Mark;
import org.snakeyaml.engine.v2.exceptions.MarkedYamlEngineException;
import org.snakeyaml.engine.v2.exceptions.ReaderException;
import org.snakeyaml.engine.v2.exceptions.YamlEngineException;

/** Builds nodes from the parser's events, to keep each value's place and to stop at the limits before memory is spent. */
final class YamlReader {

    static final int MAX_DEPTH = 100;
    static final int MAX_ALIASED = 4 << 20;

    private static final int NODE_SIZE = 8;
    private static final String RENDER =
            "If this is a Helm template, check what it renders: helm template CHART | sluice check -";

    private final Iterator<Event> events;
    private final Map<String, Node> anchors = new HashMap<>();
    private Position position = new Position(1, 1);
    private long aliased;

    private YamlReader(String text) {
        // With the default buffer of 1 KiB, the time to scan one long value grows with the square of its length.
        var settings = LoadSettings.builder()
                .setBufferSize(text.length() + 2)
                .setCodePointLimit(Integer.MAX_VALUE)
                .build();
        events = new Parse(settings).parseString(text).iterator();
    }

    /** Hands over each document as soon as it is read, so those before a syntax error are not lost. */
    static void read(String text, Consumer<Node> documents) {
        var reader = new YamlReader(text);
        try {
            for (Event event = reader.next(); event.getEventId() != Event.ID.StreamEnd; event = reader.next()) {
                if (event.getEventId() == Event.ID.DocumentStart) {
                    reader.anchors.clear();
                    documents.accept(reader.node(reader.next(), 0));
                }
            }
        } catch (MarkedYamlEngineException e) {
            // The exception's own message quotes the line, which may hold a secret.
            Position at = e.getProblemMark().map(YamlReader::position).orElse(reader.position);
            String fix = likelyFix(text, at.line());
            throw new UnreadableException(at, Code.SYNTAX, "this is not valid YAML or JSON: " + e.getProblem(), fix);
        } catch (ReaderException e) {
            int line = 1
                    + (int) text.codePoints()
                            .takeWhile(c -> c != e.getCodePoint())
                            .filter(c -> c == '\n')
                            .count();
            throw new UnreadableException(
                    new Position(line, 1),
                    Code.SYNTAX,
                    "the character U+%04X is not allowed in YAML".formatted(e.getCodePoint()),
                    "Remove it");
        } catch (YamlEngineException e) {
            throw new UnreadableException(reader.position, Code.SYNTAX, "this is not valid YAML or JSON", null);
        }
    }

    /** The parser notices a mistake up to a few lines after it was made. */
    private static String likelyFix(String text, int line) {
        String near = text.lines().limit(line).skip(Math.max(0, line - 3)).collect(Collectors.joining("\n", "\n", ""));
        if (near.contains("{{")) {
            return RENDER;
        }
        if (near.contains("\n```")) {
            return "Remove the Markdown fence";
        }
        if (near.contains("\u00a0")) {
            return "There is a non-breaking space here or just above: replace it with a plain one";
        }
        return near.contains("\t")
                ? "There is a tab here or just above: use spaces"
                : "Check the indentation and the quotes here and just above";
    }

    private Event next() {
        Event event;
        try {
            event = events.next();
        } catch (IllegalArgumentException e) {
            // The parser lets this out when the digits of a character escape are cut short or too large.
            throw new UnreadableException(
                    position, Code.SYNTAX, "a value near here has a bad backslash escape", "Use single quotes");
        }
        position = position(event.getStartMark().orElseThrow());
        return event;
    }

    private static Position position(Mark mark) {
        return new Position(mark.getLine() + 1, mark.getColumn() + 1);
    }

    private Node node(Event event, int depth) {
        if (event instanceof AliasEvent alias) {
            return alias(alias, depth);
        }
        limitDepth(depth);
        Node node = event instanceof ScalarEvent scalar
                ? scalar(scalar)
                : event.getEventId() == Event.ID.SequenceStart ? list(depth) : map(depth);
        ((NodeEvent) event).getAnchor().ifPresent(anchor -> anchors.put(anchor.getValue(), node));
        return node;
    }

    private Node scalar(ScalarEvent event) {
        String text = event.getValue();
        boolean string = event.getTag().map(tag -> tag.endsWith(":str")).orElse(!event.isPlain());
        return new Node(
                string ? text : Scalars.typed(text), text, position, NODE_SIZE + (long) text.length(), 0, false);
    }

    private Node alias(AliasEvent event, int depth) {
        Node node = anchors.get(event.getAlias().getValue());
        if (node == null) {
            throw new UnreadableException(
                    position, Code.SYNTAX, "this alias has no anchor before it", "Quote a value that starts with *");
        }
        aliased += node.size();
        if (aliased > MAX_ALIASED) {
            throw new UnreadableException(
                    position, Code.TOO_LARGE, "aliases expand to more than " + (MAX_ALIASED >> 20) + " MiB", null);
        }
        limitDepth(depth + node.height());
        return node;
    }

    private void limitDepth(int depth) {
        if (depth > MAX_DEPTH) {
            throw new UnreadableException(
                    position, Code.TOO_LARGE, "values are nested more than " + MAX_DEPTH + " deep", null);
        }
    }

    private Node list(int depth) {
        Position start = position;
        List<Node> items = new ArrayList<>();
        for (Event event = next(); event.getEventId() != Event.ID.SequenceEnd; event = next()) {
            items.add(node(event, depth + 1));
        }
        return collection(items, items, start);
    }

    private Node map(int depth) {
        Position start = position;
        Map<String, Node> members = new LinkedHashMap<>();
        List<Node> merged = new ArrayList<>();
        for (Event event = next(); event.getEventId() != Event.ID.MappingEnd; event = next()) {
            Node key = node(event, depth + 1);
            if (key.height() > 0) {
                throw new UnreadableException(
                        key.position(), Code.SYNTAX, "a map or list stands where a key should", RENDER);
            }
            Node value = node(next(), depth + 1);
            if (key.text().equals("<<")) {
                merged.addAll(value.value() instanceof List ? value.items() : List.of(value));
            } else {
                members.put(key.text(), value.under(key, members.containsKey(key.text())));
            }
        }
        for (Node defaults : merged) {
            defaults.members().forEach(members::putIfAbsent);
        }
        return collection(members, members.values(), start);
    }

    private static Node collection(Object value, Collection<Node> children, Position start) {
        long size = NODE_SIZE;
        int height = 0;
        for (Node child : children) {
            size += child.size();
            height = Math.max(height, child.height());
        }
        return new Node(value, "", start, size, height + 1, false);
    }
}
