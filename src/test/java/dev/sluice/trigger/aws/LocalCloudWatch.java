package dev.sluice.trigger.aws;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.sun.net.httpserver.HttpExchange;
import com.sun.net.httpserver.HttpServer;
import dev.sluice.net.Json;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.net.InetAddress;
import java.net.InetSocketAddress;
import java.util.List;
import java.util.Map;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.function.Function;
import software.amazon.awssdk.thirdparty.jackson.core.JsonFactory;
import software.amazon.awssdk.thirdparty.jackson.core.JsonGenerator;
import software.amazon.awssdk.thirdparty.jackson.core.JsonParser;
import software.amazon.awssdk.thirdparty.jackson.dataformat.cbor.CBORFactory;
import tools.jackson.databind.JsonNode;

/** A stand-in for CloudWatch's GetMetricData in Smithy's RPC v2 CBOR protocol. Tests see and write both sides as JSON. */
final class LocalCloudWatch implements AutoCloseable {
    static final Map<String, String> KEYS =
            Map.of("awsAccessKeyID", "AKIACLOUDWATCH", "awsSecretAccessKey", "cloudwatch-secret");

    final List<JsonNode> requests = new CopyOnWriteArrayList<>();
    private final HttpServer server;
    private volatile int status;
    private volatile Function<JsonNode, String> answer;

    LocalCloudWatch() throws IOException {
        server = HttpServer.create(new InetSocketAddress(InetAddress.getLoopbackAddress(), 0), 0);
        server.createContext("/service/GraniteServiceVersion20100801/operation/GetMetricData", this::serve);
        server.start();
    }

    int port() {
        return server.getAddress().getPort();
    }

    void answer(int httpStatus, Function<JsonNode, String> json) {
        status = httpStatus;
        answer = json;
    }

    static String result(String statusCode, String values) {
        return "{\"MetricDataResults\":[{\"Id\":\"q1\",\"StatusCode\":\"%s\",\"Values\":[%s]}]}"
                .formatted(statusCode, values);
    }

    private void serve(HttpExchange exchange) throws IOException {
        try (exchange) {
            JsonNode request = Json.MAPPER.readTree(
                    convert(exchange.getRequestBody().readAllBytes(), new CBORFactory(), new JsonFactory()));
            requests.add(request);
            boolean known = exchange.getRequestHeaders()
                    .getFirst("Authorization")
                    .matches("AWS4-HMAC-SHA256 Credential=AKIACLOUDWATCH/\\d+/eu-west-1/monitoring/.*");
            String json = known ? answer.apply(request) : "{\"__type\":\"UnrecognizedClientException\"}";
            byte[] body = convert(json.getBytes(UTF_8), new JsonFactory(), new CBORFactory());
            exchange.getResponseHeaders().set("smithy-protocol", "rpc-v2-cbor");
            exchange.getResponseHeaders().set("Content-Type", "application/cbor");
            exchange.sendResponseHeaders(known ? status : 400, body.length);
            exchange.getResponseBody().write(body);
        }
    }

    private static byte[] convert(byte[] input, JsonFactory from, JsonFactory to) throws IOException {
        var output = new ByteArrayOutputStream();
        try (JsonParser parser = from.createParser(input);
                JsonGenerator generator = to.createGenerator(output)) {
            parser.nextToken();
            generator.copyCurrentStructure(parser);
        }
        return output.toByteArray();
    }

    @Override
    public void close() {
        server.stop(0);
    }
}
