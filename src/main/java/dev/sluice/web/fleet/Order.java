package dev.sluice.web.fleet;

import com.fasterxml.jackson.annotation.JsonValue;
import dev.sluice.control.ResourceView;
import dev.sluice.decision.ResourceId;
import java.util.List;
import java.util.Locale;

/** The ways to sort a list of resources. Ties go by namespace and name. */
public enum Order {
    /** The most urgent states first. */
    TROUBLE,
    NAME,
    NAMESPACE,
    /** The largest first. */
    SIZE;

    @JsonValue
    public String code() {
        return name().toLowerCase(Locale.ROOT);
    }

    Position positionOf(ResourceView view, List<State> states) {
        ResourceId id = view.id();
        return switch (this) {
            case TROUBLE -> new Position(-urgency(states), id.namespace(), id.name(), id.kind());
            case NAME -> new Position(0, id.name(), id.namespace(), id.kind());
            case NAMESPACE -> new Position(0, id.namespace(), id.name(), id.kind());
            case SIZE -> new Position(-view.current(), id.namespace(), id.name(), id.kind());
        };
    }

    /** One bit for each state, so that a state outweighs all the lesser ones together. */
    private static int urgency(List<State> states) {
        int urgency = 0;
        for (State state : states) {
            urgency += 1 << State.ALL.reversed().indexOf(state);
        }
        return urgency;
    }
}
