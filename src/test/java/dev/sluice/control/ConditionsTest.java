package dev.sluice.control;

import static dev.sluice.decision.ResourceId.Kind.SCALED_JOB;
import static dev.sluice.decision.ResourceId.Kind.SCALED_OBJECT;
import static org.assertj.core.api.Assertions.assertThat;

import dev.sluice.decision.Decision;
import dev.sluice.decision.Decision.Activity;
import dev.sluice.decision.Fallback;
import dev.sluice.decision.Reason;
import dev.sluice.decision.TriggerOutcome;
import dev.sluice.decision.TriggerOutcome.Health;
import dev.sluice.resource.Condition;
import java.time.Instant;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.EnumSource;

class ConditionsTest {

    @ParameterizedTest(name = "{0}, {1}, fallback to {2}: {3} {4}")
    @CsvSource(textBlock = """
            OK,       ACTIVE,    , True,    ScaledObjectReady
            NO_DATA,  INACTIVE,  , True,    ScaledObjectReady
            FAILING,  ACTIVE,    , Unknown, PartialTriggerError
            FAILING,  ACTIVE,   3, Unknown, PartialTriggerError
            FAILING,  UNKNOWN,   , False,   TriggerError
            FAILING,  UNKNOWN,  3, True,    ScaledObjectReady
            FAILING,  UNKNOWN,  0, False,   TriggerError
            FALLBACK, ACTIVE,   3, True,    ScaledObjectReady
            INVALID,  UNKNOWN,  3, False,   TriggerError
            INVALID,  ACTIVE,   3, Unknown, PartialTriggerError
            """)
    void readyFollowsTheTriggers(Health health, Activity activity, Integer fallback, String status, String reason) {
        var trigger = new TriggerOutcome("orders", "redis", health, null, null, null, false, false, 0, "text");
        var decision = new Decision(
                Instant.EPOCH, 1, 1, 1, Reason.STEADY, "", List.of(trigger), List.of(), activity, false, null);

        assertThat(Conditions.ready(SCALED_OBJECT, decision, fallback == null ? null : Fallback.fixed(3, fallback)))
                .extracting(Condition::status, Condition::reason)
                .containsExactly(status, reason);
    }

    @ParameterizedTest
    @EnumSource(names = {"INVALID", "TARGET_UNAVAILABLE", "CONFLICT", "WRITE_FAILED"})
    void aBlockedResourceIsNotReadyAndKeepsItsLastActivity(Reason reason) {
        Decision hold = Decision.hold(Instant.EPOCH, 1, reason, "The cause.");
        Condition active = new Condition("Active", "True", "ScalerActive", "");

        assertThat(Conditions.ready(SCALED_JOB, hold, null))
                .isEqualTo(new Condition("Ready", "False", "ScaledJobCheckFailed", "The cause."));
        assertThat(Conditions.scaling(hold).status()).isEqualTo("False");
        assertThat(Conditions.active(hold, active)).isEqualTo(active);
    }

    @Test
    void aPausedResourceIsReady() {
        Decision paused = Decision.hold(Instant.EPOCH, 1, Reason.PAUSED, "Paused.");

        assertThat(Conditions.ready(SCALED_OBJECT, paused, null).status()).isEqualTo("True");
    }
}
