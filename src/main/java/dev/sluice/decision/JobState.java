package dev.sluice.decision;

/** The one state that a Job is in, judged by its live pods. */
public enum JobState {
    /** No pod yet, or a live pod that is not yet running. */
    PENDING,
    /** Pending, with a stated cause. */
    STUCK,
    /** A live pod is running, or a pod has succeeded. */
    RUNNING,
    /** Only failed pods, or a container in CrashLoopBackOff. Kubernetes will try again. */
    RETRYING,
    FAILED,
    SUCCEEDED;

    public boolean finished() {
        return this == FAILED || this == SUCCEEDED;
    }
}
