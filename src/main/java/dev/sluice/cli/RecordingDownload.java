package dev.sluice.cli;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.sluice.replay.Comparison;
import dev.sluice.replay.Replay;
import java.io.IOException;
import java.io.InputStream;
import java.io.InputStreamReader;
import java.net.ConnectException;
import java.net.HttpURLConnection;
import java.net.URI;
import java.net.URISyntaxException;
import java.net.URLEncoder;
import java.net.UnknownHostException;
import java.time.Instant;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;
import tools.jackson.core.JacksonException;
import tools.jackson.databind.json.JsonMapper;

/** Replays a recording as it arrives from a running Sluice. The token goes to that address alone, and never in the clear. */
final class RecordingDownload {

    private static final int CONNECT_MILLIS = 10_000;
    private static final int SILENCE_MILLIS = 60_000;
    private static final int MOST_PROBLEM_BYTES = 8_192;
    private static final Pattern THIS_MACHINE =
            Pattern.compile("localhost|127(\\.\\d{1,3}){3}|\\[::1]", Pattern.CASE_INSENSITIVE);

    private final URI server;
    private final String token;

    RecordingDownload(String url, String token) {
        String expected = "--server must be an address such as https://sluice.example.com or http://localhost:8080.";
        try {
            server = new URI(url);
        } catch (URISyntaxException e) {
            throw new IllegalArgumentException(expected, e);
        }
        boolean tls = "https".equals(server.getScheme());
        if (server.getHost() == null
                || server.getUserInfo() != null
                || server.getQuery() != null
                || !(tls || "http".equals(server.getScheme()))) {
            throw new IllegalArgumentException(expected);
        }
        if (!tls && !THIS_MACHINE.matcher(server.getHost()).matches()) {
            throw new IllegalArgumentException(
                    "The token would cross the network unencrypted. Use https, or kubectl port-forward and http://localhost.");
        }
        if (!token.matches("[\\x21-\\x7e]+")) {
            throw new IllegalArgumentException("The token must be one word, without \"Bearer\" before it.");
        }
        this.token = token;
    }

    String origin() {
        return server.getScheme() + "://" + server.getRawAuthority()
                + server.getRawPath().replaceFirst("/+$", "");
    }

    Comparison replay(Replay replay, String namespace, String plural, String name, Instant from, Instant to)
            throws IOException {
        String path = "/api/v1/namespaces/" + URLEncoder.encode(namespace, UTF_8) + "/" + plural + "/"
                + URLEncoder.encode(name, UTF_8);
        // Unlike HttpClient, this has a timeout for a body that stalls.
        var connection = (HttpURLConnection) URI.create(origin() + path + "/recording?from=" + from + "&to=" + to)
                .toURL()
                .openConnection();
        connection.setInstanceFollowRedirects(false);
        connection.setConnectTimeout(CONNECT_MILLIS);
        connection.setReadTimeout(SILENCE_MILLIS);
        connection.setRequestProperty("Authorization", "Bearer " + token);
        connection.setRequestProperty("Accept", "application/json, application/problem+json");
        try {
            int status = connection.getResponseCode();
            if (status != HttpURLConnection.HTTP_OK) {
                throw new IllegalArgumentException("Asked for " + plural + " " + namespace + "/" + name
                        + ", it answered " + status + ". " + detail(connection.getErrorStream()));
            }
            return replay.overRecording(new InputStreamReader(connection.getInputStream(), UTF_8));
        } catch (ConnectException | UnknownHostException e) {
            throw new IOException(
                    e instanceof ConnectException ? "nothing answers there" : "the host name is unknown", e);
        } finally {
            connection.disconnect();
        }
    }

    private static String detail(@Nullable InputStream problem) throws IOException {
        try {
            return problem == null
                    ? ""
                    : JsonMapper.shared()
                            .readTree(problem.readNBytes(MOST_PROBLEM_BYTES))
                            .path("detail")
                            .asString("");
        } catch (JacksonException _) {
            return "The answer is not from Sluice's API.";
        }
    }
}
