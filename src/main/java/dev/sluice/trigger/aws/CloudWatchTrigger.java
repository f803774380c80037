package dev.sluice.trigger.aws;

import dev.sluice.decision.Reading;
import dev.sluice.decision.Signal;
import dev.sluice.decision.Signal.Nature;
import dev.sluice.trigger.About;
import dev.sluice.trigger.Checks;
import dev.sluice.trigger.Param;
import dev.sluice.trigger.ReadException;
import dev.sluice.trigger.Source;
import dev.sluice.trigger.TriggerContext;
import dev.sluice.trigger.TriggerType;
import dev.sluice.trigger.cloud.CloudRequests;
import java.io.IOException;
import java.math.BigDecimal;
import java.time.Instant;
import java.util.List;
import java.util.Set;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;
import software.amazon.awssdk.services.cloudwatch.CloudWatchClient;
import software.amazon.awssdk.services.cloudwatch.model.Dimension;
import software.amazon.awssdk.services.cloudwatch.model.GetMetricDataRequest;
import software.amazon.awssdk.services.cloudwatch.model.GetMetricDataResponse;
import software.amazon.awssdk.services.cloudwatch.model.MetricDataQuery;
import software.amazon.awssdk.services.cloudwatch.model.MetricDataResult;
import software.amazon.awssdk.services.cloudwatch.model.ScanBy;
import software.amazon.awssdk.services.cloudwatch.model.StandardUnit;
import software.amazon.awssdk.services.cloudwatch.model.StatusCode;

/** {@code aws-cloudwatch}: the latest value of a CloudWatch metric or expression. */
final class CloudWatchTrigger implements TriggerType<CloudWatchTrigger.Parameters> {
    private static final Set<Integer> PERIODS_UNDER_A_MINUTE = Set.of(1, 5, 10, 20, 30);

    record Parameters(
            @Param("The metric's namespace, such as `AWS/SQS`.") @Nullable
            String namespace,

            @Param("The metric's name.") @Nullable String metricName,

            @Param(value = "The names of its dimensions.", separator = ";")
            List<String> dimensionName,

            @Param(value = "Their values, in the same order.", separator = ";")
            List<String> dimensionValue,

            @Param("A Metrics Insights query or a math expression, in place of a metric.") @Nullable
            String expression,

            @Param(value = "The target.", target = true) @Nullable
            BigDecimal targetMetricValue,

            @Param(value = "Active above this.", otherwise = "0")
            BigDecimal activationTargetMetricValue,

            @Param(value = "The reading when there is no data.", otherwise = "0")
            BigDecimal minMetricValue,

            @Param(value = "If false, no data is a failure.", otherwise = "true")
            boolean ignoreNullValues,

            @Param(value = "Seconds to look back; a multiple of the period.", otherwise = "300", min = 1)
            int metricCollectionTime,

            @Param(value = "The statistic, such as `Sum` or `p99`.", otherwise = "Average")
            String metricStat,

            @Param("Only data with this unit, such as `Count`.") @Nullable
            String metricUnit,

            @Param(value = "Seconds that each data point covers.", otherwise = "300", min = 1)
            int metricStatPeriod,

            @Param(value = "Seconds to leave out at the end, where data is still incomplete.", otherwise = "0")
            int metricEndTimeOffset,

            @Param("The account that owns the metric, under cross-account observability.") @Nullable
            String awsAccountId,

            AwsAccess access) {}

    @Override
    public Class<Parameters> parameters() {
        return Parameters.class;
    }

    @Override
    public About about() {
        return About.standIn(
                        "The latest data point of an Amazon CloudWatch metric, or of an expression's first series.",
                        "a local GetMetricData server, through the AWS SDK")
                .note("It needs `cloudwatch:GetMetricData`, for which AWS charges by the read.");
    }

    @Override
    public void check(Parameters p, Checks checks) {
        if (p.expression() == null) {
            checks.require("namespace", "without an expression");
            checks.require("metricName", "without an expression");
            if (p.dimensionName().size() != p.dimensionValue().size()) {
                checks.invalid("dimensionValue", "dimensionName and dimensionValue must list equally many items");
            } else if (p.dimensionName().isEmpty()) {
                checks.require("dimensionName", "without an expression");
            }
        }
        if (p.metricUnit() != null && StandardUnit.fromValue(p.metricUnit()) == StandardUnit.UNKNOWN_TO_SDK_VERSION) {
            checks.invalid(
                    "metricUnit", "metricUnit must be one of CloudWatch's units, such as Count, Seconds or Percent");
        }
        if (p.metricStatPeriod() % 60 != 0 && !PERIODS_UNDER_A_MINUTE.contains(p.metricStatPeriod())) {
            checks.invalid("metricStatPeriod", "metricStatPeriod must be 1, 5, 10, 20, 30 or a multiple of 60");
        } else if (p.metricCollectionTime() % p.metricStatPeriod() != 0) {
            checks.invalid(
                    "metricCollectionTime",
                    "metricCollectionTime must be a multiple of metricStatPeriod, " + p.metricStatPeriod());
        }
        p.access().check(checks);
    }

    @Override
    public Signal signal(Parameters p) {
        return new Signal.Measured(p.targetMetricValue(), p.activationTargetMetricValue(), Nature.METRIC);
    }

    @Override
    public int timeoutFactor(Parameters p) {
        return CloudRequests.TIMEOUT_FACTOR;
    }

    @Override
    public Source open(Parameters p, TriggerContext context) throws Exception {
        MetricDataQuery query = query(p);
        AwsSession<AwsService<CloudWatchClient>> cloudWatch =
                p.access().open("CloudWatch", CloudWatchClient::builder, context);
        Source source = () -> read(p, request(p, query, context.clock().instant()), cloudWatch.get());
        return source.closing(cloudWatch);
    }

    private static MetricDataQuery query(Parameters p) {
        MetricDataQuery.Builder query = MetricDataQuery.builder().id("q1").accountId(p.awsAccountId());
        if (p.expression() != null) {
            return query.expression(p.expression()).period(p.metricStatPeriod()).build();
        }
        List<Dimension> dimensions = IntStream.range(0, p.dimensionName().size())
                .mapToObj(i -> Dimension.builder()
                        .name(p.dimensionName().get(i))
                        .value(p.dimensionValue().get(i))
                        .build())
                .toList();
        return query.metricStat(stat -> stat.metric(metric -> metric.namespace(p.namespace())
                                .metricName(p.metricName())
                                .dimensions(dimensions))
                        .period(p.metricStatPeriod())
                        .stat(p.metricStat())
                        .unit(p.metricUnit()))
                .build();
    }

    /** The window ends on a period's edge, since a period that is still open would give too low a sum. */
    private static GetMetricDataRequest request(Parameters p, MetricDataQuery query, Instant now) {
        long latest = now.getEpochSecond() - p.metricEndTimeOffset();
        Instant end = Instant.ofEpochSecond(latest - Math.floorMod(latest, p.metricStatPeriod()));
        return GetMetricDataRequest.builder()
                .startTime(end.minusSeconds(p.metricCollectionTime()))
                .endTime(end)
                .scanBy(ScanBy.TIMESTAMP_DESCENDING)
                .metricDataQueries(query)
                .build();
    }

    private static Reading read(Parameters p, GetMetricDataRequest first, AwsService<CloudWatchClient> cloudWatch)
            throws IOException {
        String next = null;
        do {
            GetMetricDataRequest.Builder request = first.toBuilder().nextToken(next);
            GetMetricDataResponse page = cloudWatch.call((client, signed) ->
                    client.getMetricData(request.overrideConfiguration(signed).build()));
            if (!page.metricDataResults().isEmpty()) {
                MetricDataResult result = page.metricDataResults().getFirst();
                // These come with HTTP 200 and no values, and must not pass for a quiet metric.
                if (result.statusCode() == StatusCode.FORBIDDEN) {
                    throw ReadException.credential("CloudWatch forbids access to this metric");
                } else if (result.statusCode() == StatusCode.INTERNAL_ERROR) {
                    throw ReadException.source("CloudWatch reported an internal error for this metric");
                } else if (!result.values().isEmpty()) {
                    return Reading.of(BigDecimal.valueOf(result.values().getFirst()));
                }
            }
            next = page.nextToken();
        } while (next != null && !next.isEmpty());
        if (!p.ignoreNullValues()) {
            throw ReadException.source("CloudWatch has no data for the last " + p.metricCollectionTime()
                    + " s, and ignoreNullValues is false");
        }
        return CloudRequests.inPlaceOfData(p.minMetricValue());
    }
}
