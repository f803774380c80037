package dev.sluice.history;

import dev.sluice.decision.Decision;
import dev.sluice.decision.Observation;
import dev.sluice.decision.ResourceId;
import java.time.Instant;
import java.util.ArrayList;
import java.util.Iterator;
import java.util.List;

/** An arbitrary run of one resource, and what history must give back for it. */
record Script(List<Recorded> entries, List<Decision> decisions) {

    static Script of(long seed, Instant start, int evaluations) {
        var arbitrary = new Arbitrary(seed, start);
        var script = new Script(new ArrayList<>(), new ArrayList<>());
        script.entries.add(new Recorded.Seeded(start, 3, true, start.minusNanos(12_345), false));
        for (int i = 0; i < evaluations; i++) {
            Observation seen = arbitrary.observation();
            Decision decision = arbitrary.decision(seen);
            script.decisions.add(decision);
            script.entries.add(new Recorded.Evaluated(
                    seen,
                    decision.to(),
                    decision.wanted(),
                    decision.reason(),
                    decision.activity(),
                    decision.fallback(),
                    arbitrary.jobs(),
                    arbitrary.flag()));
        }
        return script;
    }

    Instant end() {
        return entries.getLast().time();
    }

    void play(Recorder recorder, ResourceId id) {
        Iterator<Decision> next = decisions.iterator();
        for (Recorded entry : entries) {
            if (entry instanceof Recorded.Seeded seed) {
                recorder.seeded(id, seed.time(), seed.size(), seed.active(), seed.lastActive(), seed.fallback());
            } else if (entry instanceof Recorded.Evaluated it) {
                recorder.evaluated(id, it.observation(), next.next(), it.jobs(), it.applied());
            }
        }
    }
}
