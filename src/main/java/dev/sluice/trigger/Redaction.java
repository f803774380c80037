package dev.sluice.trigger;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.google.re2j.Matcher;
import com.google.re2j.Pattern;
import dev.sluice.net.Urls;
import java.net.URI;
import java.net.URLDecoder;
import java.util.Arrays;
import java.util.Comparator;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Keeps secrets out of what is shown and stored. */
final class Redaction {

    private static final String MASK = "***";
    private static final int MAX_MESSAGE = 400;

    /** The password in a URL or a MySQL-style address, or the value of a secret-sounding key in a connection string. */
    private static final Pattern EMBEDDED = Pattern.compile(
            "(?:://|^)[^:/@\\s]*:([^/\\s]\\S*)@|(?i:password|pwd|secret|token|(?:access|account|api)[-_]?key|signature|\\bsig|authorization)"
                    + "\\s*=\\s*(?:'([^']+)'|([^;&,\\s]+))");

    private Redaction() {}

    /** How a value from the manifest may be displayed; null if it may not be. */
    static @Nullable String shown(Declared declared, String text) {
        if (declared.param().secret()) {
            return null;
        }
        if (declared.type() == Map.class) {
            // Headers and query parameters are where people put tokens.
            return pairs(declared, text)
                    .map(pair -> pair.substring(0, pair.indexOf('=') + 1) + MASK)
                    .collect(Collectors.joining(declared.param().separator()));
        }
        return declared.item() == URI.class || text.contains("://") ? Urls.redact(text) : text;
    }

    /** The text, and the values in it that a message might repeat by themselves. */
    static List<String> parts(Declared declared, String text) {
        Stream<String> values = declared.type() == Map.class
                ? pairs(declared, text)
                        .map(pair -> pair.substring(pair.indexOf('=') + 1).strip())
                : Stream.empty();
        // A short value, such as true or 1, is no token, and hiding it would garble messages.
        return Stream.concat(Stream.of(text), values.filter(value -> value.length() >= 8))
                .distinct()
                .toList();
    }

    private static Stream<String> pairs(Declared declared, String text) {
        return Arrays.stream(
                text.split(java.util.regex.Pattern.quote(declared.param().separator())));
    }

    static boolean canHoldSecret(Declared declared) {
        return declared.item() == String.class || declared.item() == URI.class || declared.item() == Map.class;
    }

    /** An address or connection string is a secret only if there is a password in it. */
    static boolean isInlineSecret(Declared declared, String text) {
        boolean compound = declared.type() == Map.class || declared.item() == URI.class || text.contains("://");
        return compound ? EMBEDDED.matcher(text).find() : declared.param().secret();
    }

    /** One line of bounded length, without the hidden texts, the passwords inside them, or any URL's secrets. */
    static String scrub(String message, List<String> hidden) {
        Set<String> secrets = new HashSet<>(hidden);
        for (String text : hidden) {
            for (Matcher match = EMBEDDED.matcher(text); match.find(); ) {
                IntStream.rangeClosed(1, match.groupCount())
                        .mapToObj(match::group)
                        .filter(Objects::nonNull)
                        .forEach(secrets::add);
            }
        }
        for (String secret : List.copyOf(secrets)) {
            secrets.add(Urls.encode(secret));
            try {
                secrets.add(URLDecoder.decode(secret.replace("+", "%2B"), UTF_8));
            } catch (IllegalArgumentException e) {
                // It has a bare percent sign, so it was never decoded.
            }
        }
        String clean = message;
        for (String secret : secrets.stream()
                .sorted(Comparator.comparingInt(String::length).reversed())
                .toList()) {
            // A short one is hidden only as a word, or "a" would take the letter out of every word and so be plain to
            // see.
            clean = secret.length() >= 6
                    ? clean.replace(secret, MASK)
                    : clean.replaceAll(
                            "(?<!\\p{Alnum})" + java.util.regex.Pattern.quote(secret) + "(?!\\p{Alnum})", MASK);
        }
        clean = Urls.redact(clean).replaceAll("[\\s\\p{Cntrl}]+", " ").strip();
        return clean.length() > MAX_MESSAGE ? clean.substring(0, MAX_MESSAGE) + "…" : clean;
    }
}
