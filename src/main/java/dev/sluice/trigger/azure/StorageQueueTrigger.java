package dev.sluice.trigger.azure;

import dev.sluice.decision.Reading;
import dev.sluice.decision.Signal;
import dev.sluice.decision.Signal.Nature;
import dev.sluice.net.Response;
import dev.sluice.trigger.About;
import dev.sluice.trigger.Checks;
import dev.sluice.trigger.Param;
import dev.sluice.trigger.Source;
import dev.sluice.trigger.TriggerContext;
import dev.sluice.trigger.TriggerType;
import dev.sluice.trigger.cloud.CloudRequests;
import java.io.IOException;
import java.math.BigDecimal;
import java.util.Map;
import java.util.concurrent.atomic.AtomicInteger;

/** {@code azure-queue}: the depth of an Azure Storage queue. */
final class StorageQueueTrigger implements TriggerType<StorageQueueTrigger.Parameters> {
    /** The most messages that one peek returns. */
    private static final int PEEK = 32;

    enum Strategy {
        ALL,
        VISIBLEONLY
    }

    record Parameters(
            @Param("The queue.") String queueName,

            @Param(value = "Messages for each replica.", otherwise = "5", target = true)
            BigDecimal queueLength,

            @Param(value = "Active above this many messages.", otherwise = "0")
            BigDecimal activationQueueLength,

            @Param(
                    value = "`visibleonly` leaves out messages that consumers hold, while fewer than 32 are visible.",
                    otherwise = "all")
            Strategy queueLengthStrategy,

            StorageAccess access) {}

    @Override
    public Class<Parameters> parameters() {
        return Parameters.class;
    }

    @Override
    public About about() {
        return About.standIn(
                        "The approximate number of messages in an Azure Storage queue.", "a local Azure Storage server")
                .note("Workload identity needs the role Storage Queue Data Reader.");
    }

    @Override
    public void check(Parameters p, Checks checks) {
        StorageAccount.checkName(checks, "queueName", p.queueName());
        p.access().check(checks);
    }

    @Override
    public Signal signal(Parameters p) {
        Nature nature = p.queueLengthStrategy() == Strategy.ALL ? Nature.UNFINISHED : Nature.WAITING;
        return new Signal.Measured(p.queueLength(), p.activationQueueLength(), nature);
    }

    @Override
    public String metricStem(Parameters p) {
        return "azure-queue-" + p.queueName();
    }

    @Override
    public boolean cheap(Parameters p) {
        return true;
    }

    @Override
    public int timeoutFactor(Parameters p) {
        return CloudRequests.TIMEOUT_FACTOR;
    }

    @Override
    public Source open(Parameters p, TriggerContext context) throws Exception {
        StorageAccount account = p.access().open(StorageAccount.Service.QUEUE, context);
        Source source = () -> {
            if (p.queueLengthStrategy() == Strategy.VISIBLEONLY) {
                int visible = peek(account, p.queueName());
                if (visible < PEEK) {
                    return Reading.of(visible);
                }
            }
            return account.send("GET", p.queueName(), Map.of("comp", "metadata"), StorageQueueTrigger::depth);
        };
        return source.closing(account);
    }

    private static int peek(StorageAccount account, String queue) throws IOException {
        Map<String, String> query = Map.of("peekonly", "true", "numofmessages", Integer.toString(PEEK));
        return account.send("GET", queue + "/messages", query, response -> {
            var messages = new AtomicInteger();
            StorageAccount.visit(response, "QueueMessagesList", (element, _) -> {
                if (element.equals("QueueMessage")) {
                    messages.incrementAndGet();
                }
            });
            return messages.get();
        });
    }

    private static Reading depth(Response response) throws IOException {
        String count = StorageAccount.ok(response).header("x-ms-approximate-messages-count");
        if (count == null) {
            throw response.failure("the answer has no message count");
        }
        return Reading.of(Long.parseLong(count));
    }
}
