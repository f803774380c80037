package dev.sluice.trigger.cloud;

import dev.sluice.net.Outbound;
import dev.sluice.net.Request;
import dev.sluice.net.Tls;
import dev.sluice.net.Urls;
import dev.sluice.trigger.ReadException;
import java.io.IOException;
import java.net.URI;
import java.net.http.HttpClient;
import java.net.http.HttpRequest;
import java.net.http.HttpResponse;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Locale;
import java.util.Map;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/** Where Sluice's own cloud identity comes from, and where it may go. Only Sluice's environment says where from. */
public final class OwnIdentity {

    private OwnIdentity() {}

    /**
     * Refuses a destination unless the administrator lists it, or it is the provider's own service, over TLS.
     *
     * @param service the hosts of the one service that the credential is for. A provider's other services will not do,
     *     since some of them hand requests on to a customer's server
     */
    public static void permit(Outbound outbound, URI destination, Pattern service) {
        String host = Urls.host(destination).toLowerCase(Locale.ROOT);
        if (outbound.listedForOwnIdentity(host)) {
            return;
        }
        if (!outbound.trustedForOwnIdentity(host) || !service.matcher(host).matches()) {
            throw ReadException.invalid("Sluice's own identity is not sent to " + host
                    + ": it is not the provider's own service, and the administrator does not list it");
        }
        if (!"https".equalsIgnoreCase(destination.getScheme())) {
            throw ReadException.invalid("Sluice's own identity is sent to " + host + " only over https");
        }
    }

    /**
     * The same check for a request whose headers and TLS settings a manifest chose. Those are overruled where they
     * could bring it to another server: a provider's front end routes by the Host header, to its customers' sites too.
     */
    public static Request pinned(Outbound outbound, Request request, Pattern service) {
        URI destination = request.url();
        permit(outbound, destination, service);
        Request addressed = request.header("Host", destination.getRawAuthority());
        return outbound.listedForOwnIdentity(request.host()) ? addressed : addressed.tls(Tls.DEFAULT);
    }

    /** One of Sluice's own variables; null if it is unset or blank. */
    public static @Nullable String variable(Map<String, String> environment, String name) {
        String value = environment.get(name);
        return value == null || value.isBlank() ? null : value.strip();
    }

    /** Whether Sluice runs in a pod. Elsewhere a well-known metadata address is not a node's, so it is never asked. */
    public static boolean inPod(Map<String, String> environment) {
        return variable(environment, "KUBERNETES_SERVICE_HOST") != null;
    }

    /** A file that Sluice's own environment names. It is read each time, since the kubelet rotates tokens. */
    public static String file(String path) {
        try {
            return Files.readString(Path.of(path)).strip();
        } catch (IOException e) {
            throw ReadException.credential("cannot read Sluice's own credential file " + path);
        }
    }

    /**
     * Asks the node's credential service, whose address {@link Outbound} would refuse. Nothing in the request may come
     * from a manifest.
     */
    public static String askNode(Outbound outbound, String method, String url, Map<String, String> headers)
            throws IOException {
        HttpRequest.Builder builder =
                HttpRequest.newBuilder(URI.create(url)).method(method, HttpRequest.BodyPublishers.noBody());
        headers.forEach(builder::header);
        HttpRequest request = builder.version(HttpClient.Version.HTTP_1_1).build();
        String service = "the node's credential service at " + request.uri().getAuthority();
        HttpResponse<String> response;
        try {
            response = CloudRequests.timed(outbound, () -> {
                try (var client = HttpClient.newBuilder()
                        .proxy(HttpClient.Builder.NO_PROXY)
                        .build()) {
                    return client.send(request, HttpResponse.BodyHandlers.ofString());
                }
            });
        } catch (IOException e) {
            throw ReadException.credential("Sluice has no identity of its own: " + service + " does not answer");
        }
        if (response.statusCode() != 200) {
            throw ReadException.credential(service + " answered HTTP " + response.statusCode());
        }
        return response.body();
    }
}
