package dev.sluice.trigger.rabbitmq;

import dev.sluice.decision.Reading;
import dev.sluice.decision.Signal;
import dev.sluice.net.Urls;
import dev.sluice.trigger.About;
import dev.sluice.trigger.Checks;
import dev.sluice.trigger.Param;
import dev.sluice.trigger.Source;
import dev.sluice.trigger.TriggerContext;
import dev.sluice.trigger.TriggerType;
import dev.sluice.trigger.http.Caller;
import dev.sluice.trigger.rabbitmq.Depth.Mode;
import dev.sluice.trigger.rabbitmq.RabbitAccess.Protocol;
import java.math.BigDecimal;
import java.nio.charset.StandardCharsets;
import java.time.Duration;
import org.jspecify.annotations.Nullable;

/** The {@code rabbitmq} trigger. */
final class RabbitTrigger implements TriggerType<RabbitTrigger.Parameters> {
    private static final int MAX_NAME_BYTES = 255;

    record Parameters(
            @Param("The queue, or with useRegex a regular expression that is searched for in queues' names.")
            String queueName,

            @Param(value = "What to read. All but `QueueLength` need HTTP.", otherwise = "QueueLength")
            Mode mode,

            @Param(
                    value = "The target for each replica. The default is for `QueueLength` only.",
                    name = {"value", "queueLength"},
                    otherwise = "20",
                    target = true)
            BigDecimal value,

            @Param(value = "The trigger is active above this value.", otherwise = "0")
            BigDecimal activationValue,

            @Param("Over HTTP: whether to leave out the messages that consumers hold. AMQP never counts them.")
            boolean excludeUnacknowledged,

            @Param("Over HTTP: whether queueName is a regular expression.")
            boolean useRegex,

            @Param(value = "How the queues that match are put together.", otherwise = "sum")
            Depth.Operation operation,

            @Param(value = "How many of them to ask for at a time.", otherwise = "100", min = 1)
            int pageSize,

            @Param("How long a read may take.") @Nullable Duration timeout,
            RabbitAccess access) {}

    @Override
    public Class<Parameters> parameters() {
        return Parameters.class;
    }

    @Override
    public About about() {
        return About.real("A queue's length, or its rates of publishing and delivery.", "RabbitMQ")
                .note(
                        "The management API's figures are up to 5 s old, as RabbitMQ is set up by default. A queue for which it"
                                + " has none, or that is not running, is a failure, where KEDA reads 0. Among queues that match a"
                                + " regular expression, one too new to have figures counts as empty.")
                .note("Unlike KEDA, Sluice reads every page of matches (up to " + Management.MAX_QUEUES
                        + " queues), does not"
                        + " round `avg` down, finds queues with a space in their name, and takes an empty, idle queue for"
                        + " inactive under `ExpectedQueueConsumptionTime`.")
                .note("host may have the options " + String.join(", ", RabbitAccess.URL_OPTIONS)
                        + ", which have no effect."
                        + " Over amqps, a client certificate with no password logs in by that certificate.");
    }

    @Override
    public void check(Parameters p, Checks checks) {
        p.access.check(checks);
        if (p.mode != Mode.QUEUE_LENGTH && !checks.hasFormula()) {
            checks.require("value", "for mode " + p.mode);
        }
        if (p.access.spoken() == Protocol.AMQP) {
            if (p.mode != Mode.QUEUE_LENGTH) {
                checks.invalid("mode", "mode " + p.mode + " needs the HTTP protocol");
            }
            if (p.useRegex) {
                checks.invalid("useRegex", "useRegex needs the HTTP protocol");
            }
        }
        if (!p.useRegex && p.queueName.getBytes(StandardCharsets.UTF_8).length > MAX_NAME_BYTES) {
            checks.invalid("queueName", "queueName may be at most " + MAX_NAME_BYTES + " bytes long");
        }
    }

    @Override
    public Signal signal(Parameters p) {
        Signal.Nature nature;
        if (p.mode != Mode.QUEUE_LENGTH) {
            nature = Signal.Nature.METRIC;
        } else if (p.excludeUnacknowledged || p.access.spoken() == Protocol.AMQP) {
            nature = Signal.Nature.WAITING;
        } else {
            // Also where the host is in a Secret: should it turn out to be AMQP, nothing is ever in flight.
            nature = Signal.Nature.WAITING_AND_IN_FLIGHT;
        }
        return new Signal.Measured(p.value, p.activationValue, nature);
    }

    @Override
    public String metricStem(Parameters p) {
        return "rabbitmq-" + Urls.encode(p.queueName);
    }

    /** For a regular expression, the server goes through every queue in the virtual host. */
    @Override
    public boolean cheap(Parameters p) {
        return !p.useRegex;
    }

    @Override
    public int timeoutFactor(Parameters p) {
        return p.useRegex ? 3 : 1;
    }

    @Override
    public @Nullable Duration timeout(Parameters p) {
        return p.timeout;
    }

    @Override
    public Source open(Parameters p, TriggerContext context) throws Exception {
        if (p.access.spoken() == Protocol.AMQP) {
            var key = Amqp.Key.of(p.access);
            var amqp = context.clients()
                    .lease(key, () -> new Amqp(key, context.outbound().guard()));
            Source source = () -> Reading.of(amqp.get().ready(p.queueName));
            return source.closing(amqp);
        }
        Caller caller = Bearer.caller(p.access, context);
        var management = new Management(p, caller);
        Source source = () -> {
            Depth depth = management.read();
            return (p.excludeUnacknowledged ? depth.readyOnly() : depth).reading(p.mode, p.activationValue);
        };
        return source.closing(caller);
    }
}
