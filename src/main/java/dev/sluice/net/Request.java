package dev.sluice.net;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.net.URI;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Base64;
import java.util.List;
import java.util.Map;
import java.util.concurrent.atomic.AtomicBoolean;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import org.apache.hc.client5.http.classic.methods.HttpUriRequestBase;
import org.apache.hc.core5.http.Header;
import org.apache.hc.core5.http.HttpHost;
import org.apache.hc.core5.http.io.entity.ByteArrayEntity;
import org.apache.hc.core5.http.message.BasicHeader;
import org.apache.hc.core5.net.URIAuthority;
import org.jspecify.annotations.Nullable;

/**
 * An immutable HTTP request. Build it once, when a source is opened, and send it for each read. It may be sent twice
 * when a kept-alive connection turns out to be closed, so it must be safe to repeat.
 */
public final class Request {

    private static final URI ROOT = URI.create("/");
    private static final Header[] NO_HEADERS = {};
    private static final Pattern HEADER_NAME = Pattern.compile("[!#$%&'*+.^_`|~0-9A-Za-z-]+");

    private final String method;
    private final HttpHost origin;
    private final String target;
    private final Header[] headers;
    private final byte @Nullable [] body;
    private final Tls tls;

    /** Whether the last attempt ran out of time. Copies that differ in headers or query alone share it. */
    final AtomicBoolean hung;

    private Request(
            String method,
            HttpHost origin,
            String target,
            Header[] headers,
            byte @Nullable [] body,
            Tls tls,
            AtomicBoolean hung) {
        this.method = method;
        this.origin = origin;
        this.target = target;
        this.headers = headers;
        this.body = body;
        this.tls = tls;
        this.hung = hung;
    }

    public static Request get(URI url) {
        return of("GET", url);
    }

    public static Request post(URI url, String contentType, String body) {
        return of("POST", url).body(contentType, body);
    }

    /** A URL's user-info becomes basic authentication. */
    public static Request of(String method, URI url) {
        URIAuthority authority = Urls.authority(url);
        var origin = new HttpHost(url.getScheme(), authority.getHostName(), authority.getPort());
        String target = (url.getRawPath().isEmpty() ? "/" : url.getRawPath())
                + (url.getRawQuery() == null ? "" : "?" + url.getRawQuery());
        var request = new Request(method, origin, target, NO_HEADERS, null, Tls.DEFAULT, new AtomicBoolean());
        int at = url.getAuthority().lastIndexOf('@');
        if (at < 0) {
            return request;
        }
        String[] user = url.getAuthority().substring(0, at).split(":", 2);
        return request.basic(user[0], user.length > 1 ? user[1] : null);
    }

    /** Adds to the path. The addition starts with a slash, and its variable parts go through {@link Urls#encode}. */
    public Request path(String addition) {
        int query = target.indexOf('?');
        String path = query < 0 ? target : target.substring(0, query);
        String joined = (path.endsWith("/") ? path.substring(0, path.length() - 1) : path)
                + addition
                + target.substring(path.length());
        return new Request(method, origin, joined, headers, body, tls, new AtomicBoolean());
    }

    /** Adds a query parameter, escaped. */
    public Request query(String name, String value) {
        String longer = target + (target.indexOf('?') < 0 ? '?' : '&') + Urls.encode(name) + '=' + Urls.encode(value);
        return new Request(method, origin, longer, headers, body, tls, hung);
    }

    /** Sets a header, replacing any of that name. Content-Length and Transfer-Encoding follow from the body. */
    public Request header(String name, String value) {
        if (!HEADER_NAME.matcher(name).matches() || value.indexOf('\n') >= 0 || value.indexOf('\r') >= 0) {
            throw new IllegalArgumentException("a header's name is not valid, or its value has a line break");
        }
        if (name.equalsIgnoreCase("Content-Length") || name.equalsIgnoreCase("Transfer-Encoding")) {
            return this;
        }
        List<Header> all = new ArrayList<>(Arrays.asList(headers));
        all.removeIf(header -> header.getName().equalsIgnoreCase(name));
        all.add(new BasicHeader(name, value));
        return new Request(method, origin, target, all.toArray(NO_HEADERS), body, tls, hung);
    }

    public Request bearer(String token) {
        return header("Authorization", "Bearer " + token);
    }

    public Request basic(String user, @Nullable String password) {
        String pair = user + ":" + (password == null ? "" : password);
        return header("Authorization", "Basic " + Base64.getEncoder().encodeToString(pair.getBytes(UTF_8)));
    }

    public Request body(byte[] content) {
        return new Request(method, origin, target, headers, content, tls, hung);
    }

    public Request body(String contentType, String content) {
        return header("Content-Type", contentType).body(content.getBytes(UTF_8));
    }

    /** Sets a body of type application/x-www-form-urlencoded. */
    public Request form(Map<String, String> fields) {
        return body(
                "application/x-www-form-urlencoded",
                fields.entrySet().stream()
                        .map(field -> Urls.encode(field.getKey()) + "=" + Urls.encode(field.getValue()))
                        .collect(Collectors.joining("&")));
    }

    public Request tls(Tls security) {
        return new Request(method, origin, target, headers, body, security, hung);
    }

    /** The same request to another address. */
    public Request at(String host, int port) {
        return new Request(
                method,
                new HttpHost(origin.getSchemeName(), host, port),
                target,
                headers,
                body,
                tls,
                new AtomicBoolean());
    }

    public String method() {
        return method;
    }

    public String host() {
        return origin.getHostName();
    }

    /** The whole URL, for signing. Its query may be secret. */
    public URI url() {
        return URI.create(origin.toURI() + target);
    }

    /**
     * The request that a redirect calls for. Headers, body and client certificate stay with the scheme, host and port
     * that they were meant for.
     */
    Request redirected(int status, String location) throws OutboundException {
        Request next;
        try {
            next = get(Urls.parse(url().resolve(Urls.escape(location)).toString()));
        } catch (IllegalArgumentException e) {
            throw new OutboundException(OutboundException.Kind.FAILED, this + " redirected to an invalid URL");
        }
        if (!next.origin.getSchemeName().equals(origin.getSchemeName())
                || !next.host().equalsIgnoreCase(host())
                || next.port() != port()) {
            if (body != null) {
                throw new OutboundException(
                        OutboundException.Kind.FAILED,
                        this + " redirected a " + method + " to " + next + "; use that address instead");
            }
            return new Request(
                    method, next.origin, next.target, NO_HEADERS, null, tls.withoutClientCertificate(), hung);
        }
        boolean repeat = status != 303;
        return new Request(repeat ? method : "GET", origin, next.target, headers, repeat ? body : null, tls, hung);
    }

    HttpUriRequestBase toMessage() {
        var message = new HttpUriRequestBase(method, ROOT);
        message.setScheme(origin.getSchemeName());
        message.setAuthority(new URIAuthority(origin));
        message.setPath(target);
        message.setHeaders(headers);
        if (body != null) {
            message.setEntity(new ByteArrayEntity(body, null));
        }
        return message;
    }

    HttpHost origin() {
        return origin;
    }

    Tls security() {
        return tls;
    }

    public int port() {
        return origin.getPort() >= 0 ? origin.getPort() : origin.getSchemeName().equals("https") ? 443 : 80;
    }

    /** The host and port alone, which are safe to show. */
    @Override
    public String toString() {
        return origin.toHostString();
    }
}
