package dev.sluice.decision;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.time.Instant;
import java.time.LocalDateTime;
import java.time.OffsetDateTime;
import java.time.ZoneOffset;
import java.util.List;
import java.util.Random;
import java.util.function.Predicate;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class CronWindowTest {

    private static final String NEW_YORK = "America/New_York";

    private static Instant at(String time) {
        return OffsetDateTime.parse(time).toInstant();
    }

    @Test
    void aWeekdayStartWithADailyEndStaysClosedAllWeekend() {
        var window = CronWindow.of("0 7 * * 1-5", "0 19 * * *", "UTC");

        assertThat(window.isOpen(at("2026-03-06T18:59:59Z"))).isTrue();
        assertThat(window.isOpen(at("2026-03-06T19:00Z"))).isFalse();
        assertThat(window.nextEdge(at("2026-03-06T19:00Z"))).contains(at("2026-03-09T07:00Z"));
        assertThat(window.isOpen(at("2026-03-07T12:00Z"))).isFalse();
        assertThat(window.isOpen(at("2026-03-09T07:00Z"))).isTrue();
        assertThat(window.firstDisagreementWithKeda(at("2026-03-02T00:00Z"))).contains(at("2026-03-06T19:00Z"));
    }

    @Test
    void anEndThatDaylightSavingSkipsFiresWhenTheGapEnds() {
        var window = CronWindow.of("0 22 * * *", "30 2 * * *", NEW_YORK);

        assertThat(window.isOpen(at("2026-03-07T23:00-05:00"))).isTrue();
        assertThat(window.isOpen(at("2026-03-08T01:00-05:00"))).isTrue();
        assertThat(window.nextEdge(at("2026-03-08T01:00-05:00"))).contains(at("2026-03-08T03:00-04:00"));
        assertThat(window.isOpen(at("2026-03-08T04:00-04:00"))).isFalse();
        assertThat(window.firstDisagreementWithKeda(at("2025-06-01T00:00Z"))).contains(at("2026-03-07T22:00-05:00"));
    }

    @Test
    void aSkippedEndDoesNotSwallowTheStartThatFollowsIt() {
        assertThat(CronWindow.of("0 3 * * *", "30 2 * * *", NEW_YORK).isOpen(at("2026-03-08T03:00-04:00")))
                .isTrue();
    }

    @Test
    void aRepeatedTimeFiresOnce() {
        var window = CronWindow.of("10 1 * * *", "40 1 * * *", NEW_YORK);

        assertThat(window.isOpen(at("2026-11-01T01:20-04:00"))).isTrue();
        assertThat(window.isOpen(at("2026-11-01T01:20-05:00"))).isFalse();
        assertThat(window.nextEdge(at("2026-11-01T01:05-05:00"))).contains(at("2026-11-02T01:10-05:00"));
        assertThat(window.firstDisagreementWithKeda(at("2026-01-01T00:00Z"))).contains(at("2026-11-01T01:10-05:00"));
    }

    @Test
    void anOrdinaryWindowAgreesWithKedaAllYear() {
        assertThat(CronWindow.of("50 4 * * 1-5", "5 18 * * 1-5", "America/Los_Angeles")
                        .firstDisagreementWithKeda(at("2026-01-01T00:00Z")))
                .isEmpty();
        assertThat(CronWindow.of("0 6 1 * *", "0 6 3 * *", NEW_YORK).firstDisagreementWithKeda(at("2026-01-01T00:00Z")))
                .isEmpty();
    }

    /** The search starts on Monday 2 March 2026 at 12:00. */
    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            0 6 * * SAT,sun          | 2026-03-07T06:00Z
            0 6 * * 7                | 2026-03-08T06:00Z
            0 6 * * 6-7              | 2026-03-07T06:00Z
            0 6 ? Jun-aug *          | 2026-06-01T06:00Z
            20/15 13 * * *           | 2026-03-02T13:20Z
            0 6 4 * 5                | 2026-03-04T06:00Z
            0 6 20 * 5               | 2026-03-06T06:00Z
            0 6 */2 * 5              | 2026-03-03T06:00Z
            0 6 */1 * 5              | 2026-03-06T06:00Z
            0 6 29 2 *               | 2028-02-29T06:00Z
            TZ=Asia/Tokyo 0 6 * * *  | 2026-03-02T21:00Z
            CRON_TZ=EST  0  8 * * *  | 2026-03-02T13:00Z
            """)
    void readsKedasDialect(String start, String opens) {
        assertThat(CronWindow.of(start, "59 * * * *", "UTC").nextEdge(Fixtures.START))
                .contains(at(opens));
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            0 0 6 * * *     | start is not a cron schedule: it needs five fields
            @daily          | but has 1
            60 6 * * *      | the minute "60" must be 0 to 59
            0 6 L * *       | the day of the month "L" must be 1 to 31
            0 6 * * 1#2     | the weekday "1#2" must be 0 to 7 or sun to sat
            0 22-2 * * *    | write it as two ranges, 22-23,0-2
            */0 6 * * *     | needs a step of 1 or more
            TZ=CEST 0 6 * * * | the timezone "CEST" is not an IANA name
            0 18 * * SUN    | the same schedule
            00 18-18 ? 1-12 7 | the same schedule
            """)
    void refusesWithTheCause(String start, String message) {
        assertThatThrownBy(() -> CronWindow.of(start, "0 18 * * 0", "UTC"))
                .isInstanceOf(IllegalArgumentException.class)
                .hasMessageContaining(message);
    }

    @Test
    void refusesAnOversizedSchedule() {
        assertThatThrownBy(() -> CronWindow.of("0 6 * * *", "1,".repeat(500_000) + "1 * * * *", "UTC"))
                .hasMessageContainingAll("end is not", "the limit is 512");
    }

    @Test
    void knowsAWindowThatNeverOpensFromOneThatOpensRarely() {
        assertThat(CronWindow.of("0 6 30 2 *", "0 18 * * *", "UTC").everOpens(Fixtures.START))
                .isFalse();
        assertThat(CronWindow.of("0 * * * *", "*/30 * * * *", "UTC").everOpens(Fixtures.START))
                .isFalse();
        assertThat(CronWindow.of("* * * * *", "* * * 1-11 *", "UTC").nextEdge(Fixtures.START))
                .contains(at("2026-12-01T00:00Z"));
    }

    @Test
    void agreesWithASwitchThatIsFlippedMinuteByMinute() {
        var random = new Random(2);
        for (int run = 0; run < 40; run++) {
            Spelled start = Spelled.any(random);
            Spelled end = Spelled.any(random);
            if (start.text().equals(end.text())) {
                continue;
            }
            var window = CronWindow.of(start.text(), end.text(), "UTC");
            boolean open = false;
            for (int minute = 0; minute < 16 * 1_440; minute++) {
                Instant time = Fixtures.START.plusSeconds(minute * 60L);
                LocalDateTime local = LocalDateTime.ofInstant(time, ZoneOffset.UTC);
                open = !end.fires().test(local) && (open || start.fires().test(local));
                if (minute > 8 * 1_440 && window.isOpen(time.plusSeconds(59)) != open) {
                    throw new AssertionError(start.text() + " to " + end.text() + " at " + time);
                }
            }
        }
    }

    private record Spelled(String text, Predicate<LocalDateTime> fires) {
        static Spelled any(Random random) {
            int step = 7 + random.nextInt(50);
            int hour = random.nextInt(24);
            int lastHour = hour + random.nextInt(24 - hour);
            int day = 1 + random.nextInt(6);
            return new Spelled(
                    "*/" + step + " " + hour + "-" + lastHour + " * * " + day + "-7",
                    time -> time.getMinute() % step == 0
                            && time.getHour() >= hour
                            && time.getHour() <= lastHour
                            && time.getDayOfWeek().getValue() >= day);
        }
    }

    @Test
    void randomAndMutatedInputIsReadOrRefusedAndNothingElse() {
        var mutator = new Mutator(
                new Random(3),
                List.of(
                        "0 7 * * 1-5",
                        "*/15 2,3 1-15/2 jan-jun ?",
                        "TZ=Australia/Lord_Howe 30 2 * * sun",
                        "59 23 31 12 *"),
                List.of("*", "?", "/", "-", ",", " ", "0", "7", "31", "99999999999", "feb", "SAT", "TZ=", "L", "\t"));
        int read = 0;
        for (int i = 0; i < 20_000; i++) {
            String text = mutator.next();
            CronWindow window;
            try {
                window = CronWindow.of(text, "30 2 * * *", NEW_YORK);
            } catch (IllegalArgumentException e) {
                assertThat(e.getMessage()).as(text).startsWith("start ").doesNotContain("For input string");
                continue;
            }
            read++;
            boolean open = window.isOpen(Fixtures.START);
            window.nextEdge(Fixtures.START)
                    .ifPresent(edge -> assertThat(window.isOpen(edge)).as(text).isNotEqualTo(open));
        }

        assertThat(read).isGreaterThan(500);
    }
}
