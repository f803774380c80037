package dev.sluice.trigger.rabbitmq;

import dev.sluice.decision.Reading;
import java.math.BigDecimal;
import java.math.MathContext;
import java.util.List;
import java.util.function.Function;

/**
 * A queue's figures, or those of several put together.
 *
 * @param messages those that are ready and those that consumers hold
 * @param published messages a second
 * @param delivered messages a second
 */
record Depth(BigDecimal messages, BigDecimal ready, BigDecimal published, BigDecimal delivered) {
    private static final MathContext PRECISION = MathContext.DECIMAL64;

    enum Operation {
        SUM,
        AVG,
        MAX
    }

    enum Mode {
        QUEUE_LENGTH("QueueLength"),
        MESSAGE_RATE("MessageRate"),
        DELIVER_GET_RATE("DeliverGetRate"),
        PUBLISHED_TO_DELIVERED_RATIO("PublishedToDeliveredRatio"),
        EXPECTED_QUEUE_CONSUMPTION_TIME("ExpectedQueueConsumptionTime");

        private final String spelling;

        Mode(String spelling) {
            this.spelling = spelling;
        }

        @Override
        public String toString() {
            return spelling;
        }
    }

    static Depth combine(List<Depth> queues, Operation operation) {
        return new Depth(
                combine(queues, operation, Depth::messages),
                combine(queues, operation, Depth::ready),
                combine(queues, operation, Depth::published),
                combine(queues, operation, Depth::delivered));
    }

    private static BigDecimal combine(List<Depth> queues, Operation operation, Function<Depth, BigDecimal> figure) {
        BigDecimal result = queues.stream()
                .map(figure)
                .reduce(BigDecimal.ZERO, operation == Operation.MAX ? BigDecimal::max : BigDecimal::add);
        return operation == Operation.AVG && !queues.isEmpty()
                ? result.divide(BigDecimal.valueOf(queues.size()), PRECISION)
                : result;
    }

    Depth readyOnly() {
        return new Depth(ready, ready, published, delivered);
    }

    Reading.Value reading(Mode mode, BigDecimal activation) {
        return switch (mode) {
            case QUEUE_LENGTH ->
                new Reading.Value(messages, messages.subtract(ready).max(BigDecimal.ZERO), null, null);
            // A backlog keeps the consumers up after publishing has stopped.
            case MESSAGE_RATE ->
                Reading.of(published).withActive(published.max(messages).compareTo(activation) > 0);
            case DELIVER_GET_RATE -> Reading.of(delivered);
            case PUBLISHED_TO_DELIVERED_RATIO -> perDelivered(published, activation);
            case EXPECTED_QUEUE_CONSUMPTION_TIME ->
                perDelivered(messages.add(published).subtract(delivered), activation);
        };
    }

    /** With work and no deliveries there is no quotient. KEDA then reads the activation value, and is active. */
    private Reading.Value perDelivered(BigDecimal work, BigDecimal activation) {
        if (work.signum() <= 0) {
            return Reading.of(0);
        }
        return delivered.signum() > 0
                ? Reading.of(work.divide(delivered, PRECISION))
                : Reading.of(activation).withActive(true);
    }
}
