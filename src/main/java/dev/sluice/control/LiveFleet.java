package dev.sluice.control;

import dev.sluice.decision.ResourceId;
import dev.sluice.decision.TrackedJob;
import java.time.Instant;
import java.util.Comparator;
import java.util.List;
import java.util.Optional;
import java.util.function.Supplier;
import java.util.stream.Stream;

/** Answers from this replica's cycles where it decides, and from what other replicas have shared elsewhere. */
record LiveFleet(Registry registry, Mirror mirror, Supplier<Optional<String>> problems) implements Fleet {

    @Override
    public List<ResourceView> all() {
        Instant now = Instant.now();
        return Stream.concat(
                        registry.all().map(cycle -> view(cycle, now)),
                        mirror.foreign().map(Mirror.Snapshot::view))
                .toList();
    }

    @Override
    public Optional<ResourceView> find(ResourceId.Kind kind, String namespace, String name) {
        Cycle<?> cycle = registry.get(kind, namespace, name);
        return cycle != null
                ? Optional.of(view(cycle, Instant.now()))
                : mirror.foreign()
                        .map(Mirror.Snapshot::view)
                        .filter(view -> view.id().kind() == kind
                                && view.id().namespace().equals(namespace)
                                && view.id().name().equals(name))
                        .findFirst();
    }

    private ResourceView view(Cycle<?> cycle, Instant now) {
        Mirror.Snapshot shared = cycle.reporter.latest() == null ? mirror.get(cycle.id()) : null;
        return shared == null ? Views.of(cycle, now) : shared.view();
    }

    @Override
    public List<TrackedJob> jobs(ResourceId id) {
        Cycle<?> cycle = registry.get(id);
        Mirror.Snapshot shared = mirror.get(id);
        return cycle != null ? jobsOf(cycle).toList() : shared != null ? shared.jobs() : List.of();
    }

    static Stream<TrackedJob> jobsOf(Cycle<?> cycle) {
        return cycle instanceof JobCycle jobs
                ? jobs.jobs().stream()
                        .sorted(Comparator.comparing(TrackedJob::created)
                                .reversed()
                                .thenComparing(TrackedJob::name))
                : Stream.empty();
    }

    @Override
    public Optional<String> problem() {
        return problems.get();
    }
}
