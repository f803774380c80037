package dev.sluice.resource;

import com.fasterxml.jackson.annotation.JsonPropertyDescription;
import io.fabric8.generator.annotation.Required;
import io.fabric8.generator.annotation.Size;
import java.util.List;
import org.jspecify.annotations.Nullable;

@Part
public record HashiCorpVault(
        @Required @JsonPropertyDescription("The server's URL.")
        String address,

        @Required @OneOf({"token", "kubernetes"}) @JsonPropertyDescription("How to log in.")
        String authentication,

        @JsonPropertyDescription("The Vault Enterprise namespace.") @Nullable
        String namespace,

        @JsonPropertyDescription("The role for a kubernetes login.") @Nullable
        String role,

        @JsonPropertyDescription("The path at which the kubernetes login method is mounted.") @Nullable
        String mount,

        @JsonPropertyDescription("What to log in with.") @Nullable
        Credential credential,

        @Required @Size(min = 1) @JsonPropertyDescription("The values to fetch.")
        List<Secret> secrets) {

    @Part
    public record Credential(
            @JsonPropertyDescription("A Vault token, in plain text.") @Nullable
            String token,

            @JsonPropertyDescription("The path of a service account's token file.") @Nullable
            String serviceAccount,

            @JsonPropertyDescription("The service account to log in as.") @Nullable
            String serviceAccountName) {

        @Override
        public String toString() {
            return "Credential[hidden]";
        }
    }

    @Part
    public record Secret(
            @Required @JsonPropertyDescription("The trigger parameter to set.")
            String parameter,

            @Required @JsonPropertyDescription("The secret's path.")
            String path,

            @Required @JsonPropertyDescription("The key in it.")
            String key,

            @OneOf({"", "secret", "secretV2", "pki"})
            @JsonPropertyDescription("The engine: key-value version 1 or 2, or a certificate to issue.")
            @Nullable
            String type,

            @JsonPropertyDescription("The certificate to ask for, when type is pki.") @Nullable
            PkiData pkiData) {}

    @Part
    public record PkiData(
            @JsonPropertyDescription("The subject's common name.") @Nullable
            String commonName,

            @JsonPropertyDescription("Further host names or mail addresses, joined by commas.") @Nullable
            String altNames,

            @JsonPropertyDescription("IP addresses, joined by commas.") @Nullable
            String ipSans,

            @JsonPropertyDescription("URIs, joined by commas.") @Nullable
            String uriSans,

            @JsonPropertyDescription("Other alternative names, joined by commas.") @Nullable
            String otherSans,

            @JsonPropertyDescription("How long the certificate lasts.") @Nullable
            String ttl,

            @JsonPropertyDescription("The encoding, such as pem.") @Nullable
            String format) {}
}
