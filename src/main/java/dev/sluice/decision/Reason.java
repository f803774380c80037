package dev.sluice.decision;

import com.fasterxml.jackson.annotation.JsonValue;

/** The one thing that settled a decision's outcome. Its code is stored and published, so a code never changes. */
public enum Reason {
    WOKE("Woke"),
    SCALED_OUT("ScaledOut"),
    SCALED_IN("ScaledIn"),
    DEACTIVATED("Deactivated"),
    STEADY("Steady"),
    INACTIVE("Inactive"),
    WITHIN_TOLERANCE("WithinTolerance"),
    SETTLING("Settling"),
    STABILIZING("Stabilizing"),
    RATE_LIMITED("RateLimited"),
    COOLING_DOWN("CoolingDown"),
    AT_MIN("AtMin"),
    AT_MAX("AtMax"),
    TRIGGER_FAILING("TriggerFailing"),
    FALLBACK("Fallback"),
    PAUSED("Paused"),
    JOBS_CREATED("JobsCreated"),
    JOBS_WITHDRAWN("JobsWithdrawn"),
    JOBS_REPLACED("JobsReplaced"),
    /** The manifest is refused as a whole. */
    INVALID("Invalid"),
    /** The target is missing, or cannot be read. */
    TARGET_UNAVAILABLE("TargetUnavailable"),
    /** Another writer owns the target. */
    CONFLICT("Conflict"),
    /** The API server refused the write that the decision called for. */
    WRITE_FAILED("WriteFailed");

    private final String code;

    Reason(String code) {
        this.code = code;
    }

    /** The name in conditions, events, history and the API. */
    @JsonValue
    public String code() {
        return code;
    }
}
