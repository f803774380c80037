package dev.sluice.trigger.kafka;

import static java.util.Objects.requireNonNull;

import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.Supplier;
import javax.security.auth.callback.Callback;
import javax.security.auth.callback.NameCallback;
import javax.security.auth.callback.PasswordCallback;
import javax.security.auth.callback.UnsupportedCallbackException;
import javax.security.auth.login.AppConfigurationEntry;
import org.apache.kafka.common.config.SaslConfigs;
import org.apache.kafka.common.security.auth.AuthenticateCallbackHandler;
import org.apache.kafka.common.security.auth.SaslExtensions;
import org.apache.kafka.common.security.auth.SaslExtensionsCallback;
import org.apache.kafka.common.security.authenticator.DefaultLogin;
import org.apache.kafka.common.security.oauthbearer.OAuthBearerToken;
import org.apache.kafka.common.security.oauthbearer.OAuthBearerTokenCallback;
import org.apache.kafka.common.security.oauthbearer.internals.OAuthBearerSaslClientProvider;
import org.apache.kafka.common.security.scram.ScramLoginModule;
import org.jspecify.annotations.Nullable;

/**
 * Hands Kafka's client its credentials as objects. The JAAS configuration, which can name any class to load, is then a
 * constant with nothing of the manifest's in it. Kafka creates this from the class name.
 */
public final class KafkaLogin implements AuthenticateCallbackHandler {
    private static final String CREDENTIALS = "sluice.credentials";

    /** @param secret the password, or the latest token */
    private record Credentials(String username, Supplier<String> secret, Map<String, String> extensions) {}

    private @Nullable Credentials credentials;

    static Map<String, Object> settings(
            String mechanism, String username, Supplier<String> secret, Map<String, String> extensions) {
        OAuthBearerSaslClientProvider.initialize();
        return Map.of(
                SaslConfigs.SASL_MECHANISM,
                mechanism,
                // With no options this module does nothing, so it suits every mechanism.
                SaslConfigs.SASL_JAAS_CONFIG,
                ScramLoginModule.class.getName() + " required;",
                SaslConfigs.SASL_LOGIN_CLASS,
                DefaultLogin.class,
                SaslConfigs.SASL_CLIENT_CALLBACK_HANDLER_CLASS,
                KafkaLogin.class,
                CREDENTIALS,
                new Credentials(username, secret, extensions));
    }

    @Override
    public void configure(Map<String, ?> settings, String mechanism, List<AppConfigurationEntry> jaas) {
        credentials = (Credentials) settings.get(CREDENTIALS);
    }

    @Override
    public void handle(Callback[] callbacks) throws UnsupportedCallbackException {
        Credentials given = requireNonNull(credentials);
        for (Callback callback : callbacks) {
            switch (callback) {
                case NameCallback name -> name.setName(given.username);
                case PasswordCallback password ->
                    password.setPassword(given.secret.get().toCharArray());
                case OAuthBearerTokenCallback token -> token.token(new Bearer(given.secret.get(), given.username));
                case SaslExtensionsCallback extensions -> extensions.extensions(new SaslExtensions(given.extensions));
                default -> throw new UnsupportedCallbackException(callback);
            }
        }
    }

    @Override
    public void close() {}

    /** A client sends the value alone. The broker works the rest out for itself. */
    private record Bearer(String value, String principalName) implements OAuthBearerToken {
        @Override
        public Set<String> scope() {
            return Set.of();
        }

        @Override
        public long lifetimeMs() {
            return Long.MAX_VALUE;
        }

        @Override
        public @Nullable Long startTimeMs() {
            return null;
        }
    }
}
