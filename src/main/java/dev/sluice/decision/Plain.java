package dev.sluice.decision;

import java.math.BigDecimal;
import java.math.MathContext;
import java.math.RoundingMode;
import java.time.Duration;
import java.time.Instant;
import java.time.LocalDate;
import java.time.ZoneOffset;

/** Numbers, durations and times as people read them. Every decision uses these, so they avoid format strings. */
public final class Plain {

    private static final MathContext THREE_DIGITS = new MathContext(3, RoundingMode.HALF_UP);
    private static final BigDecimal KIBI = BigDecimal.valueOf(1024);
    private static final String[] BYTE_UNITS = {" B", " KiB", " MiB", " GiB", " TiB"};
    private static final long[] SECONDS = {86_400, 3_600, 60, 1};
    private static final String[] TIME_UNITS = {" d", " h", " min", " s"};

    private Plain() {}

    /** 1,200 or 46.5 or 0.000125, with three decimals or three significant digits; an exponent only for extremes. */
    public static String number(BigDecimal value) {
        BigDecimal tame = Decimals.tame(value);
        int magnitude = tame.precision() - tame.scale();
        if (magnitude > 15 || magnitude < -8) {
            return tame.round(THREE_DIGITS)
                    .stripTrailingZeros()
                    .toString()
                    .replace("E+", "e")
                    .replace('E', 'e');
        }
        if (tame.scale() <= 0) {
            return number(tame.longValue());
        }
        BigDecimal rounded = magnitude > 0
                ? tame.setScale(Math.min(tame.scale(), 3), RoundingMode.HALF_UP)
                : tame.round(THREE_DIGITS);
        return grouped(rounded.stripTrailingZeros().toPlainString());
    }

    public static String number(long value) {
        return grouped(Long.toString(value));
    }

    /** "1 replica", "3 replicas". */
    public static String count(long count, String noun) {
        return number(count) + " " + noun + (count == 1 ? "" : "s");
    }

    /** "512 MiB". */
    public static String bytes(BigDecimal bytes) {
        BigDecimal value = Decimals.tame(bytes);
        int unit = 0;
        for (; unit < BYTE_UNITS.length - 1 && value.compareTo(KIBI) >= 0; unit++) {
            value = value.divide(KIBI, 2, RoundingMode.HALF_UP);
        }
        return number(value) + BYTE_UNITS[unit];
    }

    /** "250 ms", "45 s", "1 min 30 s", "2 h": the largest unit, and the next one unless it is zero. */
    public static String duration(Duration duration) {
        long seconds = duration.abs().toSeconds();
        if (seconds == 0) {
            return duration.isZero() ? "0 s" : duration.abs().toMillis() + " ms";
        }
        int unit = 0;
        while (seconds < SECONDS[unit]) {
            unit++;
        }
        long rest = unit + 1 < SECONDS.length ? seconds % SECONDS[unit] / SECONDS[unit + 1] : 0;
        return seconds / SECONDS[unit] + TIME_UNITS[unit] + (rest == 0 ? "" : " " + rest + TIME_UNITS[unit + 1]);
    }

    /** "14:05:30 UTC", after the date if it is more than twelve hours from now. */
    public static String clock(Instant time, Instant now) {
        int second = Math.floorMod(time.getEpochSecond(), 86_400);
        String clock =
                twoDigits(second / 3_600) + ":" + twoDigits(second / 60 % 60) + ":" + twoDigits(second % 60) + " UTC";
        boolean near = Math.abs(time.getEpochSecond() - now.getEpochSecond()) <= 12 * 3_600;
        return near ? clock : LocalDate.ofInstant(time, ZoneOffset.UTC) + " " + clock;
    }

    /** The text with a full stop, unless it came with one. */
    static String sentence(String text) {
        return text.endsWith(".") ? text : text + ".";
    }

    private static String twoDigits(int value) {
        return value < 10 ? "0" + value : Integer.toString(value);
    }

    private static String grouped(String digits) {
        int point = digits.indexOf('.');
        int end = point < 0 ? digits.length() : point;
        int start = digits.charAt(0) == '-' ? 1 : 0;
        if (end - start <= 3) {
            return digits;
        }
        var text = new StringBuilder(digits);
        for (int at = end - 3; at > start; at -= 3) {
            text.insert(at, ',');
        }
        return text.toString();
    }
}
