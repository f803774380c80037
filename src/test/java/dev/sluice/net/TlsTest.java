package dev.sluice.net;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.sluice.testkit.Certificates;
import dev.sluice.trigger.Harness;
import dev.sluice.trigger.StandIn;
import dev.sluice.trigger.StandIn.Reply;
import java.io.BufferedReader;
import java.io.IOException;
import java.io.InputStreamReader;
import java.io.StringWriter;
import java.net.InetAddress;
import java.net.InetSocketAddress;
import java.net.ProxySelector;
import java.net.ServerSocket;
import java.net.Socket;
import java.net.URI;
import java.security.KeyPair;
import java.security.KeyPairGenerator;
import java.security.PrivateKey;
import java.security.Signature;
import java.util.List;
import java.util.concurrent.FutureTask;
import java.util.stream.Stream;
import org.bouncycastle.jce.provider.BouncyCastleProvider;
import org.bouncycastle.openssl.PKCS8Generator;
import org.bouncycastle.openssl.jcajce.JcaMiscPEMGenerator;
import org.bouncycastle.openssl.jcajce.JcaPEMWriter;
import org.bouncycastle.openssl.jcajce.JcaPKCS8Generator;
import org.bouncycastle.openssl.jcajce.JceOpenSSLPKCS8EncryptorBuilder;
import org.bouncycastle.openssl.jcajce.JcePEMEncryptorBuilder;
import org.bouncycastle.util.io.pem.PemObjectGenerator;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class TlsTest {

    private static final Certificates AUTHORITY = new Certificates();
    private static final Tls TRUSTING = new Tls(AUTHORITY.caPem(), null, null, null, false);

    private final Harness harness = new Harness();
    private final Outbound outbound = harness.context().outbound();

    @AfterEach
    void close() {
        harness.close();
    }

    @Test
    void verifiesTheAuthorityAndTheNameUnlessToldNotTo() throws IOException {
        try (StandIn server = StandIn.https(AUTHORITY.server().sslContext(), _ -> Reply.text("ok"))) {
            Request request = Request.get(URI.create(server.url()));
            Request misnamed = request.at("other.test", server.port());

            assertThat(outbound.send(request.tls(TRUSTING)).text()).isEqualTo("ok");
            assertThat(outbound.send(misnamed.tls(Tls.unverifiedIf(true))).text())
                    .isEqualTo("ok");
            assertThatThrownBy(() -> outbound.send(request)).hasMessageContaining("is not trusted");
            assertThatThrownBy(() -> outbound.send(misnamed.tls(TRUSTING)))
                    .hasMessageContaining("is not trusted")
                    .hasMessageContaining("other.test");
            assertThatThrownBy(() -> outbound.send(request.tls(new Tls("private", null, null, null, false))))
                    .hasMessage("ca is not a PEM certificate");
        }
    }

    @Test
    void aClientCertificateDoesNotFollowARedirectToAnotherServer() throws IOException {
        Certificates.Identity client = AUTHORITY.client("sluice");
        var tls = new Tls(AUTHORITY.caPem(), client.certPem(), client.keyPem(), null, false);
        try (StandIn other = StandIn.mutualTls(AUTHORITY.server().sslContext(), _ -> Reply.text("ok"));
                StandIn first = StandIn.http(_ -> Reply.status(302).header("Location", other.url()))) {
            assertThat(outbound.send(Request.get(URI.create(other.url())).tls(tls))
                            .text())
                    .isEqualTo("ok");
            assertThatThrownBy(() ->
                            outbound.send(Request.get(URI.create(first.url())).tls(tls)))
                    .isInstanceOf(OutboundException.class);
            assertThat(other.calls()).hasSize(1);
        }
    }

    @Test
    void tunnelsThroughAProxy() throws Exception {
        try (StandIn server = StandIn.https(
                        AUTHORITY.issue("source", "source.invalid").sslContext(), _ -> Reply.text("ok"));
                var proxy = new ServerSocket(0, 1, InetAddress.getLoopbackAddress());
                var proxied =
                        new Outbound(outbound.settings(), Harness::loopbackOnly, ProxySelector.of((InetSocketAddress)
                                proxy.getLocalSocketAddress()))) {
            var answer = new FutureTask<>(() -> proxied.send(Request.get(URI.create("https://source.invalid/"))
                            .bearer("private")
                            .tls(TRUSTING))
                    .text());
            Thread.startVirtualThread(answer);
            proxy.setSoTimeout(30_000);
            try (Socket client = proxy.accept();
                    var target = new Socket(InetAddress.getLoopbackAddress(), server.port())) {
                List<String> head = new BufferedReader(new InputStreamReader(client.getInputStream(), UTF_8))
                        .lines()
                        .takeWhile(line -> !line.isEmpty())
                        .toList();
                client.getOutputStream().write("HTTP/1.1 200 OK\r\n\r\n".getBytes(UTF_8));
                Thread.startVirtualThread(
                        new FutureTask<>(() -> client.getInputStream().transferTo(target.getOutputStream())));
                Thread.startVirtualThread(
                        new FutureTask<>(() -> target.getInputStream().transferTo(client.getOutputStream())));

                assertThat(answer.get()).isEqualTo("ok");
                assertThat(head)
                        .startsWith("CONNECT source.invalid:443 HTTP/1.1")
                        .noneMatch(line -> line.contains("private"));
            }
        }
    }

    @ParameterizedTest
    @CsvSource({"RSA, SHA256withRSA", "EC, SHA256withECDSA"})
    void readsAKeyInEveryUsualForm(String algorithm, String signing) throws Exception {
        var provider = new BouncyCastleProvider();
        var generator = KeyPairGenerator.getInstance(algorithm, provider);
        generator.initialize(algorithm.equals("RSA") ? 1024 : 256);
        KeyPair pair = generator.generateKeyPair();
        PrivateKey key = pair.getPrivate();
        char[] password = "sesame".toCharArray();
        List<String> plain = List.of(
                pem(new JcaMiscPEMGenerator(key)),
                AUTHORITY.caPem() + pem(new JcaPKCS8Generator(key, null)).replace("\n", "\r\n"));
        List<String> encrypted = List.of(
                pem(new JcaMiscPEMGenerator(
                        key,
                        new JcePEMEncryptorBuilder("AES-256-CBC")
                                .setProvider(provider)
                                .build(password))),
                pem(new JcaPKCS8Generator(
                        key,
                        new JceOpenSSLPKCS8EncryptorBuilder(PKCS8Generator.AES_256_CBC)
                                .setProvider(provider)
                                .setPassword(password)
                                .build())));

        for (String text : Stream.concat(plain.stream(), encrypted.stream()).toList()) {
            Signature signer = Signature.getInstance(signing);
            signer.initSign(Pem.privateKey("key", text, "sesame"));
            Signature verifier = Signature.getInstance(signing, provider);
            verifier.initVerify(pair.getPublic());
            assertThat(verifier.verify(signer.sign())).isTrue();
        }
        for (String text : encrypted) {
            assertThatThrownBy(() -> Pem.privateKey("key", text, "wrong"))
                    .hasMessage("key is encrypted, and its password is missing or wrong");
        }
        assertThatThrownBy(() -> Pem.privateKey("key", plain.getFirst().substring(0, 90), null))
                .hasMessage("key is not a PEM private key");
    }

    private static String pem(PemObjectGenerator content) throws IOException {
        var text = new StringWriter();
        try (var writer = new JcaPEMWriter(text)) {
            writer.writeObject(content);
        }
        return text.toString();
    }
}
