package dev.sluice.trigger.kubernetes;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Objects.requireNonNull;

import dev.sluice.decision.Reading;
import dev.sluice.decision.Signal;
import dev.sluice.trigger.About;
import dev.sluice.trigger.Checks;
import dev.sluice.trigger.ClusterAccess;
import dev.sluice.trigger.Numbers;
import dev.sluice.trigger.Param;
import dev.sluice.trigger.ReadException;
import dev.sluice.trigger.Source;
import dev.sluice.trigger.TriggerContext;
import dev.sluice.trigger.TriggerType;
import dev.sluice.trigger.value.Locator;
import java.math.BigDecimal;
import java.math.RoundingMode;
import java.util.Locale;
import org.jspecify.annotations.Nullable;

/** {@code kubernetes-resource}: a number kept in a ConfigMap or a Secret. */
final class ResourceTrigger implements TriggerType<ResourceTrigger.Parameters> {

    enum Format {
        NUMBER,
        JSON,
        YAML
    }

    enum ValueType {
        FLOAT64,
        INT64,
        QUANTITY
    }

    record Parameters(
            @Param("The object's kind.") ClusterAccess.DataKind resourceKind,
            @Param("Its name, in the resource's namespace.") String resourceName,
            @Param("The key in its data.") String key,

            @Param(value = "What the key holds.", otherwise = "number")
            Format format,

            @Param("For `json` and `yaml`: a path as in `metrics-api`.") @Nullable
            String valueLocation,

            @Param(
                    value = "`int64` drops any fraction. A quantity such as `500m` is understood under each type.",
                    otherwise = "float64")
            ValueType valueType,

            @Param(value = "The target.", target = true) @Nullable
            BigDecimal targetValue,

            @Param(value = "Active above this.", otherwise = "0")
            BigDecimal activationTargetValue) {

        Locator locator() {
            return switch (format) {
                case JSON -> Locator.json(requireNonNull(valueLocation));
                case YAML -> Locator.yaml(requireNonNull(valueLocation));
                case NUMBER ->
                    text -> Numbers.quantity(new String(text, UTF_8))
                            .orElseThrow(() -> ReadException.source("the key " + key + " does not hold a number"));
            };
        }
    }

    @Override
    public Class<Parameters> parameters() {
        return Parameters.class;
    }

    @Override
    public About about() {
        return About.real("A number in a ConfigMap or a Secret.", "Kubernetes")
                .note(
                        "The number is a reading like any other, so it is shown and stored even if it comes from a Secret.")
                .note(
                        "Reads fail until the object has been fetched once. After that, they give its last value while the watch on it"
                                + " reconnects to the API server. Without a watch, it is fetched every 30 s.");
    }

    @Override
    public void check(Parameters p, Checks checks) {
        if (p.format() != Format.NUMBER) {
            checks.require("valueLocation", "for the formats json and yaml");
            Locator.check(checks, p::locator);
        } else if (p.valueLocation() != null) {
            checks.invalid("valueLocation", "valueLocation needs the format json or yaml");
        }
    }

    @Override
    public Signal signal(Parameters p) {
        return new Signal.Measured(p.targetValue(), p.activationTargetValue(), Signal.Nature.METRIC);
    }

    @Override
    public String metricStem(Parameters p) {
        return p.resourceKind().toString().toLowerCase(Locale.ROOT) + "-" + p.resourceName() + "-" + p.key();
    }

    @Override
    public Scope scope(Parameters p) {
        return Scope.NAMESPACE;
    }

    @Override
    public Source open(Parameters p, TriggerContext context) {
        Locator locator = p.locator();
        return () -> {
            String text = context.cluster()
                    .data(p.resourceKind(), context.owner().namespace(), p.resourceName(), p.key())
                    .orElseThrow(() -> ReadException.source(
                            "there is no " + p.resourceKind() + " " + p.resourceName() + " with the key " + p.key()));
            BigDecimal value = locator.find(text.getBytes(UTF_8));
            return Reading.of(p.valueType() == ValueType.INT64 ? value.setScale(0, RoundingMode.DOWN) : value);
        };
    }
}
