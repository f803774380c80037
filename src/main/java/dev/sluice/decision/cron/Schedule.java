package dev.sluice.decision.cron;

import java.time.Instant;
import java.time.LocalDateTime;
import java.time.LocalTime;
import java.time.ZoneId;
import java.time.ZoneOffset;
import java.time.zone.ZoneOffsetTransition;
import java.time.zone.ZoneRulesProvider;
import java.util.List;
import java.util.Set;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/** A cron schedule in a time zone. A time that daylight saving skips fires when the gap ends; a repeated one fires once. */
public final class Schedule {

    public static final int MAX_LENGTH = 512;

    private static final Pattern SPACES = Pattern.compile("\\s+");

    /** In the IANA database, but known to Java only as short ids. */
    private static final Set<String> FIXED_ZONES = Set.of("EST", "MST", "HST");

    private final WallClock clock;
    private final ZoneId zone;

    private Schedule(WallClock clock, ZoneId zone) {
        this.clock = clock;
        this.zone = zone;
    }

    /** Parses five fields, in the given zone unless a {@code TZ=} or {@code CRON_TZ=} prefix names another. */
    public static Schedule parse(String text, ZoneId zone) {
        if (text.length() > MAX_LENGTH) {
            throw new IllegalArgumentException("it has " + text.length() + " characters; the limit is " + MAX_LENGTH);
        }
        List<String> fields =
                SPACES.splitAsStream(text).filter(field -> !field.isEmpty()).toList();
        String first = fields.isEmpty() ? "" : fields.getFirst();
        if (first.startsWith("TZ=") || first.startsWith("CRON_TZ=")) {
            zone = zone(first.substring(first.indexOf('=') + 1));
            fields = fields.subList(1, fields.size());
        }
        if (fields.size() != 5) {
            throw new IllegalArgumentException(
                    "it needs five fields (minute, hour, day of the month, month, weekday), as in \"30 6 * * 1-5\", but has "
                            + fields.size());
        }
        return new Schedule(WallClock.parse(fields), zone);
    }

    public static ZoneId zone(String name) {
        if (!FIXED_ZONES.contains(name)
                && !ZoneRulesProvider.getAvailableZoneIds().contains(name)) {
            String shown = name.length() > 64 ? name.substring(0, 64) + "…" : name;
            throw new IllegalArgumentException(
                    "the timezone \"" + shown + "\" is not an IANA name such as Europe/Berlin or UTC");
        }
        return ZoneId.of(name, ZoneId.SHORT_IDS);
    }

    /** The first firing after the given time. */
    public @Nullable Instant next(Instant after) {
        LocalDateTime local = clock.nearest(reached(after).plusMinutes(1), 1);
        return local == null ? null : instant(local);
    }

    /** Whether this schedule's latest firing, at or before the given time, is more recent than the other's. */
    public boolean firedSince(Schedule other, Instant time) {
        LocalDateTime mine = clock.nearest(reached(time), -1);
        LocalDateTime theirs = other.clock.nearest(other.reached(time), -1);
        if (mine == null || theirs == null) {
            return mine != null;
        }
        // By the wall clock where possible: 02:30 and 03:00 are one instant on the night that skips 02:30, yet keep
        // their order.
        return sameZone(other) ? mine.isAfter(theirs) : instant(mine).isAfter(other.instant(theirs));
    }

    /**
     * Given that both schedules fire at the given time, a time up to which this one certainly never fires alone. It lets a
     * search pass over a day at a time.
     */
    public Instant shadowedUntil(Schedule other, Instant time) {
        if (!sameZone(other) || !clock.timesWithin(other.clock)) {
            return time;
        }
        Instant midnight = instant(reached(time).with(LocalTime.of(23, 59)));
        return midnight.isAfter(time) ? midnight : time;
    }

    /** As {@link #next}, but as KEDA has it: a skipped time never fires, and a repeated one fires twice. */
    public @Nullable Instant nextInKeda(Instant after) {
        Instant from = after;
        ZoneOffset offset = zone.getRules().getOffset(after);
        LocalDateTime start = LocalDateTime.ofInstant(after, offset).plusMinutes(1);
        // KEDA's cron library gives up after five years, which is ten changes of offset.
        for (int changes = 0; changes <= 10; changes++) {
            LocalDateTime local = clock.nearest(start, 1);
            if (local == null) {
                return null;
            }
            ZoneOffsetTransition change = zone.getRules().nextTransition(from);
            if (change == null || local.toInstant(offset).isBefore(change.getInstant())) {
                return local.toInstant(offset);
            }
            from = change.getInstant();
            offset = change.getOffsetAfter();
            start = change.getDateTimeAfter();
        }
        return null;
    }

    /** Whether both fire at the same times, however they are spelled. */
    public boolean firesWith(Schedule other) {
        return sameZone(other) && clock.selectsSameAs(other.clock);
    }

    /** The number of days after which the firings repeat, between changes of offset; 0 if they depend on the date. */
    public int period() {
        return clock.period();
    }

    /** When the zone's offset next changes, or the limit if that is sooner. */
    public Instant nextOffsetChange(Instant after, Instant limit) {
        ZoneOffsetTransition change = zone.getRules().nextTransition(after);
        return change != null && change.getInstant().isBefore(limit) ? change.getInstant() : limit;
    }

    public boolean spellsSundayAsSeven() {
        return clock.spellsSundayAsSeven();
    }

    private boolean sameZone(Schedule other) {
        return zone.getRules().equals(other.zone.getRules());
    }

    /** The latest wall-clock time that has come. During a repeated hour, that is the end of its first pass. */
    private LocalDateTime reached(Instant time) {
        LocalDateTime local = LocalDateTime.ofInstant(time, zone);
        ZoneOffsetTransition change = zone.getRules().getTransition(local);
        boolean secondPass = change != null && !time.isBefore(change.getInstant());
        return secondPass ? change.getDateTimeBefore().minusMinutes(1) : local;
    }

    private Instant instant(LocalDateTime local) {
        ZoneOffsetTransition change = zone.getRules().getTransition(local);
        return change != null && change.isGap()
                ? change.getInstant()
                : local.atZone(zone).toInstant();
    }

    @Override
    public boolean equals(@Nullable Object other) {
        return other instanceof Schedule that && clock.equals(that.clock) && zone.equals(that.zone);
    }

    @Override
    public int hashCode() {
        return clock.hashCode() * 31 + zone.hashCode();
    }
}
