package dev.sluice.trigger.azure;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.azure.core.http.HttpClient;
import com.azure.core.http.HttpHeaderName;
import com.azure.core.http.HttpHeaders;
import com.azure.core.http.HttpRequest;
import com.azure.core.http.HttpResponse;
import com.azure.core.util.BinaryData;
import com.azure.core.util.Context;
import dev.sluice.net.Outbound;
import dev.sluice.net.OutboundException;
import dev.sluice.net.Request;
import dev.sluice.net.Response;
import dev.sluice.trigger.ReadException;
import dev.sluice.trigger.cloud.CloudRequests;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.net.URI;
import java.nio.ByteBuffer;
import java.nio.charset.Charset;
import reactor.core.publisher.Flux;
import reactor.core.publisher.Mono;

/**
 * Sends the Service Bus SDK's reads through {@link Outbound}, signed and paced. It also supplies the scheme and port,
 * which the SDK drops, and fails on an error status before the SDK can put the answer into a message.
 */
record ServiceBusTransport(Outbound outbound, MessagingAccess access, Pacer pacer) implements HttpClient {
    private static final int EMULATOR_PORT = 5300;

    /** Service Bus has no such queue, topic or subscription. */
    static final class NotFound extends RuntimeException {
        NotFound() {
            super(null, null, false, false);
        }
    }

    @Override
    public HttpResponse sendSync(HttpRequest asked, Context context) {
        try {
            Thread.sleep(pacer.take(System.nanoTime())
                    .orElseThrow(() -> ReadException.throttled("more reads of this Service Bus namespace are due than"
                            + " its rate limit leaves room for; raise their pollingInterval")));
            Response response = CloudRequests.send(outbound, convert(asked));
            return switch (response.status()) {
                case 404 -> throw new NotFound();
                case 401, 403 -> throw response.failure("the key or identity needs the Manage right");
                // ServerBusy, which Service Bus sends once a namespace's credits are spent.
                case 503 -> throw ReadException.throttled(response.failure("").getMessage() + " (busy)");
                default -> new Answer(asked, atom(response.ok()));
            };
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        } catch (InterruptedException e) {
            Thread.currentThread().interrupt();
            throw ReadException.source("the read ran out of time");
        }
    }

    @Override
    public Mono<HttpResponse> send(HttpRequest asked) {
        return Mono.fromCallable(() -> sendSync(asked, Context.NONE));
    }

    /** The SDK would take any other XML, such as a proxy's error page, for a list with nothing in it. */
    private static Response atom(Response response) throws OutboundException {
        byte[] body = response.body();
        if (!new String(body, 0, Math.min(body.length, 512), UTF_8).contains("http://www.w3.org/2005/Atom")) {
            throw response.failure("the answer is not one that Service Bus gives");
        }
        return response;
    }

    private Request convert(HttpRequest asked) throws IOException {
        URI root = access.address;
        String port = root.getPort() < 0 && root.getScheme().equals("http") ? ":" + EMULATOR_PORT : "";
        String resource = root + port + asked.getUrl().getPath().replace("%2F", "/");
        String token = access.token(resource);
        return Request.get(URI.create(resource + "?" + asked.getUrl().getQuery()))
                .header("Authorization", access.isOwnIdentity() ? "Bearer " + token : token);
    }

    private static final class Answer extends HttpResponse {
        private final Response response;
        private final HttpHeaders headers;

        Answer(HttpRequest request, Response response) {
            super(request);
            this.response = response;
            this.headers = new HttpHeaders().setAll(response.headers());
        }

        @Override
        public int getStatusCode() {
            return response.status();
        }

        @Override
        @SuppressWarnings("deprecation") // Deprecated, and yet abstract.
        public String getHeaderValue(String name) {
            return headers.getValue(HttpHeaderName.fromString(name));
        }

        @Override
        public HttpHeaders getHeaders() {
            return headers;
        }

        @Override
        public BinaryData getBodyAsBinaryData() {
            return BinaryData.fromBytes(response.body());
        }

        @Override
        public Flux<ByteBuffer> getBody() {
            return Flux.just(ByteBuffer.wrap(response.body()));
        }

        @Override
        public Mono<byte[]> getBodyAsByteArray() {
            return Mono.just(response.body());
        }

        @Override
        public Mono<String> getBodyAsString() {
            return getBodyAsString(UTF_8);
        }

        @Override
        public Mono<String> getBodyAsString(Charset charset) {
            return Mono.just(new String(response.body(), charset));
        }
    }
}
