package dev.sluice.trigger.kubernetes;

import dev.sluice.decision.Reading;
import dev.sluice.decision.Signal;
import dev.sluice.trigger.About;
import dev.sluice.trigger.Checks;
import dev.sluice.trigger.ClusterAccess;
import dev.sluice.trigger.Param;
import dev.sluice.trigger.Source;
import dev.sluice.trigger.TriggerContext;
import dev.sluice.trigger.TriggerType;
import java.math.BigDecimal;
import java.util.Arrays;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/** {@code kubernetes-workload}: counts pods. */
final class WorkloadTrigger implements TriggerType<WorkloadTrigger.Parameters> {

    private static final int MAX_SELECTOR = 4096;
    private static final String KEY = "([a-z0-9][-a-z0-9.]*/)?[A-Za-z0-9]([-\\w.]*[A-Za-z0-9])?";
    private static final Pattern REQUIREMENT = Pattern.compile("!\\s*" + KEY + "|" + KEY
            + "(\\s*(==?|!=)\\s*[-\\w.]*|\\s*[<>]\\s*\\d+|\\s+(in|notin)\\s*\\([-\\w.,\\s]*\\))?");

    record Parameters(
            @Param("A label selector, as kubectl takes it.") String podSelector,

            @Param(value = "Matching pods for each replica.", target = true) @Nullable
            BigDecimal value,

            @Param(value = "Active above this many pods.", otherwise = "0")
            BigDecimal activationValue,

            @Param("Count the nodes that the pods are on, not the pods.")
            boolean groupByNode) {}

    @Override
    public Class<Parameters> parameters() {
        return Parameters.class;
    }

    @Override
    public About about() {
        return About.real(
                        "The pods in the resource's namespace that match a selector and have not succeeded or failed.",
                        "Kubernetes")
                .note(
                        "The pods are watched, so a change is acted on at once. Reads fail until the pods have been listed once."
                                + " After that, they give the last count while the API server is away.");
    }

    @Override
    public void check(Parameters p, Checks checks) {
        if (p.podSelector().length() > MAX_SELECTOR) {
            checks.invalid("podSelector", "podSelector is longer than " + MAX_SELECTOR + " characters");
            return;
        }
        // Commas inside parentheses separate values, not requirements.
        if (!Arrays.stream(p.podSelector().split(",(?![^()]*\\))", -1))
                .allMatch(part -> REQUIREMENT.matcher(part.strip()).matches())) {
            checks.invalid("podSelector", "podSelector must be a label selector such as app=web,tier in (a,b)");
        }
    }

    @Override
    public Signal signal(Parameters p) {
        return new Signal.Measured(p.value(), p.activationValue(), Signal.Nature.METRIC);
    }

    @Override
    public String metricStem(Parameters p) {
        return "workload-{namespace}";
    }

    @Override
    public Scope scope(Parameters p) {
        return Scope.NAMESPACE;
    }

    @Override
    public Source open(Parameters p, TriggerContext context) {
        return new Source() {
            private volatile Runnable changed = () -> {};
            private final ClusterAccess.Pods pods =
                    context.cluster().watchPods(context.owner().namespace(), p.podSelector(), () -> changed.run());

            @Override
            public Reading read() {
                return Reading.of(p.groupByNode() ? pods.nodes() : pods.count());
            }

            @Override
            public void watch(Runnable callback) {
                changed = callback;
            }

            @Override
            public void close() {
                pods.close();
            }
        };
    }
}
