package dev.sluice.trigger.aws;

import dev.sluice.net.Outbound;
import dev.sluice.net.Request;
import dev.sluice.net.Response;
import dev.sluice.trigger.cloud.CloudRequests;
import dev.sluice.trigger.cloud.OwnIdentity;
import java.io.ByteArrayInputStream;
import java.io.IOException;
import java.io.InputStream;
import java.net.URI;
import java.util.regex.Pattern;
import software.amazon.awssdk.http.AbortableInputStream;
import software.amazon.awssdk.http.ExecutableHttpRequest;
import software.amazon.awssdk.http.HttpExecuteRequest;
import software.amazon.awssdk.http.HttpExecuteResponse;
import software.amazon.awssdk.http.SdkHttpClient;
import software.amazon.awssdk.http.SdkHttpRequest;
import software.amazon.awssdk.http.SdkHttpResponse;

/**
 * Sends the AWS SDK's requests through {@link Outbound}.
 *
 * @param guarded whether they carry Sluice's own identity to an address that a manifest had a say in. The check is
 *     here because only here is the address final, whatever the SDK made of the region and the endpoint
 */
record OutboundSdkClient(Outbound outbound, boolean guarded) implements SdkHttpClient {
    static final Pattern AWS_HOSTS = Pattern.compile(".+\\.(amazonaws\\.(com|com\\.cn|eu)|api\\.aws)");

    @Override
    public ExecutableHttpRequest prepareRequest(HttpExecuteRequest call) {
        return new ExecutableHttpRequest() {
            @Override
            public HttpExecuteResponse call() throws IOException {
                Response response = CloudRequests.send(outbound, convert(call));
                return HttpExecuteResponse.builder()
                        .response(SdkHttpResponse.builder()
                                .statusCode(response.status())
                                .headers(response.headers())
                                .build())
                        .responseBody(AbortableInputStream.create(new ByteArrayInputStream(response.body())))
                        .build();
            }

            @Override
            public void abort() {
                // The deadline ends a request, by interrupting its thread.
            }
        };
    }

    private Request convert(HttpExecuteRequest call) throws IOException {
        SdkHttpRequest head = call.httpRequest();
        URI url = head.getUri();
        if (guarded) {
            OwnIdentity.permit(outbound, url, AWS_HOSTS);
        }
        Request request = withHeaders(Request.of(head.method().name(), url), head);
        if (call.contentStreamProvider().isEmpty()) {
            return request;
        }
        try (InputStream body = call.contentStreamProvider().get().newStream()) {
            return request.body(body.readAllBytes());
        }
    }

    static Request withHeaders(Request plain, SdkHttpRequest from) {
        Request request = plain;
        for (var header : from.headers().entrySet()) {
            request = request.header(header.getKey(), String.join(",", header.getValue()));
        }
        return request;
    }

    @Override
    public String clientName() {
        return "Sluice";
    }

    @Override
    public void close() {
        // The connections are Outbound's.
    }
}
