package dev.sluice.decision;

import static org.assertj.core.api.Assertions.assertThat;

import java.math.BigDecimal;
import java.time.Duration;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class PlainTest {

    @ParameterizedTest
    @CsvSource(
            delimiter = '|',
            value = {
                "0.000|0",
                "46.50|46.5",
                "6.3524|6.352",
                "0.00012549|0.000125",
                "1e3|1,000",
                "-123456.5|-123,456.5",
                "999.9999|1,000",
                "1e18|1e18",
                "1.234e-20|1.23e-20",
                "1e999999999|1e308"
            })
    void numbers(BigDecimal value, String text) {
        assertThat(Plain.number(value)).isEqualTo(text);
    }

    @ParameterizedTest
    @CsvSource({"PT0S, 0 s", "PT0.25S, 250 ms", "PT45S, 45 s", "PT90S, 1 min 30 s", "PT2H, 2 h", "PT49H5M, 2 d 1 h"})
    void durations(Duration value, String text) {
        assertThat(Plain.duration(value)).isEqualTo(text);
    }

    @Test
    void aDistantTimeHasItsDate() {
        assertThat(Plain.clock(Fixtures.START.plusSeconds(65), Fixtures.START)).isEqualTo("12:01:05 UTC");
        assertThat(Plain.clock(Fixtures.START.plusSeconds(86_400), Fixtures.START))
                .isEqualTo("2026-03-03 12:00:00 UTC");
    }
}
