package dev.sluice.policy;

import java.util.List;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;

/**
 * What came of a manifest.
 *
 * @param policy null when the manifest is refused whole; a bad trigger alone is an error, but leaves a policy
 * @param findings every error and piece of advice
 */
public record Compiled<P>(@Nullable P policy, List<Finding> findings) {

    /** Every error, as one message for a condition or an event. Empty when there is none. */
    public String refusal() {
        return findings.stream().filter(Finding::isError).map(Finding::describe).collect(Collectors.joining(" "));
    }
}
