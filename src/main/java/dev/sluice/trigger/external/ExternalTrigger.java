package dev.sluice.trigger.external;

import static dev.sluice.trigger.Param.Place.AUTH;

import dev.sluice.decision.Signal;
import dev.sluice.net.Tls;
import dev.sluice.trigger.About;
import dev.sluice.trigger.AllMetadata;
import dev.sluice.trigger.Checks;
import dev.sluice.trigger.Param;
import dev.sluice.trigger.Source;
import dev.sluice.trigger.TriggerContext;
import dev.sluice.trigger.TriggerType;
import dev.sluice.trigger.broker.Endpoint;
import dev.sluice.trigger.broker.Rules;
import dev.sluice.trigger.external.wire.ScaledObjectRef;
import java.math.BigDecimal;
import org.jspecify.annotations.Nullable;

/** The {@code external} trigger. */
class ExternalTrigger implements TriggerType<ExternalTrigger.Parameters> {
    record Parameters(
            @Param(
                    "`host:port` of the scaler, with or without `dns:///`. Calls are spread over all the name's addresses.")
            String scalerAddress,

            @Param("Whether to use TLS. A caCert or a client certificate implies it.")
            boolean enableTLS,

            @Param("Whether to accept any server certificate.")
            boolean unsafeSsl,

            @Param(value = "PEM certificates to trust, beside the JVM's own.", from = AUTH) @Nullable
            String caCert,

            @Param(value = "The client's PEM certificate.", from = AUTH) @Nullable
            String tlsClientCert,

            @Param(value = "The client's PEM private key.", from = AUTH, secret = true) @Nullable
            String tlsClientKey,

            AllMetadata metadata) {

        Endpoint server() {
            if (scalerAddress.matches("(?s)unix(-abstract)?:\\D.*")) {
                throw new IllegalArgumentException("the scaler may not be a Unix socket");
            }
            return Endpoint.parse(scalerAddress.replaceFirst("^(dns|passthrough):///", ""), 443);
        }
    }

    /** The {@code external-push} trigger. */
    static final class Push extends ExternalTrigger {
        @Override
        public About about() {
            return about("A value from an external scaler, which can also have it read at once through StreamIsActive.")
                    .note(
                            "A stream that ends is opened again after 1 s, and at most 30 s apart. Polling goes on meanwhile.");
        }

        @Override
        Source source(ScalerChannel channel, ScaledObjectRef owner) {
            return new PushSource(channel, owner);
        }
    }

    @Override
    public Class<Parameters> parameters() {
        return Parameters.class;
    }

    @Override
    public About about() {
        return about(
                "A value, its target and its activity, from a gRPC service that follows KEDA's external scaler contract.");
    }

    static About about(String summary) {
        return About.standIn(summary, "a gRPC server in the tests, with KEDA's names and field numbers")
                .unsupported("tlsCertFile", "pass the certificate as caCert through a TriggerAuthentication")
                .note(
                        "The scaler is sent the resource's name and namespace and all of the trigger's metadata, in which each"
                                + " key that ends in `FromEnv` has its variable's value. Of several metrics, the reading is the one"
                                + " that asks for the most replicas.")
                .note("No value, or one that is not finite, is a failure; KEDA reads NaN as 0. A failure shows the gRPC"
                        + " status code and not the scaler's own message.");
    }

    @Override
    public void check(Parameters p, Checks checks) {
        Rules.parses(checks, "scalerAddress", p::server);
    }

    @Override
    public Signal signal(Parameters p) {
        return new Signal.Measured(null, BigDecimal.ZERO, Signal.Nature.METRIC);
    }

    @Override
    public Scope scope(Parameters p) {
        return Scope.OWNER;
    }

    /** A read is three calls, for each of which the scaler may ask a source of its own. */
    @Override
    public int timeoutFactor(Parameters p) {
        return 3;
    }

    @Override
    public Source open(Parameters p, TriggerContext context) throws Exception {
        boolean secure = p.enableTLS || p.caCert != null || p.tlsClientCert != null;
        var key = new ScalerChannel.Key(
                p.server(), secure ? new Tls(p.caCert, p.tlsClientCert, p.tlsClientKey, null, p.unsafeSsl) : null);
        var owner = ScaledObjectRef.newBuilder()
                .setName(context.owner().name())
                .setNamespace(context.owner().namespace())
                .putAllScalerMetadata(p.metadata.values())
                .build();
        var channel = context.clients()
                .lease(key, () -> new ScalerChannel(key, context.outbound().guard()));
        return source(channel.get(), owner).closing(channel);
    }

    Source source(ScalerChannel channel, ScaledObjectRef owner) {
        return new ScalerSource(channel, owner);
    }
}
