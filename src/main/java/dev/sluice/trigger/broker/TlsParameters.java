package dev.sluice.trigger.broker;

import static dev.sluice.trigger.Param.Place.AUTH;

import dev.sluice.net.Tls;
import dev.sluice.trigger.Param;
import org.jspecify.annotations.Nullable;

/** The certificates for a broker or a database. */
public record TlsParameters(
        @Param(value = "PEM certificates to trust, beside the JVM's own.", from = AUTH) @Nullable
        String ca,

        @Param(
                value = "The client's PEM certificate.",
                name = {"cert", "Cert"},
                from = AUTH)
        @Nullable
        String cert,

        @Param(value = "The client's PEM private key.", from = AUTH, secret = true) @Nullable
        String key,

        @Param(value = "The password of an encrypted key.", from = AUTH, secret = true) @Nullable
        String keyPassword) {

    public Tls tls(boolean insecure) {
        return new Tls(ca, cert, key, keyPassword, insecure);
    }
}
