package dev.sluice.web.fleet;

import dev.sluice.control.ResourceView;
import dev.sluice.decision.ResourceId.Kind;
import java.util.Comparator;
import java.util.List;
import java.util.Locale;
import java.util.function.Predicate;
import org.jspecify.annotations.Nullable;

/**
 * Which resources to list, and in what order.
 *
 * @param search words that must each occur in the namespace and name, the target, a trigger's type or the reason
 * @param namespace empty for all
 */
public record Selection(
        String search,
        String namespace,
        @Nullable Kind kind,
        @Nullable State state,
        Order order,
        boolean reverse) {

    /** Everything but the state, which the totals are counted over. */
    Predicate<ResourceView> scope() {
        List<String> words = List.of(search.strip().toLowerCase(Locale.ROOT).split("\\s+", -1));
        return view -> (namespace.isEmpty() || namespace.equals(view.id().namespace()))
                && (kind == null || kind == view.id().kind())
                && (search.isBlank() || words.stream().allMatch(searchable(view)::contains));
    }

    Comparator<Position> direction() {
        return reverse ? Position.ASCENDING.reversed() : Position.ASCENDING;
    }

    private static String searchable(ResourceView view) {
        var text = new StringBuilder(view.id().toString());
        if (view.target() != null) {
            text.append(' ').append(view.target());
        }
        view.triggers().forEach(trigger -> text.append(' ').append(trigger.type()));
        if (view.decision() != null) {
            text.append(' ').append(view.decision().reason().code());
        }
        return text.toString().toLowerCase(Locale.ROOT);
    }
}
