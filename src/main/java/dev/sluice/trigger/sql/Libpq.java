package dev.sluice.trigger.sql;

import dev.sluice.trigger.broker.Endpoint;
import dev.sluice.trigger.broker.ServerUrl;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Collectors;

/** Reads both forms of a PostgreSQL connection string into libpq's keywords. */
final class Libpq {
    static final int PORT = 5432;

    // Possessive throughout, so that a long value costs no stack.
    private static final Pattern PAIR = Pattern.compile(
            "\\s*+([^\\s=]++)\\s*+=\\s*+(?:'((?:[^'\\\\]++|\\\\.)*+)'|(?!')((?:[^\\s\\\\]++|\\\\.)*+))\\s*+",
            Pattern.DOTALL);

    private Libpq() {}

    static Map<String, String> parse(String connection) {
        return connection.matches("(?s)[\\w:+]+://.*") ? url(connection) : pairs(connection);
    }

    private static Map<String, String> url(String connection) {
        ServerUrl url = ServerUrl.parse(connection);
        if (!url.scheme().matches("postgres(ql)?")) {
            throw new IllegalArgumentException("a URL must begin with postgresql:// or postgres://");
        }
        var keywords = new LinkedHashMap<String, String>();
        if (!url.hosts().isEmpty()) {
            List<Endpoint> servers = Endpoint.parseAll(url.hosts(), PORT);
            keywords.put("host", servers.stream().map(Endpoint::host).collect(Collectors.joining(",")));
            keywords.put(
                    "port", servers.stream().map(server -> "" + server.port()).collect(Collectors.joining(",")));
        }
        if (url.user() != null) {
            keywords.put("user", url.user());
        }
        if (url.password() != null) {
            keywords.put("password", url.password());
        }
        keywords.put("dbname", ServerUrl.decode(url.path()));
        url.options().forEach((keyword, value) -> put(keywords, keyword, value));
        return keywords;
    }

    private static Map<String, String> pairs(String connection) {
        var keywords = new LinkedHashMap<String, String>();
        Matcher pair = PAIR.matcher(connection);
        for (int at = 0; at < connection.length(); at = pair.end()) {
            if (!pair.region(at, connection.length()).lookingAt()) {
                throw new IllegalArgumentException(
                        "expected a postgresql:// URL, or keyword=value pairs with 'quotes' around any value that has a space");
            }
            String value = pair.group(2) != null ? pair.group(2) : pair.group(3);
            put(keywords, pair.group(1), value.replaceAll("(?s)\\\\(.)", "$1"));
        }
        return keywords;
    }

    /** KEDA's driver takes two more spellings than libpq does. */
    private static void put(Map<String, String> keywords, String keyword, String value) {
        keywords.put(
                switch (keyword) {
                    case "database" -> "dbname";
                    case "TimeZone" -> "timezone";
                    default -> keyword;
                },
                value);
    }
}
