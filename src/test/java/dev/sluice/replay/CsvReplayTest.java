package dev.sluice.replay;

import static dev.sluice.decision.Fixtures.*;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.sluice.decision.Fallback;
import dev.sluice.decision.MetricType;
import dev.sluice.decision.ReplicaPolicy;
import dev.sluice.replay.Comparison.Entry;
import dev.sluice.replay.csv.CsvOptions;
import java.time.Duration;
import org.junit.jupiter.api.Test;

class CsvReplayTest {

    private static Comparison replay(ReplicaPolicy.Builder policy, String csv) {
        return Replay.of(policy.build(), ReplayOptions.DEFAULT).overCsv(csv, CsvOptions.NONE);
    }

    @Test
    void aRowIsReadAgainUntilTheNextSoThatRatesRunTheirCourse() {
        Comparison comparison = replay(
                scaling(queue("q", 1)).max(50).pollingInterval(null),
                "time,q\n2026-03-02T12:00Z,30\n2026-03-02T13:00Z,30\n");

        assertThat(comparison.decisions()).extracting(Entry::to).containsExactly(5, 10, 20, 30);
        assertThat(comparison.replayed().secondsBelowProposal()).isEqualTo(45);
        assertThat(comparison.recorded()).isNull();
    }

    @Test
    void aBlankRepeatsTheLastValueAndThenFailsButIsNeverZero() {
        Comparison comparison = replay(
                scaling(queue("q", 1)).fallback(Fallback.fixed(0, 7)),
                "time,q\n2026-03-02T12:00Z,4\n2026-03-02T12:05Z,\n2026-03-02T12:06Z,\n");

        assertThat(comparison.decisions()).extracting(Entry::to).containsExactly(4, 7);
        assertThat(comparison.decisions().getLast().time()).isEqualTo(START.plusSeconds(360));
    }

    @Test
    void aCpuColumnIsThePercentageOfRequestsAtTheRecordedSize() {
        Comparison comparison = replay(
                scaling(cpu(MetricType.UTILIZATION, 50)),
                "time,cpu,replicas\n2026-03-02T12:00Z,75%,4\n2026-03-02T13:00Z,75%,4\n");

        assertThat(comparison.decisions()).extracting(Entry::to).containsExactly(6);
        assertThat(comparison.recorded().hours()).isEqualTo(4);
    }

    @Test
    void aScaledJobNeedsARunTime() {
        String csv = "time,q\n2026-03-02T12:00:00Z,3\n2026-03-02T12:00:01Z,0\n2026-03-02T14:00:00Z,0\n";
        var policy = jobs(queue("q", 1)).build();

        assertThatThrownBy(() -> Replay.of(policy, ReplayOptions.DEFAULT).overCsv(csv, CsvOptions.NONE))
                .hasMessageContaining("say how long a Job runs");
        assertThat(Replay.of(policy, ReplayOptions.DEFAULT.withJobTimes(Duration.ZERO, Duration.ofHours(1)))
                        .overCsv(csv, CsvOptions.NONE)
                        .replayed()
                        .hours())
                .isEqualTo(3);
    }

    @Test
    void tooMuchWorkIsRefused() {
        assertThatThrownBy(() -> replay(scaling(queue("q", 1)), "time,q\n2026-03-02,1\n2036-03-02,1\n"))
                .hasMessageContaining("too large");
        assertThatThrownBy(() -> replay(
                        scaling(cpu(MetricType.UTILIZATION, 50)), "time,cpu,replicas\n2026-03-02,1,2000000000\n"))
                .hasMessageContaining("too large");
    }
}
