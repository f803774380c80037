package dev.sluice.net;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.google.re2j.Pattern;
import java.net.URI;
import java.net.URISyntaxException;
import java.net.URLEncoder;
import java.util.Locale;
import org.apache.hc.core5.net.URIAuthority;

/** Reads URLs as people write them, and shows them without what may be secret. */
public final class Urls {

    private static final java.util.regex.Pattern NEEDS_ESCAPE =
            java.util.regex.Pattern.compile("[^A-Za-z0-9\\-._~:/?#\\[\\]@!$&'()*+,;=%]+|%(?![0-9A-Fa-f]{2})");

    /** After a scheme, or as {@code user:password@} without one. RE2 takes linear time on whatever a manifest holds. */
    private static final Pattern USER_INFO = Pattern.compile("(://)\\S*@|^[^\\s:/]*:[^\\s/]\\S*@");

    private static final Pattern QUERY_VALUE = Pattern.compile("([?&][^=&?\\s]+=)[^&\\s]+");

    private Urls() {}

    /**
     * An http or https URL. Characters that need escaping, such as spaces and braces in a query, are escaped.
     *
     * @throws IllegalArgumentException with a message that does not repeat the text
     */
    public static URI parse(String text) {
        try {
            var url = new URI(escape(text));
            if (("http".equalsIgnoreCase(url.getScheme()) || "https".equalsIgnoreCase(url.getScheme()))
                    && url.getRawAuthority() != null
                    && !authority(url).getHostName().isEmpty()) {
                return url;
            }
        } catch (URISyntaxException | IllegalArgumentException e) {
            // Its message quotes the URL, which may hold a password.
        }
        throw new IllegalArgumentException("must be a URL that starts with http:// or https:// and names a host");
    }

    /** The URL's host. Unlike {@link URI#getHost}, it also gives names with underscores. */
    public static String host(URI url) {
        return authority(url).getHostName();
    }

    /** Text as one path segment or query value. */
    public static String encode(String text) {
        return URLEncoder.encode(text, UTF_8).replace("+", "%20");
    }

    /** The text with the user-info and query values of any URL in it hidden. */
    public static String redact(String text) {
        String shown = text.indexOf('@') < 0 ? text : USER_INFO.matcher(text).replaceAll("$1***@");
        return shown.indexOf('=') < 0 ? shown : QUERY_VALUE.matcher(shown).replaceAll("$1***");
    }

    static String escape(String text) {
        return NEEDS_ESCAPE.matcher(text).replaceAll(match -> encode(match.group()));
    }

    static URIAuthority authority(URI url) {
        String authority = url.getRawAuthority();
        try {
            return URIAuthority.create(authority.substring(authority.lastIndexOf('@') + 1));
        } catch (URISyntaxException e) {
            throw new IllegalArgumentException("the URL's host or port is not valid", e);
        }
    }

    static String canonicalHost(String host) {
        return (host.endsWith(".") ? host.substring(0, host.length() - 1) : host).toLowerCase(Locale.ROOT);
    }
}
