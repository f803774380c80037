package dev.sluice.trigger.broker;

import java.util.Arrays;
import java.util.List;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/**
 * A host and a TCP port. The host is a plain name or address, so it can carry no path, option or second host into a
 * client library. Refusals never repeat the text, which may be a mistyped connection string with its password.
 */
public record Endpoint(String host, int port) {
    private static final Pattern HOST =
            Pattern.compile("\\w[\\w.-]{0,253}|[0-9A-Fa-f.]{0,4}:[0-9A-Fa-f.]{0,4}:[0-9A-Fa-f:.]{0,40}");
    private static final Pattern HOST_AND_PORT = Pattern.compile("(?:\\[([^\\]]*)]|([^:]*))(?::([^:]*))?");

    public Endpoint {
        if (!HOST.matcher(host).matches()) {
            throw new IllegalArgumentException("a host must be a name or an IP address, with no scheme or path");
        }
        if (port < 1 || port > 65_535) {
            throw badPort();
        }
    }

    public static Endpoint of(String host, String port) {
        if (!port.matches("\\d{1,5}")) {
            throw badPort();
        }
        return new Endpoint(host.replaceFirst("^\\[(.*)]$", "$1"), Integer.parseInt(port));
    }

    /** Reads {@code host}, {@code host:port} or {@code [IPv6]:port}. */
    public static Endpoint parse(String text, int defaultPort) {
        Matcher parts = HOST_AND_PORT.matcher(text.strip());
        if (text.contains("/") || !parts.matches()) {
            throw new IllegalArgumentException("an address must be host:port, with no scheme or path");
        }
        String host = parts.group(1) != null ? parts.group(1) : parts.group(2);
        String port = parts.group(3);
        return port == null || port.isEmpty() ? new Endpoint(host, defaultPort) : of(host, port);
    }

    public static List<Endpoint> parseAll(String commaSeparated, int defaultPort) {
        return Arrays.stream(commaSeparated.split(",", -1))
                .map(text -> parse(text, defaultPort))
                .toList();
    }

    @Override
    public String toString() {
        return (host.contains(":") ? "[" + host + "]" : host) + ":" + port;
    }

    private static IllegalArgumentException badPort() {
        return new IllegalArgumentException("a port must be a number from 1 to 65535");
    }
}
