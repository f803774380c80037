package dev.sluice.history;

import static dev.sluice.history.Rig.START;
import static dev.sluice.history.Rig.at;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.sluice.decision.Decision;
import dev.sluice.decision.JobCounts;
import dev.sluice.decision.JobState;
import dev.sluice.decision.Observation;
import dev.sluice.decision.Reading;
import dev.sluice.decision.Reason;
import dev.sluice.decision.ResourceId;
import dev.sluice.decision.TrackedJob;
import java.time.Duration;
import java.time.Instant;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.Stream;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.springframework.util.unit.DataSize;

/** What history does on every database. */
abstract class HistoryContract {

    private final ResourceId orders = Samples.resource("orders");
    private Rig rig;

    abstract HistorySettings newDatabase();

    @BeforeEach
    void open() {
        rig = new Rig(newDatabase());
    }

    @AfterEach
    void close() {
        rig.close();
    }

    @Test
    void givesBackEveryObservationExactlyFromMemoryFromRecentRowsAndFromPackedOnes() throws Exception {
        Script script = Script.of(1, START, 1500);
        script.play(rig.recorder(), orders);
        assertThat(rig.recorded(orders)).isEqualTo(script.entries());

        rig.restart();
        assertThat(rig.recorded(orders)).isEqualTo(script.entries());
        rig.settle();
        long loose = rig.store.storedBytes();

        rig.now = script.end().plus(Duration.ofHours(2));
        do {
            assertThat(rig.recorded(orders)).as("while it is being packed").isEqualTo(script.entries());
        } while (!rig.store.settle(Duration.ofMillis(50)) && rig.store.storedBytes() == loose);
        rig.settle();
        rig.settle();
        assertThat(rig.store.storedBytes()).isLessThan(loose);
        assertThat(rig.recorded(orders)).isEqualTo(script.entries());
        assertThat(rig.decisions(orders)).hasSizeGreaterThan(1400).isSubsetOf(new HashSet<>(script.decisions()));
    }

    @Test
    void storesAHoldWhenItsReasonChangesAndEveryChangeOfSize() throws Exception {
        rig.evaluate(orders, 0, 2, 2, 9);
        rig.evaluate(orders, 5, 2, 2, 10);
        Samples.fail(rig.recorder(), orders, at(10), 2, false);
        Samples.fail(rig.recorder(), orders, at(15), 2, false);
        rig.evaluate(orders, 20, 2, 3, 15);
        rig.evaluate(orders, 25, 2, 3, 15);
        rig.settle();

        assertThat(rig.decisions(orders)).extracting(Decision::time).containsExactly(at(0), at(10), at(20), at(25));
        assertThat(rig.latest(orders).orElseThrow().decision()).isEqualTo(Samples.decision(at(25), 2, 3, 15));
        assertThat(rig.recorded(orders)).hasSize(6);
    }

    @Test
    void storesAChangeThatIsOnlyObservedOnceAndChartsBothSizes() throws Exception {
        for (int second = 0; second < 30; second += 5) {
            Observation seen = Samples.seen(at(second), 2, Reading.of(40));
            rig.recorder().evaluated(orders, seen, Samples.decision(at(second), 2, 8, 40), null, false);
        }
        rig.settleAt(at(30));

        assertThat(rig.history().decisions(orders, DecisionFilter.ALL, null, 10).items())
                .extracting(StoredDecision::applied)
                .containsExactly(false);
        Series series = rig.history().series(orders, at(0), at(30), 2);
        assertThat(series.size()).containsExactly(2, 2);
        assertThat(series.decided()).containsExactly(8, 8);
    }

    @Test
    void pagesWithoutRepeatsWhileDecisionsArriveAndFilters() throws Exception {
        for (int size = 1; size <= 5; size++) {
            rig.evaluate(orders, 0, size, size + 1, 0);
        }
        rig.evaluate(orders, 10, 6, 6, 30);
        Samples.fail(rig.recorder(), orders, at(20), 6, true);
        rig.settle();
        DecisionPage first = rig.history().decisions(orders, DecisionFilter.ALL, null, 4);
        rig.evaluate(orders, 30, 6, 1, 0);
        rig.settle();
        DecisionPage second = rig.history().decisions(orders, DecisionFilter.ALL, first.next(), 3);

        assertThat(first.items()).extracting(it -> it.decision().from()).containsExactly(6, 6, 5, 4);
        assertThat(second.items()).extracting(it -> it.decision().from()).containsExactly(3, 2, 1);
        assertThat(second.next()).isNull();
        assertThat(reasons(new DecisionFilter(null, null, Set.of(), false, true)))
                .containsExactly(Reason.FALLBACK);
        assertThat(reasons(new DecisionFilter(at(10), null, Set.of(), true, false)))
                .containsExactly(Reason.SCALED_IN);
        assertThat(reasons(new DecisionFilter(null, at(20), Set.of(Reason.STEADY, Reason.SCALED_IN), false, false)))
                .containsExactly(Reason.STEADY);
        assertThatThrownBy(() -> rig.history().decisions(orders, DecisionFilter.ALL, "page 2", 3))
                .isInstanceOf(IllegalArgumentException.class)
                .hasMessageContaining("cursor");
        assertThatThrownBy(() -> rig.history().decisions(orders, DecisionFilter.ALL, null, 1001))
                .hasMessage("limit must be between 1 and 1000");
    }

    @Test
    void chartsPeaksFallbackErrorsAndTheTimeWhenNothingRan() {
        rig.seed(orders, 0);
        rig.evaluate(orders, 0, 1, 1, 3);
        rig.evaluate(orders, 12, 1, 9, 45);
        rig.evaluate(orders, 14, 9, 2, 10);
        Samples.fail(rig.recorder(), orders, at(30), 2, false);
        Samples.fail(rig.recorder(), orders, at(35), 2, true);
        rig.evaluate(orders, 45, 2, 2, 8);
        rig.restart();
        rig.seed(orders, 70);
        rig.evaluate(orders, 70, 2, 4, 20);
        rig.now = at(85);

        Series series = rig.history().series(orders, at(0), at(100), 10);

        assertThat(series.times()).startsWith(at(0), at(10));
        assertThat(series.size()).containsExactly(1, 9, 2, 2, 2, null, null, 4, 4, null);
        assertThat(series.triggers().getFirst().values())
                .containsExactly(3., 45., 10., null, 8., null, null, 20., 20., null);
        assertThat(series.errors()).containsExactly(new Series.Period(at(30), at(45)));
        assertThat(series.fallback()).containsExactly(new Series.Period(at(35), at(45)));
        assertThat(series.gaps()).containsExactly(new Gap(at(45), at(70), Gap.Cause.NOT_RUNNING));
        assertThat(rig.gaps(orders, at(50), at(60))).containsExactly(new Gap(at(50), at(60), Gap.Cause.NOT_RUNNING));
        assertThat(rig.history().series(orders, at(20), at(25), 1).size())
                .as("between two evaluations")
                .containsExactly(2);
    }

    @Test
    void chartsNoDemandWhereNoTriggerWasRead() {
        rig.seed(orders, 0);
        rig.evaluate(orders, 0, 1, 2, 10);
        rig.recorder()
                .evaluated(
                        orders,
                        new Observation(at(10), 2, 2, Map.of(), true),
                        Decision.hold(at(10), 2, Reason.PAUSED, "Paused."),
                        null,
                        true);
        rig.evaluate(orders, 20, 2, 3, 15);
        rig.now = at(25);

        Series series = rig.history().series(orders, at(0), at(30), 3);

        assertThat(series.size()).containsExactly(2, 2, 3);
        assertThat(series.wanted()).containsExactly(2, null, 3);
    }

    @Test
    void chartsAWeekOfPackedRowsAndJobStates() throws Exception {
        for (int hour = 0; hour < 7 * 24; hour += 3) {
            Instant time = at(hour * 3600L);
            int day = hour / 24 + 1;
            var jobs = new JobCounts(0, 1, day - 1, 0, 0, hour);
            rig.recorder()
                    .evaluated(
                            orders,
                            Samples.seen(time, day, Reading.of(day)),
                            Samples.decision(time, day, day, day),
                            jobs,
                            true);
            rig.settleAt(time.plus(Duration.ofHours(2)));
        }

        Series week = rig.history().series(orders, START, START.plus(Duration.ofDays(7)), 7);

        assertThat(week.size()).containsExactly(1, 2, 3, 4, 5, 6, 7);
        assertThat(week.jobs().get(2)).isEqualTo(new JobCounts(0, 1, 2, 0, 0, 69));
        assertThat(week.gaps()).isEmpty();
        assertThat(rig.recorded(orders)).hasSize(56);
    }

    @Test
    void sparklinesCarryOnAcrossARestart() {
        ResourceId unknown = Samples.resource("unknown");
        rig.evaluate(orders, 0, 1, 1, 5);
        rig.evaluate(orders, 130, 1, 7, 35);
        rig.evaluate(orders, 135, 7, 3, 15);
        rig.evaluate(orders, 200, 3, 3, 15);
        assertThat(sparkline(orders)).hasSize(30).endsWith(null, 1, 1, 7, 3);

        rig.restart();
        assertThat(sparkline(orders)).as("as another replica sees it").endsWith(null, 1, 1, 7, 3);
        rig.seed(orders, 310);
        rig.evaluate(orders, 310, 3, 5, 25);
        assertThat(sparkline(orders)).endsWith(null, 1, 1, 7, 3, null, 5);
        rig.evaluate(orders, 430, 5, 5, 25);
        assertThat(sparkline(orders)).endsWith(null, 1, 1, 7, 3, null, 5, 5, 5);
        assertThat(sparkline(unknown)).hasSize(30).containsOnlyNulls();
    }

    @Test
    void recordsWhoActedWhateverTheirNameHolds() throws Exception {
        rig.recorder().acted(orders, at(1), "alice", "pause at 3");
        rig.recorder().acted(orders, at(2), "bob\0<script>", "resume");
        rig.recorder()
                .evaluated(
                        orders,
                        Samples.seen(at(3), 1, Reading.of(1)),
                        Decision.hold(at(3), 1, Reason.INVALID, "a\0b"),
                        null,
                        true);
        rig.settle();

        assertThat(rig.history().actions(orders, Instant.MIN, Instant.MAX, 10))
                .containsExactly(
                        new Action(at(2), "bob\uFFFD<script>", "resume"), new Action(at(1), "alice", "pause at 3"));
        assertThat(rig.decisions(orders)).extracting(Decision::explanation).containsExactly("a\uFFFDb");
    }

    @Test
    void countsEachJobOnceEvenAfterItsRowHasAgedOut() throws Exception {
        TrackedJob good = Samples.job("good", JobState.SUCCEEDED, at(0));
        TrackedJob bad = Samples.job("bad", JobState.FAILED, at(10));
        Stream.of(good, bad, good).forEach(job -> rig.recorder().jobFinished(orders, job));
        rig.restart();
        rig.recorder().jobFinished(orders, bad);
        rig.settle();
        assertThat(rig.history().jobTotals(orders)).isEqualTo(new JobTotals(1, 1));
        assertThat(rig.history().finishedJobs(orders, Instant.MIN, Instant.MAX, 10))
                .containsExactly(
                        new FinishedJob("bad", false, at(-20), null, at(10), "BackoffLimitExceeded"),
                        new FinishedJob("good", true, at(-30), at(-20), at(0), null));

        rig.evaluate(orders, Duration.ofDays(40).toSeconds(), 0, 0, 0);
        rig.settle();
        Stream.of(good, bad, Samples.job("new", JobState.SUCCEEDED, rig.now))
                .forEach(job -> rig.recorder().jobFinished(orders, job));
        rig.settle();

        assertThat(rig.history().jobTotals(orders)).isEqualTo(new JobTotals(2, 1));
        assertThat(rig.history().finishedJobs(orders, Instant.MIN, Instant.MAX, 10))
                .extracting(FinishedJob::name)
                .containsExactly("new");
    }

    @Test
    void keepsADeletedResourceApartFromItsSuccessorsUntilItAgesOut() throws Exception {
        ResourceId second = Samples.resource("orders");
        ResourceId third = Samples.resource("orders");
        rig.evaluate(orders, 0, 1, 2, 10);
        rig.recorder().released(orders, at(10), true);
        rig.evaluate(second, 20, 1, 3, 15);
        rig.restart();
        rig.evaluate(third, 30, 1, 4, 20);
        rig.settleAt(START.plus(Duration.ofDays(29)));

        var gone = List.of(new KnownResource(second, at(20), at(30)), new KnownResource(orders, at(0), at(10)));
        assertThat(rig.history().deleted(null, 10)).isEqualTo(gone);
        assertThat(rig.history().deleted(Set.of("shop"), 1)).isEqualTo(gone.subList(0, 1));
        assertThat(rig.history().deleted(Set.of("other"), 10)).isEmpty();
        assertThat(rig.history().deleted(Set.of(), 10)).isEmpty();
        assertThat(rig.history().named(orders.kind(), "shop", "orders"))
                .extracting(KnownResource::id)
                .containsExactly(third, second, orders);
        assertThat(rig.decisions(orders)).extracting(Decision::to).containsExactly(2);
        assertThat(rig.decisions(third)).extracting(Decision::to).containsExactly(4);

        rig.settleAt(START.plus(Duration.ofDays(30)).plusSeconds(60));

        assertThat(rig.history().named(orders.kind(), "shop", "orders"))
                .extracting(KnownResource::id)
                .containsExactly(third);
        assertThat(rig.decisions(orders)).isEmpty();
        assertThat(rig.recorded(orders)).isEmpty();
        assertThat(rig.store.storedBytes()).isZero();
    }

    @Test
    void dropsTheOldestWhenItIsFull() throws Exception {
        rig.close();
        rig = new Rig(Rig.limited(rig.settings, DataSize.ofMegabytes(16), DataSize.ofMegabytes(16)));
        String filler = "x".repeat(20_000);
        for (int second = 0; second < 400; second++) {
            Decision hold = Decision.hold(at(second), 1, Reason.INVALID, second + filler);
            rig.recorder().evaluated(orders, Samples.seen(at(second), 1, Reading.of(1)), hold, null, true);
        }
        rig.settleAt(at(400));

        List<Decision> kept = rig.decisions(orders);
        assertThat(kept).hasSizeBetween(100, 300);
        assertThat(kept.getFirst().time()).isEqualTo(at(400 - kept.size()));
        assertThat(kept.getLast().time()).isEqualTo(at(399));
    }

    private List<Reason> reasons(DecisionFilter filter) {
        return rig.history().decisions(orders, filter, null, 100).items().stream()
                .map(it -> it.decision().reason())
                .toList();
    }

    private List<Integer> sparkline(ResourceId id) {
        return rig.history().sparklines(List.of(id, orders)).get(id).sizes();
    }
}
