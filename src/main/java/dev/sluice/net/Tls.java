package dev.sluice.net;

import java.io.IOException;
import java.net.Socket;
import java.security.GeneralSecurityException;
import java.security.KeyStore;
import java.security.PrivateKey;
import java.security.cert.CertificateException;
import java.security.cert.X509Certificate;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import javax.net.ssl.KeyManager;
import javax.net.ssl.KeyManagerFactory;
import javax.net.ssl.SSLContext;
import javax.net.ssl.SSLEngine;
import javax.net.ssl.TrustManager;
import javax.net.ssl.TrustManagerFactory;
import javax.net.ssl.X509ExtendedTrustManager;
import javax.net.ssl.X509TrustManager;
import org.jspecify.annotations.Nullable;

/**
 * How to secure a connection. Equal values share connections.
 *
 * @param ca PEM certificates to trust, beside the JVM's own
 * @param cert the client's PEM certificate chain
 * @param key the client's PEM private key
 * @param insecure whether to accept any server certificate, for any name
 */
public record Tls(
        @Nullable String ca,
        @Nullable String cert,
        @Nullable String key,
        @Nullable String keyPassword,
        boolean insecure) {

    public static final Tls DEFAULT = new Tls(null, null, null, null, false);

    public static Tls unverifiedIf(boolean insecure) {
        return insecure ? new Tls(null, null, null, null, true) : DEFAULT;
    }

    /** A new context. A failure names the part that cannot be read. */
    public SSLContext sslContext() throws OutboundException {
        try {
            SSLContext context = SSLContext.getInstance("TLS");
            context.init(keyManagers(), new TrustManager[] {trustManager()}, null);
            return context;
        } catch (GeneralSecurityException e) {
            throw new IllegalStateException(e);
        }
    }

    /** Empty without a client certificate. */
    public KeyManager[] keyManagers() throws OutboundException {
        if (cert == null && key == null) {
            return new KeyManager[0];
        }
        if (cert == null || key == null) {
            throw new OutboundException(OutboundException.Kind.DENIED, "a client certificate needs both cert and key");
        }
        X509Certificate[] chain = Pem.certificates("cert", cert).toArray(X509Certificate[]::new);
        PrivateKey privateKey = Pem.privateKey("key", key, keyPassword);
        try {
            KeyStore store = emptyStore();
            store.setKeyEntry("client", privateKey, new char[0], chain);
            var factory = KeyManagerFactory.getInstance(KeyManagerFactory.getDefaultAlgorithm());
            factory.init(store, new char[0]);
            return factory.getKeyManagers();
        } catch (GeneralSecurityException | IOException e) {
            throw new OutboundException(OutboundException.Kind.DENIED, "cert and key do not make a client certificate");
        }
    }

    public X509TrustManager trustManager() throws OutboundException {
        if (insecure) {
            return new TrustAnyServer();
        }
        List<X509Certificate> roots = new ArrayList<>(ca == null ? List.of() : Pem.certificates("ca", ca));
        try {
            X509TrustManager system = trusting(null);
            if (roots.isEmpty()) {
                return system;
            }
            Collections.addAll(roots, system.getAcceptedIssuers());
            KeyStore store = emptyStore();
            for (X509Certificate root : roots) {
                store.setCertificateEntry("root-" + store.size(), root);
            }
            return trusting(store);
        } catch (GeneralSecurityException | IOException e) {
            throw new IllegalStateException(e);
        }
    }

    Tls withoutClientCertificate() {
        return new Tls(ca, null, null, null, insecure);
    }

    private static X509TrustManager trusting(@Nullable KeyStore roots) throws GeneralSecurityException {
        var factory = TrustManagerFactory.getInstance(TrustManagerFactory.getDefaultAlgorithm());
        factory.init(roots);
        return (X509TrustManager) factory.getTrustManagers()[0];
    }

    /** JKS, because PKCS#12 would spend 10,000 hash rounds on protecting a key that never leaves memory. */
    private static KeyStore emptyStore() throws GeneralSecurityException, IOException {
        KeyStore store = KeyStore.getInstance("JKS");
        store.load(null, null);
        return store;
    }

    @Override
    public String toString() {
        return "Tls[ca=" + (ca != null) + ", cert=" + (cert != null) + ", insecure=" + insecure + "]";
    }

    /** The extended kind, since the JVM would wrap a plain one in a check of the host name. */
    private static final class TrustAnyServer extends X509ExtendedTrustManager {
        @Override
        public void checkServerTrusted(X509Certificate[] chain, String type) {}

        @Override
        public void checkServerTrusted(X509Certificate[] chain, String type, Socket socket) {}

        @Override
        public void checkServerTrusted(X509Certificate[] chain, String type, SSLEngine engine) {}

        @Override
        public void checkClientTrusted(X509Certificate[] chain, String type) throws CertificateException {
            throw new CertificateException("Only for outbound connections");
        }

        @Override
        public void checkClientTrusted(X509Certificate[] chain, String type, Socket socket)
                throws CertificateException {
            checkClientTrusted(chain, type);
        }

        @Override
        public void checkClientTrusted(X509Certificate[] chain, String type, SSLEngine engine)
                throws CertificateException {
            checkClientTrusted(chain, type);
        }

        @Override
        public X509Certificate[] getAcceptedIssuers() {
            return new X509Certificate[0];
        }
    }
}
