package dev.sluice.trigger;

import dev.sluice.net.Urls;
import java.math.BigDecimal;
import java.net.URI;
import java.time.Duration;
import java.time.temporal.ChronoUnit;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collections;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/** Text to a parameter's type. A failure's message completes "name …" and never repeats the text. */
public final class Conversions {

    private static final int MAX_ITEMS = 100_000;
    private static final Pattern RANGE = Pattern.compile("(\\d{1,9})\\s*-\\s*(\\d{1,9})");
    private static final Pattern DURATION_PART =
            Pattern.compile("\\G(\\d{1,12}(?:\\.\\d{1,9})?|\\.\\d{1,9})(ns|us|µs|ms|s|m|h)");
    private static final URI NO_URL = URI.create("http://unset.invalid");

    private Conversions() {}

    static Object convert(Declared declared, String text) {
        if (declared.type() == List.class) {
            return list(declared, text);
        }
        return declared.type() == Map.class ? map(declared, text) : one(declared, text);
    }

    /** What stands in for a value that is absent. */
    static @Nullable Object absent(Declared declared) {
        Class<?> type = declared.type();
        if (declared.nullable()) {
            return null;
        } else if (type == List.class) {
            return List.of();
        } else if (type == Map.class) {
            return Map.of();
        } else if (type == URI.class) {
            return NO_URL;
        } else if (type.isEnum()) {
            return type.getEnumConstants()[0];
        }
        return type == String.class ? "" : parse(type, "0");
    }

    static List<String> spellings(Class<?> enumType) {
        return Arrays.stream(enumType.getEnumConstants())
                .map(constant -> constant.toString().equals(((Enum<?>) constant).name())
                        ? constant.toString().toLowerCase(Locale.ROOT)
                        : constant.toString())
                .toList();
    }

    private static List<Object> list(Declared declared, String text) {
        boolean whole = declared.item() == Integer.class || declared.item() == Long.class;
        List<Object> items = new ArrayList<>();
        for (String item : split(declared, text)) {
            Matcher range = RANGE.matcher(item);
            if (whole && range.matches()) {
                int first = Integer.parseInt(range.group(1));
                int last = Integer.parseInt(range.group(2));
                if (last < first || items.size() + last - first >= MAX_ITEMS) {
                    throw new IllegalArgumentException(
                            "must have ranges that run upwards, over at most " + MAX_ITEMS + " numbers");
                }
                IntStream.rangeClosed(first, last).forEach(n -> items.add(one(declared, Integer.toString(n))));
            } else {
                items.add(one(declared, item));
            }
        }
        if (items.isEmpty() && declared.required()) {
            throw new IllegalArgumentException("must list at least one item");
        }
        return List.copyOf(items);
    }

    private static Map<String, String> map(Declared declared, String text) {
        Map<String, String> map = new LinkedHashMap<>();
        for (String pair : split(declared, text)) {
            int equals = pair.indexOf('=');
            if (equals < 1) {
                throw new IllegalArgumentException(
                        "must be pairs such as a=1" + declared.param().separator() + "b=2");
            }
            map.put(
                    pair.substring(0, equals).strip(),
                    pair.substring(equals + 1).strip());
        }
        return Collections.unmodifiableMap(map);
    }

    private static List<String> split(Declared declared, String text) {
        return Arrays.stream(text.split(Pattern.quote(declared.param().separator())))
                .map(String::strip)
                .filter(item -> !item.isEmpty())
                .toList();
    }

    private static Object one(Declared declared, String text) {
        Object value = parse(declared.item(), text);
        if (value instanceof Number number) {
            Param param = declared.param();
            if (param.min() != Long.MIN_VALUE && number.doubleValue() < param.min()) {
                throw new IllegalArgumentException("must be at least " + param.min());
            }
            if (param.max() != Long.MAX_VALUE && number.doubleValue() > param.max()) {
                throw new IllegalArgumentException("must be at most " + param.max());
            }
        }
        return value;
    }

    private static Object parse(Class<?> type, String text) {
        if (type == String.class) {
            return text;
        } else if (type == BigDecimal.class) {
            return Numbers.decimal(text).orElseThrow(() -> new IllegalArgumentException("must be a number"));
        } else if (type == boolean.class || type == Boolean.class) {
            return switch (text.toLowerCase(Locale.ROOT)) {
                case "true", "t", "1" -> true;
                case "false", "f", "0" -> false;
                default -> throw new IllegalArgumentException("must be true or false");
            };
        } else if (type == Duration.class) {
            return duration(text);
        } else if (type == URI.class) {
            return Urls.parse(text);
        } else if (type.isEnum()) {
            return constant(type, text);
        }
        try {
            if (type == int.class || type == Integer.class) {
                return Integer.valueOf(text);
            } else if (type == long.class || type == Long.class) {
                return Long.valueOf(text);
            }
        } catch (NumberFormatException _) {
            throw new IllegalArgumentException(text.matches("[+-]?\\d+") ? "is too large" : "must be a whole number");
        }
        throw new IllegalStateException("A parameter cannot be of type " + type.getName());
    }

    private static Object constant(Class<?> type, String text) {
        List<String> spellings = spellings(type);
        for (int i = 0; i < spellings.size(); i++) {
            if (letters(spellings.get(i)).equalsIgnoreCase(letters(text))) {
                return type.getEnumConstants()[i];
            }
        }
        throw new IllegalArgumentException("must be one of " + String.join(", ", spellings));
    }

    private static String letters(String text) {
        return text.replace("_", "").replace("-", "");
    }

    /** Milliseconds, or Go's notation such as {@code 1m30s}. */
    public static Duration duration(String text) {
        if (text.matches("\\d{1,12}")) {
            return Duration.ofMillis(Long.parseLong(text));
        }
        Matcher part = DURATION_PART.matcher(text);
        BigDecimal nanos = BigDecimal.ZERO;
        int end = 0;
        while (part.find()) {
            ChronoUnit unit = switch (part.group(2)) {
                case "h" -> ChronoUnit.HOURS;
                case "m" -> ChronoUnit.MINUTES;
                case "s" -> ChronoUnit.SECONDS;
                case "ms" -> ChronoUnit.MILLIS;
                case "ns" -> ChronoUnit.NANOS;
                default -> ChronoUnit.MICROS;
            };
            nanos = nanos.add(new BigDecimal(part.group(1))
                    .multiply(BigDecimal.valueOf(unit.getDuration().toNanos())));
            end = part.end();
        }
        if (end != text.length() || nanos.toBigInteger().bitLength() > 62) {
            throw new IllegalArgumentException("must be a duration such as 5s or 1m30s, or a number of milliseconds");
        }
        return Duration.ofNanos(nanos.longValue());
    }
}
