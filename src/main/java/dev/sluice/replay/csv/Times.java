package dev.sluice.replay.csv;

import dev.sluice.replay.csv.CsvOptions.DateOrder;
import java.math.BigDecimal;
import java.math.RoundingMode;
import java.time.DateTimeException;
import java.time.Instant;
import java.time.LocalDate;
import java.time.LocalDateTime;
import java.time.ZoneId;
import java.time.ZoneOffset;
import java.time.ZonedDateTime;
import java.util.Locale;
import java.util.Objects;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/** Reads the time column: dates with times, epoch numbers, and spreadsheets' day numbers. */
final class Times {

    private static final Pattern WRITTEN = Pattern.compile("""
            (?<a>\\d{1,4}) (?<mark>[-/.]) (?<b>\\d{1,2}) [-/.] (?<c>\\d{1,4})
            (?: (?:T|,?\\s+) (?<hour>\\d{1,2}) : (?<minute>\\d\\d) (?: :(?<second>\\d\\d) (?:[.,](?<fraction>\\d{1,9}))? )?
                \\s* (?<half>[AP]M)? \\s* (?<utc>Z|UTC|GMT)? (?<offset>[+-]\\d\\d(?::?\\d\\d)?)? (?:\\sUTC)? )?
            """, Pattern.COMMENTS | Pattern.CASE_INSENSITIVE);

    private static final Pattern EPOCH = Pattern.compile("\\d{9,19}(?:[.,]\\d{1,9})?");
    private static final Pattern DAYS = Pattern.compile("[3-7]\\d{4}[.,]\\d{1,15}|[45]\\d{4}");
    private static final Pattern ROUNDED = Pattern.compile("\\d[.,]\\d+E\\+?\\d\\d?", Pattern.CASE_INSENSITIVE);
    private static final LocalDateTime SPREADSHEET_ORIGIN =
            LocalDate.of(1899, 12, 30).atStartOfDay();
    private static final Instant LATEST = Instant.parse("2200-01-01T00:00:00Z");

    /** The groups of WRITTEN, found once: looking them up by name for each row costs as much as matching it. */
    private enum Part {
        A,
        MARK,
        B,
        C,
        HOUR,
        MINUTE,
        SECOND,
        FRACTION,
        HALF,
        UTC,
        OFFSET;

        private final int group = Objects.requireNonNull(WRITTEN.namedGroups().get(name().toLowerCase(Locale.ROOT)));

        @Nullable
        String text(Matcher parts) {
            return parts.group(group);
        }

        int length(Matcher parts) {
            return parts.end(group) - parts.start(group);
        }

        /** Zero when it is absent. */
        int number(Matcher parts) {
            return length(parts) == 0 ? 0 : Integer.parseInt(parts.group(group));
        }
    }

    private final Grid grid;
    private final ZoneId zone;
    private final Matcher written = WRITTEN.matcher("");
    private @Nullable DateOrder order;
    private Instant previous = Instant.EPOCH;
    private boolean local;

    Times(Grid grid, CsvOptions options) {
        this.grid = grid;
        this.zone = Objects.requireNonNullElse(options.zone(), ZoneOffset.UTC);
        this.order = options.dateOrder();
    }

    static boolean looksLikeOne(String cell) {
        return WRITTEN.matcher(cell).matches()
                || EPOCH.matcher(cell).matches()
                || DAYS.matcher(cell).matches();
    }

    /** Whether some time read so far had no offset. */
    boolean sawLocalTime() {
        return local;
    }

    Instant read(Line row) {
        String cell = grid.time(row);
        try {
            Instant time = parse(cell, row);
            if (time.isBefore(Instant.EPOCH) || time.isAfter(LATEST)) {
                throw row.refuse("the time " + Line.quote(cell) + " is not between 1970 and 2200.");
            }
            previous = time;
            return time;
        } catch (DateTimeException e) {
            throw new IllegalArgumentException(
                    "Row " + row.number() + ": there is no such time as " + Line.quote(cell) + ".", e);
        }
    }

    private Instant parse(String cell, Line row) {
        if (written.reset(cell).matches()) {
            return written(written, row);
        }
        if (EPOCH.matcher(cell).matches()) {
            // Seconds, milliseconds, microseconds and nanoseconds since 1970 are three digits apart.
            var number = new BigDecimal(cell.replace(',', '.'));
            int finerBy = (number.precision() - number.scale() - 9) / 3 * 3;
            return Instant.ofEpochMilli(number.movePointRight(3 - finerBy).longValue());
        }
        if (DAYS.matcher(cell).matches()) {
            BigDecimal seconds = new BigDecimal(cell.replace(',', '.')).multiply(BigDecimal.valueOf(86_400));
            return inZone(SPREADSHEET_ORIGIN.plusSeconds(
                    seconds.setScale(0, RoundingMode.HALF_UP).longValue()));
        }
        if (ROUNDED.matcher(cell).matches()) {
            throw row.refuse("a spreadsheet has rounded the time " + Line.quote(cell)
                    + ". Format that column as a whole number, and save again.");
        }
        throw row.refuse((cell.isEmpty() ? "it has no time" : Line.quote(cell) + " is not a time")
                + ". Write times as 2026-03-01 09:30:00, or as seconds or milliseconds since 1970.");
    }

    private Instant written(Matcher parts, Line row) {
        int hour = Part.HOUR.number(parts);
        String half = Part.HALF.text(parts);
        if (half != null && hour <= 12) {
            hour = hour % 12 + (half.equalsIgnoreCase("PM") ? 12 : 0);
        }
        String fraction = Part.FRACTION.text(parts);
        int millis = fraction == null ? 0 : Integer.parseInt((fraction + "00").substring(0, 3));
        LocalDateTime time =
                date(parts, row).atTime(hour, Part.MINUTE.number(parts), Part.SECOND.number(parts), millis * 1_000_000);
        String offset = Part.OFFSET.text(parts);
        if (offset != null || Part.UTC.text(parts) != null) {
            return time.toInstant(offset != null ? ZoneOffset.of(offset) : ZoneOffset.UTC);
        }
        return inZone(time);
    }

    private LocalDate date(Matcher parts, Line row) {
        int a = Part.A.number(parts);
        int b = Part.B.number(parts);
        int c = Part.C.number(parts);
        if (Part.A.length(parts) > 2) {
            return LocalDate.of(a, b, c);
        }
        if (order == null) {
            // Nowhere are dotted dates written with the month first.
            order = ".".equals(Part.MARK.text(parts)) ? DateOrder.DMY : evidentOrder();
        }
        if (order == null) {
            throw row.refuse("in " + Line.quote(parts.group())
                    + ", the day or the month could come first. Say which with --date-order=dmy or --date-order=mdy.");
        }
        int year = c < 100 ? 2000 + c : c;
        return order == DateOrder.DMY ? LocalDate.of(year, b, a) : LocalDate.of(year, a, b);
    }

    private @Nullable DateOrder evidentOrder() {
        boolean eitherWay = true;
        for (Line row : grid.rows()) {
            Matcher parts = WRITTEN.matcher(grid.time(row));
            if (parts.matches() && Part.A.length(parts) <= 2) {
                if (Part.A.number(parts) > 12 || Part.B.number(parts) > 12) {
                    return Part.A.number(parts) > 12 ? DateOrder.DMY : DateOrder.MDY;
                }
                eitherWay &= Part.A.number(parts) == Part.B.number(parts);
            }
        }
        return eitherWay ? DateOrder.DMY : null;
    }

    /** In the hour that repeats in autumn, a time that would not come after the row before is in the second pass. */
    private Instant inZone(LocalDateTime time) {
        local = true;
        ZonedDateTime zoned = time.atZone(zone);
        return (zoned.toInstant().isAfter(previous) ? zoned : zoned.withLaterOffsetAtOverlap()).toInstant();
    }
}
