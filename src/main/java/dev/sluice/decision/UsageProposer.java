package dev.sluice.decision;

import dev.sluice.decision.TriggerOutcome.Health;
import java.math.BigDecimal;
import java.math.MathContext;
import java.math.RoundingMode;
import java.time.Duration;
import java.time.Instant;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * Proposes for cpu and memory as the HPA does. Pods that are starting or have no sample are first left out. If the rest
 * call for a change, those pods are assumed to speak against it, and the change is made only if it still holds.
 */
final class UsageProposer {

    /** The HPA's defaults: how long start-up may inflate a pod's cpu, and how soon a first Ready=False is normal. */
    private static final Duration CPU_INITIALIZATION = Duration.ofMinutes(5);

    private static final Duration INITIAL_READINESS = Duration.ofSeconds(30);
    private static final BigDecimal HUNDRED = BigDecimal.valueOf(100);

    private final TriggerPolicy trigger;
    private final Proposer proposer;
    private final boolean cpu;
    private final boolean utilization;
    private final BigDecimal target;
    private final Group counted = new Group();
    private final Group unready = new Group();
    private final Group missing = new Group();

    private static final class Group {
        int pods;
        BigDecimal usage = BigDecimal.ZERO;
        BigDecimal requests = BigDecimal.ZERO;

        Group add(int morePods, BigDecimal moreUsage, BigDecimal moreRequests) {
            pods += morePods;
            usage = usage.add(moreUsage);
            requests = requests.add(moreRequests);
            return this;
        }
    }

    UsageProposer(TriggerPolicy trigger, Signal.Resource signal, Proposer proposer) {
        this.trigger = trigger;
        this.proposer = proposer;
        this.cpu = signal.name() == Signal.Resource.Name.CPU;
        this.utilization = trigger.metricType() == MetricType.UTILIZATION;
        this.target = Decimals.tame(signal.target());
    }

    Proposal propose(@Nullable Reading reading) {
        if (target.signum() <= 0) {
            return Proposal.of(Assessor.invalid(trigger.name(), trigger.type(), "its target must be above 0"));
        }
        if (reading instanceof Reading.Failure failure && failure.kind() == Reading.Failure.Kind.INVALID) {
            return Proposal.of(Assessor.invalid(trigger.name(), trigger.type(), failure.cause()));
        }
        if (proposer.size() == 0) {
            return silent(Health.OK, "no pods to measure");
        }
        if (reading instanceof Reading.Failure failure) {
            return silent(Health.FAILING, "failing (" + failure.cause() + ")");
        }
        for (PodUsage pod : reading instanceof Reading.Usage usage ? usage.pods() : List.<PodUsage>of()) {
            BigDecimal request = pod.request();
            PodUsage.Sample sample = pod.sample();
            if (utilization && request == null) {
                return silent(
                        Health.FAILING,
                        "failing (pod " + pod.pod() + " has a container with no " + trigger.type() + " request)");
            }
            group(pod, sample)
                    .add(
                            1,
                            sample == null ? BigDecimal.ZERO : Decimals.tame(sample.usage()),
                            request == null ? BigDecimal.ZERO : Decimals.tame(request));
        }
        if (counted.pods == 0) {
            return silent(Health.NO_DATA, "no ready pod has a sample yet");
        }
        if (utilization && counted.requests.signum() <= 0) {
            return silent(Health.FAILING, "failing (the pods' " + trigger.type() + " requests are 0)");
        }
        return fromGroups();
    }

    private Proposal fromGroups() {
        BigDecimal level = level(counted);
        var outcome =
                new TriggerOutcome(trigger.name(), trigger.type(), Health.OK, level, target, null, false, false, 0, "");
        String text = amount(level) + (utilization ? " of requests over " : " each over ")
                + Plain.count(counted.pods, "pod") + ", target " + amount(target);
        int side = level.subtract(target).signum();
        var all = new Group().add(counted.pods, counted.usage, counted.requests);
        if (side > 0) {
            all.add(missing.pods + unready.pods, BigDecimal.ZERO, missing.requests.add(unready.requests));
        } else if (side < 0) {
            BigDecimal busy = utilization
                    ? missing.requests.multiply(target.max(HUNDRED)).movePointLeft(2)
                    : Decimals.times(target, missing.pods);
            all.add(missing.pods, busy, missing.requests);
        }
        int assumed = all.pods - counted.pods;
        if (assumed > 0) {
            text += "; " + amount(level(all)) + " with " + Plain.count(assumed, "more pod")
                    + (side > 0 ? " taken as idle" : " taken as busy");
        }
        if (level(all).subtract(target).signum() * side < 0 || (side == 0 && missing.pods > 0)) {
            return proposer.waiting(outcome, text, "all pods are ready and measured");
        }
        return utilization
                ? proposer.multiplied(outcome, text, level(all), target, all.pods)
                : proposer.multiplied(outcome, text, all.usage, Decimals.times(target, all.pods), all.pods);
    }

    /** A whole percentage of the requests, or the mean use. */
    private BigDecimal level(Group group) {
        return utilization
                ? group.usage.multiply(HUNDRED).divide(group.requests, 0, RoundingMode.FLOOR)
                : Decimals.tame(group.usage.divide(BigDecimal.valueOf(group.pods), MathContext.DECIMAL64));
    }

    private Group group(PodUsage pod, PodUsage.@Nullable Sample sample) {
        if (pod.pending()) {
            return unready;
        }
        if (sample == null) {
            return missing;
        }
        return cpu && starting(pod, sample) ? unready : counted;
    }

    private boolean starting(PodUsage pod, PodUsage.Sample sample) {
        Instant started = pod.started();
        Boolean ready = pod.ready();
        if (started == null || ready == null) {
            return true;
        }
        Instant changed = pod.readyChanged() != null ? pod.readyChanged() : started;
        if (proposer.now().isBefore(started.plus(CPU_INITIALIZATION))) {
            return !ready || sample.time().isBefore(changed.plus(sample.window()));
        }
        return !ready && changed.isBefore(started.plus(INITIAL_READINESS));
    }

    private String amount(BigDecimal value) {
        if (utilization) {
            return Plain.number(value) + "%";
        }
        return cpu ? Plain.number(value) + " cores" : Plain.bytes(value);
    }

    private Proposal silent(Health health, String text) {
        return Proposal.of(Assessor.silent(trigger, health, text));
    }
}
