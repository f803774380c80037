package dev.sluice.cluster;

import io.fabric8.kubernetes.client.KubernetesClient;
import io.fabric8.kubernetes.client.http.HttpClient;
import io.fabric8.kubernetes.client.http.HttpRequest;
import io.fabric8.kubernetes.client.http.HttpResponse;
import java.time.Duration;
import java.util.Optional;
import java.util.concurrent.ExecutionException;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.TimeoutException;
import java.util.function.BooleanSupplier;
import org.jspecify.annotations.Nullable;
import tools.jackson.core.JacksonException;
import tools.jackson.databind.JsonNode;
import tools.jackson.databind.node.ArrayNode;
import tools.jackson.databind.node.ObjectNode;

/**
 * One lane of requests to the API server. Each lane has its own bound on requests in flight, so that a scale write never
 * waits behind status writes. There is no fixed rate: a busy server's Retry-After is honoured instead.
 */
public final class Api {

    private static final int ATTEMPTS_WHEN_THROTTLED = 4;
    private static final int LONGEST_WAIT_SECONDS = 30;

    private final KubernetesClient client;
    private final Lane lane;
    private final Duration timeout;
    private final BooleanSupplier mayWrite;

    /** @param mayWrite asked immediately before each write is sent, after any wait */
    Api(KubernetesClient client, Lane lane, Duration timeout, BooleanSupplier mayWrite) {
        this.client = client;
        this.lane = lane;
        this.timeout = timeout;
        this.mayWrite = mayWrite;
    }

    public JsonNode get(String path) {
        return send("GET", path, "application/json", null);
    }

    public Optional<JsonNode> find(String path) {
        try {
            return Optional.of(get(path));
        } catch (ApiException e) {
            if (e.notFound()) {
                return Optional.empty();
            }
            throw e;
        }
    }

    public JsonNode create(String path, JsonNode object) {
        return send("POST", signed(path), "application/json", object);
    }

    public JsonNode replace(String path, JsonNode object) {
        return send("PUT", signed(path), "application/json", object);
    }

    /** Sets the value at a JSON pointer, provided that the value at another is as expected. */
    public JsonNode setIf(String path, String guard, Object expected, String pointer, Object value) {
        ArrayNode patch = Json.MAPPER.createArrayNode();
        patch.addObject().put("op", "test").put("path", guard).putPOJO("value", expected);
        patch.addObject().put("op", "add").put("path", pointer).putPOJO("value", value);
        return send("PATCH", signed(path), "application/json-patch+json", patch);
    }

    /** A JSON merge patch. One that states a resourceVersion conflicts if the object has changed since. */
    JsonNode merge(String path, JsonNode patch) {
        return send("PATCH", signed(path), "application/merge-patch+json", patch);
    }

    /** Deletes the object with this uid, and never a later one of the same name. One that is gone counts as deleted. */
    public void delete(String path, String uid, boolean foreground) {
        ObjectNode options = Json.object().put("propagationPolicy", foreground ? "Foreground" : "Background");
        options.putObject("preconditions").put("uid", uid);
        try {
            send("DELETE", path, "application/json", options);
        } catch (ApiException e) {
            if (!e.notFound() && !e.conflict()) {
                throw e;
            }
        }
    }

    private static String signed(String path) {
        return path + "?fieldManager=sluice";
    }

    private JsonNode send(String method, String path, String contentType, @Nullable JsonNode body) {
        HttpClient http = client.getHttpClient();
        HttpRequest.Builder request = http.newHttpRequestBuilder()
                .uri(client.getMasterUrl() + path.substring(1))
                .header("Accept", "application/json")
                .timeout(timeout.toMillis(), TimeUnit.MILLISECONDS);
        if (body != null) {
            request.method(method, contentType, Json.MAPPER.writeValueAsString(body));
        }
        try (var _ = lane.enter(path)) {
            return parse(exchange(http, request.build(), body != null));
        } catch (InterruptedException _) {
            Thread.currentThread().interrupt();
            throw new ApiException(ApiException.NO_ANSWER, "the request to the API server was interrupted");
        } catch (ExecutionException | TimeoutException e) {
            throw new ApiException(ApiException.NO_ANSWER, "the API server did not answer (" + rootCause(e) + ")");
        }
    }

    private HttpResponse<byte[]> exchange(HttpClient http, HttpRequest request, boolean write)
            throws InterruptedException, ExecutionException, TimeoutException {
        for (int attempt = 1; ; attempt++) {
            if (write && !mayWrite.getAsBoolean()) {
                throw new ApiException(ApiException.NOT_SENT, "this replica does not hold the Lease");
            }
            HttpResponse<byte[]> response =
                    http.sendAsync(request, byte[].class).get(timeout.toMillis(), TimeUnit.MILLISECONDS);
            if (response.code() != 429 || attempt == ATTEMPTS_WHEN_THROTTLED) {
                return response;
            }
            // The wait keeps its place in the lane, so a throttled lane slows down as a whole.
            String retryAfter = response.header("Retry-After");
            int seconds = retryAfter != null && retryAfter.matches("\\d{1,4}") ? Integer.parseInt(retryAfter) : 1;
            Thread.sleep(Duration.ofSeconds(Math.min(seconds, LONGEST_WAIT_SECONDS)));
        }
    }

    private static JsonNode parse(HttpResponse<byte[]> response) {
        JsonNode json;
        try {
            json = Json.MAPPER.readTree(response.body());
        } catch (JacksonException _) {
            throw new ApiException(
                    response.isSuccessful() ? ApiException.NO_ANSWER : response.code(),
                    "the API server answered " + response.code() + ", without JSON");
        }
        if (!response.isSuccessful()) {
            throw new ApiException(
                    response.code(), json.path("message").asString("the API server answered " + response.code()));
        }
        return json;
    }

    static String rootCause(Throwable failure) {
        String message = null;
        Throwable root = failure;
        for (Throwable cause = failure; cause != null; cause = cause.getCause()) {
            if (cause instanceof java.net.ConnectException) {
                return "no connection";
            }
            root = cause;
            message = cause.getMessage();
        }
        return message == null ? root.getClass().getSimpleName() : message;
    }
}
