package dev.sluice.trigger.kafka;

import static dev.sluice.trigger.Param.Place.AUTH;
import static dev.sluice.trigger.Param.Place.ENV;
import static dev.sluice.trigger.Param.Place.METADATA;

import dev.sluice.trigger.Checks;
import dev.sluice.trigger.Param;
import dev.sluice.trigger.aws.AwsAuthentication;
import dev.sluice.trigger.broker.Endpoint;
import dev.sluice.trigger.broker.Rules;
import dev.sluice.trigger.broker.TlsParameters;
import dev.sluice.trigger.broker.Toggle;
import java.net.URI;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** Where a Kafka cluster is and how to log in.  */
record KafkaAccess(
        @Param(
                value = "`host:port` of one or more brokers.",
                from = {METADATA, ENV},
                required = true)
        List<String> bootstrapServers,

        @Param(
                value = "Whether to use TLS.",
                from = {METADATA, AUTH},
                otherwise = "disable")
        Toggle tls,

        @Param("Whether to accept any broker certificate.") boolean unsafeSsl,
        TlsParameters certificates,

        @Param(
                value = "How to log in.",
                from = {METADATA, AUTH},
                otherwise = "none")
        Sasl sasl,

        @Param(value = "The user, or for `oauthbearer` the client ID.", from = AUTH) @Nullable
        String username,

        @Param(value = "The password, or for `oauthbearer` the client secret.", from = AUTH, secret = true) @Nullable
        String password,

        @Param(
                value = "For `oauthbearer`: where the token comes from.",
                from = {METADATA, AUTH},
                otherwise = "bearer")
        TokenProvider saslTokenProvider,

        @Param(value = "For `oauthbearer`: the OAuth2 token endpoint.", from = AUTH) @Nullable
        URI oauthTokenEndpointUri,

        @Param(value = "For `oauthbearer`: the scopes to ask for.", from = AUTH)
        List<String> scopes,

        @Param(value = "For `oauthbearer`: SASL extensions to send with the token.", from = AUTH)
        Map<String, String> oauthExtensions,

        @Param("For `aws_msk_iam`: the cluster's region.") @Nullable
        String awsRegion,

        AwsAuthentication aws) {

    private static final int PORT = 9092;

    enum Sasl {
        NONE,
        PLAINTEXT,
        SCRAM_SHA256,
        SCRAM_SHA512,
        OAUTHBEARER,
        AWS_MSK_IAM,
        GSSAPI
    }

    enum TokenProvider {
        BEARER,
        AWS_MSK_IAM
    }

    boolean usesMskIam() {
        return sasl == Sasl.AWS_MSK_IAM || (sasl == Sasl.OAUTHBEARER && saslTokenProvider == TokenProvider.AWS_MSK_IAM);
    }

    /** Whether the token may be signed with anything but keys that the manifest's author supplied. */
    boolean usesOwnIdentity() {
        return usesMskIam()
                && (aws.podIdentity() != null
                        || aws.awsRoleArn() != null
                        || aws.identityOwner() != AwsAuthentication.Owner.POD);
    }

    List<Endpoint> brokers() {
        return bootstrapServers.stream().map(text -> Endpoint.parse(text, PORT)).toList();
    }

    void check(Checks checks) {
        Rules.parses(checks, "bootstrapServers", this::brokers);
        if (sasl == Sasl.GSSAPI) {
            checks.invalid("sasl", "sasl gssapi is not supported; use another mechanism or a client certificate");
        } else if (usesMskIam()) {
            checks.require("awsRegion", "for aws_msk_iam");
            aws.check(checks, awsRegion);
            if (tls != Toggle.ENABLE && (checks.bound() || checks.given("tls"))) {
                checks.invalid("tls", "aws_msk_iam needs tls set to enable");
            }
        } else if (sasl != Sasl.NONE
                && (checks.bound() || checks.given("saslTokenProvider") || sasl != Sasl.OAUTHBEARER)) {
            checks.require("username", "for SASL");
            checks.require("password", "for SASL");
            if (sasl == Sasl.OAUTHBEARER) {
                checks.require("oauthTokenEndpointUri", "for oauthbearer");
            }
        }
    }
}
