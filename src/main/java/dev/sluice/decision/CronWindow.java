package dev.sluice.decision;

import java.time.Instant;
import java.util.Optional;

/** A recurring span of time, open when its latest start is more recent than its latest end. */
public interface CronWindow {

    boolean isOpen(Instant time);

    /** The first moment after the given one at which the window opens or closes, if it ever does. */
    Optional<Instant> nextEdge(Instant after);
}
