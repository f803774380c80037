package dev.sluice.net;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.sluice.trigger.Harness;
import dev.sluice.trigger.StandIn;
import dev.sluice.trigger.StandIn.Reply;
import java.io.IOException;
import java.net.InetAddress;
import java.net.InetSocketAddress;
import java.net.ProxySelector;
import java.net.URI;
import java.time.Duration;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

/** Even with a broken guard, no test here would connect to anything but its own server on the loopback address. */
class AddressGuardTest {

    private static final OutboundSettings SETTINGS = OutboundSettings.DEFAULTS.withTimeout(Duration.ofSeconds(30));

    @ParameterizedTest
    @ValueSource(
            strings = {
                "169.254.169.254",
                "169.254.170.2",
                "fe80::1",
                "fd00:ec2::254",
                "100.100.100.200",
                "168.63.129.16",
                "::ffff:169.254.169.254",
                "64:ff9b::a9fe:a9fe",
                "::169.254.169.254"
            })
    void refusesAnAddressWrittenOutOrBehindAName(String address) {
        var guard = new AddressGuard(
                _ -> new InetAddress[] {InetAddress.ofLiteral("10.0.0.1"), InetAddress.ofLiteral(address)});

        assertThatThrownBy(() -> guard.resolve(address))
                .isInstanceOf(OutboundException.class)
                .hasMessageContaining("metadata address");
        assertThatThrownBy(() -> guard.check("innocent.test")).isInstanceOf(OutboundException.class);
    }

    @ParameterizedTest
    @ValueSource(strings = {"10.96.0.1", "127.0.0.1", "::1", "fd00:10:96::1", "100.64.0.1"})
    void allowsTheAddressesOfAClustersOwnServices(String address) throws IOException {
        assertThat(new AddressGuard(Harness::loopbackOnly).resolve(address))
                .containsExactly(InetAddress.ofLiteral(address));
    }

    @ParameterizedTest
    @ValueSource(strings = {"0xa9fea9fe", "0251.0376.0251.0376", "2852039166", "Metadata.Google.Internal."})
    void refusesOtherSpellingsThatOnlyAProxyWouldResolve(String host) {
        assertThatThrownBy(() -> new AddressGuard(Harness::loopbackOnly).check(host))
                .hasMessageContaining("metadata address");
    }

    @Test
    void refusesAtConnectionOnARedirectAndBeforeAProxy() {
        // The name's first address is the test's own live server, so a client that skipped the guard would end there.
        AddressGuard.Resolver names =
                _ -> new InetAddress[] {InetAddress.getLoopbackAddress(), InetAddress.ofLiteral("169.254.0.1")};
        try (StandIn server = StandIn.http(_ -> Reply.text("reached"));
                StandIn redirector =
                        StandIn.http(_ -> Reply.status(302).header("Location", "http://sly.test:" + server.port()));
                var direct = new Outbound(SETTINGS, names, ProxySelector.of(null));
                var proxied = new Outbound(
                        SETTINGS,
                        names,
                        ProxySelector.of(new InetSocketAddress(InetAddress.getLoopbackAddress(), server.port())))) {
            Request sly = Request.get(URI.create("http://sly.test:" + server.port()));

            assertRefused(direct, sly);
            assertRefused(direct, Request.get(URI.create(redirector.url())));
            assertRefused(proxied, sly);
            assertThat(server.calls()).isEmpty();
        }
    }

    @ParameterizedTest
    @CsvSource({
        "sqs.eu-west-1.amazonaws.com, true",
        "SQS.cn-north-1.amazonaws.com.cn., true",
        "shop.vault.azure.net, true",
        "b-1.shop.abc.c2.kafka.eu-west-1.amazonaws.com, true",
        "monitoring.googleapis.com, true",
        "vault.corp.test, true",
        "a.b.inside.test, true",
        "inside.test, false",
        "evilinside.test, false",
        "sqs.eu-west-1.amazonaws.com.evil.test, false",
        "abc.execute-api.eu-west-1.amazonaws.com, false",
        "ec2-1-2-3-4.compute-1.amazonaws.com, false",
        "mine.westeurope.cloudapp.azure.com, false",
        "mine.storage.googleapis.com, false"
    })
    void trustsOnlyProvidersOwnServicesAndListedHostsWithItsIdentity(String host, boolean trusted) {
        try (var outbound = new Outbound(
                SETTINGS.withIdentityHosts(List.of("Vault.corp.test", "*.inside.test")),
                Harness::loopbackOnly,
                ProxySelector.of(null))) {
            assertThat(outbound.trustedForOwnIdentity(host)).isEqualTo(trusted);
        }
    }

    private static void assertRefused(Outbound outbound, Request request) {
        assertThatThrownBy(() -> outbound.send(request))
                .isInstanceOfSatisfying(
                        OutboundException.class, e -> assertThat(e.kind()).isEqualTo(OutboundException.Kind.REFUSED));
    }
}
