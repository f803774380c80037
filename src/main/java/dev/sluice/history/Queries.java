package dev.sluice.history;

import dev.sluice.decision.Reason;
import dev.sluice.decision.ResourceId;
import jakarta.persistence.criteria.Predicate;
import java.time.Instant;
import java.time.InstantSource;
import java.util.ArrayList;
import java.util.Collection;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;
import org.springframework.data.domain.Sort;
import org.springframework.data.jpa.domain.Specification;

/** Answers from the database, and from memory for the observations that have not reached it yet. */
final class Queries implements History {

    /** The resource leads each order, because only then does H2 read the index in order and stop at the limit. */
    private static final Sort BY_RESOURCE = Sort.by("resource");

    private static final Sort NEWEST_FIRST =
            BY_RESOURCE.and(Sort.by("millis", "id").descending());

    private final Entities entities;
    private final Chunks chunks;
    private final BufferedRecorder recorder;
    private final InstantSource clock;

    Queries(Database database, Entities entities, BufferedRecorder recorder, InstantSource clock) {
        this.entities = entities;
        this.chunks = new Chunks(database, recorder);
        this.recorder = recorder;
        this.clock = clock;
    }

    @Override
    public DecisionPage decisions(ResourceId id, DecisionFilter filter, @Nullable String cursor, int limit) {
        requireWithin("limit", limit, MAX_PAGE);
        DecisionCursor after = cursor == null ? null : DecisionCursor.parse(cursor);
        Instant from = Objects.requireNonNullElse(filter.from(), Instant.MIN);
        Instant to = Objects.requireNonNullElse(filter.to(), Instant.MAX);
        Specification<DecisionEntity> wanted = (row, _, is) -> {
            List<Predicate> all = new ArrayList<>();
            if (after != null) {
                all.add(is.le(row.get("millis"), after.millis()));
                all.add(is.or(is.lt(row.get("millis"), after.millis()), is.lt(row.get("id"), after.id())));
            }
            if (!filter.reasons().isEmpty()) {
                all.add(row.get("reason")
                        .in(filter.reasons().stream().map(Reason::code).toList()));
            }
            if (filter.changesOnly()) {
                all.add(is.notEqual(row.get("sizeFrom"), row.get("sizeTo")));
            }
            if (filter.troubleOnly()) {
                all.add(is.isTrue(row.get("trouble")));
            }
            return is.and(all);
        };
        List<DecisionEntity> rows = entities.find(
                DecisionEntity.class, wanted.and(within(id, "millis", from, to)), NEWEST_FIRST, limit + 1);
        return new DecisionPage(
                rows.stream().limit(limit).map(DecisionEntity::toValue).toList(),
                rows.size() > limit ? rows.get(limit - 1).cursor().text() : null);
    }

    @Override
    public List<Action> actions(ResourceId id, Instant from, Instant to, int limit) {
        return entities.find(ActionEntity.class, within(id, "millis", from, to), NEWEST_FIRST, limit).stream()
                .map(ActionEntity::toValue)
                .toList();
    }

    @Override
    public Series series(ResourceId id, Instant from, Instant to, int points) {
        requireWithin("points", points, MAX_POINTS);
        if (!from.isBefore(to)) {
            throw new IllegalArgumentException("from must be before to");
        }
        SeriesBuilder series = new SeriesBuilder(Columns.millis(from), Columns.millis(to), points);
        chunks.visit(id, Columns.millis(from), false, series);
        return series.build(clock.millis(), recorder.find(id) != null);
    }

    @Override
    public Map<ResourceId, Sparkline> sparklines(Collection<ResourceId> ids) {
        long now = clock.millis();
        long end = (now / RecentSizes.MINUTE + 1) * RecentSizes.MINUTE;
        long start = end - Sparkline.MINUTES * RecentSizes.MINUTE;
        Map<ResourceId, Sparkline> lines = new HashMap<>();
        Map<ResourceId, SeriesBuilder> unknown = new HashMap<>();
        for (ResourceId id : ids) {
            Track track = recorder.find(id);
            Sparkline line = track == null ? null : track.sparkline(now);
            if (line != null) {
                lines.put(id, line);
            } else {
                unknown.put(id, new SeriesBuilder(start, end, Sparkline.MINUTES));
            }
        }
        if (!unknown.isEmpty()) {
            chunks.visitAll(unknown, start - Track.FLUSH_MILLIS);
        }
        unknown.forEach((id, series) -> {
            Track track = recorder.find(id);
            Sparkline stored = new Sparkline(series.build(now, track != null).size());
            lines.put(id, track == null ? stored : track.sparkline(now, stored));
        });
        return lines;
    }

    @Override
    public void recorded(ResourceId id, Instant from, Instant to, Consumer<Recorded> consumer) {
        chunks.visit(id, Columns.millis(from), true, entry -> {
            Instant time = entry.time();
            if (time.isAfter(to)) {
                return false;
            }
            if (!time.isBefore(from)) {
                consumer.accept(entry.entry());
            }
            return true;
        });
    }

    @Override
    public JobTotals jobTotals(ResourceId id) {
        Specification<ResourceEntity> it = (row, _, is) -> is.equal(row.get("id"), Columns.key(id));
        return entities.find(ResourceEntity.class, it, Sort.unsorted(), 1).stream()
                .map(ResourceEntity::jobTotals)
                .findFirst()
                .orElse(new JobTotals(0, 0));
    }

    @Override
    public List<FinishedJob> finishedJobs(ResourceId id, Instant from, Instant to, int limit) {
        Sort order = BY_RESOURCE.and(Sort.by("created", "name").descending());
        return entities.find(FinishedJobEntity.class, within(id, "created", from, to), order, limit).stream()
                .map(FinishedJobEntity::toValue)
                .toList();
    }

    @Override
    public List<KnownResource> named(ResourceId.Kind kind, String namespace, String name) {
        return resources(
                (row, _, is) -> is.and(
                        is.equal(row.get("namespace"), Columns.text(namespace)),
                        is.equal(row.get("name"), Columns.text(name)),
                        is.equal(row.get("kind"), kind.title())),
                "firstSeen",
                MAX_PAGE);
    }

    @Override
    public List<KnownResource> deleted(@Nullable Collection<String> namespaces, int limit) {
        Specification<ResourceEntity> deleted = (row, _, is) -> is.isNotNull(row.get("deleted"));
        if (namespaces != null) {
            List<String> names = namespaces.stream().map(Columns::text).toList();
            deleted = deleted.and((row, _, _) -> row.get("namespace").in(names));
        }
        return resources(deleted, "deleted", limit);
    }

    private List<KnownResource> resources(Specification<ResourceEntity> where, String newestBy, int limit) {
        return entities.find(ResourceEntity.class, where, Sort.by(newestBy).descending(), limit).stream()
                .map(ResourceEntity::toValue)
                .toList();
    }

    private static <E> Specification<E> within(ResourceId id, String time, Instant from, Instant to) {
        return (row, _, is) -> is.and(
                is.equal(row.get("resource"), Columns.key(id)),
                is.between(row.get(time), Columns.millis(from), Columns.millis(to)));
    }

    private static void requireWithin(String name, int value, int most) {
        if (value < 1 || value > most) {
            throw new IllegalArgumentException(name + " must be between 1 and " + most);
        }
    }
}
