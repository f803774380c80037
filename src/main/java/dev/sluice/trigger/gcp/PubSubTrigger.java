package dev.sluice.trigger.gcp;

import static java.util.Objects.requireNonNullElse;

import dev.sluice.decision.Reading;
import dev.sluice.decision.Signal;
import dev.sluice.decision.Signal.Nature;
import dev.sluice.trigger.About;
import dev.sluice.trigger.Checks;
import dev.sluice.trigger.Param;
import dev.sluice.trigger.Param.Place;
import dev.sluice.trigger.Source;
import dev.sluice.trigger.TriggerContext;
import dev.sluice.trigger.TriggerType;
import dev.sluice.trigger.cloud.CloudRequests;
import java.math.BigDecimal;
import java.time.Duration;
import java.util.Locale;
import java.util.Map;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/** {@code gcp-pubsub}: a subscription's or topic's metric. Pub/Sub's own API tells no backlog. */
final class PubSubTrigger implements TriggerType<PubSubTrigger.Parameters> {
    /** Names and modes go into a query between quotes, so these patterns admit none. */
    private static final Pattern NAME = Pattern.compile("(?:projects/(?<project>" + Monitoring.PROJECT
            + ")/(?:subscriptions|topics)/)?(?<id>[A-Za-z][-\\w.~+%]{2,254})");

    private static final Pattern MODE = Pattern.compile("\\w{1,100}");
    private static final Pattern AGGREGATION =
            Pattern.compile("mean|median|variance|stddev|sum|count|percentile(100|\\d{1,2})");
    private static final String BACKLOG = "num_undelivered_messages";

    record Parameters(
            @Param(
                    value = "The subscription: its ID, or `projects/…/subscriptions/…`.",
                    from = {Place.METADATA, Place.ENV})
            @Nullable
            String subscriptionName,

            @Param(
                    value = "The topic, in place of a subscription.",
                    from = {Place.METADATA, Place.ENV})
            @Nullable
            String topicName,

            @Param(
                    value = "The metric's name in PascalCase, such as `OldestUnackedMessageAge`.",
                    otherwise = "SubscriptionSize")
            String mode,

            @Param(value = "The target.", otherwise = "10", target = true)
            BigDecimal value,

            @Param(value = "Active above this.", otherwise = "0")
            BigDecimal activationValue,

            @Param(
                    "For a distribution: `mean`, `median`, `variance`, `stddev`, `sum`, `count` or `percentileN`, over three minutes.")
            @Nullable
            String aggregation,

            @Param("How far to look back: 2m if unset, or 5m with an aggregation.") @Nullable
            Duration timeHorizon,

            @Param("The reading when there is no data. If unset, that is a failure.") @Nullable
            BigDecimal valueIfNull,

            GcpAuthentication authentication) {

        String kind() {
            return subscriptionName == null ? "topic" : "subscription";
        }

        String name() {
            return requireNonNullElse(subscriptionName == null ? topicName : subscriptionName, "");
        }

        String metric() {
            return mode.equals("SubscriptionSize")
                    ? BACKLOG
                    : mode.replaceAll("(?<=[a-z0-9])(?=[A-Z])|(?<=[A-Z])(?=[A-Z][a-z])", "_")
                            .toLowerCase(Locale.ROOT);
        }
    }

    @Override
    public Class<Parameters> parameters() {
        return Parameters.class;
    }

    @Override
    public About about() {
        return About.standIn(
                        "A Google Cloud Pub/Sub metric, by default a subscription's unacknowledged messages.",
                        "a local Cloud Monitoring server")
                .unsupported("subscriptionSize", "use value")
                .unsupported(GcpAuthentication.KEY_FILE, GcpAuthentication.KEY_FILE_INSTEAD)
                .note(
                        "It reads Cloud Monitoring, which needs the role `monitoring.viewer` and runs minutes behind the"
                                + " queue. Only `aggregation` uses the Monitoring Query Language, which Google has deprecated.");
    }

    @Override
    public void check(Parameters p, Checks checks) {
        if (checks.mayHave("subscriptionName") && checks.mayHave("topicName")) {
            checks.invalid("topicName", "set either subscriptionName or topicName");
        } else if (!checks.mayHave("topicName")) {
            checks.require("subscriptionName", "unless topicName is set");
        }
        if (!p.name().isEmpty() && !NAME.matcher(p.name()).matches()) {
            checks.invalid(
                    p.kind() + "Name", p.kind() + "Name must be an ID, or projects/PROJECT/" + p.kind() + "s/ID");
        }
        if (!MODE.matcher(p.mode()).matches()) {
            checks.invalid("mode", "mode must be a metric's name, such as OldestUnackedMessageAge");
        }
        if (p.aggregation() != null && !AGGREGATION.matcher(p.aggregation()).matches()) {
            checks.invalid(
                    "aggregation",
                    "aggregation must be mean, median, variance, stddev, sum, count, or percentile0 to percentile100");
        }
        p.authentication().check(checks);
    }

    @Override
    public Signal signal(Parameters p) {
        Nature nature = p.metric().equals(BACKLOG) && p.aggregation() == null ? Nature.UNFINISHED : Nature.METRIC;
        return new Signal.Measured(p.value(), p.activationValue(), nature);
    }

    @Override
    public String metricStem(Parameters p) {
        return "gcp-ps-" + p.name();
    }

    @Override
    public int timeoutFactor(Parameters p) {
        return CloudRequests.TIMEOUT_FACTOR;
    }

    @Override
    public Source open(Parameters p, TriggerContext context) throws Exception {
        Matcher name = NAME.matcher(p.name());
        if (!name.matches()) {
            throw new IllegalStateException("check() admits no other name");
        }
        var monitoring = new Monitoring(p.authentication(), name.group("project"), p.valueIfNull(), context);
        String id = name.group("id");
        Source source = () -> read(p, id, monitoring);
        return source.closing(monitoring);
    }

    private static Reading read(Parameters p, String id, Monitoring monitoring) throws Exception {
        String metric = "pubsub.googleapis.com/" + p.kind() + "/" + p.metric();
        String aggregation = p.aggregation();
        Duration horizon = p.timeHorizon();
        if (horizon == null || horizon.toSeconds() < 1) {
            horizon = Duration.ofMinutes(aggregation == null ? 2 : 5);
        }
        if (aggregation == null) {
            String filter = "metric.type=\"%s\" AND resource.labels.%s_id=\"%s\"".formatted(metric, p.kind(), id);
            return monitoring.list(filter, horizon, Map.of());
        }
        String function = aggregation.startsWith("percentile")
                ? "percentile(value, " + aggregation.substring("percentile".length()) + ")"
                : aggregation + "(value)";
        return monitoring.query(String.join(
                " | ",
                "fetch pubsub_" + p.kind(),
                "metric '" + metric + "'",
                "filter (resource.project_id == '%s' && resource.%s_id == '%s')"
                        .formatted(monitoring.project(), p.kind(), id),
                "within " + horizon.toSeconds() + "s",
                "align delta(3m)",
                "every 3m",
                "group_by [], " + function));
    }
}
