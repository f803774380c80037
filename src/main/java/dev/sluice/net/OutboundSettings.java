package dev.sluice.net;

import java.time.Duration;
import java.util.List;
import java.util.Locale;

/**
 * The administrator's limits on what Sluice asks of other servers.
 *
 * @param timeout how long a read may take when its trigger states no timeout
 * @param maxResponseBytes the largest answer that is accepted
 * @param maxPerBackend how many requests one host and port is given at once; see {@link Backend}
 * @param identityHosts hosts beyond the cloud providers' own that may be sent Sluice's identity, each a name or
 *     {@code *.domain}
 */
public record OutboundSettings(Duration timeout, int maxResponseBytes, int maxPerBackend, List<String> identityHosts) {

    public static final OutboundSettings DEFAULTS =
            new OutboundSettings(Duration.ofSeconds(3), 8 << 20, 128, List.of());

    public OutboundSettings {
        if (!timeout.isPositive() || maxResponseBytes < 1 || maxPerBackend < 1) {
            throw new IllegalArgumentException(
                    "sluice.outbound.timeout, max-response-size and max-per-backend must be above 0");
        }
        identityHosts = identityHosts.stream()
                .map(host -> host.strip().toLowerCase(Locale.ROOT))
                .toList();
    }

    public OutboundSettings withTimeout(Duration limit) {
        return new OutboundSettings(limit, maxResponseBytes, maxPerBackend, identityHosts);
    }

    public OutboundSettings withIdentityHosts(List<String> hosts) {
        return new OutboundSettings(timeout, maxResponseBytes, maxPerBackend, hosts);
    }
}
