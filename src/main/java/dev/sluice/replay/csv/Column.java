package dev.sluice.replay.csv;

import dev.sluice.replay.csv.CsvOptions.Decimal;
import java.math.BigDecimal;
import java.util.Locale;
import java.util.Map;
import java.util.Set;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/** Reads one column's numbers, with the grouping, decimal marks and units that Grafana and spreadsheets show. */
final class Column {

    private static final int MAX_CELL = 100;
    private static final Set<String> BLANKS =
            Set.of("", "-", "–", "—", "nan", "null", "none", "undefined", "no data", "n/a", "#n/a", "na");
    private static final Pattern NUMBER = Pattern.compile(
            "(?<sign>[-+−]?)(?<digits>[.,]?\\d(?:[\\d.,'’ ]*\\d)?)\\.?(?<exponent>[eE][-+]?\\d{1,3})? *(?<unit>[%°µ/a-zA-Z][^\\d]*)?");
    private static final Pattern WITH_POINT = Pattern.compile("(?:\\d*|[1-9]\\d{0,2}(?:[,'’ ]\\d{3})+)(?:\\.\\d+)?");
    private static final Pattern WITH_COMMA = Pattern.compile("(?:\\d*|[1-9]\\d{0,2}(?:[.'’ ]\\d{3})+)(?:,\\d+)?");

    /** A multiple, and the unit that is left: "K", "K req/s", "Mil", "MiB", "kB/s". */
    private static final Pattern MULTIPLE =
            Pattern.compile("(?<prefix>Mil|Bil|Tri|[KMGT]i|[kKMGT])(?<rest>| .*|B|B/s)");

    private static final Map<String, Long> MULTIPLES = Map.ofEntries(
            Map.entry("k", 1_000L),
            Map.entry("K", 1_000L),
            Map.entry("M", 1_000_000L),
            Map.entry("Mil", 1_000_000L),
            Map.entry("G", 1_000_000_000L),
            Map.entry("Bil", 1_000_000_000L),
            Map.entry("T", 1_000_000_000_000L),
            Map.entry("Tri", 1_000_000_000_000L),
            Map.entry("Ki", 1L << 10),
            Map.entry("Mi", 1L << 20),
            Map.entry("Gi", 1L << 30),
            Map.entry("Ti", 1L << 40));

    private final Grid grid;
    private final int index;
    private final boolean cores;
    private @Nullable Decimal decimal;
    private String unit = "";

    /** For a column of cores, a trailing m is Kubernetes' thousandth. Elsewhere it might as well be minutes. */
    Column(Grid grid, int index, @Nullable Decimal decimal, boolean cores) {
        this.grid = grid;
        this.index = index;
        this.decimal = decimal;
        this.cores = cores;
    }

    String heading() {
        return Line.quote(grid.header().cell(index));
    }

    /** The unit that was dropped from the numbers read so far; empty for none. */
    String unit() {
        return unit;
    }

    /** The row's number, or null for a blank. */
    @Nullable
    BigDecimal read(Line row) {
        String cell = row.cell(index);
        if (isWhole(cell)) {
            return BigDecimal.valueOf(Long.parseLong(cell));
        }
        Matcher parts = NUMBER.matcher(cell);
        if (cell.length() > MAX_CELL || !parts.matches()) {
            if (BLANKS.contains(cell.toLowerCase(Locale.ROOT))) {
                return null;
            }
            throw refuse(row, "is not a number.");
        }
        String digits = parts.group("digits");
        String plain = mark(digits, row) == Decimal.POINT
                ? digits.replace(",", "")
                : digits.replace(".", "").replace(',', '.');
        String exponent = parts.group("exponent");
        var number = new BigDecimal(
                plain.replace(" ", "").replace("'", "").replace("’", "") + (exponent != null ? exponent : ""));
        String suffix = parts.group("unit");
        number = suffix == null ? number : inBaseUnit(number, suffix, row);
        return parts.group("sign").isEmpty() || parts.group("sign").equals("+") ? number : number.negate();
    }

    IllegalArgumentException refuse(Line row, String problem) {
        return row.refuse(Line.quote(row.cell(index)) + " in the column " + heading() + " " + problem);
    }

    private static boolean isWhole(String cell) {
        boolean digits = !cell.isEmpty() && cell.length() <= 18;
        for (int i = 0; digits && i < cell.length(); i++) {
            digits = cell.charAt(i) >= '0' && cell.charAt(i) <= '9';
        }
        return digits;
    }

    private Decimal mark(String digits, Line row) {
        boolean point = WITH_POINT.matcher(digits).matches();
        if (point && decimal == Decimal.POINT) {
            return Decimal.POINT;
        }
        boolean comma = WITH_COMMA.matcher(digits).matches();
        if (!point && !comma) {
            throw refuse(row, "is not a number.");
        }
        if (digits.indexOf('.') < 0 && digits.indexOf(',') < 0) {
            return Decimal.POINT;
        }
        if (decimal == null) {
            decimal = point != comma ? (point ? Decimal.POINT : Decimal.COMMA) : evidentMark();
        }
        // Where commas part the cells, a lone point is a program's decimal point.
        if (decimal == null && grid.delimiter() == ',' && digits.indexOf('.') >= 0) {
            decimal = Decimal.POINT;
        }
        if (decimal == null) {
            throw refuse(
                    row,
                    "could be a fraction or be in thousands. Say which mark is the decimal one with --decimal=point or --decimal=comma.");
        }
        if (!(decimal == Decimal.POINT ? point : comma)) {
            throw refuse(
                    row,
                    "does not go with a decimal " + decimal.name().toLowerCase(Locale.ROOT)
                            + ", which the column has elsewhere.");
        }
        return decimal;
    }

    /** The mark in the first number of the file that can be read only one way. */
    private @Nullable Decimal evidentMark() {
        for (Line row : grid.rows()) {
            for (int column = 0; column < row.cells().size(); column++) {
                Matcher parts = NUMBER.matcher(row.cell(column));
                if (column != grid.timeColumn()
                        && column != grid.dateColumn()
                        && row.cell(column).length() <= MAX_CELL
                        && parts.matches()) {
                    boolean point = WITH_POINT.matcher(parts.group("digits")).matches();
                    if (point != WITH_COMMA.matcher(parts.group("digits")).matches()) {
                        return point ? Decimal.POINT : Decimal.COMMA;
                    }
                }
            }
        }
        return null;
    }

    private BigDecimal inBaseUnit(BigDecimal number, String suffix, Line row) {
        if (cores && suffix.equals("m")) {
            return number.movePointLeft(3);
        }
        Matcher multiple = MULTIPLE.matcher(suffix);
        boolean scaled = multiple.matches();
        String rest = scaled ? multiple.group("rest").strip() : suffix;
        if (!rest.isEmpty() && !unit.isEmpty() && !rest.equals(unit)) {
            throw refuse(
                    row,
                    "is in " + Line.quote(rest) + ", but an earlier row is in " + Line.quote(unit)
                            + ". Export the numbers in one unit; in Grafana, turn off \"Formatted data\".");
        }
        unit = rest.isEmpty() ? unit : rest;
        return scaled
                ? number.multiply(BigDecimal.valueOf(MULTIPLES.getOrDefault(multiple.group("prefix"), 1L)))
                : number;
    }
}
