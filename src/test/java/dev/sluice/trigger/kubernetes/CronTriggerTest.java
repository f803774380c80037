package dev.sluice.trigger.kubernetes;

import static dev.sluice.trigger.Harness.with;
import static org.assertj.core.api.Assertions.assertThat;

import dev.sluice.decision.Signal;
import dev.sluice.trigger.Covers;
import dev.sluice.trigger.Fixture;
import dev.sluice.trigger.Harness;
import dev.sluice.trigger.Inspection;
import dev.sluice.trigger.TriggerContract;
import java.time.Instant;
import java.time.InstantSource;
import java.time.ZoneOffset;
import java.util.Map;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

@Covers("cron")
class CronTriggerTest extends TriggerContract {

    private static final Map<String, String> OFFICE_HOURS =
            Map.of("start", "0 9 * * *", "end", "0 17 * * *", "timezone", "Europe/Paris", "desiredReplicas", "7");

    /** The count is part of the manifest, so any amount above zero means that the window is open. */
    @Override
    protected Fixture fixture(String type) {
        return new Fixture() {
            private volatile long asked;

            @Override
            public Map<String, String> metadata() {
                return OFFICE_HOURS;
            }

            @Override
            public void prepare(Harness harness) {
                InstantSource time = () -> Instant.parse(asked > 0 ? "2026-01-05T08:00:00Z" : "2026-01-05T16:00:00Z");
                harness.clock(time.withZone(ZoneOffset.UTC));
            }

            @Override
            public void set(long amount) {
                asked = amount;
            }

            @Override
            public long expected(long amount) {
                return amount > 0 ? 7 : 0;
            }

            @Override
            public String activationKey() {
                return null;
            }

            @Override
            public boolean canFail() {
                return false;
            }

            @Override
            public Repair down() {
                throw new UnsupportedOperationException();
            }

            @Override
            public Repair hang() {
                throw new UnsupportedOperationException();
            }
        };
    }

    @Test
    void givesAScheduleUnderKedasMetricName() {
        Inspection inspection = harness.inspect("cron", OFFICE_HOURS, false);
        assertThat(inspection.signal())
                .isInstanceOfSatisfying(
                        Signal.Scheduled.class,
                        scheduled -> assertThat(scheduled.replicas()).isEqualTo(7));
        assertThat(inspection.metricStem()).isEqualTo("cron-Europe/Paris-09xxx-017xxx");
    }

    @ParameterizedTest
    @CsvSource({"timezone, Mars/Olympus, Mars/Olympus", "start, 0 25 * * *, start", "desiredReplicas, 0, at least 1"})
    void refusesABadWindow(String key, String value, String named) {
        assertThat(harness.inspect("cron", with(OFFICE_HOURS, key, value), false)
                        .signal())
                .isInstanceOfSatisfying(
                        Signal.Invalid.class,
                        invalid -> assertThat(invalid.cause()).contains(named));
    }
}
