package dev.sluice.net;

import java.util.List;
import java.util.regex.Pattern;

/**
 * The hosts that may be sent Sluice's own identity.
 *
 * <p>A provider's whole domain will not do: anyone can get a name under amazonaws.com or azure.com for a machine, load
 * balancer or gateway of their own. Only services that the provider itself answers for are listed.
 */
final class IdentityHosts {

    private static final Pattern AWS = Pattern.compile(
            "((sqs|sts|monitoring|secretsmanager|aps|aps-workspaces|[a-z0-9.-]+\\.kafka(-serverless)?)(-fips)?\\.[a-z]{2,4}(-[a-z]+)+-\\d+|sts|([a-z]{2}(-[a-z]+)+-\\d+\\.)?queue)"
                    + "\\.(amazonaws\\.com(\\.cn)?|amazonaws\\.eu|api\\.aws)");

    private static final List<String> PROVIDERS = List.of(
            "*.servicebus.windows.net",
            "*.servicebus.usgovcloudapi.net",
            "*.servicebus.chinacloudapi.cn",
            "*.queue.core.windows.net",
            "*.queue.core.usgovcloudapi.net",
            "*.queue.core.chinacloudapi.cn",
            "*.blob.core.windows.net",
            "*.blob.core.usgovcloudapi.net",
            "*.blob.core.chinacloudapi.cn",
            "*.vault.azure.net",
            "*.vault.usgovcloudapi.net",
            "*.vault.azure.cn",
            "*.prometheus.monitor.azure.com",
            "*.prometheus.monitor.azure.us",
            "*.prometheus.monitor.azure.cn",
            "*.postgres.database.azure.com",
            "*.postgres.database.usgovcloudapi.net",
            "*.postgres.database.chinacloudapi.cn",
            "login.microsoftonline.com",
            "login.microsoftonline.us",
            "login.chinacloudapi.cn",
            "login.partner.microsoftonline.cn",
            "dev.azure.com",
            "*.visualstudio.com",
            "monitoring.googleapis.com",
            "secretmanager.googleapis.com",
            "oauth2.googleapis.com",
            "sts.googleapis.com",
            "iamcredentials.googleapis.com");

    private IdentityHosts() {}

    static boolean trusts(String host, List<String> listed) {
        return AWS.matcher(host).matches() || isListed(host, PROVIDERS) || isListed(host, listed);
    }

    static boolean isListed(String host, List<String> listed) {
        return listed.stream()
                .anyMatch(entry -> entry.startsWith("*.") ? host.endsWith(entry.substring(1)) : host.equals(entry));
    }
}
