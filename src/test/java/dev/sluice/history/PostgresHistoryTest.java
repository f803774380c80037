package dev.sluice.history;

import static org.assertj.core.api.Assertions.assertThat;

import dev.sluice.decision.ResourceId;
import dev.sluice.testkit.LocalPostgres;
import java.time.Duration;
import org.junit.jupiter.api.Test;

class PostgresHistoryTest extends HistoryContract {

    @Override
    HistorySettings newDatabase() {
        return Rig.postgres(LocalPostgres.shared());
    }

    @Test
    void shardsShareOneDatabaseAndEachOthersSnapshots() throws Exception {
        HistorySettings shared = newDatabase();
        ResourceId left = Samples.resource("left");
        ResourceId right = Samples.resource("right");
        try (var one = new Rig(shared);
                var two = new Rig(shared)) {
            Script script = Script.of(2, Rig.START, 300);
            script.play(one.recorder(), left);
            script.play(two.recorder(), right);
            one.store.sharedState().publish(left, "{\"size\":1}");
            one.store.sharedState().publish(left, "{\"size\":2}");
            // Both now pack, and each sees the other's rows.
            two.now = script.end().plus(Duration.ofHours(2));
            one.settleAt(two.now);
            two.settle();

            assertThat(one.recorded(right)).isEqualTo(script.entries());
            assertThat(two.recorded(left)).isEqualTo(script.entries());
            SharedState.Changes all = two.store.sharedState().poll(0);
            assertThat(all.snapshots()).containsExactly(new SharedState.Snapshot(left, "{\"size\":2}"));
            assertThat(two.store.sharedState().poll(all.cursor()).snapshots()).isEmpty();

            one.store.sharedState().remove(left);
            two.now = Rig.START.plus(Duration.ofDays(31));
            one.settleAt(two.now);
            two.settle();
            one.settle();
            assertThat(two.store.sharedState().poll(all.cursor()).snapshots())
                    .containsExactly(new SharedState.Snapshot(left, null));
            assertThat(one.store.storedBytes())
                    .as("each row is taken off the ledger once")
                    .isZero();
        }
    }
}
