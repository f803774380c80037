package dev.sluice.trigger.azure;

import static java.util.Objects.requireNonNull;

import dev.sluice.trigger.Checks;
import java.net.URI;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/** Azure's clouds, as KEDA spells them. */
public enum AzureCloud {
    PUBLIC("AzurePublicCloud", "login.microsoftonline.com", "windows.net"),
    US_GOVERNMENT("AzureUSGovernmentCloud", "login.microsoftonline.us", "usgovcloudapi.net"),
    CHINA("AzureChinaCloud", "login.chinacloudapi.cn", "chinacloudapi.cn"),
    GERMAN("AzureGermanCloud", "login.microsoftonline.de", "cloudapi.de"),
    /** Azure Stack or an air-gapped cloud, whose addresses the manifest gives. */
    PRIVATE("Private", "login.microsoftonline.com", ""),
    PUBLIC_SHORT("AzureCloud", "login.microsoftonline.com", "windows.net"),
    US_GOVERNMENT_SHORT("AzureUSGovernment", "login.microsoftonline.us", "usgovcloudapi.net");

    private static final Pattern HOST = Pattern.compile("[A-Za-z0-9][A-Za-z0-9.-]{0,250}(:\\d{1,5})?");

    private final String spelling;
    private final String login;
    private final String domain;

    AzureCloud(String spelling, String login, String domain) {
        this.spelling = spelling;
        this.login = login;
        this.domain = domain;
    }

    /** Where tokens are issued. */
    public URI authority() {
        return URI.create("https://" + login);
    }

    /**
     * The address of a namespace or a storage account.
     *
     * @param service what stands between its name and the cloud's domain, such as {@code blob.core}
     * @param privateSuffix all that follows its name in a private cloud
     */
    URI address(String name, String service, @Nullable String privateSuffix) {
        String host = name + "." + (this == PRIVATE ? requireNonNull(privateSuffix) : service + "." + domain);
        return URI.create("https://" + host);
    }

    /** Reports a parameter that becomes part of a host name, if it is missing or could be more than that. */
    static void checkHostPart(Checks checks, String parameter, @Nullable String value, String when) {
        checks.require(parameter, when);
        if (value != null && !HOST.matcher(value).matches()) {
            checks.invalid(parameter, parameter + " must be part of a host name: letters, digits, dots and hyphens");
        }
    }

    /** The same for a suffix, which only a private cloud uses. */
    void checkSuffix(Checks checks, String parameter, @Nullable String value) {
        if (this == PRIVATE) {
            checkHostPart(checks, parameter, value, "when cloud is Private");
        }
    }

    @Override
    public String toString() {
        return spelling;
    }
}
