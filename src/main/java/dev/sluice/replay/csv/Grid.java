package dev.sluice.replay.csv;

import dev.sluice.decision.Plain;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.util.ArrayList;
import java.util.List;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.apache.commons.csv.CSVFormat;
import org.apache.commons.csv.CSVParser;
import org.apache.commons.csv.CSVRecord;
import org.jspecify.annotations.Nullable;

/**
 * The table in a CSV: its headings and the rows below them, without titles, comments and empty rows.
 *
 * @param dateColumn where the date is, if it has a column apart from the time of day; else the same as timeColumn
 */
record Grid(char delimiter, Line header, int dateColumn, int timeColumn, List<Line> rows) {

    private static final int MAX_TITLE_ROWS = 100;
    private static final int MAX_COLUMNS = 1_000;
    private static final Pattern SEPARATOR_LINE =
            Pattern.compile("\"?sep=(.)\"?[,;\\t]*(?=[\\r\\n])", Pattern.CASE_INSENSITIVE);
    private static final Pattern TIME_HEADING = Pattern.compile(
            "[_@]?(time|time ?stamp|date|date[ _/]?time)([ _]*[(\\[].*|[ _]utc)?", Pattern.CASE_INSENSITIVE);

    static Grid of(String text) {
        if (text.isBlank()) {
            throw new IllegalArgumentException("The CSV is empty.");
        }
        Matcher stated = SEPARATOR_LINE.matcher(text);
        String delimiters = stated.lookingAt() ? stated.group(1) : ",;\t|";
        for (int i = 0; i < delimiters.length(); i++) {
            char delimiter = delimiters.charAt(i);
            Grid start = delimiter == '"' ? null : find(delimiter, lines(text, delimiter, MAX_TITLE_ROWS, true));
            if (start != null) {
                return start.withRows(lines(text, delimiter, Integer.MAX_VALUE, false));
            }
        }
        throw new IllegalArgumentException("Row 1: no table starts here or in the next " + MAX_TITLE_ROWS
                + " rows. It needs a row of headings, such as"
                + " Time,orders, above rows that each have a time, such as 2026-03-01 09:30:00 or 1772357400.");
    }

    String time(Line row) {
        return dateColumn == timeColumn
                ? row.cell(timeColumn)
                : (row.cell(dateColumn) + " " + row.cell(timeColumn)).strip();
    }

    /** The headings are the first row of several cells that has no time itself, and has one right below it. */
    private static @Nullable Grid find(char delimiter, List<Line> lines) {
        Grid named = null;
        for (int at = 0; at < lines.size(); at++) {
            List<String> cells = lines.get(at).cells();
            List<Integer> times = new ArrayList<>();
            int first = -1;
            for (int column = 0; column < cells.size(); column++) {
                first = first < 0 && !cells.get(column).isEmpty() ? column : first;
                if (TIME_HEADING.matcher(cells.get(column)).matches()) {
                    times.add(column);
                }
            }
            // An index column, as pandas writes it, has no heading.
            List<Integer> date = times.isEmpty() ? List.of(first, 0) : times;
            List<Grid> candidates = new ArrayList<>();
            if (times.size() == 2) {
                candidates.add(new Grid(delimiter, lines.get(at), times.get(0), times.get(1), List.of()));
            }
            for (int column : date) {
                candidates.add(new Grid(delimiter, lines.get(at), column, column, List.of()));
            }
            for (Grid grid : cells.size() < 2 ? List.<Grid>of() : candidates) {
                if (at + 1 < lines.size()
                        && Times.looksLikeOne(grid.time(lines.get(at + 1)))
                        && !Times.looksLikeOne(grid.time(grid.header))) {
                    return named != null && times.isEmpty() ? named : grid;
                }
                // With a heading called Time, a bad first row is better reported as such than as a missing table.
                named = times.isEmpty() ? named : grid;
            }
        }
        return named;
    }

    private Grid withRows(List<Line> lines) {
        List<Line> below = lines.stream()
                .filter(line -> line.number() > header.number() && !line.cells().equals(header.cells()))
                .toList();
        if (below.isEmpty()) {
            throw header.refuse("there are no rows below the headings.");
        }
        for (Line row : below) {
            if (row.cells().size() > header.cells().size()) {
                throw row.refuse("it has " + row.cells().size() + " cells, but there are "
                        + header.cells().size() + " headings."
                        + (delimiter == ',' ? " A number with a comma in it needs quotes." : ""));
            }
        }
        return new Grid(delimiter, header, dateColumn, timeColumn, below);
    }

    private static List<Line> lines(String text, char delimiter, int most, boolean trial) {
        CSVFormat format = CSVFormat.RFC4180
                .builder()
                .setDelimiter(delimiter)
                .setIgnoreSurroundingSpaces(true)
                .setTrailingData(true)
                .get();
        List<Line> lines = new ArrayList<>();
        long number = 0;
        try (CSVParser parser = CSVParser.parse(text, format)) {
            for (CSVRecord record : parser) {
                number = record.getRecordNumber();
                if (number > Sheet.MAX_ROWS || record.size() > MAX_COLUMNS) {
                    throw new Line(number, List.of())
                            .refuse("a CSV may have at most " + Plain.number(Sheet.MAX_ROWS) + " rows and "
                                    + Plain.number(MAX_COLUMNS) + " columns.");
                }
                List<String> cells = cells(record);
                if (!cells.isEmpty() && !cells.getFirst().startsWith("# ")) {
                    lines.add(new Line(number, cells));
                }
                if (lines.size() >= most) {
                    break;
                }
            }
        } catch (IOException | UncheckedIOException e) {
            if (!trial) {
                throw new IllegalArgumentException("Row " + (number + 1) + ": a quote opens and never closes.", e);
            }
        }
        return lines;
    }

    private static List<String> cells(CSVRecord record) {
        List<String> cells = new ArrayList<>(record.size());
        for (String cell : record.values()) {
            cells.add(cell.replace('\u00a0', ' ').replace('\u202f', ' ').strip());
        }
        while (!cells.isEmpty() && cells.getLast().isEmpty()) {
            cells.removeLast();
        }
        return cells;
    }
}
