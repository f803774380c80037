package dev.sluice.trigger.azure;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.sluice.net.Urls;
import dev.sluice.trigger.ReadException;
import java.net.URI;
import java.security.GeneralSecurityException;
import java.util.Base64;
import java.util.Map;
import java.util.TreeMap;
import javax.crypto.Mac;
import javax.crypto.spec.SecretKeySpec;
import org.jspecify.annotations.Nullable;

/** Azure's {@code Key=value;Key=value} settings. No message repeats any of it. */
final class ConnectionString {
    private final String parameter;
    private final Map<String, String> values = new TreeMap<>(String.CASE_INSENSITIVE_ORDER);

    ConnectionString(String parameter, String text) {
        this.parameter = parameter;
        for (String pair : text.split(";", -1)) {
            int equals = pair.indexOf('=');
            if (equals > 0 && !pair.substring(equals + 1).isBlank()) {
                values.put(
                        pair.substring(0, equals).strip(),
                        pair.substring(equals + 1).strip());
            }
        }
    }

    @Nullable
    String get(String key) {
        return values.get(key);
    }

    String required(String key) {
        String value = values.get(key);
        if (value == null) {
            throw malformed("has no " + key);
        }
        return value;
    }

    /** An address that was made from its parts. */
    URI url(String text) {
        try {
            return Urls.parse(text);
        } catch (IllegalArgumentException e) {
            throw malformed("does not give a valid address");
        }
    }

    ReadException malformed(String problem) {
        return ReadException.credential("the connection string in " + parameter + " " + problem);
    }

    /** The signature that Azure's shared keys make: HMAC-SHA256, in Base64. */
    static String sign(byte[] key, String text) {
        try {
            Mac mac = Mac.getInstance("HmacSHA256");
            mac.init(new SecretKeySpec(key, "HmacSHA256"));
            return Base64.getEncoder().encodeToString(mac.doFinal(text.getBytes(UTF_8)));
        } catch (GeneralSecurityException e) {
            throw new IllegalStateException(e);
        }
    }
}
