package dev.sluice.decision;

import dev.sluice.decision.ReplicaMemory.Write;
import dev.sluice.decision.ScalingRules.Rate;
import java.util.List;
import java.util.stream.LongStream;
import org.jspecify.annotations.Nullable;

/**
 * How far one direction's rate policies let the size move, given the changes already made in their periods.
 *
 * @param floor waking counts from here, and not from zero
 * @param blindUntil scale-down budgets count as spent for a period after this, since an earlier process may have spent them
 */
record RateLimit(ScalingRules rules, boolean up, int floor, List<Write> writes, long blindUntil) {

    /** The furthest size allowed, and the rate that settles it. */
    record Allowance(int size, Rate rate) {}

    static List<Write> stillCounting(List<Write> writes, ReplicaPolicy policy, long now) {
        if (writes.isEmpty()) {
            return writes;
        }
        long cutoff = now - Math.max(longestPeriod(policy.up()), longestPeriod(policy.down()));
        return writes.getFirst().time() > cutoff
                ? writes
                : writes.stream().filter(write -> write.time() > cutoff).toList();
    }

    private static long longestPeriod(ScalingRules rules) {
        long longest = 0;
        for (Rate rate : rules.rates()) {
            longest = Math.max(longest, rate.period().toMillis());
        }
        return longest;
    }

    Allowance allowance(int size, long now) {
        Rate chosen = rules.rates().getFirst();
        long room = -1;
        for (Rate rate : rules.rates()) {
            long reach = reach(rate, size, now);
            long change = Math.max(0, up ? reach - size : size - reach);
            if (room < 0 || (rules.select() == ScalingRules.Select.MIN ? change < room : change > room)) {
                chosen = rate;
                room = change;
            }
        }
        return new Allowance(Math.clamp(up ? size + room : size - room, 0, Integer.MAX_VALUE), chosen);
    }

    /** When a size that cannot move now first can. That only happens as a change drops out of a period. */
    @Nullable
    Long reopens(int size, long now) {
        long[] moments = rules.rates().stream()
                .flatMapToLong(rate -> LongStream.concat(
                                LongStream.of(blindUntil), writes.stream().mapToLong(Write::time))
                        .map(time -> time + rate.period().toMillis()))
                .filter(moment -> moment > now)
                .sorted()
                .toArray();
        for (long moment : moments) {
            if (allowance(size, moment).size() != size) {
                return moment;
            }
        }
        return null;
    }

    /** Whether this rate's budget only counts as spent. A rate of 100% allows everything, however much was spent. */
    boolean presumedSpent(Rate rate, long now) {
        boolean unlimited = rate.unit() == ScalingRules.Unit.PERCENT && rate.value() >= 100;
        return !up && !unlimited && now < blindUntil + rate.period().toMillis();
    }

    private long reach(Rate rate, int size, long now) {
        if (presumedSpent(rate, now)) {
            return size;
        }
        long base = sizeAt(now - rate.period().toMillis(), size);
        if (rate.unit() == ScalingRules.Unit.PODS) {
            return up ? base + rate.value() : base - rate.value();
        }
        // Up rounds up: two replicas growing by ten percent would otherwise stay at two.
        return up ? Math.ceilDiv(base * (100L + rate.value()), 100) : Math.max(base, 0) * (100L - rate.value()) / 100;
    }

    /** The size with Sluice's own changes since the given time undone, back to the latest waking at most. */
    private long sizeAt(long time, int size) {
        long base = size;
        for (Write write : writes.reversed()) {
            if (write.time() <= time || write.to() < floor) {
                break;
            }
            base -= write.to() - Math.max(write.from(), floor);
        }
        return Math.clamp(base, Integer.MIN_VALUE, Integer.MAX_VALUE);
    }
}
