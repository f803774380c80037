package dev.sluice.decision;

import java.time.Instant;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;

/** A ScaledObject on a fake clock. Each tick reads, decides and writes, and then a second passes. */
public final class Timeline {

    private final Map<String, Reading> readings = new HashMap<>();
    private final List<Integer> sizes = new ArrayList<>();
    private ReplicaPolicy policy;
    private ReplicaMemory memory;
    private Instant now;
    private int size;
    private Integer ready;
    private Decision last;
    private Observation seen;

    public Timeline(ReplicaPolicy.Builder policy, int size) {
        this(policy.build(), size, Fixtures.START);
    }

    public Timeline(ReplicaPolicy policy, int size, Instant start) {
        this.policy = policy;
        this.size = size;
        this.now = start;
        this.memory = ReplicaMemory.seed(start, size, false, null, false);
        sizes.add(size);
    }

    public Timeline read(String trigger, Object value) {
        readings.put(trigger, Fixtures.reading(value));
        return this;
    }

    public Decision tick() {
        Decision decision = evaluate(true);
        now = now.plusSeconds(1);
        return decision;
    }

    /** Ticks so many times, and gives the last decision. */
    public Decision run(int seconds) {
        for (int i = 0; i < seconds; i++) {
            tick();
        }
        return last;
    }

    /** Decides at this moment, and lets no time pass. */
    public Decision evaluate(boolean fresh) {
        seen = new Observation(
                now, size, ready != null ? ready : size, policy.paused() ? Map.of() : Map.copyOf(readings), fresh);
        SizePlan plan = SizeDecider.decide(policy, seen, memory);
        last = plan.decision();
        memory = plan.memory();
        if (last.changesSize()) {
            memory = memory.written(now, size, last.to());
            resize(last.to());
        }
        return last;
    }

    public Timeline skip(long seconds) {
        return at(now.plusSeconds(seconds));
    }

    public Timeline at(Instant time) {
        now = time;
        return this;
    }

    /** Somebody else sets the size. */
    public Timeline resize(int to) {
        size = to;
        sizes.add(to);
        return this;
    }

    public Timeline ready(Integer pods) {
        ready = pods;
        return this;
    }

    public Timeline edit(ReplicaPolicy.Builder changed) {
        policy = changed.build();
        return this;
    }

    /** Forgets all but what the resource's status would say. */
    public Timeline restart() {
        Instant stored = lastActive();
        memory = ReplicaMemory.seed(now, size, wasActive(), stored, inFallback());
        return this;
    }

    public boolean wasActive() {
        return last != null && last.activity() == Decision.Activity.ACTIVE;
    }

    public boolean inFallback() {
        return last != null && last.fallback();
    }

    /** In whole seconds, as a status keeps it. */
    public Instant lastActive() {
        return memory.lastActive() == null
                ? null
                : Instant.ofEpochSecond(memory.lastActive().getEpochSecond());
    }

    public int size() {
        return size;
    }

    public Instant now() {
        return now;
    }

    public Observation seen() {
        return seen;
    }

    /** Every size that the target has had. */
    public List<Integer> sizes() {
        return sizes;
    }

    ReplicaMemory memory() {
        return memory;
    }
}
