package dev.sluice.decision.oracle;

import static org.assertj.core.api.Assertions.assertThat;

import dev.sluice.decision.Decision;
import dev.sluice.decision.MetricType;
import dev.sluice.decision.Reason;
import dev.sluice.decision.ScalingRules;
import dev.sluice.testkit.Await;
import dev.sluice.testkit.ControlPlane;
import dev.sluice.testkit.LocalMetricsApi;
import dev.sluice.testkit.TestNamespace;
import io.fabric8.kubernetes.api.model.autoscaling.v2.HorizontalPodAutoscaler;
import io.fabric8.kubernetes.client.Watcher;
import io.fabric8.kubernetes.client.WatcherException;
import java.io.IOException;
import java.math.BigDecimal;
import java.time.Instant;
import java.time.temporal.ChronoUnit;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.concurrent.ConcurrentHashMap;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;

/**
 * Gives the real HPA controller and Sluice the same readings, and compares the first decision of each. Its name keeps it out of
 * the ordinary build; run it with {@code mvn test -Dtest=HpaOracle}.
 */
class HpaOracle {

    private static final int SCENARIOS = Integer.getInteger("scenarios", 300);

    private enum Verdict {
        SAME,
        /** Sluice measures against spec.replicas, where the HPA uses the pods that exist. */
        SURGE,
        /** A figure above its target never makes Sluice scale in. */
        FEW_READY,
        /** The HPA computes in floating point and in whole thousandths. */
        ROUNDING,
        UNEXPLAINED
    }

    @Test
    void everyDisagreementIsADocumentedDifference() throws IOException {
        List<Scenario> scenarios =
                IntStream.range(0, SCENARIOS).mapToObj(Scenario::random).toList();
        Instant now = Instant.now().truncatedTo(ChronoUnit.SECONDS);

        Map<String, Integer> answers = askTheHpa(scenarios, now);

        Map<Verdict, Integer> counts = new TreeMap<>();
        int changes = 0;
        for (Scenario scenario : scenarios) {
            Decision decision = scenario.decide(scenario.target(), now);
            int answer = answers.get(scenario.name());
            Verdict verdict = verdict(scenario, decision, answer);
            counts.merge(verdict, 1, Integer::sum);
            changes += answer != scenario.size() ? 1 : 0;
            if (verdict != Verdict.SAME) {
                System.out.printf(
                        "%s %s, %d pods: the HPA chose %d. %s%n",
                        verdict, scenario.name(), scenario.pods().size(), answer, decision.explanation());
            }
        }
        System.out.printf("Compared %d, of which the HPA changed %d: %s%n", SCENARIOS, changes, counts);
        assertThat(counts).doesNotContainKey(Verdict.UNEXPLAINED);
        assertThat(changes).as("scenarios in which the HPA acted").isGreaterThan(SCENARIOS / 3);
    }

    private static Verdict verdict(Scenario scenario, Decision decision, int answer) {
        if (answer == decision.to()) {
            return Verdict.SAME;
        }
        int size = scenario.size();
        int pods = scenario.pods().size();
        BigDecimal value = decision.triggers().getFirst().value();
        boolean shared = !scenario.onCpu() && scenario.type() == MetricType.AVERAGE_VALUE;
        if (value == null) {
            return Verdict.UNEXPLAINED;
        }
        boolean above = value.compareTo(scenario.target()) > 0;
        if (!shared && above && answer < size && decision.to() == size) {
            return Verdict.FEW_READY;
        }
        if (shared ? pods != size : pods > size && answer > decision.to() && (!above || !scenario.onCpu())) {
            return Verdict.SURGE;
        }
        return byRounding(scenario, decision, answer) ? Verdict.ROUNDING : Verdict.UNEXPLAINED;
    }

    /** Whether the last bit of a double, or the thousandth that the HPA cuts from a mean, accounts for its answer. */
    private static boolean byRounding(Scenario scenario, Decision decision, int answer) {
        BigDecimal target = scenario.target();
        BigDecimal hair = target.movePointLeft(9);
        BigDecimal above =
                scenario.onCpu() && scenario.type() == MetricType.AVERAGE_VALUE ? new BigDecimal("0.001") : hair;
        boolean byReading = Stream.of(target.subtract(hair), target.add(hair), target.add(above))
                .anyMatch(nudged -> scenario.decide(nudged, decision.time()).to() == answer);
        // 10 * (1 - 0.9) is 0.99999... in floating point, which is then cut to 0.
        boolean byRate = Math.abs(answer - decision.to()) == 1
                && decision.steps().stream().anyMatch(step -> step.rule() == Reason.RATE_LIMITED)
                && (answer > scenario.size() ? scenario.up() : scenario.down())
                        .rates().stream()
                                .anyMatch(rate -> rate.unit() == ScalingRules.Unit.PERCENT
                                        && scenario.size() * rate.value() % 100 == 0);
        return byReading || byRate;
    }

    private static Map<String, Integer> askTheHpa(List<Scenario> scenarios, Instant now) throws IOException {
        Map<String, Integer> answers = new ConcurrentHashMap<>();
        try (ControlPlane plane = ControlPlane.options()
                        .crds(null)
                        .withoutControllers()
                        .controller("horizontalpodautoscaling", "--horizontal-pod-autoscaler-sync-period=15s")
                        .start();
                var usage = new LocalMetricsApi(plane);
                var _ = new ExternalMetrics(
                        plane, scenarios.stream().collect(Collectors.toMap(Scenario::name, Scenario::value)))) {
            TestNamespace namespace = plane.namespace("oracle");
            usage.report(namespace, pod -> {
                String cpu = pod.getMetadata().getAnnotations().get("usage");
                return cpu.isEmpty() ? null : new LocalMetricsApi.Usage(cpu, "1Mi");
            });
            var staging = new Staging(namespace, now);
            scenarios.parallelStream().forEach(staging::workload);
            var autoscalers =
                    plane.client().autoscaling().v2().horizontalPodAutoscalers().inNamespace(namespace.name());
            String version = autoscalers.list().getMetadata().getResourceVersion();
            try (var _ = autoscalers.withResourceVersion(version).watch(new FirstAnswers(answers))) {
                scenarios.forEach(staging::autoscaler);
                Await.until("the HPA has decided every scenario", () -> answers.size() == scenarios.size());
            }
        }
        return answers;
    }

    /** Later syncs would build on the first one's write. */
    private record FirstAnswers(Map<String, Integer> answers) implements Watcher<HorizontalPodAutoscaler> {
        @Override
        public void eventReceived(Action action, HorizontalPodAutoscaler hpa) {
            var status = hpa.getStatus();
            if (status != null && !status.getConditions().isEmpty()) {
                // With no usable metric it wants nothing, and leaves the size as it is.
                answers.putIfAbsent(
                        hpa.getMetadata().getName(),
                        status.getDesiredReplicas() > 0 ? status.getDesiredReplicas() : status.getCurrentReplicas());
            }
        }

        @Override
        public void onClose(WatcherException cause) {
            throw new IllegalStateException("The watch on the HPAs ended", cause);
        }
    }
}
