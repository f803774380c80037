package dev.sluice.trigger.nats;

import static dev.sluice.trigger.Param.Place.AUTH;
import static dev.sluice.trigger.Param.Place.METADATA;

import dev.sluice.decision.Signal;
import dev.sluice.trigger.About;
import dev.sluice.trigger.Checks;
import dev.sluice.trigger.Param;
import dev.sluice.trigger.Source;
import dev.sluice.trigger.TriggerContext;
import dev.sluice.trigger.TriggerType;
import dev.sluice.trigger.broker.Endpoint;
import dev.sluice.trigger.broker.Rules;
import java.math.BigDecimal;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/** The {@code nats-jetstream} trigger. */
final class NatsTrigger implements TriggerType<NatsTrigger.Parameters> {
    record Parameters(
            @Param(
                    value = "`host:port` of a server's monitoring endpoint.",
                    from = {AUTH, METADATA})
            String natsServerMonitoringEndpoint,

            @Param("Whether that endpoint uses HTTPS.") boolean useHttps,

            @Param(
                    value = "The account; `$G` on a server that has none set up.",
                    from = {AUTH, METADATA})
            @Nullable
            String account,

            @Param(
                    value = "The account's public key, on a server that is run by an operator.",
                    from = {AUTH, METADATA})
            @Nullable
            String accountID,

            @Param("The stream.") String stream,
            @Param("The consumer.") String consumer,

            @Param(value = "The lag for each replica.", otherwise = "10", target = true)
            BigDecimal lagThreshold,

            @Param(value = "The trigger is active above this lag.", otherwise = "0")
            BigDecimal activationLagThreshold) {

        Endpoint endpoint() {
            return Endpoint.parse(natsServerMonitoringEndpoint, useHttps ? 443 : 80);
        }

        String accountKey() {
            return Objects.toString(accountID != null ? accountID : account, "");
        }
    }

    @Override
    public Class<Parameters> parameters() {
        return Parameters.class;
    }

    @Override
    public About about() {
        return About.real("The messages that a JetStream consumer has yet to deliver or have acknowledged.", "NATS")
                .note(
                        "In a cluster the figure comes from the server that leads the consumer, so each server's monitoring"
                                + " endpoint must be reachable on the same port. A server that is down is passed over; in KEDA it"
                                + " ends the search. Triggers on one account share an answer for "
                                + Monitor.SHARED_FOR.toMillis() + " ms.");
    }

    @Override
    public void check(Parameters p, Checks checks) {
        Rules.wholeOrParts(checks, "accountID", "account");
        if (!p.natsServerMonitoringEndpoint.isEmpty()) {
            Rules.parses(checks, "natsServerMonitoringEndpoint", p::endpoint);
        }
    }

    /**
     * Unacknowledged messages are not called in flight: one whose consumer has died stays among them until another
     * consumer asks, so a Job strategy that left them out would never start that consumer.
     */
    @Override
    public Signal signal(Parameters p) {
        return new Signal.Measured(p.lagThreshold, p.activationLagThreshold, Signal.Nature.UNFINISHED);
    }

    @Override
    public String metricStem(Parameters p) {
        return "nats-jetstream-" + p.stream;
    }

    @Override
    public boolean cheap(Parameters p) {
        return true;
    }

    /** Finding a consumer's leader may take a request to every server. */
    @Override
    public int timeoutFactor(Parameters p) {
        return 3;
    }

    @Override
    public Source open(Parameters p, TriggerContext context) throws Exception {
        return new ConsumerLag(p, context);
    }
}
