package dev.sluice.trigger.azure;

import static java.util.Objects.requireNonNull;
import static java.util.Objects.requireNonNullElse;

import com.google.re2j.Pattern;
import dev.sluice.decision.Reading;
import dev.sluice.decision.Signal;
import dev.sluice.decision.Signal.Nature;
import dev.sluice.trigger.About;
import dev.sluice.trigger.Checks;
import dev.sluice.trigger.Param;
import dev.sluice.trigger.Param.Place;
import dev.sluice.trigger.PodIdentity;
import dev.sluice.trigger.Regexes;
import dev.sluice.trigger.SharedClients;
import dev.sluice.trigger.SharedClients.Lease;
import dev.sluice.trigger.Source;
import dev.sluice.trigger.TriggerContext;
import dev.sluice.trigger.TriggerType;
import dev.sluice.trigger.cloud.CloudRequests;
import java.math.BigDecimal;
import java.net.URI;
import java.util.LongSummaryStatistics;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** {@code azure-servicebus}: the active messages in queues or subscriptions. */
final class ServiceBusTrigger implements TriggerType<ServiceBusTrigger.Parameters> {
    /** A name goes into the request's path as it is. No part of it may be a way up, or one of Azure's own paths. */
    private static final Pattern NAME = Pattern.compile("\\w[-\\w.~]*(/\\w[-\\w.~]*)*");

    enum Operation {
        SUM,
        MAX,
        AVG
    }

    record Parameters(
            @Param("The queue.") @Nullable String queueName,

            @Param("The topic, in place of a queue.") @Nullable
            String topicName,

            @Param("The topic's subscription.") @Nullable String subscriptionName,

            @Param(value = "Messages for each replica.", otherwise = "5", target = true)
            BigDecimal messageCount,

            @Param(value = "Active above this many messages.", otherwise = "0")
            BigDecimal activationMessageCount,

            @Param("Take `queueName` or `subscriptionName` as a regular expression for whole names, in any case.")
            boolean useRegex,

            @Param(value = "How the counts of the matching entities are combined.", otherwise = "sum")
            Operation operation,

            Access access) {

        String name() {
            return requireNonNullElse(queueName == null ? subscriptionName : queueName, "");
        }
    }

    record Access(
            @Param(
                    value = "A connection string with the Manage right.",
                    from = {Place.AUTH, Place.ENV},
                    secret = true)
            @Nullable
            String connection,

            @Param("The namespace's name, for workload identity.") @Nullable
            String namespace,

            @Param(value = "The cloud, for workload identity.", otherwise = "AzurePublicCloud")
            AzureCloud cloud,

            @Param("What follows the namespace's name in a Private cloud.") @Nullable
            String endpointSuffix,

            @Nullable PodIdentity identity) {

        MessagingAccess open(TriggerContext context) throws Exception {
            if (!AzureTokens.isWorkload(identity)) {
                return MessagingAccess.of(requireNonNull(connection), context.clock());
            }
            URI address = cloud.address(requireNonNull(namespace), "servicebus", endpointSuffix);
            return MessagingAccess.of(
                    address, requireNonNull(identity), cloud, "https://servicebus.azure.net", context);
        }
    }

    private record CountsKey(Access access, @Nullable String topic) {}

    @Override
    public Class<Parameters> parameters() {
        return Parameters.class;
    }

    @Override
    public About about() {
        return About.standIn(
                        "The active messages, locked ones included, in an Azure Service Bus queue or subscription.",
                        "a local management server, through the Azure SDK")
                .note("Sluice makes at most nine management requests a second to one namespace. Where more than eight"
                        + " triggers read its queues, or one topic's subscriptions, they share a listing, which is"
                        + " reused for a second, or for a quarter of a second for each 100 entities if that is longer.")
                .note("A port in the connection string's `Endpoint` is used. With `UseDevelopmentEmulator=true`"
                        + " requests go over plain HTTP, by default to port 5300.");
    }

    @Override
    public void check(Parameters p, Checks checks) {
        if (p.queueName() != null && (p.topicName() != null || p.subscriptionName() != null)) {
            checks.invalid("queueName", "set either queueName, or topicName and subscriptionName");
        } else if (p.topicName() != null) {
            checks.require("subscriptionName", "with topicName");
            checkName(checks, "topicName", p.topicName(), false);
            checkName(checks, "subscriptionName", p.subscriptionName(), p.useRegex());
        } else {
            checks.require("queueName", "unless topicName and subscriptionName are set");
            checkName(checks, "queueName", p.queueName(), p.useRegex());
        }
        Access access = p.access();
        if (AzureTokens.isWorkload(access.identity())) {
            AzureCloud.checkHostPart(checks, "namespace", access.namespace(), "for workload identity");
            access.cloud().checkSuffix(checks, "endpointSuffix", access.endpointSuffix());
        } else {
            checks.require("connection", "without the pod identity azure-workload");
        }
    }

    private static void checkName(Checks checks, String parameter, @Nullable String name, boolean regex) {
        if (name != null && regex) {
            try {
                pattern(name);
            } catch (IllegalArgumentException e) {
                checks.invalid(parameter, parameter + " " + e.getMessage());
            }
        } else if (name != null && !NAME.matches(name)) {
            checks.invalid(parameter, parameter + " is not a Service Bus name; for a pattern, set useRegex");
        }
    }

    @Override
    public Signal signal(Parameters p) {
        return new Signal.Measured(p.messageCount(), p.activationMessageCount(), Nature.UNFINISHED);
    }

    @Override
    public String metricStem(Parameters p) {
        String pattern = p.topicName() == null ? "queue-regex" : "topic-regex";
        return "azure-servicebus-" + (p.useRegex() ? pattern : requireNonNullElse(p.topicName(), p.name()));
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
        SharedClients clients = context.clients();
        Lease<ServiceBusCounts> lease = clients.lease(
                new CountsKey(p.access(), p.topicName()),
                () -> new ServiceBusCounts(
                        clients.lease(
                                p.access(),
                                () -> new ServiceBusNamespace(p.access().open(context), context)),
                        p.topicName(),
                        context.clock()));
        ServiceBusCounts counts = lease.get();
        if (!p.useRegex()) {
            Source one = () -> Reading.of(counts.of(p.name()));
            return one.closing(counts.watch()).closing(lease);
        }
        Pattern pattern = pattern(p.name());
        Source matching = () -> Reading.of(combine(counts.all(), pattern, p.operation()));
        return matching.closing(lease);
    }

    /** Names have no case in Service Bus, which lists queues in lower case however they were created. */
    private static Pattern pattern(String regex) {
        return Regexes.compile("(?i)" + regex);
    }

    private static long combine(Map<String, Long> counts, Pattern pattern, Operation operation) {
        LongSummaryStatistics matches = counts.entrySet().stream()
                .filter(entity -> pattern.matches(entity.getKey()))
                .mapToLong(Map.Entry::getValue)
                .summaryStatistics();
        if (matches.getCount() == 0) {
            return 0;
        }
        return switch (operation) {
            case SUM -> matches.getSum();
            case MAX -> matches.getMax();
            case AVG -> matches.getSum() / matches.getCount();
        };
    }
}
