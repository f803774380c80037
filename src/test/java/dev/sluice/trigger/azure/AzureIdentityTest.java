package dev.sluice.trigger.azure;

import static dev.sluice.trigger.Harness.assertFailure;
import static dev.sluice.trigger.Harness.with;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.sluice.decision.Reading.Failure.Kind;
import dev.sluice.net.Response;
import dev.sluice.testkit.LocalServiceBus;
import dev.sluice.testkit.Ports;
import dev.sluice.trigger.Harness;
import dev.sluice.trigger.PodIdentity;
import dev.sluice.trigger.StandIn;
import dev.sluice.trigger.cloud.AccessToken;
import dev.sluice.trigger.cloud.LocalIssuer;
import dev.sluice.trigger.cloud.MovableClock;
import java.net.URI;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import java.util.function.UnaryOperator;
import java.util.stream.Stream;
import org.junit.jupiter.api.AutoClose;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

/** A trigger reaches Azure only over TLS with a public certificate, so local servers are read one layer below it. */
class AzureIdentityTest {
    private static final PodIdentity OWN = PodIdentity.of(PodIdentity.Provider.AZURE_WORKLOAD);

    private final MovableClock time = new MovableClock();

    @AutoClose
    private final Harness harness = new Harness().clock(time.clock);

    @AutoClose
    private final StandIn entra = LocalIssuer.entra(harness);

    @Test
    void tradesTheServiceAccountsTokenOnceForAllUsers() throws Exception {
        try (AccessToken first = token(OWN);
                AccessToken second = token(OWN)) {
            assertThat(List.of(first.get(), second.get())).containsOnly(LocalIssuer.AZURE_TOKEN);
            assertThat(entra.calls()).hasSize(1);
            assertThat(entra.lastCall().path()).isEqualTo("/home-tenant/oauth2/v2.0/token");
            assertThat(entra.lastCall().form("client_id")).isEqualTo("sluice-client");
            assertThat(entra.lastCall().form("scope")).isEqualTo("https://vault.azure.net/.default");

            time.advance(Duration.ofMinutes(56));
            first.get();
            assertThat(entra.calls()).hasSize(2);
        }
    }

    @Test
    void aManifestMayChooseTheClientTheTenantAndAListedAuthority() throws Exception {
        harness.trust("127.0.0.1");
        try (StandIn other = StandIn.http(LocalIssuer::entra);
                AccessToken token = token(identity("team-client", "team-tenant", other.url()))) {
            assertThat(token.get()).isEqualTo(LocalIssuer.AZURE_TOKEN);
            assertThat(other.lastCall().path()).startsWith("/team-tenant/");
            assertThat(other.lastCall().form("client_id")).isEqualTo("team-client");
        }
    }

    @Test
    void theServiceAccountsTokenGoesToNoOtherAuthorityOrPath() {
        assertThatThrownBy(() -> token(identity(null, "team-tenant", entra.url())))
                .hasMessageContaining("not sent to 127.0.0.1");
        assertThatThrownBy(() -> token(identity(null, "../other?", null))).hasMessageContaining("tenant");
        assertThat(entra.calls()).isEmpty();
    }

    @Test
    void aRefusalGivesMicrosoftsCodeAndNoMore() throws Exception {
        try (AccessToken token = token(identity("unfederated", null, null))) {
            assertThatThrownBy(token::get)
                    .hasMessageEndingWith("refused to issue a token: invalid_client (AADSTS700213)");
        }
    }

    @Test
    void saysWhatSluicesPodLacks() {
        harness.environment("AZURE_FEDERATED_TOKEN_FILE", "");

        assertThatThrownBy(() -> token(OWN)).hasMessageContaining("AZURE_FEDERATED_TOKEN_FILE is not set");
    }

    @Test
    void anApplicationsSecretGetsATokenToo() throws Exception {
        try (AccessToken token = AzureTokens.clientSecret(
                URI.create(entra.url()),
                "team-tenant",
                "app",
                "application-secret",
                "https://vault.azure.net",
                harness.context())) {
            assertThat(token.get()).isEqualTo(LocalIssuer.AZURE_TOKEN);
        }
    }

    @ParameterizedTest
    @CsvSource({
        "AzurePublicCloud, shop.servicebus.windows.net",
        "azureusgovernment, shop.servicebus.usgovcloudapi.net",
        "AzureChinaCloud, shop.servicebus.chinacloudapi.cn"
    })
    void eachCloudHasItsOwnDomainWhichNeedsNoListing(String spelling, String host) throws Exception {
        AzureCloud cloud = Stream.of(AzureCloud.values())
                .filter(c -> c.toString().equalsIgnoreCase(spelling))
                .findFirst()
                .orElseThrow();

        try (MessagingAccess access =
                new ServiceBusTrigger.Access(null, "shop", cloud, "ignored.test", OWN).open(harness.context())) {
            assertThat(access.address).isEqualTo(URI.create("https://" + host));
        }
    }

    @ParameterizedTest
    @ValueSource(strings = {"azure-servicebus", "azure-queue", "azure-blob", "azure-eventhub", "azure-pipelines"})
    void noTokenIsFetchedForAHostThatIsNotListed(String type) {
        assertFailure(harness.read(type, privateCloud()), Kind.INVALID)
                .contains("own identity is not sent to shop.tenant.test");
        assertThat(entra.calls()).isEmpty();
    }

    @ParameterizedTest
    @CsvSource({
        "azure-servicebus, https://servicebus.azure.net/.default",
        "azure-queue, https://storage.azure.com/.default",
        "azure-blob, https://storage.azure.com/.default",
        "azure-eventhub, https://eventhubs.azure.net/.default"
    })
    void aListedHostIsCalledWithATokenForItsService(String type, String scope) {
        harness.trust("*.tenant.test");
        int closed = Ports.free();

        assertFailure(harness.read(type, with(privateCloud(), "endpointSuffix", "tenant.test:" + closed)), Kind.SOURCE)
                .contains("cannot connect to shop.tenant.test:" + closed);
        assertThat(entra.lastCall().form("scope")).isEqualTo(scope);
    }

    @ParameterizedTest
    @CsvSource({"azure-servicebus, namespace", "azure-queue, accountName", "azure-eventhub, storageEndpointSuffix"})
    void aNameCannotBeMoreThanPartOfAHost(String type, String parameter) {
        assertFailure(harness.read(type, with(privateCloud(), parameter, "tenant.test/#")), Kind.INVALID)
                .contains(parameter);
    }

    @Test
    void storageAcceptsTheToken() throws Exception {
        harness.trust("127.0.0.1");
        try (var storage = new LocalStorage();
                var account = StorageAccount.of(
                        StorageAccount.Service.QUEUE,
                        URI.create(storage.server.url() + "/shop"),
                        AzureCloud.PUBLIC,
                        OWN,
                        harness.context())) {
            assertThat(account.send("GET", "orders", Map.of("comp", "metadata"), Response::status))
                    .isEqualTo(200);
        }
    }

    @Test
    void eventHubsAcceptsTheToken() throws Exception {
        try (var hubs = new LocalEventHubs();
                var namespace = new EventHubNamespace(
                        ownAccess(hubs.port()), harness.context().outbound())) {
            hubs.partitions = List.of(new EventHubNamespace.Partition(0, 1, false));

            assertThat(namespace.partitionIds("telemetry")).containsExactly("0");
        }
    }

    @Test
    void serviceBusGetsTheTokenOnANamedPathOnlyOnceItIsKnownNotToBeARelay() throws Exception {
        try (LocalServiceBus bus = LocalServiceBus.start();
                var namespace = new ServiceBusNamespace(ownAccess(bus.port()), harness.context())) {
            bus.acceptToken(LocalIssuer.AZURE_TOKEN);
            bus.setQueue("orders", 5);
            assertThat(namespace.count(null, "orders")).isEqualTo(5);
            assertThat(namespace.count(null, "orders")).isEqualTo(5);
            assertThat(bus.requests()).as("the kind is asked once").isEqualTo(3);

            bus.setKind("Relay");
            time.advance(Duration.ofMinutes(11));
            assertThatThrownBy(() -> namespace.count(null, "orders"))
                    .hasMessageContaining("not a Service Bus namespace");

            bus.denyListing();
            time.advance(Duration.ofMinutes(11));
            assertThatThrownBy(() -> namespace.count(null, "orders"))
                    .hasMessageContaining("a role on the whole namespace");
            assertThat(bus.requests()).as("only the kind was asked").isEqualTo(5);
        }
    }

    @Test
    void aListedNamespaceNeedsARoleOnTheQueueAlone() throws Exception {
        harness.trust("127.0.0.1");
        try (LocalServiceBus bus = LocalServiceBus.start();
                var namespace = new ServiceBusNamespace(ownAccess(bus.port()), harness.context())) {
            bus.acceptToken(LocalIssuer.AZURE_TOKEN);
            bus.denyListing();
            bus.setQueue("orders", 5);

            assertThat(namespace.count(null, "orders")).isEqualTo(5);
        }
    }

    /** Stands for a namespace under Azure's own domain, which is permitted without being listed. */
    private MessagingAccess ownAccess(int port) throws Exception {
        return new MessagingAccess(URI.create("http://127.0.0.1:" + port), null, token(OWN), UnaryOperator.identity());
    }

    /** The parameters of every Azure trigger at once. */
    private static Map<String, String> privateCloud() {
        return with(
                Map.of("cloud", "Private", "endpointSuffix", "tenant.test", "storageEndpointSuffix", "tenant.test"),
                "namespace",
                "shop",
                "accountName",
                "shop",
                "eventHubNamespace",
                "shop",
                "storageAccountName",
                "shop",
                "queueName",
                "orders",
                "blobContainerName",
                "uploads",
                "eventHubName",
                "telemetry",
                "organizationURL",
                "https://shop.tenant.test/shop",
                "poolID",
                "1");
    }

    private AccessToken token(PodIdentity identity) throws Exception {
        return AzureTokens.workload(identity, AzureCloud.PUBLIC, "https://vault.azure.net/", harness.context());
    }

    private static PodIdentity identity(String client, String tenant, String authority) {
        return new PodIdentity(
                PodIdentity.Provider.AZURE_WORKLOAD, client, tenant, authority, null, null, false, "default");
    }
}
