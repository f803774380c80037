package dev.sluice.trigger.aws;

import static software.amazon.awssdk.services.sqs.model.QueueAttributeName.APPROXIMATE_NUMBER_OF_MESSAGES;
import static software.amazon.awssdk.services.sqs.model.QueueAttributeName.APPROXIMATE_NUMBER_OF_MESSAGES_DELAYED;
import static software.amazon.awssdk.services.sqs.model.QueueAttributeName.APPROXIMATE_NUMBER_OF_MESSAGES_NOT_VISIBLE;

import dev.sluice.decision.Reading;
import dev.sluice.decision.Signal;
import dev.sluice.decision.Signal.Nature;
import dev.sluice.trigger.About;
import dev.sluice.trigger.Checks;
import dev.sluice.trigger.Param;
import dev.sluice.trigger.Param.Place;
import dev.sluice.trigger.ReadException;
import dev.sluice.trigger.Source;
import dev.sluice.trigger.TriggerContext;
import dev.sluice.trigger.TriggerType;
import dev.sluice.trigger.cloud.CloudRequests;
import java.io.IOException;
import java.math.BigDecimal;
import java.util.Map;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;
import software.amazon.awssdk.services.sqs.SqsClient;
import software.amazon.awssdk.services.sqs.model.QueueAttributeName;

/** {@code aws-sqs-queue}: the depth of an SQS queue. */
final class SqsTrigger implements TriggerType<SqsTrigger.Parameters> {
    private static final Pattern QUEUE = Pattern.compile("(https?://[^/\\s]+/[^/\\s]+/)?[^/\\s]+");

    record Parameters(
            @Param(
                    value = "The queue's URL, or its name.",
                    from = {Place.METADATA, Place.ENV})
            String queueURL,

            @Param(value = "Messages for each replica.", otherwise = "5", target = true)
            BigDecimal queueLength,

            @Param(value = "Active above this many messages.", otherwise = "0")
            BigDecimal activationQueueLength,

            @Param(
                    "Whether messages in flight count. If unset they do, except under the accurate and eager Job strategies.")
            @Nullable
            Boolean scaleOnInFlight,

            @Param("Whether delayed messages count.") boolean scaleOnDelayed,
            AwsAccess access) {}

    @Override
    public Class<Parameters> parameters() {
        return Parameters.class;
    }

    @Override
    public About about() {
        return About.standIn("The approximate number of messages in an Amazon SQS queue.", "ElasticMQ")
                .note("It needs `sqs:GetQueueAttributes`. Requests go to the region's endpoint or to `awsEndpoint`,"
                        + " never to the host in `queueURL`.");
    }

    @Override
    public void check(Parameters p, Checks checks) {
        if (checks.given("queueURL") && !QUEUE.matcher(p.queueURL()).matches()) {
            checks.invalid("queueURL", "queueURL must be a queue's name, or a URL that ends in /account/queue");
        }
        p.access().check(checks);
    }

    @Override
    public Signal signal(Parameters p) {
        Boolean stated = p.scaleOnInFlight();
        Nature nature = stated == null ? Nature.WAITING_AND_IN_FLIGHT : stated ? Nature.UNFINISHED : Nature.WAITING;
        return new Signal.Measured(p.queueLength(), p.activationQueueLength(), nature);
    }

    @Override
    public String metricStem(Parameters p) {
        return "aws-sqs-" + p.queueURL().substring(p.queueURL().lastIndexOf('/') + 1);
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
        AwsSession<AwsService<SqsClient>> sqs = p.access().open("SQS", SqsClient::builder, context);
        Source source = () -> read(p, sqs.get());
        return source.closing(sqs);
    }

    private static Reading read(Parameters p, AwsService<SqsClient> sqs) throws IOException {
        Map<String, String> counts =
                sqs.call((client, signed) -> client.getQueueAttributes(request -> request.queueUrl(p.queueURL())
                                .attributeNames(
                                        APPROXIMATE_NUMBER_OF_MESSAGES,
                                        APPROXIMATE_NUMBER_OF_MESSAGES_NOT_VISIBLE,
                                        APPROXIMATE_NUMBER_OF_MESSAGES_DELAYED)
                                .overrideConfiguration(signed))
                        .attributesAsStrings());
        long inFlight = Boolean.FALSE.equals(p.scaleOnInFlight())
                ? 0
                : count(counts, APPROXIMATE_NUMBER_OF_MESSAGES_NOT_VISIBLE);
        long delayed = p.scaleOnDelayed() ? count(counts, APPROXIMATE_NUMBER_OF_MESSAGES_DELAYED) : 0;
        return Reading.of(count(counts, APPROXIMATE_NUMBER_OF_MESSAGES) + inFlight + delayed)
                .withInFlight(p.scaleOnInFlight() == null ? inFlight : 0);
    }

    private static long count(Map<String, String> counts, QueueAttributeName name) {
        String count = counts.get(name.toString());
        if (count == null) {
            throw ReadException.source("SQS's answer has no " + name);
        }
        return Long.parseLong(count);
    }
}
