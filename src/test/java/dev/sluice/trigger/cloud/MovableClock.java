package dev.sluice.trigger.cloud;

import java.time.Clock;
import java.time.Duration;
import java.time.Instant;
import java.time.InstantSource;
import java.time.ZoneOffset;
import java.time.temporal.ChronoUnit;

/** A clock that starts at the real time, so that signatures are current, and moves only when told. */
public final class MovableClock {
    private volatile Instant now = Instant.now().truncatedTo(ChronoUnit.SECONDS);

    public final Clock clock = ((InstantSource) () -> now).withZone(ZoneOffset.UTC);

    public void advance(Duration time) {
        now = now.plus(time);
    }
}
