package dev.sluice.replay.csv;

import dev.sluice.decision.TriggerPolicy;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import java.util.stream.IntStream;

/** Finds each trigger's column, and that of the real size. */
final class Headings {

    /** The name by which the real size's column is found, or given. */
    private static final String SIZE = "replicas";

    private static final Pattern UNIT = Pattern.compile("(?<=\\S) *[(\\[][^()\\[\\]]{0,20}[)\\]]$");
    private static final Pattern PUNCTUATION = Pattern.compile("[-_ ]");

    private final Line header;
    private final Map<String, String> given;
    private final List<Integer> candidates;
    private final List<Integer> triggerColumns = new ArrayList<>();
    private final int sizeColumn;

    Headings(Grid grid, List<TriggerPolicy> triggers, Map<String, String> given) {
        this.header = grid.header();
        this.given = given;
        this.candidates = IntStream.range(0, header.cells().size())
                .filter(column -> column != grid.timeColumn()
                        && column != grid.dateColumn()
                        && !header.cell(column).isEmpty())
                .boxed()
                .toList();
        List<String> names = triggers.stream().map(TriggerPolicy::name).toList();
        for (String name : given.keySet()) {
            if (!names.contains(name) && !name.equals(SIZE)) {
                throw new IllegalArgumentException("--column names " + name
                        + ", but the triggers that need readings are: " + String.join(", ", names) + ".");
            }
        }
        int size = names.contains(SIZE) ? -1 : find(SIZE);
        sizeColumn = size >= 0 || names.contains("jobs") ? size : find("jobs");
        List<Integer> others =
                candidates.stream().filter(column -> column != sizeColumn).toList();
        for (String name : names) {
            int column = find(name);
            // Grafana heads a column with its query, so a lone column is a lone trigger's whatever it is called.
            if (column < 0 && (names.size() > 1 || others.size() != 1)) {
                throw header.refuse("no column is headed " + name + ", the name of a trigger. " + listing()
                        + " Rename one, or give --column '" + name + "=HEADING'.");
            }
            triggerColumns.add(column >= 0 ? column : others.getFirst());
        }
    }

    /** In the order of the triggers. */
    List<Integer> triggerColumns() {
        return triggerColumns;
    }

    /** Negative if there is none. */
    int sizeColumn() {
        return sizeColumn;
    }

    private int find(String name) {
        String heading = given.getOrDefault(name, name).strip();
        List<Integer> found = candidates.stream()
                .filter(column -> header.cell(column).equals(heading))
                .toList();
        if (found.isEmpty()) {
            found = candidates.stream()
                    .filter(column -> loosely(UNIT.matcher(header.cell(column)).replaceFirst(""))
                            .equals(loosely(heading)))
                    .toList();
        }
        if (found.size() > 1) {
            throw header.refuse(found.size() + " columns are headed " + Line.quote(heading) + ". Keep one.");
        }
        if (found.isEmpty() && given.containsKey(name)) {
            throw header.refuse("no column is headed " + Line.quote(heading) + ". " + listing());
        }
        return found.isEmpty() ? -1 : found.getFirst();
    }

    private String listing() {
        String shown = candidates.stream()
                .limit(10)
                .map(column -> Line.quote(header.cell(column)))
                .collect(Collectors.joining(", "));
        return "Beside the time there "
                + (candidates.isEmpty()
                        ? "is nothing."
                        : "are: " + shown + (candidates.size() > 10 ? " and more." : "."));
    }

    private static String loosely(String heading) {
        return PUNCTUATION.matcher(heading.toLowerCase(Locale.ROOT)).replaceAll("");
    }
}
