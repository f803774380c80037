package dev.sluice.trigger.kafka;

/**
 * A consumer group's lag over the partitions that count.
 *
 * @param total all of it, which decides whether the trigger is active
 * @param moving the part that more consumers could help with
 * @param lagging how many partitions have some of that part
 */
record Lag(long total, long moving, int partitions, int lagging) {
    static final Lag NONE = new Lag(0, 0, 0, 0);

    Lag plus(long partitionLag, boolean stuck) {
        long helped = stuck ? 0 : partitionLag;
        return new Lag(total + partitionLag, moving + helped, partitions + 1, lagging + (helped > 0 ? 1 : 0));
    }

    /** The lag, cut to what that many consumers stand for: 39 at 10 each on 3 partitions is 30, never 4 consumers. */
    long atMost(int consumers, long threshold) {
        return Math.ceilDiv(moving, threshold) > consumers ? consumers * threshold : moving;
    }

    /** The lag, raised to ask for a number of consumers that divides the partitions: of 10, that is 1, 2, 5 or 10. */
    long evenlySpread(long threshold) {
        long consumers = Math.min(Math.ceilDiv(moving, threshold), partitions);
        while (consumers > 0 && partitions % consumers != 0) {
            consumers++;
        }
        return Math.multiplyExact(consumers, threshold);
    }
}
