package dev.sluice.trigger.rabbitmq;

import dev.sluice.net.Request;
import dev.sluice.net.Response;
import dev.sluice.net.Urls;
import dev.sluice.trigger.Numbers;
import dev.sluice.trigger.ReadException;
import dev.sluice.trigger.broker.ServerUrl;
import dev.sluice.trigger.http.Caller;
import java.io.IOException;
import java.math.BigDecimal;
import java.util.ArrayList;
import java.util.List;
import java.util.Set;
import tools.jackson.databind.JsonNode;

/** Reads queues from RabbitMQ's management API. */
final class Management {
    /** The server refuses larger pages. */
    static final int MAX_PAGE_SIZE = 500;

    static final int MAX_QUEUES = 50_000;

    /** A whole queue is several kilobytes, most of it about the server's internals. */
    private static final String COLUMNS =
            "state,messages,messages_ready,message_stats.publish_details.rate,message_stats.deliver_get_details.rate";

    /** A quorum queue is in a minority when too few of its members are up to elect a leader. */
    private static final Set<String> NOT_RUNNING = Set.of("down", "crashed", "stopped", "minority");

    private final Request request;
    private final Caller caller;
    private final RabbitTrigger.Parameters p;

    Management(RabbitTrigger.Parameters parameters, Caller caller) {
        this.p = parameters;
        this.caller = caller;
        RabbitAccess access = p.access();
        ServerUrl url = access.url();
        String prefix = url.path().substring(0, url.path().lastIndexOf('/') + 1).replaceFirst("^/+", "");
        Request queues = Request.get(Urls.parse(url.scheme() + "://" + access.server() + "/" + prefix))
                .tls(access.security())
                .path("/api/queues/" + Urls.encode(access.vhost()))
                .query("columns", COLUMNS);
        String user = access.user();
        if (user != null) {
            queues = queues.basic(user, access.secret());
        }
        request = p.useRegex()
                ? queues.query("use_regex", "true")
                        .query("name", p.queueName())
                        .query("page_size", "" + Math.min(p.pageSize(), MAX_PAGE_SIZE))
                : queues.path("/" + Urls.encode(p.queueName()));
    }

    Depth read() throws Exception {
        List<JsonNode> queues = p.useRegex() ? matching() : List.of(caller.send(request, this::json));
        if (queues.stream()
                .anyMatch(queue -> NOT_RUNNING.contains(queue.path("state").asString("")))) {
            throw ReadException.source("a queue is not running, so its length is unknown");
        }
        // A queue has no figures for its first few seconds, which beside other queues may pass for empty.
        if (!queues.isEmpty()
                && queues.stream().noneMatch(queue -> queue.path("messages").isNumber())) {
            throw ReadException.source(
                    "RabbitMQ has no figures for the queue: it is new, or the metrics collector is off");
        }
        return Depth.combine(queues.stream().map(Management::depth).toList(), p.operation());
    }

    private List<JsonNode> matching() throws Exception {
        var queues = new ArrayList<JsonNode>();
        for (int page = 1, pages = 1; page <= pages; page++) {
            JsonNode answer = caller.send(request.query("page", "" + page), this::json);
            if (!answer.path("items").isArray()) {
                throw ReadException.source("the answer is not a page of queues");
            }
            queues.addAll(answer.path("items").values());
            pages = answer.path("page_count").asInt(1);
            if (queues.size() > MAX_QUEUES) {
                throw ReadException.source("queueName matches more than " + MAX_QUEUES + " queues");
            }
        }
        return queues;
    }

    private JsonNode json(Response response) throws IOException {
        return switch (response.status()) {
            case 404 -> throw response.failure("the queue or its virtual host does not exist");
            case 400 -> throw response.failure(p.useRegex() ? "queueName may not be a valid regular expression" : "");
            default -> response.ok().json();
        };
    }

    private static Depth depth(JsonNode queue) {
        return new Depth(
                number(queue.path("messages")),
                number(queue.path("messages_ready")),
                number(queue.at("/message_stats/publish_details/rate")),
                number(queue.at("/message_stats/deliver_get_details/rate")));
    }

    /** A rate is absent until the first message. */
    private static BigDecimal number(JsonNode figure) {
        return figure.isNumber()
                ? Numbers.bounded(figure.decimalValue()).orElseThrow(NumberFormatException::new)
                : BigDecimal.ZERO;
    }
}
