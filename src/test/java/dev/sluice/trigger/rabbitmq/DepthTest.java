package dev.sluice.trigger.rabbitmq;

import static org.assertj.core.api.Assertions.assertThat;

import dev.sluice.decision.Reading;
import java.math.BigDecimal;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class DepthTest {
    @ParameterizedTest
    @CsvSource(textBlock = """
            # mode,                          messages, published, delivered, reading, active above 1
            MESSAGE_RATE,                    0,        4.5,       0,         4.5,     true
            MESSAGE_RATE,                    9,        0,         3,         0,       true
            MESSAGE_RATE,                    0,        0,         3,         0,       false
            DELIVER_GET_RATE,                9,        8,         3,         3,       true
            PUBLISHED_TO_DELIVERED_RATIO,    0,        6,         4,         1.5,     true
            PUBLISHED_TO_DELIVERED_RATIO,    0,        6,         0,         1,       true
            PUBLISHED_TO_DELIVERED_RATIO,    0,        0,         0,         0,       false
            EXPECTED_QUEUE_CONSUMPTION_TIME, 100,      20,        10,        11,      true
            EXPECTED_QUEUE_CONSUMPTION_TIME, 100,      0,         0,         1,       true
            EXPECTED_QUEUE_CONSUMPTION_TIME, 0,        0,         10,        0,       false
            EXPECTED_QUEUE_CONSUMPTION_TIME, 0,        0,         0,         0,       false
            """)
    void eachModeGivesItsFigureAndItsActivity(
            Depth.Mode mode,
            BigDecimal messages,
            BigDecimal published,
            BigDecimal delivered,
            BigDecimal amount,
            boolean active) {
        Reading.Value reading = new Depth(messages, messages, published, delivered).reading(mode, BigDecimal.ONE);

        assertThat(reading.amount()).isEqualByComparingTo(amount);
        assertThat(reading.active() != null ? reading.active() : amount.compareTo(BigDecimal.ONE) > 0)
                .isEqualTo(active);
    }
}
