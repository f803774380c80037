package dev.sluice.trigger.kafka;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.sluice.net.Urls;
import dev.sluice.trigger.broker.ServerUrl;
import java.io.IOException;
import java.net.URI;
import java.security.GeneralSecurityException;
import java.security.MessageDigest;
import java.time.Instant;
import java.util.Base64;
import java.util.HexFormat;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeMap;
import java.util.stream.Collectors;
import javax.crypto.Mac;
import javax.crypto.spec.SecretKeySpec;
import javax.security.auth.callback.Callback;
import javax.security.auth.callback.UnsupportedCallbackException;
import javax.security.auth.login.AppConfigurationEntry;
import org.apache.kafka.common.security.auth.AuthenticateCallbackHandler;
import org.apache.kafka.common.security.oauthbearer.OAuthBearerValidatorCallback;
import org.apache.kafka.common.security.oauthbearer.internals.secured.BasicOAuthBearerToken;

/** Stands in for MSK's IAM check inside a real broker. It works the signature out without the AWS SDK. */
public final class MskStandIn implements AuthenticateCallbackHandler {
    static final String SECRET_KEY = "msk-secret-key-6b1e";

    @Override
    public void handle(Callback[] callbacks) throws IOException, UnsupportedCallbackException {
        if (!(callbacks[0] instanceof OAuthBearerValidatorCallback check)) {
            throw new UnsupportedCallbackException(callbacks[0]);
        }
        try {
            if (isSigned(URI.create(new String(Base64.getUrlDecoder().decode(check.tokenValue()), UTF_8)))) {
                long expires = Instant.now().plusSeconds(900).toEpochMilli();
                check.token(new BasicOAuthBearerToken(check.tokenValue(), Set.of(), expires, "iam", null));
            } else {
                check.error("invalid_token", null, null);
            }
        } catch (GeneralSecurityException e) {
            throw new IOException(e);
        }
    }

    private static boolean isSigned(URI url) throws GeneralSecurityException {
        var query = new TreeMap<>(ServerUrl.options(url.getRawQuery()));
        String signature = query.remove("X-Amz-Signature");
        query.remove("User-Agent");
        String canonical = query.entrySet().stream()
                .map(parameter -> parameter.getKey() + "=" + Urls.encode(parameter.getValue()))
                .collect(Collectors.joining(
                        "&", "GET\n/\n", "\nhost:kafka.eu-west-1.amazonaws.com\n\nhost\n" + sha256("")));
        String time = query.get("X-Amz-Date");
        List<String> scope = List.of(time.substring(0, 8), "eu-west-1", "kafka-cluster", "aws4_request");
        byte[] key = ("AWS4" + SECRET_KEY).getBytes(UTF_8);
        for (String part : scope) {
            key = hmac(key, part);
        }
        String signed = String.join("\n", "AWS4-HMAC-SHA256", time, String.join("/", scope), sha256(canonical));
        return "kafka-cluster:Connect".equals(query.get("Action"))
                && HexFormat.of().formatHex(hmac(key, signed)).equals(signature);
    }

    private static byte[] hmac(byte[] key, String text) throws GeneralSecurityException {
        Mac mac = Mac.getInstance("HmacSHA256");
        mac.init(new SecretKeySpec(key, "HmacSHA256"));
        return mac.doFinal(text.getBytes(UTF_8));
    }

    private static String sha256(String text) throws GeneralSecurityException {
        return HexFormat.of().formatHex(MessageDigest.getInstance("SHA-256").digest(text.getBytes(UTF_8)));
    }

    @Override
    public void configure(Map<String, ?> settings, String mechanism, List<AppConfigurationEntry> jaas) {}

    @Override
    public void close() {}
}
