package dev.sluice.trigger;

import dev.sluice.decision.MetricType;
import org.jspecify.annotations.Nullable;

/** What {@link TriggerType#check} can ask and report. A parameter is named by its current spelling. */
public interface Checks {

    /** Whether the parameter was given a value. A default does not count. */
    boolean given(String parameter);

    /** Whether it was given a value, or may yet get one from a TriggerAuthentication or a variable. */
    boolean mayHave(String parameter);

    /** Whether there is a pod identity, or may yet be one. */
    boolean mayHaveIdentity();

    /** False when only the manifest is known; true once credentials are bound. */
    boolean bound();

    /** Null when the manifest states none. */
    @Nullable
    MetricType metricType();

    boolean hasFormula();

    /**
     * Reports the parameter as missing unless it {@link #mayHave} a value.
     *
     * @param when completes "… is required", such as "for basic authentication"
     */
    void require(String parameter, String when);

    /** Reports a problem with a parameter, or with {@code metricType}. */
    void invalid(String parameter, String message);

    void advise(String code, String parameter, String message, @Nullable String fix);
}
