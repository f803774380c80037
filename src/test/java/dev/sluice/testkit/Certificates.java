package dev.sluice.testkit;

import static java.nio.charset.StandardCharsets.US_ASCII;

import java.io.IOException;
import java.math.BigInteger;
import java.nio.file.Files;
import java.nio.file.Path;
import java.security.GeneralSecurityException;
import java.security.KeyPair;
import java.security.KeyPairGenerator;
import java.security.KeyStore;
import java.security.cert.Certificate;
import java.security.cert.X509Certificate;
import java.time.Duration;
import java.time.Instant;
import java.util.Arrays;
import java.util.Base64;
import java.util.Date;
import java.util.concurrent.Callable;
import java.util.concurrent.atomic.AtomicLong;
import javax.net.ssl.KeyManager;
import javax.net.ssl.KeyManagerFactory;
import javax.net.ssl.SSLContext;
import javax.net.ssl.TrustManagerFactory;
import org.bouncycastle.asn1.x500.X500Name;
import org.bouncycastle.asn1.x509.BasicConstraints;
import org.bouncycastle.asn1.x509.ExtendedKeyUsage;
import org.bouncycastle.asn1.x509.Extension;
import org.bouncycastle.asn1.x509.GeneralName;
import org.bouncycastle.asn1.x509.GeneralNames;
import org.bouncycastle.asn1.x509.KeyPurposeId;
import org.bouncycastle.asn1.x509.KeyUsage;
import org.bouncycastle.cert.X509v3CertificateBuilder;
import org.bouncycastle.cert.jcajce.JcaX509CertificateConverter;
import org.bouncycastle.cert.jcajce.JcaX509v3CertificateBuilder;
import org.bouncycastle.operator.OperatorCreationException;
import org.bouncycastle.operator.jcajce.JcaContentSignerBuilder;
import org.bouncycastle.util.IPAddress;

/** A throwaway certificate authority. Keys are EC P-256 in PKCS#8. Make a second one to get an untrusted peer. */
public final class Certificates {
    /** The password of the key stores made here. */
    public static final String PASSWORD = "changeit";

    private static final AtomicLong SERIAL = new AtomicLong();

    private final X500Name name = new X500Name("CN=Test authority " + SERIAL.incrementAndGet());
    private final KeyPair keys = unchecked(Certificates::newKeys);
    private final X509Certificate authority = unchecked(() -> sign(draft(name, keys)
            .addExtension(Extension.basicConstraints, true, new BasicConstraints(true))
            .addExtension(Extension.keyUsage, true, new KeyUsage(KeyUsage.keyCertSign | KeyUsage.cRLSign))));

    public String caPem() {
        return pem("CERTIFICATE", unchecked(authority::getEncoded));
    }

    public Path caFile() {
        return Scratch.file("ca.pem", caPem());
    }

    /** For a server on this machine: valid for localhost and 127.0.0.1. */
    public Identity server() {
        return issue("localhost", "localhost", "127.0.0.1");
    }

    public Identity client(String commonName) {
        return issue(commonName);
    }

    /** A certificate, for use by a server or a client, that is valid for these host names and addresses. */
    public Identity issue(String commonName, String... hosts) {
        return unchecked(() -> {
            KeyPair subject = newKeys();
            var purposes = new KeyPurposeId[] {KeyPurposeId.id_kp_serverAuth, KeyPurposeId.id_kp_clientAuth};
            var draft = draft(new X500Name("CN=" + commonName), subject)
                    .addExtension(Extension.extendedKeyUsage, false, new ExtendedKeyUsage(purposes));
            if (hosts.length > 0) {
                GeneralName[] names = Arrays.stream(hosts)
                        .map(host -> new GeneralName(
                                IPAddress.isValid(host) ? GeneralName.iPAddress : GeneralName.dNSName, host))
                        .toArray(GeneralName[]::new);
                draft.addExtension(Extension.subjectAlternativeName, false, new GeneralNames(names));
            }
            return new Identity(subject, sign(draft));
        });
    }

    /** Trusts this authority alone and presents no certificate. */
    public SSLContext sslContext() {
        return unchecked(() -> context(null));
    }

    /** A key and its certificate. */
    public final class Identity {
        private final KeyPair subject;
        private final X509Certificate certificate;

        private Identity(KeyPair subject, X509Certificate certificate) {
            this.subject = subject;
            this.certificate = certificate;
        }

        public String certPem() {
            return pem("CERTIFICATE", unchecked(certificate::getEncoded));
        }

        public String keyPem() {
            return pem("PRIVATE KEY", subject.getPrivate().getEncoded());
        }

        public Path certFile() {
            return Scratch.file("cert.pem", certPem());
        }

        public Path keyFile() {
            return Scratch.file("key.pem", keyPem());
        }

        /** A PKCS#12 file with the key, its chain and the authority as a trusted entry. */
        public Path keyStoreFile() {
            return unchecked(() -> {
                Path file = Scratch.directory("keystore").resolve("keystore.p12");
                try (var out = Files.newOutputStream(file)) {
                    keyStore().store(out, PASSWORD.toCharArray());
                }
                return file;
            });
        }

        /** Presents this certificate and trusts its authority alone. */
        public SSLContext sslContext() {
            return unchecked(() -> {
                var factory = KeyManagerFactory.getInstance(KeyManagerFactory.getDefaultAlgorithm());
                factory.init(keyStore(), PASSWORD.toCharArray());
                return context(factory.getKeyManagers());
            });
        }

        private KeyStore keyStore() throws GeneralSecurityException, IOException {
            KeyStore store = trustStore();
            var chain = new Certificate[] {certificate, authority};
            store.setKeyEntry("key", subject.getPrivate(), PASSWORD.toCharArray(), chain);
            return store;
        }
    }

    private SSLContext context(KeyManager[] keyManagers) throws GeneralSecurityException, IOException {
        var trust = TrustManagerFactory.getInstance(TrustManagerFactory.getDefaultAlgorithm());
        trust.init(trustStore());
        SSLContext context = SSLContext.getInstance("TLS");
        context.init(keyManagers, trust.getTrustManagers(), null);
        return context;
    }

    private KeyStore trustStore() throws GeneralSecurityException, IOException {
        KeyStore store = KeyStore.getInstance("PKCS12");
        store.load(null, null);
        store.setCertificateEntry("ca", authority);
        return store;
    }

    private X509v3CertificateBuilder draft(X500Name subject, KeyPair subjectKeys) {
        Instant now = Instant.now();
        return new JcaX509v3CertificateBuilder(
                name,
                BigInteger.valueOf(SERIAL.incrementAndGet()),
                Date.from(now.minus(Duration.ofDays(1))),
                Date.from(now.plus(Duration.ofDays(30))),
                subject,
                subjectKeys.getPublic());
    }

    private X509Certificate sign(X509v3CertificateBuilder draft)
            throws GeneralSecurityException, OperatorCreationException {
        var signer = new JcaContentSignerBuilder("SHA256withECDSA").build(keys.getPrivate());
        return new JcaX509CertificateConverter().getCertificate(draft.build(signer));
    }

    private static KeyPair newKeys() throws GeneralSecurityException {
        var generator = KeyPairGenerator.getInstance("EC");
        generator.initialize(256);
        return generator.generateKeyPair();
    }

    private static String pem(String label, byte[] der) {
        String body = Base64.getMimeEncoder(64, "\n".getBytes(US_ASCII)).encodeToString(der);
        return "-----BEGIN " + label + "-----\n" + body + "\n-----END " + label + "-----\n";
    }

    private static <T> T unchecked(Callable<T> step) {
        try {
            return step.call();
        } catch (Exception e) {
            throw new IllegalStateException("Cannot make a test certificate", e);
        }
    }
}
