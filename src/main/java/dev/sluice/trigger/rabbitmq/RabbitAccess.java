package dev.sluice.trigger.rabbitmq;

import static dev.sluice.trigger.Param.Place.AUTH;
import static dev.sluice.trigger.Param.Place.ENV;
import static dev.sluice.trigger.Param.Place.METADATA;

import dev.sluice.net.Tls;
import dev.sluice.trigger.Checks;
import dev.sluice.trigger.Param;
import dev.sluice.trigger.PodIdentity;
import dev.sluice.trigger.azure.AzureTokens;
import dev.sluice.trigger.broker.Endpoint;
import dev.sluice.trigger.broker.Rules;
import dev.sluice.trigger.broker.ServerUrl;
import dev.sluice.trigger.broker.TlsParameters;
import dev.sluice.trigger.broker.Toggle;
import dev.sluice.trigger.http.OAuthParameters;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Where RabbitMQ is and how to log in. */
record RabbitAccess(
        @Param(
                value =
                        "`amqp[s]://user:password@host:port/vhost`, or the management API's `http[s]://user:password@host:port/[path/]vhost`.",
                from = {METADATA, AUTH, ENV},
                secret = true)
        String host,

        @Param(
                value = "The protocol, which must agree with the scheme of host.",
                from = {METADATA, AUTH},
                otherwise = "auto")
        Protocol protocol,

        @Param(
                value = "The virtual host, instead of the one in host.",
                from = {METADATA, AUTH})
        @Nullable
        String vhostName,

        @Param(
                value = "The user, instead of the one in host.",
                from = {AUTH, ENV})
        @Nullable
        String username,

        @Param(
                value = "That user's password.",
                from = {AUTH, ENV},
                secret = true)
        @Nullable
        String password,

        @Param(
                value = "Whether to use ca, cert and key. The scheme of host says whether there is TLS at all.",
                from = AUTH,
                otherwise = "disable")
        Toggle tls,

        @Param("Whether to accept any server certificate.") boolean unsafeSsl,
        TlsParameters certificates,

        OAuthParameters oauth,

        @Param(
                value =
                        "For the pod identity `azure-workload` over HTTP: what to ask a token for. The administrator must list the host.",
                from = AUTH)
        @Nullable
        String workloadIdentityResource,

        @Nullable PodIdentity identity) {

    /** These tune a connection, which Sluice shares and so sets up itself. The others name files. */
    static final List<String> URL_OPTIONS =
            List.of("auth_mechanism", "channel_max", "connection_timeout", "frame_max", "heartbeat");

    enum Protocol {
        AUTO,
        AMQP,
        HTTP
    }

    ServerUrl url() {
        ServerUrl url = ServerUrl.parse(host);
        ServerUrl.allowOnly(url.options().keySet(), URL_OPTIONS);
        return url;
    }

    Endpoint server() {
        ServerUrl url = url();
        return Endpoint.parse(
                url.hosts(),
                switch (url.scheme()) {
                    case "amqp" -> 5672;
                    case "amqps" -> 5671;
                    case "http" -> 80;
                    case "https" -> 443;
                    default -> throw new IllegalArgumentException("the scheme must be amqp, amqps, http or https");
                });
    }

    /** AUTO while the host is still to come from a Secret or a variable. */
    Protocol spoken() {
        if (host.isEmpty()) {
            return protocol;
        }
        return host.regionMatches(true, 0, "http", 0, 4) ? Protocol.HTTP : Protocol.AMQP;
    }

    String vhost() {
        String path = url().path();
        String written = ServerUrl.decode(spoken() == Protocol.HTTP ? path.substring(path.lastIndexOf('/') + 1) : path);
        if (vhostName != null) {
            return vhostName;
        }
        return written.isEmpty() ? "/" : written;
    }

    @Nullable
    String user() {
        return username != null ? username : url().user();
    }

    @Nullable
    String secret() {
        return username != null ? password : url().password();
    }

    Tls security() {
        return tls == Toggle.ENABLE ? certificates.tls(unsafeSsl) : Tls.unverifiedIf(unsafeSsl);
    }

    void check(Checks checks) {
        if (!host.isEmpty()) {
            Rules.parses(checks, "host", () -> {
                server();
                vhost();
            });
        }
        if (protocol != Protocol.AUTO && protocol != spoken()) {
            checks.invalid("protocol", "protocol does not agree with the scheme of host");
        }
        if (username != null || password != null) {
            checks.require("username", "with a password");
            checks.require("password", "with a username");
        }
        if (workloadIdentityResource != null && (spoken() == Protocol.AMQP || !AzureTokens.isWorkload(identity))) {
            checks.invalid(
                    "workloadIdentityResource",
                    "workloadIdentityResource needs the HTTP protocol and the pod identity azure-workload");
        }
        if (oauth.given()) {
            List.of("oauthTokenURI", "clientID", "clientSecret").forEach(part -> checks.require(part, "for OAuth2"));
            if (spoken() == Protocol.AMQP || username != null) {
                checks.invalid("oauthTokenURI", "OAuth2 needs the HTTP protocol, and excludes username and password");
            }
        }
    }
}
