package dev.sluice.net;

import java.io.IOException;
import java.io.StringReader;
import java.security.PrivateKey;
import java.security.cert.CertificateException;
import java.security.cert.X509Certificate;
import java.util.ArrayList;
import java.util.List;
import org.bouncycastle.asn1.pkcs.PrivateKeyInfo;
import org.bouncycastle.asn1.x9.X9ObjectIdentifiers;
import org.bouncycastle.cert.X509CertificateHolder;
import org.bouncycastle.cert.jcajce.JcaX509CertificateConverter;
import org.bouncycastle.jce.provider.BouncyCastleProvider;
import org.bouncycastle.openssl.PEMEncryptedKeyPair;
import org.bouncycastle.openssl.PEMKeyPair;
import org.bouncycastle.openssl.PEMParser;
import org.bouncycastle.openssl.bc.BcPEMDecryptorProvider;
import org.bouncycastle.openssl.jcajce.JcaPEMKeyConverter;
import org.bouncycastle.operator.InputDecryptorProvider;
import org.bouncycastle.pkcs.PKCS8EncryptedPrivateKeyInfo;
import org.bouncycastle.pkcs.PKCSException;
import org.bouncycastle.pkcs.jcajce.JcePKCSPBEInputDecryptorProviderBuilder;
import org.jspecify.annotations.Nullable;

/** Certificates and keys from PEM text. Failures name the parameter and never quote it. */
public final class Pem {

    private Pem() {}

    public static List<X509Certificate> certificates(String parameter, String text) throws OutboundException {
        List<X509Certificate> found = new ArrayList<>();
        try (var parser = new PEMParser(new StringReader(text))) {
            for (Object block = parser.readObject(); block != null; block = parser.readObject()) {
                if (block instanceof X509CertificateHolder certificate) {
                    found.add(new JcaX509CertificateConverter().getCertificate(certificate));
                }
            }
        } catch (IOException | CertificateException | RuntimeException e) {
            found.clear();
        }
        if (found.isEmpty()) {
            throw new OutboundException(OutboundException.Kind.DENIED, parameter + " is not a PEM certificate");
        }
        return found;
    }

    /** The first private key in the text: PKCS#1, SEC 1 or PKCS#8, encrypted or not. */
    public static PrivateKey privateKey(String parameter, String text, @Nullable String password)
            throws OutboundException {
        char[] secret = password == null ? new char[0] : password.toCharArray();
        String problem = " is not a PEM private key";
        try (var parser = new PEMParser(new StringReader(text))) {
            for (Object block = parser.readObject(); block != null; block = parser.readObject()) {
                if (block instanceof PEMEncryptedKeyPair || block instanceof PKCS8EncryptedPrivateKeyInfo) {
                    problem = " is encrypted, and its password is missing or wrong";
                }
                PrivateKeyInfo key = switch (block) {
                    case PrivateKeyInfo plain -> plain;
                    case PEMKeyPair pair -> pair.getPrivateKeyInfo();
                    case PEMEncryptedKeyPair pair ->
                        pair.decryptKeyPair(new BcPEMDecryptorProvider(secret)).getPrivateKeyInfo();
                    case PKCS8EncryptedPrivateKeyInfo encrypted -> encrypted.decryptPrivateKeyInfo(decryptor(secret));
                    default -> null;
                };
                if (key != null) {
                    return new JcaPEMKeyConverter()
                            .setAlgorithmMapping(X9ObjectIdentifiers.id_ecPublicKey, "EC")
                            .getPrivateKey(key);
                }
            }
        } catch (IOException | PKCSException | RuntimeException e) {
            // The parser's message can quote the text.
        }
        throw new OutboundException(OutboundException.Kind.DENIED, parameter + problem);
    }

    private static InputDecryptorProvider decryptor(char[] password) {
        return new JcePKCSPBEInputDecryptorProviderBuilder()
                .setProvider(new BouncyCastleProvider())
                .build(password);
    }
}
