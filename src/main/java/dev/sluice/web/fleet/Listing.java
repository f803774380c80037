package dev.sluice.web.fleet;

import dev.sluice.control.ResourceView;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.EnumMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** The resources that one caller may see, narrowed and sorted. Totals and namespaces come from those alone. */
public final class Listing {

    private final List<ResourceView> visible;
    private final List<ResourceView> inScope;
    private final Selection selection;
    private final List<Entry> matches = new ArrayList<>();
    private final Map<State, Long> totals = new EnumMap<>(State.class);

    Listing(List<ResourceView> visible, Selection selection) {
        this.visible = visible;
        this.selection = selection;
        inScope = visible.stream().filter(selection.scope()).toList();
        State wanted = selection.state();
        State.ALL.forEach(state -> totals.put(state, 0L));
        // One pass, since in a large fleet the time goes into fetching each resource from memory.
        for (ResourceView view : inScope) {
            List<State> states = State.of(view);
            states.forEach(state -> totals.merge(state, 1L, Long::sum));
            if (wanted == null || states.contains(wanted)) {
                matches.add(new Entry(selection.order().positionOf(view, states), view));
            }
        }
        Comparator<Position> direction = selection.direction();
        matches.sort((one, other) -> direction.compare(one.position, other.position));
    }

    /** How many resources match the whole selection. */
    public int size() {
        return matches.size();
    }

    /** How many match, whatever their state. */
    public int total() {
        return inScope.size();
    }

    /** How many of those are in each state. */
    public Map<State, Long> totals() {
        return totals;
    }

    /** How many of those Sluice only observes. */
    public long observed() {
        return inScope.stream().filter(view -> view.observing() != null).count();
    }

    public List<String> namespaces() {
        return visible.stream()
                .map(view -> view.id().namespace())
                .distinct()
                .sorted()
                .toList();
    }

    public List<ResourceView> slice(int offset, int limit) {
        return matches.stream().skip(offset).limit(limit).map(Entry::view).toList();
    }

    /** How many matches a cursor has passed. */
    public int offsetAfter(@Nullable String cursor) {
        if (cursor == null || cursor.isEmpty()) {
            return 0;
        }
        Position last = Position.parse(cursor);
        Comparator<Position> direction = selection.direction();
        return (int) matches.stream()
                .takeWhile(entry -> direction.compare(entry.position(), last) <= 0)
                .count();
    }

    /** The cursor that goes on from an offset; null at the end. */
    public @Nullable String cursorAt(int offset) {
        return offset < matches.size() ? matches.get(offset - 1).position().cursor() : null;
    }

    private record Entry(Position position, ResourceView view) {}
}
