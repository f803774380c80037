package dev.sluice.control;

import org.springframework.boot.diagnostics.AbstractFailureAnalyzer;
import org.springframework.boot.diagnostics.FailureAnalysis;

/** Sluice was started with no cluster to work on. */
final class NoCluster extends RuntimeException {

    NoCluster(String message) {
        super(message);
    }

    /** Says what to do, in place of a stack trace. */
    static final class Advice extends AbstractFailureAnalyzer<NoCluster> {
        @Override
        protected FailureAnalysis analyze(Throwable failure, NoCluster cause) {
            return new FailureAnalysis(
                    cause.getMessage(),
                    "Set KUBECONFIG to a kubeconfig file that has a current context, or run Sluice in a pod.",
                    cause);
        }
    }
}
