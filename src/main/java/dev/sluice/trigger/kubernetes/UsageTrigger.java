package dev.sluice.trigger.kubernetes;

import dev.sluice.decision.MetricType;
import dev.sluice.decision.Reading;
import dev.sluice.decision.Signal;
import dev.sluice.trigger.About;
import dev.sluice.trigger.Checks;
import dev.sluice.trigger.Numbers;
import dev.sluice.trigger.Param;
import dev.sluice.trigger.Source;
import dev.sluice.trigger.TriggerContext;
import dev.sluice.trigger.TriggerType;
import java.util.Locale;
import org.jspecify.annotations.Nullable;

/** {@code cpu} and {@code memory}: what the target's own pods use. */
abstract class UsageTrigger implements TriggerType<UsageTrigger.Parameters> {

    record Parameters(
            @Param(
                    "The target: a percentage of the requests under `Utilization`, or a quantity such as `500m` or `1Gi` under `AverageValue`.")
            String value,

            @Param("Count this container alone, not the whole pod.") @Nullable
            String containerName,

            @Param("The old place for the trigger's `metricType`.") @Nullable
            OldType type) {}

    enum OldType {
        UTILIZATION("Utilization", MetricType.UTILIZATION),
        AVERAGE_VALUE("AverageValue", MetricType.AVERAGE_VALUE);
        private final String spelling;
        private final MetricType meaning;

        OldType(String spelling, MetricType meaning) {
            this.spelling = spelling;
            this.meaning = meaning;
        }

        @Override
        public String toString() {
            return spelling;
        }
    }

    static final class Cpu extends UsageTrigger {
        Cpu() {
            super(Signal.Resource.Name.CPU);
        }
    }

    static final class Memory extends UsageTrigger {
        Memory() {
            super(Signal.Resource.Name.MEMORY);
        }
    }

    private final Signal.Resource.Name resource;
    private final About about;

    UsageTrigger(Signal.Resource.Name resource) {
        this.resource = resource;
        about = About.standIn(
                        "The " + resource.name().toLowerCase(Locale.ROOT)
                                + " that the target's pods use, from `metrics.k8s.io`.",
                        "a local `metrics.k8s.io` behind a real Kubernetes API server")
                .note("The trigger needs `metricType: Utilization` or `metricType: AverageValue`.");
    }

    @Override
    public Class<Parameters> parameters() {
        return Parameters.class;
    }

    @Override
    public About about() {
        return about;
    }

    @Override
    public void check(Parameters p, Checks checks) {
        MetricType type = checks.metricType() == null && p.type() != null ? p.type().meaning : checks.metricType();
        if (type == null || type == MetricType.VALUE) {
            checks.invalid("metricType", "metricType must be Utilization or AverageValue");
        } else if (type == MetricType.UTILIZATION && !p.value().matches("0*[1-9]\\d{0,8}")) {
            checks.invalid("value", "value must be a whole percentage above 0, such as 60");
        } else if (Numbers.quantity(p.value())
                .filter(target -> target.signum() > 0)
                .isEmpty()) {
            checks.invalid("value", "value must be a quantity above 0, such as 500m or 1Gi");
        }
    }

    @Override
    public Signal signal(Parameters p) {
        return new Signal.Resource(resource, Numbers.quantity(p.value()).orElseThrow());
    }

    @Override
    public Scope scope(Parameters p) {
        return Scope.OWNER;
    }

    @Override
    public Source open(Parameters p, TriggerContext context) {
        return () -> new Reading.Usage(context.cluster().podUsage(context.owner(), resource, p.containerName()));
    }
}
