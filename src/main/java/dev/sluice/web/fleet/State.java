package dev.sluice.web.fleet;

import com.fasterxml.jackson.annotation.JsonValue;
import dev.sluice.control.ResourceView;
import dev.sluice.decision.Decision;
import dev.sluice.decision.Reason;
import dev.sluice.decision.TriggerOutcome;
import dev.sluice.decision.TriggerOutcome.Health;
import java.util.ArrayList;
import java.util.List;

/** Something about a resource that deserves a look, most urgent first. A resource may be in several states or none. */
public enum State {
    FAILING("failing", "Failing"),
    FALLBACK("fallback", "In fallback"),
    STUCK("stuck", "Stuck Jobs"),
    AT_MAX("at-max", "At max"),
    /** Sluice only observes, and would choose another size than the cluster has. */
    DIFFERS("differs", "Would differ"),
    PAUSED("paused", "Paused");

    static final List<State> ALL = List.of(values());

    private final String code;
    private final String label;

    State(String code, String label) {
        this.code = code;
        this.label = label;
    }

    @JsonValue
    public String code() {
        return code;
    }

    public String label() {
        return label;
    }

    public static List<State> of(ResourceView view) {
        List<State> states = new ArrayList<>(0);
        for (State state : ALL) {
            if (state.holds(view)) {
                states.add(state);
            }
        }
        return states;
    }

    private boolean holds(ResourceView view) {
        Decision decision = view.decision();
        return switch (this) {
            case FAILING -> view.readiness().status().equals("False") || (decision != null && fails(decision));
            case FALLBACK -> view.fallback().active();
            case STUCK -> view.jobs() != null && view.jobs().stuck() > 0;
            // A resource whose min is its max has nowhere else to be.
            case AT_MAX -> !view.paused() && view.max() > view.min() && view.current() >= view.max();
            case DIFFERS -> view.observing() != null && decision != null && decision.to() != view.current();
            case PAUSED -> view.paused();
        };
    }

    private static boolean fails(Decision decision) {
        for (TriggerOutcome trigger : decision.triggers()) {
            if (trigger.health() != Health.OK && trigger.health() != Health.NO_DATA) {
                return true;
            }
        }
        return decision.reason() == Reason.WRITE_FAILED;
    }
}
