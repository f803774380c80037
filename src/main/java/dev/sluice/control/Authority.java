package dev.sluice.control;

import dev.sluice.cluster.KedaPresence;
import dev.sluice.cluster.Leadership;
import java.time.Instant;
import org.jspecify.annotations.Nullable;

/** What this replica may do just now: wait, watch and explain, or scale. */
final class Authority {

    /**
     * A replica's part in one namespace. State from one role is never carried into a different one.
     *
     * @param observing why it decides without writing; null when it is in control or not deciding at all
     */
    record Role(boolean decides, @Nullable String observing, int epoch) {
        static final Role WAITING = new Role(false, null, 0);

        boolean writes() {
            return decides && observing == null;
        }
    }

    private static final String OBSERVE_MODE = "Sluice runs in observe mode, so it writes nothing to the cluster.";
    private static final String KEDA_INSTALLED =
            "KEDA is installed, and this namespace has not been handed over to Sluice.";

    private record State(boolean deciding, int term, boolean keda) {}

    private final Settings settings;
    private final Leadership leadership;
    private final KedaPresence keda;
    private volatile State state = new State(false, 0, false);
    private volatile Role general = Role.WAITING;
    private volatile Role handedOver = Role.WAITING;
    private int epoch;

    Authority(Settings settings, Leadership leadership, KedaPresence keda) {
        this.settings = settings;
        this.leadership = leadership;
        this.keda = keda;
    }

    /** Looks at the Lease and at KEDA again, and says whether any role changed. Called from one thread. */
    boolean refresh(boolean synced) {
        boolean observeMode = settings.mode() == Settings.Mode.OBSERVE;
        State next = new State(
                synced && (observeMode || leadership.held()), leadership.term(), keda.installed(Instant.now()));
        if (next.equals(state)) {
            return false;
        }
        if (next.deciding != state.deciding || next.term != state.term) {
            handedOver = next.deciding ? new Role(true, observeMode ? OBSERVE_MODE : null, ++epoch) : Role.WAITING;
        }
        general = handedOver.writes() && next.keda ? new Role(true, KEDA_INSTALLED, epoch) : handedOver;
        state = next;
        return true;
    }

    /** The namespace is empty for what is cluster-wide. */
    Role in(String namespace) {
        return settings.keda().handedOver().contains(namespace) ? handedOver : general;
    }

    boolean kedaInstalled() {
        return state.keda;
    }

    boolean deciding() {
        return state.deciding;
    }
}
