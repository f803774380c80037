package dev.sluice.web.dashboard;

import static org.assertj.core.api.Assertions.assertThat;

import dev.sluice.history.Sparkline;
import java.util.Arrays;
import org.junit.jupiter.api.Test;

class SparkPathTest {

    @Test
    void anUnknownMinuteBreaksTheLineInsteadOfDrawingZero() {
        SparkPath path = SparkPath.of(new Sparkline(Arrays.asList(0, 4, null, 4)));

        assertThat(path.line()).isEqualTo("M0 26V26h4V3h4" + "M12 3V3h4");
        assertThat(path.area()).isEqualTo("M0 26V26h4V3h4V26Z" + "M12 26V3h4V26Z");
        assertThat(path.peak()).isEqualTo(4);
    }

    @Test
    void nothingKnownDrawsNothing() {
        assertThat(SparkPath.of(new Sparkline(Arrays.asList(null, null)))).isNull();
    }
}
