package dev.sluice.decision;

/** How a reading is compared with its target. */
public enum MetricType {
    /** The reading is a total, and the target is for each replica. */
    AVERAGE_VALUE,
    /** The reading is compared with the target as it is, and the size is multiplied by their ratio. */
    VALUE,
    /** The target is a percentage of the pods' requests. For cpu and memory only. */
    UTILIZATION
}
