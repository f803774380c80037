package dev.sluice.bench;

import dev.sluice.decision.Decision;
import dev.sluice.decision.Reading;
import dev.sluice.decision.Reason;
import dev.sluice.decision.ResourceId;
import dev.sluice.history.HistorySettings;
import dev.sluice.history.HistoryStore;
import dev.sluice.history.Samples;
import java.nio.file.Path;
import java.time.Duration;
import java.time.Instant;
import java.time.temporal.ChronoUnit;
import java.util.List;
import java.util.Random;
import org.springframework.util.unit.DataSize;

/** Writes history through the real recorder on a fast clock, for a Sluice that starts afterwards. */
final class Past implements AutoCloseable {
    private static final Duration BUSY = Duration.ofMinutes(40);

    private final Instant end = Instant.now().truncatedTo(ChronoUnit.SECONDS);
    private final Random random = new Random(1);
    private final HistoryStore store;
    private volatile Instant now = end.minus(Duration.ofDays(7));

    Past(Path directory) {
        var settings = new HistorySettings(
                directory, null, null, null, Duration.ofDays(30), DataSize.ofGigabytes(2), DataSize.ofMegabytes(64));
        store = HistoryStore.open(settings, () -> now);
    }

    /** Readings every 5 s, from a week ago until {@link #decisions} begin. */
    void week(ResourceId id) throws InterruptedException {
        for (int read = 1; now.isBefore(end.minus(BUSY)); read++) {
            Samples.evaluate(store.recorder(), id, now, 4, 4, 300 + random.nextInt(100));
            now = now.plusSeconds(5);
            if (read % 720 == 0) {
                settle();
            }
        }
    }

    /** Over the last 40 minutes, so that none of the readings is packed yet: the most rows that a page can meet. */
    void decisions(List<ResourceId> ids, int each) throws InterruptedException {
        for (int round = 0; round < each; round++) {
            now = end.minus(BUSY).plus(BUSY.multipliedBy(round).dividedBy(each));
            for (ResourceId id : ids) {
                int backlog = 300 + random.nextInt(100);
                Decision steady = Samples.decision(now, 4, 4, backlog);
                // A hold is stored when its reason changes.
                Reason reason = round % 2 == 0 ? Reason.WITHIN_TOLERANCE : Reason.STEADY;
                var hold = new Decision(
                        now,
                        4,
                        4,
                        4,
                        reason,
                        steady.explanation(),
                        steady.triggers(),
                        steady.steps(),
                        steady.activity(),
                        false,
                        null);
                store.recorder().evaluated(id, Samples.seen(now, 4, Reading.of(backlog)), hold, null, true);
            }
            settle();
        }
    }

    private void settle() throws InterruptedException {
        if (!store.settle(Duration.ofMinutes(5)) || store.droppedDecisions() > 0) {
            throw new IllegalStateException("The past could not be written: " + store.problem());
        }
    }

    @Override
    public void close() {
        store.close();
    }
}
