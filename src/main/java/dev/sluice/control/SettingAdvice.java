package dev.sluice.control;

import org.jspecify.annotations.Nullable;
import org.springframework.boot.diagnostics.AbstractFailureAnalyzer;
import org.springframework.boot.diagnostics.FailureAnalysis;

/** Reports a refused setting by its message alone. Each such message begins with the setting's name. */
final class SettingAdvice extends AbstractFailureAnalyzer<IllegalArgumentException> {

    @Override
    protected @Nullable FailureAnalysis analyze(Throwable failure, IllegalArgumentException cause) {
        String message = String.valueOf(cause.getMessage());
        return message.matches("(?s)(sluice|spring)\\..*")
                ? new FailureAnalysis(message, "Correct the setting and start again.", cause)
                : null;
    }
}
