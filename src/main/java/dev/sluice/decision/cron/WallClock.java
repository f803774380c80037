package dev.sluice.decision.cron;

import java.time.LocalDate;
import java.time.LocalDateTime;
import java.time.Month;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** The wall-clock minutes that five fields select, with no time zone yet. */
record WallClock(long minutes, long hours, long days, long months, long weekdays) {

    /** Two 29ths of February can be eight years apart, and nothing that fires at all is rarer. */
    private static final int SEARCH_DAYS = 8 * 366 + 1;

    private static final int MINUTES_A_DAY = 24 * 60;

    static WallClock parse(List<String> fields) {
        return new WallClock(
                Field.MINUTE.parse(fields.get(0)) & ~Field.WILDCARD,
                Field.HOUR.parse(fields.get(1)) & ~Field.WILDCARD,
                Field.DAY.parse(fields.get(2)),
                Field.MONTH.parse(fields.get(3)),
                Field.WEEKDAY.parse(fields.get(4)));
    }

    /** The nearest selected minute at or after the given one (direction 1), or at or before it (direction -1). */
    @Nullable
    LocalDateTime nearest(LocalDateTime from, int direction) {
        LocalDate date = from.toLocalDate();
        int minute = from.getHour() * 60 + from.getMinute();
        for (int i = 0; i < SEARCH_DAYS; i++) {
            if (selects(
                    date.getMonthValue(),
                    date.getDayOfMonth(),
                    date.getDayOfWeek().getValue())) {
                while (minute >= 0 && minute < MINUTES_A_DAY) {
                    int hour = minute / 60;
                    if (!has(hours, hour)) {
                        minute = direction > 0 ? hour * 60 + 60 : hour * 60 - 1;
                    } else if (has(minutes, minute % 60)) {
                        return date.atTime(hour, minute % 60);
                    } else {
                        minute += direction;
                    }
                }
            }
            date = date.plusDays(direction);
            minute = direction > 0 ? 0 : MINUTES_A_DAY - 1;
        }
        return null;
    }

    /** Whether, on a day that both select, the other selects every minute that this does. */
    boolean timesWithin(WallClock other) {
        return (minutes & ~other.minutes) == 0 && (hours & ~other.hours) == 0;
    }

    boolean selectsSameAs(WallClock other) {
        if (minutes != other.minutes || hours != other.hours) {
            return false;
        }
        for (Month month : Month.values()) {
            for (int day = 1; day <= month.maxLength(); day++) {
                for (int weekday = 1; weekday <= 7; weekday++) {
                    if (selects(month.getValue(), day, weekday) != other.selects(month.getValue(), day, weekday)) {
                        return false;
                    }
                }
            }
        }
        return true;
    }

    /** The number of days after which the selection repeats: 1, 7, or 0 if it depends on the date. */
    int period() {
        if (!Field.DAY.isFull(days) || !Field.MONTH.isFull(months)) {
            return 0;
        }
        return Field.WEEKDAY.isFull(weekdays) ? 1 : 7;
    }

    boolean spellsSundayAsSeven() {
        return has(weekdays, Field.SEVEN);
    }

    private boolean selects(int month, int day, int isoWeekday) {
        boolean byDay = has(days, day);
        boolean byWeekday = has(weekdays, isoWeekday) || has(weekdays, isoWeekday % 7);
        boolean wildcard = ((days | weekdays) & Field.WILDCARD) != 0;
        return has(months, month) && (wildcard ? byDay && byWeekday : byDay || byWeekday);
    }

    private static boolean has(long mask, int value) {
        return (mask >>> value & 1) != 0;
    }
}
