package dev.sluice.trigger.broker;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.net.URLDecoder;
import java.util.ArrayList;
import java.util.Collection;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.TreeSet;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/**
 * The parts of {@code scheme://user:password@hosts/path?options}. {@link java.net.URI} will not do: it takes neither
 * several hosts nor an underscore in one, and its errors quote the password.
 *
 * @param hosts as written
 * @param path as written, without its first slash
 * @param pairs the options in their order, with any repeats
 */
public record ServerUrl(
        String scheme,
        @Nullable String user,
        @Nullable String password,
        String hosts,
        String path,
        List<Map.Entry<String, String>> pairs) {

    // The last @ before the path ends the login, so a password may hold an unescaped one, as Go allows.
    private static final Pattern URL = Pattern.compile(
            "([A-Za-z][A-Za-z+]*)://(?:([^:/?#]*?)(?::([^/?#]*))?@)?([^/?#@]*)(?:/([^?#]*))?(?:\\?([^#]*))?");

    public static ServerUrl parse(String text) {
        Matcher parts = URL.matcher(text);
        if (!parts.matches()) {
            throw new IllegalArgumentException(
                    "expected scheme://user:password@host:port/path, with any / ? # or % in the password percent-encoded");
        }
        return new ServerUrl(
                parts.group(1).toLowerCase(Locale.ROOT),
                parts.group(2) == null ? null : decode(parts.group(2)),
                parts.group(3) == null ? null : decode(parts.group(3)),
                parts.group(4),
                parts.group(5) == null ? "" : parts.group(5),
                pairs(parts.group(6) == null ? "" : parts.group(6)));
    }

    /** The last value of each option. */
    public Map<String, String> options() {
        return byName(pairs);
    }

    /** Reads {@code a=1&b=2}. */
    public static Map<String, String> options(String query) {
        return byName(pairs(query));
    }

    private static Map<String, String> byName(List<Map.Entry<String, String>> pairs) {
        var options = new LinkedHashMap<String, String>();
        pairs.forEach(pair -> options.put(pair.getKey(), pair.getValue()));
        return options;
    }

    private static List<Map.Entry<String, String>> pairs(String query) {
        var options = new ArrayList<Map.Entry<String, String>>();
        for (String option : query.split("&", -1)) {
            String[] pair = option.replace('+', ' ').split("=", 2);
            if (!option.isEmpty()) {
                options.add(Map.entry(decode(pair[0]), pair.length == 2 ? decode(pair[1]) : ""));
            }
        }
        return options;
    }

    /** Refuses any option that is not listed, since a client library could take it for a file or a class to load. */
    public static void allowOnly(Collection<String> given, Collection<String> accepted) {
        for (String name : given) {
            if (!accepted.contains(name)) {
                // Anything but a plain word is more likely a piece of a badly quoted password than an option.
                String which = name.matches("[A-Za-z_]{1,40}") ? "the option " + name : "one of the options";
                throw new IllegalArgumentException(
                        which + " is not supported; accepted: " + String.join(", ", new TreeSet<>(accepted)));
            }
        }
    }

    public static String decode(String text) {
        try {
            return URLDecoder.decode(text.replace("+", "%2B"), UTF_8);
        } catch (IllegalArgumentException _) {
            throw new IllegalArgumentException("a % must be followed by two hex digits; write %25 for the sign itself");
        }
    }

    @Override
    public String toString() {
        return scheme + " URL";
    }
}
