package dev.sluice.decision;

import static org.assertj.core.api.Assertions.assertThat;

import java.time.Duration;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class IntervalsTest {

    @ParameterizedTest(name = "pollingInterval {0}, cheap {1}, cached {2}, size {3}: {4} s")
    @CsvSource(textBlock = """
              , true,  false, 0,  5
              , true,  false, 3,  5
              , true,  true,  3,  5
              , false, false, 0, 30
              , false, false, 3, 15
              , false, true,  3, 30
            60, true,  false, 0, 60
            60, true,  false, 3, 15
            60, false, true,  3, 60
             2, false, false, 0,  2
             2, true,  false, 3,  2
            """)
    void aTriggerIsReadAsOftenAsItsCostAndTheSizeCallFor(
            Integer stated, boolean cheap, boolean cached, int size, int seconds) {
        assertThat(Intervals.of(stated == null ? null : Duration.ofSeconds(stated), cheap, cached, size))
                .hasSeconds(seconds);
    }
}
