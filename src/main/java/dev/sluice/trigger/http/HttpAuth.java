package dev.sluice.trigger.http;

import static dev.sluice.trigger.Param.Place.AUTH;
import static dev.sluice.trigger.Param.Place.METADATA;
import static java.util.Objects.requireNonNull;

import dev.sluice.net.Request;
import dev.sluice.net.Tls;
import dev.sluice.trigger.Checks;
import dev.sluice.trigger.Param;
import dev.sluice.trigger.TriggerContext;
import java.util.List;
import java.util.Locale;
import java.util.Objects;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** KEDA's {@code authModes} and their parameters, for any trigger that reads over HTTP. */
public record HttpAuth(
        @Param(
                value = "How to authenticate. `bearer`, `basic` and `oauth` exclude each other.",
                name = {"authModes", "authMode"},
                from = {METADATA, AUTH})
        List<Mode> modes,

        @Param(
                value = "For `bearer`.",
                name = {"bearerToken", "token"},
                from = AUTH,
                secret = true)
        @Nullable
        String bearerToken,

        @Param(value = "For `basic`.", from = AUTH) @Nullable
        String username,

        @Param(value = "For `basic`.", from = AUTH, secret = true) @Nullable
        String password,

        @Param(value = "For `tls`: the client's PEM certificate.", from = AUTH) @Nullable
        String cert,

        @Param(value = "For `tls`: its PEM key.", from = AUTH, secret = true) @Nullable
        String key,

        @Param(value = "For `tls`: the password of an encrypted key.", from = AUTH, secret = true) @Nullable
        String keyPassword,

        @Param(value = "A PEM authority to trust, in any mode or none.", from = AUTH) @Nullable
        String ca,

        @Param(value = "For `custom`: a header's name.", from = AUTH) @Nullable
        String customAuthHeader,

        @Param(value = "For `custom`: its value.", from = AUTH, secret = true) @Nullable
        String customAuthValue,

        @Param(
                value = "For `apiKey`.",
                from = {METADATA, AUTH},
                secret = true)
        @Nullable
        String apiKey,

        @Param(
                value = "For `apiKey`: where the key goes.",
                from = {METADATA, AUTH})
        @Nullable
        KeyPlace method,

        @Param(
                value = "For `apiKey`: its name, if not `X-API-KEY` in a header or `api_key` in the query.",
                from = {METADATA, AUTH})
        @Nullable
        String keyParamName,

        OAuthParameters oauth) {

    /** A way to authenticate. */
    public enum Mode {
        BEARER,
        BASIC,
        TLS,
        CUSTOM,
        OAUTH,
        API_KEY {
            @Override
            public String toString() {
                return "apiKey";
            }
        }
    }

    /** Where an API key is sent. */
    public enum KeyPlace {
        HEADER,
        QUERY
    }

    public void check(Checks checks) {
        if (Stream.of(Mode.BEARER, Mode.BASIC, Mode.OAUTH)
                        .filter(modes::contains)
                        .count()
                > 1) {
            checks.invalid("authModes", "authModes can have only one of bearer, basic and oauth");
            return;
        }
        for (Mode mode : modes) {
            List<String> needed = switch (mode) {
                case BEARER -> List.of("bearerToken");
                case BASIC -> List.of("username");
                case TLS -> List.of("cert", "key");
                case CUSTOM -> List.of("customAuthHeader", "customAuthValue");
                case OAUTH -> List.of("oauthTokenURI", "clientID");
                case API_KEY -> List.of("apiKey");
            };
            needed.forEach(name -> checks.require(
                    name,
                    "for the authentication mode "
                            + (mode == Mode.API_KEY ? mode : mode.name().toLowerCase(Locale.ROOT))));
        }
    }

    /** Whether the manifest brings certificates of its own. */
    public boolean hasCertificates() {
        return ca != null || modes.contains(Mode.TLS);
    }

    /** The request with every credential that does not change. Send it through {@link #caller}. */
    public Request apply(Request plain, boolean unsafeSsl) {
        Request request = plain.tls(tls(unsafeSsl));
        if (modes.contains(Mode.CUSTOM)) {
            request = request.header(requireNonNull(customAuthHeader), requireNonNull(customAuthValue));
        }
        if (modes.contains(Mode.API_KEY)) {
            request = method == KeyPlace.QUERY
                    ? request.query(Objects.toString(keyParamName, "api_key"), requireNonNull(apiKey))
                    : request.header(Objects.toString(keyParamName, "X-API-KEY"), requireNonNull(apiKey));
        }
        if (modes.contains(Mode.BASIC)) {
            request = request.basic(requireNonNull(username), password);
        }
        return modes.contains(Mode.BEARER) ? request.bearer(requireNonNull(bearerToken)) : request;
    }

    public Caller caller(TriggerContext context) throws Exception {
        return modes.contains(Mode.OAUTH) ? oauth.caller(tls(false), context) : Caller.plain(context);
    }

    private Tls tls(boolean unsafeSsl) {
        if (modes.contains(Mode.TLS)) {
            return new Tls(ca, cert, key, keyPassword, unsafeSsl);
        }
        return ca == null ? Tls.unverifiedIf(unsafeSsl) : new Tls(ca, null, null, null, unsafeSsl);
    }

    @Override
    public String toString() {
        return "HttpAuth" + modes;
    }
}
