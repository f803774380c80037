package dev.sluice.history;

import java.io.IOException;
import java.time.Duration;

/** Decides when to trim, compact and pack, and does so in the time that the writer can spare. */
final class Upkeep {

    /** Rows may fill a third of the room, their old versions another, and the last is for holes not yet reused. */
    private static final int ROOM_PER_BYTE = 3;

    private static final long AGE_CHECK_MILLIS = 60_000;
    private static final long SLACK_BYTES = 32 << 20;
    private static final Duration SPARE = Duration.ofMillis(150);
    private static final Duration URGENT = Duration.ofSeconds(3);

    private final Database database;
    private final Ledger ledger;
    private final Retention retention;
    private final Packer packer;
    private final long maxAge;
    private long nextAgeCheck;
    private long began;
    private long budget;
    private boolean trimming;
    private volatile long stored;

    Upkeep(Database database, Ledger ledger, Duration maxAge) {
        this.database = database;
        this.ledger = ledger;
        this.retention = new Retention(database, ledger);
        this.packer = new Packer(database, ledger);
        this.maxAge = maxAge.toMillis();
    }

    long storedBytes() {
        return stored;
    }

    /** True if all that was due is done. */
    boolean run(long now) throws IOException {
        began = System.nanoTime();
        boolean ageCheck = now >= nextAgeCheck;
        if (ageCheck) {
            budget = database.room() / ROOM_PER_BYTE;
            nextAgeCheck = now + AGE_CHECK_MILLIS;
        }
        stored = ledger.total();
        trimming |= ageCheck || stored > budget;
        trim(now);
        if (ageCheck) {
            retention.forgetResources(now, now - maxAge);
        }
        compact();
        while (packer.packNext(now)) {
            if (!within(SPARE)) {
                return false;
            }
        }
        return !trimming;
    }

    private void trim(long now) {
        // However late it is, a full database loses more rows in a round than a batch can add.
        int steps = stored > budget ? Math.ceilDiv(Writer.BATCH, Retention.PAGE) + 1 : 1;
        while (trimming && (steps-- > 0 || within(SPARE))) {
            // Going a little under the budget makes for a few large deletions instead of one with every batch.
            trimming = retention.trim(now - maxAge, stored - (budget - budget / 50));
            stored = ledger.total();
        }
    }

    private void compact() {
        long usual = 2 * Math.min(budget, stored + SLACK_BYTES);
        boolean moved = database.compact(usual);
        while (moved && within(URGENT)) {
            // Close to the limit it is the writes that wait, in the buffer, until the file has room for them.
            moved = database.compact(within(SPARE) ? usual : budget * 5 / 2);
        }
    }

    private boolean within(Duration limit) {
        return System.nanoTime() - began < limit.toNanos();
    }
}
