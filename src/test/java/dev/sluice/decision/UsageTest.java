package dev.sluice.decision;

import static dev.sluice.decision.Fixtures.*;
import static dev.sluice.decision.MetricType.AVERAGE_VALUE;
import static dev.sluice.decision.MetricType.UTILIZATION;
import static org.assertj.core.api.Assertions.assertThat;

import java.math.BigDecimal;
import java.util.List;
import org.junit.jupiter.api.Test;

/** cpu and memory. Every pod requests one core, and the target is 50% unless a test says otherwise. */
class UsageTest {

    private static final PodUsage PENDING = new PodUsage("pod", true, null, null, null, BigDecimal.ONE, null);

    private static Decision decide(PodUsage... pods) {
        return decide(cpu(UTILIZATION, 50), pods);
    }

    private static Decision decide(TriggerPolicy trigger, PodUsage... pods) {
        return new Timeline(scaling(trigger), pods.length)
                .read(trigger.name(), new Reading.Usage(List.of(pods)))
                .tick();
    }

    /** A pod that uses a whole core, and started and changed readiness so many seconds ago. */
    private static PodUsage busy(int started, boolean ready, int changed) {
        return new PodUsage(
                "pod",
                false,
                START.minusSeconds(started),
                ready,
                START.minusSeconds(changed),
                BigDecimal.ONE,
                pod(1).sample());
    }

    @Test
    void utilizationIsAWholePercentageOfTheRequests() {
        assertThat(decide(pod("0.8"), pod("0.709")).explanation())
                .isEqualTo("Scaling out from 2 to 3. cpu: 75% of requests over 2 pods, target 50%: 3 are needed.");
    }

    @Test
    void memoryIsShownInBinaryUnits() {
        var memory = new TriggerPolicy(
                "memory", "memory", AVERAGE_VALUE, new Signal.Resource(Signal.Resource.Name.MEMORY, number(512 << 20)));

        assertThat(decide(memory, pod(1 << 30), pod(512 << 20)).explanation())
                .endsWith("memory: 768 MiB each over 2 pods, target 512 MiB: 3 are needed.");
    }

    @Test
    void aMeanThatDoesNotDivideEvenlyAddsNoReplica() {
        assertThat(decide(cpu(AVERAGE_VALUE, "0.5"), pod(1), pod("0.5"), pod("0.5"))
                        .to())
                .isEqualTo(4);
    }

    @Test
    void unreadyPodsCountAsIdleAgainstScalingOut() {
        assertThat(decide(pod(1), pod(1), PENDING, PENDING).to()).isEqualTo(4);
        assertThat(decide(pod(1), PENDING, PENDING, PENDING).explanation())
                .contains("Staying at 4", "25% with 3 more pods taken as idle");
        assertThat(decide(pod(2), pod(1), PENDING, pod(null)).to()).isEqualTo(6);
    }

    @Test
    void podsWithoutASampleCountAsBusyAgainstScalingIn() {
        assertThat(decide(pod(0), pod(0), pod(0), pod(null)).to()).isEqualTo(2);
        assertThat(decide(pod("0.1"), pod(null), pod(null)).to()).isEqualTo(3);
        assertThat(decide(cpu(AVERAGE_VALUE, "0.5"), pod(0), pod(0), pod(0), pod(null))
                        .to())
                .isEqualTo(1);
    }

    @Test
    void aStartingPodsCpuIsNotBelieved() {
        assertThat(decide(pod("0.5"), busy(60, false, 60)).to()).as("not ready").isEqualTo(2);
        assertThat(decide(pod("0.5"), busy(60, true, 5)).to())
                .as("sampled before it was ready")
                .isEqualTo(2);
        assertThat(decide(pod("0.5"), busy(60, true, 30)).to())
                .as("sampled since")
                .isEqualTo(3);
        assertThat(decide(pod("0.5"), busy(900, false, 890)).to())
                .as("never ready")
                .isEqualTo(2);
        assertThat(decide(pod("0.5"), busy(900, false, 10)).to())
                .as("ready once")
                .isEqualTo(3);
    }

    @Test
    void aMissingRequestFailsUtilizationAndNamesThePod() {
        var bare = new PodUsage("web-1", false, START, true, START, null, pod(1).sample());

        assertThat(decide(pod(0), bare).explanation())
                .contains("Staying at 2", "pod web-1 has a container with no cpu request");
    }

    @Test
    void podsThatCannotBeMeasuredBlockScalingInButNeitherFallBackNorKeepTheTargetAwake() {
        var policy = scaling(cpu(UTILIZATION, 50), queue("q", 1))
                .min(0)
                .cooldown(seconds(20))
                .fallback(Fallback.fixed(0, 9));
        var timeline = new Timeline(policy, 4).read("cpu", DOWN);

        assertThat(timeline.read("q", 1).run(60)).returns(4, Decision::to).returns(false, Decision::fallback);
        timeline.read("q", 0).run(60);
        assertThat(timeline.sizes()).containsExactly(4, 0);
    }

    @Test
    void busyPodsAreNoActivityUnlessThereIsNoOtherTrigger() {
        var usage = new Reading.Usage(List.of(pod(1)));

        assertThat(new Timeline(scaling(cpu(UTILIZATION, 50), queue("q", 1)).min(0), 1)
                        .read("cpu", usage)
                        .read("q", 0)
                        .tick()
                        .to())
                .isZero();
        assertThat(new Timeline(scaling(cpu(UTILIZATION, 50)).min(0), 0)
                        .read("cpu", new Reading.Usage(List.of()))
                        .tick()
                        .to())
                .isEqualTo(1);
    }

    @Test
    void cpuKeepsItsSayBesideAFormula() {
        var policy = scaling(cpu(UTILIZATION, 50), queue("q", 1)).modifiers(formula("q * 2", 2, "q"));

        assertThat(new Timeline(policy, 2)
                        .read("cpu", new Reading.Usage(List.of(pod(1), pod(1))))
                        .read("q", 1)
                        .tick()
                        .to())
                .isEqualTo(4);
    }
}
