package dev.sluice.decision;

import dev.sluice.decision.cron.Schedule;
import java.time.Duration;
import java.time.Instant;
import java.time.ZoneId;
import java.util.Comparator;
import java.util.Objects;
import java.util.Optional;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** A recurring span of time, open when its latest start is more recent than its latest end. */
public final class CronWindow {

    /** Enough for a day of minutes and eight years of days. */
    private static final int SEARCH_STEPS = 5_000;

    private static final Duration YEAR = Duration.ofDays(366);

    private final Schedule start;
    private final Schedule end;

    /** Decisions ask about nearly the same time again and again, so the latest answer is kept. */
    private volatile @Nullable Span known;

    private record Span(
            Instant from, boolean open, @Nullable Instant edge) {}

    private CronWindow(Schedule start, Schedule end) {
        this.start = start;
        this.end = end;
    }

    /**
     * Parses a cron trigger's three parameters.
     *
     * @throws IllegalArgumentException with a message for the manifest's author, which names the parameter
     */
    public static CronWindow of(String start, String end, String timezone) {
        ZoneId zone = Schedule.zone(timezone);
        var window = new CronWindow(schedule("start", start, zone), schedule("end", end, zone));
        if (window.start.firesWith(window.end)) {
            throw new IllegalArgumentException("start and end are the same schedule, so the window would never open");
        }
        return window;
    }

    private static Schedule schedule(String parameter, String text, ZoneId zone) {
        try {
            return Schedule.parse(text, zone);
        } catch (IllegalArgumentException e) {
            throw new IllegalArgumentException(parameter + " is not a cron schedule: " + e.getMessage(), e);
        }
    }

    public boolean isOpen(Instant time) {
        return span(time).open();
    }

    /** The first moment after the given one at which the window opens or closes, if it ever does. */
    public Optional<Instant> nextEdge(Instant after) {
        return Optional.ofNullable(span(after).edge());
    }

    /** Whether the window is open at the given time or at any later one. */
    public boolean everOpens(Instant from) {
        return isOpen(from) || nextEdge(from).isPresent();
    }

    /** Whether a weekday is written as 7, which KEDA refuses. */
    public boolean spellsSundayAsSeven() {
        return start.spellsSundayAsSeven() || end.spellsSundayAsSeven();
    }

    /**
     * The first moment within a year at which KEDA would say the opposite of {@link #isOpen}. KEDA looks forward: its
     * window is open when the next end comes no later than the next start.
     */
    public Optional<Instant> firstDisagreementWithKeda(Instant from) {
        Instant limit = from.plus(YEAR);
        if (start.period() == 0 || end.period() == 0) {
            return disagreement(from, limit);
        }
        // A change of offset disturbs both verdicts for a period to either side. After that, one period stands for all.
        Duration reach = Duration.ofDays(Math.max(start.period(), end.period())).plusHours(3);
        for (Instant change = from;
                change.isBefore(limit);
                change = end.nextOffsetChange(change, start.nextOffsetChange(change, limit))) {
            Instant first = change.minus(reach);
            Optional<Instant> found =
                    disagreement(first.isAfter(from) ? first : from, change.plus(reach.multipliedBy(2)));
            if (found.isPresent()) {
                return found.filter(limit::isAfter);
            }
        }
        return Optional.empty();
    }

    private Optional<Instant> disagreement(Instant from, Instant limit) {
        Instant time = from;
        Instant nextStart = start.nextInKeda(time);
        Instant nextEnd = end.nextInKeda(time);
        Span span = search(time);
        while (time.isBefore(limit)) {
            if (span.open() != (nextEnd == null || (nextStart != null && !nextEnd.isAfter(nextStart)))) {
                return Optional.of(time);
            }
            time = Stream.of(nextStart, nextEnd, span.edge())
                    .filter(Objects::nonNull)
                    .min(Comparator.naturalOrder())
                    .orElse(limit);
            nextStart = time.equals(nextStart) ? start.nextInKeda(time) : nextStart;
            nextEnd = time.equals(nextEnd) ? end.nextInKeda(time) : nextEnd;
            span = time.equals(span.edge()) ? search(time) : span;
        }
        return Optional.empty();
    }

    private Span span(Instant time) {
        Span span = known;
        if (span == null || time.isBefore(span.from()) || (span.edge() != null && !time.isBefore(span.edge()))) {
            span = search(time);
            known = span;
        }
        return span;
    }

    private Span search(Instant time) {
        boolean open = start.firedSince(end, time);
        Instant after = time;
        for (int i = 0; i < SEARCH_STEPS; i++) {
            Instant firing = (open ? end : start).next(after);
            if (firing == null || start.firedSince(end, firing) != open) {
                return new Span(time, open, firing);
            }
            after = open ? firing : start.shadowedUntil(end, firing);
        }
        return new Span(time, open, null);
    }

    @Override
    public boolean equals(@Nullable Object other) {
        return other instanceof CronWindow that && start.equals(that.start) && end.equals(that.end);
    }

    @Override
    public int hashCode() {
        return Objects.hash(start, end);
    }
}
