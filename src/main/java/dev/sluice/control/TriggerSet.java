package dev.sluice.control;

import dev.sluice.credentials.CredentialResolver;
import dev.sluice.decision.CronWindow;
import dev.sluice.decision.Reading;
import dev.sluice.decision.Signal;
import dev.sluice.decision.TriggerPolicy;
import dev.sluice.resource.TriggerSpec;
import dev.sluice.threads.Threads;
import java.time.Duration;
import java.time.Instant;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.concurrent.CompletableFuture;
import java.util.stream.Stream;

/** A resource's triggers, read side by side. */
record TriggerSet(List<LiveTrigger> all) {

    static final TriggerSet NONE = new TriggerSet(List.of());

    /**
     * The triggers of an edited manifest. One that is unchanged is kept, with its connection and its error counts.
     */
    TriggerSet edited(
            Services services,
            String namespace,
            List<TriggerSpec> specs,
            List<TriggerPolicy> policies,
            boolean hasFormula,
            Runnable pushed) {
        List<LiveTrigger> next = new ArrayList<>();
        for (int i = 0; i < policies.size(); i++) {
            LiveTrigger present = i < all.size() ? all.get(i) : null;
            next.add(
                    present != null && present.isFor(specs.get(i), policies.get(i), hasFormula)
                            ? present
                            : new LiveTrigger(
                                    services, namespace, i, specs.get(i), policies.get(i), hasFormula, pushed));
        }
        all.stream().filter(trigger -> !next.contains(trigger)).forEach(LiveTrigger::close);
        return new TriggerSet(List.copyOf(next));
    }

    /** Reads every trigger that has a source. Another resource's read will do if it is no older than the given age. */
    void read(CredentialResolver.Subject subject, Duration age) {
        long notBefore = System.nanoTime() - age.toNanos();
        if (all.size() == 1) {
            if (all.getFirst().needsRead()) {
                all.getFirst().read(subject, notBefore);
            }
            return;
        }
        all.stream()
                .filter(LiveTrigger::needsRead)
                .map(trigger -> CompletableFuture.runAsync(() -> trigger.read(subject, notBefore), Threads::start))
                .toList()
                .forEach(CompletableFuture::join);
    }

    Map<String, Reading> readings() {
        Map<String, Reading> readings = HashMap.newHashMap(all.size());
        for (LiveTrigger trigger : all) {
            Reading reading = trigger.reading();
            if (reading != null) {
                readings.put(trigger.policy().name(), reading);
            }
        }
        return Map.copyOf(readings);
    }

    /** That of the first source, so that resources which share it poll together. */
    int phase() {
        for (LiveTrigger trigger : all) {
            if (trigger.needsRead()) {
                return trigger.phase();
            }
        }
        return all.hashCode();
    }

    /** Lets go of the sources. A later read opens them again. */
    void close() {
        all.forEach(LiveTrigger::close);
    }

    /** A loop, since an overview asks this of every resource. */
    List<ResourceView.Trigger> views() {
        List<ResourceView.Trigger> views = new ArrayList<>(all.size());
        for (LiveTrigger trigger : all) {
            views.add(trigger.view());
        }
        return views;
    }

    /** The next opening and closing of each cron window, soonest first. */
    List<ResourceView.CronEdge> cronEdges(Instant now) {
        List<ResourceView.CronEdge> edges = new ArrayList<>(0);
        for (LiveTrigger trigger : all) {
            if (trigger.policy().signal() instanceof Signal.Scheduled(CronWindow window, int replicas)) {
                Optional<Instant> first = window.nextEdge(now);
                Stream.concat(first.stream(), first.flatMap(window::nextEdge).stream())
                        .forEach(time -> edges.add(new ResourceView.CronEdge(
                                trigger.policy().name(), time, window.isOpen(time), replicas)));
            }
        }
        edges.sort(Comparator.comparing(ResourceView.CronEdge::time));
        return edges;
    }
}
