package dev.sluice.replay;

import static dev.sluice.decision.Fixtures.*;
import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.sluice.decision.Chance;
import dev.sluice.decision.Decision;
import dev.sluice.decision.JobCounts;
import dev.sluice.decision.JobState;
import dev.sluice.decision.MetricType;
import dev.sluice.decision.Modifiers;
import dev.sluice.decision.Observation;
import dev.sluice.decision.Overrides;
import dev.sluice.decision.Reading;
import dev.sluice.decision.Reason;
import dev.sluice.decision.ReplicaPolicy;
import dev.sluice.decision.ResourceId;
import dev.sluice.decision.Timeline;
import dev.sluice.decision.TrackedJob;
import dev.sluice.history.HistorySettings;
import dev.sluice.history.HistoryStore;
import dev.sluice.replay.Comparison.Entry;
import dev.sluice.replay.Comparison.Figures;
import dev.sluice.replay.Comparison.Point;
import java.io.ByteArrayOutputStream;
import java.io.StringReader;
import java.nio.file.Path;
import java.time.Duration;
import java.time.Instant;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.UUID;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.springframework.util.unit.DataSize;

/** Timelines go into a real history store, and are replayed from it. */
class HistoryReplayTest {

    private static final Instant END = START.plus(Duration.ofHours(6));
    private static HistoryStore store;

    @BeforeAll
    static void open(@TempDir Path directory) {
        store = HistoryStore.open(
                new HistorySettings(
                        directory,
                        null,
                        "",
                        "",
                        Duration.ofDays(30),
                        DataSize.ofGigabytes(1),
                        DataSize.ofMegabytes(64)),
                () -> END);
    }

    @AfterAll
    static void close() {
        store.close();
    }

    private static ResourceId resource(ResourceId.Kind kind) {
        return new ResourceId(kind, "shop", "orders", UUID.randomUUID().toString());
    }

    private static void settle() {
        try {
            assertThat(store.settle(Duration.ofMinutes(2))).isTrue();
        } catch (InterruptedException e) {
            throw new IllegalStateException(e);
        }
    }

    /** A timeline whose evaluations are recorded, as the controller's are. */
    private static final class Taped {
        final ResourceId id = resource(ResourceId.Kind.SCALED_OBJECT);
        final List<Entry> changes = new ArrayList<>();
        final Timeline timeline;

        Taped(ReplicaPolicy policy, int size) {
            timeline = new Timeline(policy, size, START);
            store.recorder().seeded(id, START, size, false, null, false);
        }

        Taped run(String trigger, Object value, int seconds) {
            timeline.read(trigger, value);
            for (int i = 0; i < seconds; i++) {
                record(timeline.tick());
            }
            return this;
        }

        void record(Decision decision) {
            store.recorder().evaluated(id, timeline.seen(), decision, null, true);
            if (decision.changesSize()) {
                changes.add(new Entry(
                        decision.time(), decision.from(), decision.to(), decision.reason(), decision.explanation()));
            }
        }

        void restart(int downtime) {
            timeline.skip(downtime);
            store.recorder()
                    .seeded(
                            id,
                            timeline.now(),
                            timeline.size(),
                            timeline.wasActive(),
                            timeline.lastActive(),
                            timeline.inFallback());
            timeline.restart();
        }

        Comparison replay(ReplicaPolicy.Builder policy) {
            settle();
            return Replay.of(policy.build(), ReplayOptions.DEFAULT).over(store.history(), id, START, END);
        }

        String export() {
            settle();
            var out = new ByteArrayOutputStream();
            Recording.write(store.history(), id, START, START, END, out);
            return out.toString(UTF_8);
        }
    }

    private static List<Entry> changes(Comparison comparison) {
        return comparison.decisions().stream()
                .filter(entry -> entry.from() != entry.to())
                .toList();
    }

    private static Taped eventfulLife(Chance chance, ReplicaPolicy policy) {
        var tape = new Taped(policy, chance.upTo(20));
        for (Map<String, Reading> readings : chance.readings(600)) {
            readings.forEach(tape.timeline::read);
            tape.record(tape.timeline.tick());
            if (chance.oneIn(150)) {
                tape.restart(chance.upTo(90));
            } else if (chance.oneIn(200)) {
                tape.record(tape.timeline.resize(chance.upTo(20)).evaluate(false));
            } else if (chance.oneIn(200)) {
                tape.timeline.edit(policy.toBuilder()
                        .overrides(new Overrides(true, chance.oneIn(2) ? chance.upTo(9) : null, false, false, false)));
                tape.record(tape.timeline.tick());
                tape.timeline.skip(chance.upTo(90)).edit(policy.toBuilder());
            }
        }
        return tape;
    }

    @Test
    void anUnchangedSpecReproducesEveryChangeThroughFallbacksRestartsPausesAndManualScaling() {
        List<ReplicaPolicy> policies = new ArrayList<>();
        List<Taped> tapes = new ArrayList<>();
        for (int seed = 0; seed < 40; seed++) {
            var chance = new Chance(seed);
            policies.add(chance.policy(true).build());
            tapes.add(eventfulLife(chance, policies.getLast()));
        }
        settle();

        for (int seed = 0; seed < tapes.size(); seed++) {
            Taped tape = tapes.get(seed);
            Replay replay = Replay.of(policies.get(seed), ReplayOptions.DEFAULT);
            Comparison whole = replay.over(store.history(), tape.id, START, END);
            Instant halfway = START.plusSeconds(300);

            assertThat(changes(whole)).as("seed %d", seed).isEqualTo(tape.changes);
            assertThat(whole.replayed()).as("seed %d", seed).isEqualTo(whole.recorded());
            assertThat(changes(replay.over(store.history(), tape.id, halfway, END)))
                    .as("seed %d, from halfway", seed)
                    .isEqualTo(tape.changes.stream()
                            .filter(change -> !change.time().isBefore(halfway))
                            .toList());
        }
        assertThat(tapes.stream().flatMap(tape -> tape.changes.stream()).map(Entry::reason))
                .hasSizeGreaterThan(500)
                .contains(Reason.FALLBACK, Reason.PAUSED, Reason.WOKE, Reason.DEACTIVATED);
    }

    @Test
    void aDownloadedRecordingReplaysAsTheHistoryDoes() {
        var policy = scaling(queue("q", 1), cpu(MetricType.UTILIZATION, 50));
        var tape = new Taped(policy.build(), 2);
        tape.timeline.read("cpu", new Reading.Usage(List.of(pod("0.1"), pod(null))));
        tape.run("q", Reading.of(number("4.5")).withInFlight(1).withActive(true), 5)
                .run("q", DOWN, 5)
                .restart(30);
        tape.run("q", new Reading.NoData(), 30);

        assertThat(Replay.of(policy.build(), ReplayOptions.DEFAULT).overRecording(new StringReader(tape.export())))
                .isEqualTo(tape.replay(policy));
    }

    @Test
    void aDamagedRecordingIsRefusedWithItsLine() {
        ReplicaPolicy policy = scaling(queue("q", 1)).build();
        String text = new Taped(policy, 2).run("q", 4, 5).export();
        Replay replay = Replay.of(policy, ReplayOptions.DEFAULT);

        assertThatThrownBy(() -> replay.overRecording(new StringReader(text.substring(0, text.lastIndexOf(']')))))
                .hasMessageContaining("cut short");
        assertThatThrownBy(() -> replay.overRecording(new StringReader(text.replace("\"amount\":4,", ""))))
                .isInstanceOf(IllegalArgumentException.class)
                .hasMessageContainingAll("line 2", "amount");
        assertThatThrownBy(() -> replay.overRecording(new StringReader(text.replace("\"size\":4", "\"size\":-4"))))
                .hasMessageContaining("a size is negative");
        assertThatThrownBy(() -> replay.overRecording(new StringReader("{\"items\": []}")))
                .hasMessageContaining("not a recording");
    }

    @Test
    void aChangedSpecIsComparedWithWhatHappened() {
        var tape = new Taped(scaling(queue("q", 1)).build(), 4)
                .run("q", 4, 900)
                .run("q", 8, 900)
                .run("q", 4, 1_801);

        Comparison comparison = tape.replay(scaling(queue("q", 1)).max(6).down(down(901)));

        assertThat(comparison.recorded()).isEqualTo(new Figures(5, 8, 2, 0));
        assertThat(comparison.replayed()).isEqualTo(new Figures(5, 6, 2, 900));
        assertThat(comparison.curve()).hasSizeBetween(300, 600).first().isEqualTo(new Point(START, 4, 4, 4));
    }

    @Test
    void aHoldEndsOnTimeBetweenRecordedReadings() {
        var tape = new Taped(scaling(queue("q", 1)).build(), 8).run("q", 8, 1).run("q", 2, 1);
        tape.timeline.skip(60);
        tape.run("q", 2, 1);

        assertThat(changes(tape.replay(scaling(queue("q", 1)).down(down(25)))))
                .extracting(Entry::time)
                .containsExactly(START.plusSeconds(25));
    }

    @Test
    void perReplicaReadingsAreSpreadOverTheReplaysReplicas() {
        var value = new Taped(scaling(metric("m", MetricType.AVERAGE_VALUE, 75)).build(), 2).run("m", 140, 300);
        var usage = new Taped(scaling(cpu(MetricType.UTILIZATION, 90)).build(), 2)
                .run("cpu", new Reading.Usage(List.of(pod("0.9"), pod("0.9"))), 300);
        var modifiers = new Modifiers(formula("m * 2", 1, "m").formula(), number(150), number(0), MetricType.VALUE);

        assertThat(changes(value.replay(scaling(metric("m", MetricType.VALUE, 75)))))
                .extracting(Entry::to)
                .containsExactly(4);
        assertThat(changes(value.replay(scaling(queue("m", 1)).modifiers(modifiers))))
                .extracting(Entry::to)
                .containsExactly(4);
        assertThat(changes(usage.replay(scaling(cpu(MetricType.UTILIZATION, 30)))))
                .extracting(Entry::to)
                .containsExactly(6);
    }

    @Test
    void downtimeIsAGapAndCountsForNeitherSide() {
        var policy = scaling(queue("q", 1));
        var tape = new Taped(policy.build(), 6).run("q", 6, 301);
        tape.restart(7_200);

        Comparison comparison = tape.run("q", 6, 301).replay(policy);

        assertThat(comparison.replayed().hours()).isEqualTo(1);
        assertThat(comparison.curve())
                .extracting(Point::replayed)
                .containsNull()
                .startsWith(6)
                .endsWith(6);
    }

    @Test
    void aTriggerThatWasNeverReadIsNamed() {
        var tape = new Taped(scaling(queue("q", 1)).build(), 1).run("q", 1, 3);

        assertThatThrownBy(() -> tape.replay(scaling(queue("renamed", 1))))
                .hasMessageContaining("no readings for the trigger renamed, only for q");
    }

    @Test
    void jobsTakeTheRecordedTimesUnlessOthersAreGiven() {
        ResourceId id = resource(ResourceId.Kind.SCALED_JOB);
        store.recorder().seeded(id, START, 0, false, null, false);
        for (int second = 0; second <= 600; second += 30) {
            Instant time = START.plusSeconds(second);
            store.recorder()
                    .evaluated(
                            id,
                            new Observation(time, 0, 0, Map.of("q", Reading.of(second == 0 ? 4 : 0)), true),
                            Decision.hold(time, 0, Reason.STEADY, ""),
                            new JobCounts(0, 0, 0, 0, 0, 0),
                            true);
        }
        store.recorder()
                .jobFinished(
                        id,
                        new TrackedJob(
                                "job",
                                JobState.SUCCEEDED,
                                START,
                                START.plusSeconds(90),
                                null,
                                null,
                                START.plusSeconds(20),
                                true,
                                false));
        settle();
        var policy = jobs(queue("q", 1)).build();

        Comparison recorded = Replay.of(policy, ReplayOptions.DEFAULT).over(store.history(), id, START, END);
        Comparison given = Replay.of(policy, ReplayOptions.DEFAULT.withJobTimes(null, seconds(160)))
                .over(store.history(), id, START, END);

        assertThat(recorded.replayed()).isEqualTo(new Figures(0.1, 4, 1, 0));
        assertThat(given.replayed().hours()).isEqualTo(0.2);
        assertThat(given.assumptions())
                .contains(
                        "Every Job starts running after 20 s (the recorded median), runs for 2 min 40 s (as given) and succeeds.");
    }
}
