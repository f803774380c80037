package dev.sluice.replay.csv;

import dev.sluice.decision.MetricType;
import dev.sluice.decision.Plain;
import dev.sluice.decision.Signal;
import dev.sluice.decision.TriggerPolicy;
import java.math.BigDecimal;
import java.time.Instant;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/**
 * The readings in a CSV.
 *
 * @param rows at least one, oldest first
 * @param notes how the file was read, where its author might have meant otherwise
 */
public record Sheet(List<Row> rows, List<String> notes) {

    public static final int MAX_LENGTH = 32 << 20;
    public static final int MAX_ROWS = 1_000_000;

    /**
     * One time's figures.
     *
     * @param values in the order of the triggers; null for a blank
     * @param size the real size, if the file has it
     */
    public record Row(
            long number,
            Instant time,
            List<@Nullable BigDecimal> values,
            @Nullable Integer size) {}

    /**
     * Reads a column for each of the triggers.
     *
     * @param zoneMatters whether the time of day has a part in decisions, so that a time zone may not be assumed
     * @throws IllegalArgumentException with a message for users, which names the row and the cause
     */
    public static Sheet read(String text, List<TriggerPolicy> triggers, CsvOptions options, boolean zoneMatters) {
        if (text.length() > MAX_LENGTH) {
            throw new IllegalArgumentException(
                    "The CSV is larger than " + (MAX_LENGTH >> 20) + " MiB. Export a shorter span, or fewer columns.");
        }
        Grid grid = Grid.of(text);
        var headings = new Headings(grid, triggers, options.columns());
        List<Column> columns = new ArrayList<>();
        for (int i = 0; i < triggers.size(); i++) {
            columns.add(
                    new Column(grid, headings.triggerColumns().get(i), options.decimal(), inCores(triggers.get(i))));
        }
        Column sizes =
                headings.sizeColumn() < 0 ? null : new Column(grid, headings.sizeColumn(), options.decimal(), false);
        var times = new Times(grid, options);
        List<Row> rows = new ArrayList<>(grid.rows().size());
        for (Line line : grid.rows()) {
            Instant time = times.read(line);
            if (zoneMatters && options.zone() == null && times.sawLocalTime()) {
                throw line.refuse(
                        "the time has no offset, and the manifest has a cron trigger. Say which zone the CSV is in, as in --timezone=Europe/Berlin.");
            }
            List<@Nullable BigDecimal> values = new ArrayList<>(columns.size());
            columns.forEach(column -> values.add(column.read(line)));
            rows.add(new Row(line.number(), time, values, sizes == null ? null : size(sizes, line)));
        }
        List<String> notes = new ArrayList<>();
        if (options.zone() == null && times.sawLocalTime()) {
            notes.add("Times without an offset are read as UTC.");
        }
        for (int i = 0; i < triggers.size(); i++) {
            int index = i;
            if (rows.stream().allMatch(row -> row.values().get(index) == null)) {
                throw grid.header().refuse("the column " + columns.get(i).heading() + " has no number in any row.");
            }
            noteUnit(grid, triggers.get(i), columns.get(i), notes);
        }
        return new Sheet(inOrder(rows), notes);
    }

    private static boolean inCores(TriggerPolicy trigger) {
        return trigger.signal() instanceof Signal.Resource usage
                && usage.name() == Signal.Resource.Name.CPU
                && trigger.metricType() != MetricType.UTILIZATION;
    }

    private static @Nullable Integer size(Column sizes, Line line) {
        BigDecimal size = sizes.read(line);
        if (size != null
                && (size.signum() < 0
                        || size.compareTo(BigDecimal.valueOf(Integer.MAX_VALUE)) > 0
                        || size.stripTrailingZeros().scale() > 0)) {
            throw sizes.refuse(line, "is not a whole number of replicas or Jobs.");
        }
        return size == null ? null : size.intValue();
    }

    private static void noteUnit(Grid grid, TriggerPolicy trigger, Column column, List<String> notes) {
        BigDecimal target = trigger.signal() instanceof Signal.Measured measured ? measured.target() : null;
        if (column.unit().equals("%") && target != null && target.compareTo(BigDecimal.ONE) <= 0) {
            throw grid.header()
                    .refuse(
                            "the column " + column.heading() + " is in percent, but the target of " + trigger.name()
                                    + " is " + Plain.number(target)
                                    + ", so 50% could mean 50 or 0.5. Export plain numbers; in Grafana, turn off \"Formatted data\".");
        }
        if (!column.unit().isEmpty()) {
            notes.add("The column " + column.heading() + " is in " + Line.quote(column.unit())
                    + ", which is taken to be the unit of its trigger's target.");
        }
    }

    private static List<Row> inOrder(List<Row> rows) {
        rows.sort(Comparator.comparing(Row::time));
        List<Row> distinct = new ArrayList<>(rows.size());
        for (Row row : rows) {
            Row last = distinct.isEmpty() ? null : distinct.getLast();
            if (last == null || !last.time().equals(row.time())) {
                distinct.add(row);
            } else if (!last.values().equals(row.values()) || !Objects.equals(last.size(), row.size())) {
                throw new IllegalArgumentException(
                        "Row " + row.number() + ": it has the same time as row " + last.number()
                                + ", but other values. A spreadsheet may have dropped the seconds, or clocks went back and --timezone is needed.");
            }
        }
        return distinct;
    }
}
