package dev.sluice.credentials;

import dev.sluice.net.Request;
import dev.sluice.net.Urls;
import java.net.URI;
import java.util.List;
import java.util.Locale;
import java.util.Optional;
import java.util.regex.Pattern;
import org.springframework.boot.context.properties.bind.DefaultValue;

/**
 * What the administrator allows, under {@code sluice.credentials.}.
 *
 * @param tokenAudiences entries {@code NAMESPACE/ACCOUNT=AUDIENCE}, where either name may be {@code *}
 * @param vaultAddresses the Vault servers that Sluice may log in to as itself
 * @param vaultAudience the audience of every token that is made for a Vault login
 * @param serviceAccount Sluice's own, in its namespace
 * @param fileDirectory where a filePath starts; empty to allow none
 */
public record CredentialSettings(
        @DefaultValue List<String> tokenAudiences,
        @DefaultValue List<String> vaultAddresses,
        @DefaultValue("vault") String vaultAudience,
        @DefaultValue("sluice") String serviceAccount,
        @DefaultValue("") String fileDirectory) {

    private static final Pattern APPROVAL = Pattern.compile("(\\*|[-a-z0-9]+)/(\\*|[-.a-z0-9]+)=\\S+");

    public CredentialSettings {
        for (String entry : tokenAudiences) {
            if (!APPROVAL.matcher(entry).matches()) {
                throw new IllegalArgumentException(
                        "sluice.credentials.token-audiences: '" + entry + "' must be NAMESPACE/ACCOUNT=AUDIENCE");
            }
        }
        try {
            vaultAddresses.forEach(Urls::parse);
        } catch (IllegalArgumentException e) {
            throw new IllegalArgumentException("sluice.credentials.vault-addresses: each " + e.getMessage(), e);
        }
        // The API server takes a request for no audience as one for its own.
        if (vaultAudience.isBlank()) {
            throw new IllegalArgumentException("sluice.credentials.vault-audience cannot be empty");
        }
    }

    /** From the first entry that fits. */
    Optional<String> audience(String namespace, String account) {
        return tokenAudiences.stream()
                .map(entry -> entry.split("[/=]", 3))
                .filter(parts -> fits(parts[0], namespace) && fits(parts[1], account))
                .map(parts -> parts[2])
                .findFirst();
    }

    boolean listsVault(URI address) {
        return vaultAddresses.stream()
                .map(Urls::parse)
                .anyMatch(listed -> place(listed).equals(place(address)));
    }

    private static boolean fits(String pattern, String name) {
        return pattern.equals("*") || pattern.equals(name);
    }

    /** Scheme, port and path all count: another of each may be another server behind the same name. */
    private static List<Object> place(URI address) {
        return List.of(
                address.getScheme().toLowerCase(Locale.ROOT),
                Urls.host(address).toLowerCase(Locale.ROOT),
                Request.get(address).port(),
                address.getRawPath().replaceFirst("/$", ""));
    }
}
