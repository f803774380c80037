package dev.sluice.history;

/**
 * The format of a chunk: a run of one resource's entries that can be read alone, so chunks can be joined end to end.
 *
 * <p>{@code points} holds all that a chart needs: the version, a serial number and the start time, then entries up to
 * an END. An entry is a tag and its time, as the change in the interval since the entry before. An evaluation's tag
 * says which groups of fields differ from the evaluation before, and only those follow: a steady resource takes two
 * bytes an evaluation, and a changing reading two or three more.
 *
 * <p>{@code readings} holds what only a replay needs: for each evaluation tagged READINGS, one block with the readings
 * that are not simply the number in {@code points}. An empty block repeats the block before.
 */
final class ChunkFormat {

    static final int VERSION = 1;

    // Even tags are markers.
    static final int END = 0;
    static final int SEEDED = 2;
    static final int LOST = 4;
    static final int RELEASED = 6;

    // Odd tags are evaluations, with a bit for each group that follows. The common ones fit the first byte.
    static final int EVALUATED = 1;
    static final int VALUES = 1 << 1;
    static final int SIZES = 1 << 2;
    static final int STATE = 1 << 3;
    static final int JOBS = 1 << 4;
    static final int READINGS = 1 << 5;
    static final int NANOS = 1 << 6;
    static final int TRIGGERS = 1 << 7;

    // The bits of STATE. Above them lie three bits of activity, then the reason.
    static final int FRESH = 1;
    static final int APPLIED = 1 << 1;
    static final int FALLBACK = 1 << 2;
    static final int TROUBLE = 1 << 3;
    static final int ACTIVITY_SHIFT = 4;
    static final int REASON_SHIFT = 7;

    /** Of a decision's triggers, only this many can have their reading implied by their value. */
    static final int MAX_PLAIN = Long.SIZE;

    private ChunkFormat() {}
}
