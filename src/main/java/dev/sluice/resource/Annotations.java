package dev.sluice.resource;

/** The names of annotations that Sluice reads or writes. */
public final class Annotations {

    public static final String KEDA_PREFIX = "autoscaling.keda.sh/";
    public static final String PAUSED = KEDA_PREFIX + "paused";
    public static final String PAUSED_REPLICAS = KEDA_PREFIX + "paused-replicas";
    public static final String PAUSED_SCALE_IN = KEDA_PREFIX + "paused-scale-in";
    public static final String PAUSED_SCALE_OUT = KEDA_PREFIX + "paused-scale-out";
    public static final String FORCE_ACTIVATION = KEDA_PREFIX + "force-activation";

    public static final String TRANSFER_HPA_OWNERSHIP = "scaledobject.keda.sh/transfer-hpa-ownership";
    public static final String HPA_EXCLUDED_LABELS = "scaledobject.keda.sh/hpa-excluded-labels";
    public static final String JOB_EXCLUDED_LABELS = "scaledjob.keda.sh/job-excluded-labels";

    /** On an HPA: "false" exempts it from the check for a second writer. */
    public static final String HPA_OWNERSHIP = "validations.keda.sh/hpa-ownership";

    public static final String SLUICE_PREFIX = "sluice.dev/";
    public static final String WITHDRAW_AFTER = SLUICE_PREFIX + "withdraw-after";
    public static final String FALLBACK_JOBS = SLUICE_PREFIX + "fallback-jobs";
    public static final String FAILURE_THRESHOLD = SLUICE_PREFIX + "failure-threshold";
    public static final String READ_NOW = SLUICE_PREFIX + "read-now";

    private Annotations() {}
}
