package dev.sluice.trigger.kafka;

import static java.util.Objects.requireNonNull;

import dev.sluice.trigger.broker.Sockets;
import java.security.KeyStore;
import java.util.Map;
import java.util.Set;
import javax.net.ssl.SSLContext;
import javax.net.ssl.SSLEngine;
import org.apache.kafka.common.security.auth.SslEngineFactory;
import org.jspecify.annotations.Nullable;

/** Has Kafka's client use a TLS context that Sluice has made. Kafka creates it from the class name. */
public final class KafkaTls implements SslEngineFactory {
    /** The setting whose value is the context. */
    static final String CONTEXT = "sluice.tls";

    private @Nullable SSLContext context;

    @Override
    public void configure(Map<String, ?> settings) {
        context = (SSLContext) settings.get(CONTEXT);
    }

    @Override
    public SSLEngine createClientSslEngine(String host, int port, String endpointIdentification) {
        SSLEngine engine = requireNonNull(context).createSSLEngine(host, port);
        engine.setUseClientMode(true);
        engine.setSSLParameters(Sockets.verifyingName(engine.getSSLParameters()));
        return engine;
    }

    @Override
    public SSLEngine createServerSslEngine(String host, int port) {
        throw new UnsupportedOperationException("Only for clients");
    }

    @Override
    public boolean shouldBeRebuilt(Map<String, Object> settings) {
        return false;
    }

    @Override
    public Set<String> reconfigurableConfigs() {
        return Set.of();
    }

    @Override
    public @Nullable KeyStore keystore() {
        return null;
    }

    @Override
    public @Nullable KeyStore truststore() {
        return null;
    }

    @Override
    public void close() {}
}
