package dev.sluice.trigger;

import static org.assertj.core.api.Assertions.assertThat;

import java.math.BigDecimal;
import java.util.Optional;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class NumbersTest {

    @ParameterizedTest
    @CsvSource({
        "500m, 0.5",
        "1Gi, 1073741824",
        "2k, 2000",
        "3n, 0.000000003",
        "1e3, 1000",
        "1E, 1e18",
        "5K,",
        "m,",
        "NaN,",
        "1e999,"
    })
    void readsKubernetesQuantities(String text, BigDecimal expected) {
        assertThat(Numbers.quantity(text).map(BigDecimal::stripTrailingZeros))
                .isEqualTo(Optional.ofNullable(expected).map(BigDecimal::stripTrailingZeros));
    }
}
