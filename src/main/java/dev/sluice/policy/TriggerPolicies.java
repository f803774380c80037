package dev.sluice.policy;

import static java.util.Objects.requireNonNullElse;

import dev.sluice.decision.MetricType;
import dev.sluice.decision.Signal;
import dev.sluice.decision.TriggerPolicy;
import dev.sluice.resource.TriggerSpec;
import dev.sluice.trigger.Inspection;
import dev.sluice.trigger.Problem;
import dev.sluice.trigger.Triggers;
import java.time.Instant;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** Compiles the triggers of either scalable kind. A trigger that cannot be built keeps its place, as a failing one. */
final class TriggerPolicies {

    private static final Map<String, MetricType> METRIC_TYPES = Map.of(
            "AverageValue", MetricType.AVERAGE_VALUE, "Value", MetricType.VALUE, "Utilization", MetricType.UTILIZATION);

    private final boolean forJobs;
    private final boolean hasFormula;
    private final Instant now;
    private final Findings findings;

    private TriggerPolicies(boolean forJobs, boolean hasFormula, Instant now, Findings findings) {
        this.forJobs = forJobs;
        this.hasFormula = hasFormula;
        this.now = now;
        this.findings = findings;
    }

    static List<TriggerPolicy> ofScaledObject(
            List<TriggerSpec> triggers, boolean hasFormula, Instant now, Findings findings) {
        return new TriggerPolicies(false, hasFormula, now, findings).compile(triggers);
    }

    static List<TriggerPolicy> ofScaledJob(List<TriggerSpec> triggers, Instant now, Findings findings) {
        return new TriggerPolicies(true, false, now, findings).compile(triggers);
    }

    static String field(int index) {
        return "spec.triggers[" + index + "]";
    }

    static boolean readsUsage(TriggerSpec trigger) {
        return trigger.type().equals("cpu") || trigger.type().equals("memory");
    }

    private List<TriggerPolicy> compile(List<TriggerSpec> triggers) {
        if (triggers.isEmpty()) {
            findings.add(Code.INVALID_VALUE, "spec.triggers", "the list is empty", "Add at least one trigger");
        }
        Set<String> taken = new HashSet<>();
        Map<String, Integer> unnamed = new HashMap<>();
        for (int i = 0; i < triggers.size(); i++) {
            String name = triggers.get(i).name();
            if (name == null || name.isBlank()) {
                unnamed.merge(triggers.get(i).type(), 1, Integer::sum);
            } else if (!taken.add(name)) {
                findings.add(
                        Code.CONFLICTING_FIELDS,
                        field(i) + ".name",
                        "an earlier trigger is also named " + name,
                        "Give each its own name");
            }
        }
        List<TriggerPolicy> policies = new ArrayList<>(triggers.size());
        for (int i = 0; i < triggers.size(); i++) {
            TriggerSpec trigger = triggers.get(i);
            String name = trigger.name();
            if (name == null || name.isBlank()) {
                name = unnamed.getOrDefault(trigger.type(), 0) > 1 ? trigger.type() + "-" + i : trigger.type();
                while (!taken.add(name)) {
                    name += "-" + i;
                }
            }
            policies.add(compile(trigger, name, field(i)));
        }
        return policies;
    }

    private TriggerPolicy compile(TriggerSpec trigger, String name, String field) {
        checkUse(trigger, field);
        String written = metricType(trigger, field);
        MetricType metricType = written == null ? null : METRIC_TYPES.get(written);
        Inspection inspection = Triggers.inspect(
                trigger.type(), trigger.metadata(), metricType, trigger.authenticationRef() != null, hasFormula);
        Signal signal = inspection.signal();
        for (Problem problem : inspection.problems()) {
            if (applies(problem, trigger)) {
                var severity = problem.isError() ? Finding.Severity.ERROR : Finding.Severity.ADVICE;
                findings.addForTrigger(new Finding(
                        severity,
                        problem.code(),
                        field + "." + problem.field(),
                        problem.message(),
                        capitalized(problem.fix())));
            }
        }
        if (written != null && metricType == null && !readsUsage(trigger)) {
            String cause = "metricType must be AverageValue or Value";
            findings.addForTrigger(Code.INVALID_VALUE.at(field + ".metricType", cause, null));
            signal = new Signal.Invalid(signal instanceof Signal.Invalid(String other) ? other + "; " + cause : cause);
        }
        if (signal instanceof Signal.Scheduled cron) {
            CronAdvice.give(cron.window(), trigger, field, now, findings);
        }
        return new TriggerPolicy(
                name, trigger.type(), requireNonNullElse(metricType, MetricType.AVERAGE_VALUE), signal);
    }

    private boolean applies(Problem problem, TriggerSpec trigger) {
        // Under a formula and on a ScaledJob, a trigger's own metricType plays no part.
        if (problem.code().equals("averaged-query")) {
            return !forJobs && !hasFormula;
        }
        return problem.isError() || !(readsUsage(trigger) && problem.field().equals("metadata.type"));
    }

    private @Nullable String metricType(TriggerSpec trigger, String field) {
        String written = Findings.isSet(trigger.metricType()) ? trigger.metricType() : null;
        if (readsUsage(trigger)) {
            String older = trigger.metadata().get("type");
            if (older != null && !older.isBlank()) {
                findings.add(
                        Code.OLD_SPELLING,
                        field + ".metadata.type",
                        "this is an older spelling of the trigger's metricType, which KEDA 2.20 refuses",
                        "Use metricType alone");
                return written == null ? older.strip() : written;
            }
        } else if (forJobs && written != null) {
            findings.add(
                    Code.NO_EFFECT,
                    field + ".metricType",
                    "a ScaledJob always divides the reading by the target",
                    "Remove it");
            return null;
        }
        return written;
    }

    private void checkUse(TriggerSpec trigger, String field) {
        if (Boolean.TRUE.equals(trigger.useCachedMetrics())) {
            if (readsUsage(trigger) || trigger.type().equals("cron")) {
                findings.add(
                        Code.CONFLICTING_FIELDS,
                        field + ".useCachedMetrics",
                        "this cannot be set on a cpu, memory or cron trigger",
                        "Remove it");
            } else if (forJobs) {
                findings.add(
                        Code.NO_EFFECT,
                        field + ".useCachedMetrics",
                        "a ScaledJob reads every pollingInterval anyway",
                        "Remove it");
            }
        }
        if (forJobs && readsUsage(trigger)) {
            findings.add(Code.NO_EFFECT, field, "a ScaledJob skips cpu and memory triggers", "Remove it");
        }
    }

    private static @Nullable String capitalized(@Nullable String fix) {
        return fix == null || fix.isEmpty() ? null : Character.toUpperCase(fix.charAt(0)) + fix.substring(1);
    }
}
