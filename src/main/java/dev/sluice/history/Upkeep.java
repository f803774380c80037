package dev.sluice.history;

import java.io.IOException;
import java.time.Duration;
import java.util.function.BooleanSupplier;

/** Decides when to trim and to pack, and does so in the time that the writer can spare. */
final class Upkeep {

    /** Rows may fill a third of the room. The rest is for the old versions of pages that both databases reuse later. */
    private static final int ROOM_PER_BYTE = 3;

    private static final long AGE_CHECK_MILLIS = 60_000;

    private final Database database;
    private final Ledger ledger;
    private final Retention retention;
    private final Packer packer;
    private final long maxAge;
    private long nextAgeCheck;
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

    /** True if all that was due is done. At least one step is taken however late it is, so the limits always hold. */
    boolean run(long now, BooleanSupplier timeLeft) throws IOException {
        boolean ageCheck = now >= nextAgeCheck;
        if (ageCheck) {
            budget = database.room() / ROOM_PER_BYTE;
            nextAgeCheck = now + AGE_CHECK_MILLIS;
        }
        stored = ledger.total();
        trimming |= ageCheck || stored > budget;
        while (trimming) {
            // Going a little under the budget makes for a few large deletions instead of one with every batch.
            trimming = retention.trim(now - maxAge, stored - (budget - budget / 50));
            stored = ledger.total();
            if (stored <= budget && !timeLeft.getAsBoolean()) {
                break;
            }
        }
        if (ageCheck) {
            retention.forgetResources(now, now - maxAge);
        }
        while (packer.packNext(now)) {
            if (!timeLeft.getAsBoolean()) {
                return false;
            }
        }
        return !trimming;
    }
}
