package dev.sluice.testkit;

import java.net.http.HttpRequest;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.stream.IntStream;
import org.elasticmq.NodeAddress;
import org.elasticmq.rest.sqs.SQSRestServer;
import org.elasticmq.rest.sqs.SQSRestServerBuilder;
import tools.jackson.databind.JsonNode;
import tools.jackson.databind.json.JsonMapper;

/** ElasticMQ, a server that speaks SQS's protocol, inside this JVM. It accepts any credentials and region. */
public final class LocalSqs implements AutoCloseable {
    private static LocalSqs shared;

    private final int port = Ports.free();
    private final AtomicInteger queues = new AtomicInteger();
    private final SQSRestServer server = SQSRestServerBuilder.withInterface("127.0.0.1")
            .withPort(port)
            .withServerAddress(new NodeAddress("http", "127.0.0.1", port, ""))
            .start();

    /** Starts a server of one's own. Most tests want {@link #shared}. */
    public LocalSqs() {
        server.waitUntilStarted();
    }

    public static synchronized LocalSqs shared() {
        if (shared == null) {
            shared = new LocalSqs();
        }
        return shared;
    }

    /** The value for a trigger's {@code awsEndpoint}. */
    public String endpoint() {
        return "http://127.0.0.1:" + port;
    }

    /** Creates a queue whose name starts with the hint and is unique. */
    public Queue queue(String hint) {
        return queueNamed(hint + "-" + queues.incrementAndGet());
    }

    public Queue queueNamed(String name) {
        // A message that has been taken stays in flight until the test says otherwise.
        var attributes = Map.of("VisibilityTimeout", "3600");
        return new Queue(call("CreateQueue", Map.of("QueueName", name, "Attributes", attributes))
                .path("QueueUrl")
                .asString());
    }

    @Override
    public void close() {
        server.stopAndWait();
    }

    public final class Queue {
        private final String url;

        private Queue(String url) {
            this.url = url;
        }

        public String url() {
            return url;
        }

        public String endpoint() {
            return LocalSqs.this.endpoint();
        }

        /** Sends in batches of ten, so that up to ten messages appear between two reads. */
        public void send(int count) {
            sendDelayed(count, Duration.ZERO);
        }

        public void sendDelayed(int count, Duration delay) {
            for (int sent = 0; sent < count; sent += 10) {
                var entries = IntStream.range(sent, Math.min(count, sent + 10))
                        .mapToObj(n -> Map.of("Id", "m" + n, "MessageBody", "work", "DelaySeconds", delay.toSeconds()))
                        .toList();
                call("SendMessageBatch", Map.of("QueueUrl", url, "Entries", entries));
            }
        }

        /** Receives one message, which is then in flight. */
        public Optional<Message> take() {
            return call("ReceiveMessage", Map.of("QueueUrl", url))
                    .path("Messages")
                    .valueStream()
                    .findFirst()
                    .map(message ->
                            new Message(url, message.path("ReceiptHandle").asString()));
        }

        public int waiting() {
            String attribute = "ApproximateNumberOfMessages";
            return call("GetQueueAttributes", Map.of("QueueUrl", url, "AttributeNames", List.of(attribute)))
                    .at("/Attributes/" + attribute)
                    .asInt();
        }

        public void purge() {
            call("PurgeQueue", Map.of("QueueUrl", url));
        }

        public void delete() {
            call("DeleteQueue", Map.of("QueueUrl", url));
        }
    }

    public final class Message {
        private final String queueUrl;
        private final String receipt;

        private Message(String queueUrl, String receipt) {
            this.queueUrl = queueUrl;
            this.receipt = receipt;
        }

        public void delete() {
            call("DeleteMessage", Map.of("QueueUrl", queueUrl, "ReceiptHandle", receipt));
        }

        /** Puts the message back for another worker. */
        public void release() {
            call(
                    "ChangeMessageVisibility",
                    Map.of("QueueUrl", queueUrl, "ReceiptHandle", receipt, "VisibilityTimeout", 0));
        }
    }

    private JsonNode call(String action, Map<String, ?> parameters) {
        return Http.json(Http.send(Http.request(endpoint())
                .header("X-Amz-Target", "AmazonSQS." + action)
                .header("Content-Type", "application/x-amz-json-1.0")
                .POST(HttpRequest.BodyPublishers.ofString(JsonMapper.shared().writeValueAsString(parameters)))));
    }
}
