package dev.sluice.trigger.gcp;

import dev.sluice.decision.Signal;
import dev.sluice.decision.Signal.Nature;
import dev.sluice.trigger.About;
import dev.sluice.trigger.Checks;
import dev.sluice.trigger.Param;
import dev.sluice.trigger.Source;
import dev.sluice.trigger.TriggerContext;
import dev.sluice.trigger.TriggerType;
import dev.sluice.trigger.cloud.CloudRequests;
import java.math.BigDecimal;
import java.time.Duration;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** {@code gcp-stackdriver}: any Cloud Monitoring metric. */
final class StackdriverTrigger implements TriggerType<StackdriverTrigger.Parameters> {
    private static final int DEFAULT_MINUTES = 2;

    enum Aligner {
        NONE,
        DELTA,
        RATE,
        INTERPOLATE,
        NEXT_OLDER,
        MIN,
        MAX,
        MEAN,
        COUNT,
        SUM,
        STDDEV,
        COUNT_TRUE,
        COUNT_FALSE,
        FRACTION_TRUE,
        PERCENTILE_99,
        PERCENTILE_95,
        PERCENTILE_50,
        PERCENTILE_05,
        PERCENT_CHANGE
    }

    enum Reducer {
        NONE,
        MEAN,
        MIN,
        MAX,
        SUM,
        STDDEV,
        COUNT,
        COUNT_TRUE,
        COUNT_FALSE,
        FRACTION_TRUE,
        PERCENTILE_99,
        PERCENTILE_95,
        PERCENTILE_50,
        PERCENTILE_05
    }

    record Parameters(
            @Param("The project that holds the metric.") String projectId,

            @Param("A monitoring filter that selects the metric.")
            String filter,

            @Param(value = "The target.", otherwise = "5", target = true)
            BigDecimal targetValue,

            @Param(value = "Active above this.", otherwise = "0")
            BigDecimal activationTargetValue,

            @Param("The reading when there is no data. If unset, that is a failure.") @Nullable
            BigDecimal valueIfNull,

            @Param(value = "Minutes to look back.", otherwise = "2")
            int filterDuration,

            @Param(
                    value = "Seconds, at least 60, over which each series is aligned. 0 means no aggregation.",
                    otherwise = "0")
            int alignmentPeriodSeconds,

            @Param(value = "How the points of one series are combined.", otherwise = "none")
            Aligner alignmentAligner,

            @Param(value = "How the series are combined.", otherwise = "none")
            Reducer alignmentReducer,

            GcpAuthentication authentication) {}

    @Override
    public Class<Parameters> parameters() {
        return Parameters.class;
    }

    @Override
    public About about() {
        return About.standIn(
                        "The newest point of the first Google Cloud Monitoring series that matches a filter.",
                        "a local Cloud Monitoring server")
                .unsupported(GcpAuthentication.KEY_FILE, GcpAuthentication.KEY_FILE_INSTEAD)
                .note("It needs the role `monitoring.viewer`.");
    }

    @Override
    public void check(Parameters p, Checks checks) {
        if (!p.projectId().matches(Monitoring.PROJECT)) {
            checks.invalid("projectId", "projectId must be a project's ID or number");
        }
        if (p.alignmentPeriodSeconds() != 0 && p.alignmentPeriodSeconds() < 60) {
            checks.invalid("alignmentPeriodSeconds", "alignmentPeriodSeconds must be at least 60");
        } else if (p.alignmentPeriodSeconds() == 0
                && (p.alignmentAligner() != Aligner.NONE || p.alignmentReducer() != Reducer.NONE)) {
            checks.advise(
                    "no-effect",
                    "alignmentPeriodSeconds",
                    "alignmentAligner and alignmentReducer have no effect without alignmentPeriodSeconds",
                    "set alignmentPeriodSeconds to 60 or more");
        }
        p.authentication().check(checks);
    }

    @Override
    public Signal signal(Parameters p) {
        return new Signal.Measured(p.targetValue(), p.activationTargetValue(), Nature.METRIC);
    }

    @Override
    public String metricStem(Parameters p) {
        return "gcp-stackdriver-" + p.projectId();
    }

    @Override
    public int timeoutFactor(Parameters p) {
        return CloudRequests.TIMEOUT_FACTOR;
    }

    @Override
    public Source open(Parameters p, TriggerContext context) throws Exception {
        Duration window = Duration.ofMinutes(p.filterDuration() > 0 ? p.filterDuration() : DEFAULT_MINUTES);
        Map<String, String> aggregation = p.alignmentPeriodSeconds() == 0
                ? Map.of()
                : Map.of(
                        "alignmentPeriod", p.alignmentPeriodSeconds() + "s",
                        "perSeriesAligner", "ALIGN_" + p.alignmentAligner(),
                        "crossSeriesReducer", "REDUCE_" + p.alignmentReducer());
        var monitoring = new Monitoring(p.authentication(), p.projectId(), p.valueIfNull(), context);
        Source source = () -> monitoring.list(p.filter(), window, aggregation);
        return source.closing(monitoring);
    }
}
