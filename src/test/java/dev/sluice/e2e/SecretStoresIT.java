package dev.sluice.e2e;

import static dev.sluice.testkit.Await.eventually;
import static org.assertj.core.api.Assertions.assertThat;

import dev.sluice.testkit.Await;
import dev.sluice.testkit.Chart;
import dev.sluice.testkit.ControlPlane;
import dev.sluice.testkit.LocalGauge;
import dev.sluice.testkit.LocalVault;
import dev.sluice.testkit.Scratch;
import dev.sluice.testkit.SluiceProcess;
import dev.sluice.testkit.TestNamespace;
import dev.sluice.trigger.StandIn;
import dev.sluice.trigger.cloud.LocalIssuer;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.Map;
import org.junit.jupiter.api.Test;

/** The packaged Sluice, with the chart's rights and the administrator's settings, and a real Vault. */
class SecretStoresIT {

    @Test
    void workloadsScaleOnCredentialsFromOutsideSecretsAndFollowARotationInVault() throws Exception {
        TestNamespace shop = ControlPlane.shared().namespace("stores");
        String name = shop.name();
        shop.kubectl("create", "serviceaccount", "reader");
        shop.kubectl("create", "secret", "generic", "client", "--from-literal=secret=PRIVATE");
        LocalVault vault = LocalVault.shared();
        vault.trust(shop, "reader");
        vault.put(name, Map.of("token", "PRIVATE-first"));
        Path file = Scratch.file("api.json", "{\"token\": \"PRIVATE-file\"}");
        Path classes = Scratch.directory("classes").resolve("loaded.log");

        try (var viaVault = new LocalGauge(3);
                var viaFile = new LocalGauge(2);
                var viaAccount = new LocalGauge(2);
                var viaOAuth = new LocalGauge(2);
                StandIn issuer = StandIn.http(call -> call.hasBasic("shop", "PRIVATE")
                        ? LocalIssuer.token("PRIVATE-" + call.form("audience"))
                        : StandIn.Reply.status(401));
                SluiceProcess sluice = Chart.install(
                                shop,
                                "crds.install=false",
                                "namespaces={" + name + "}",
                                "rbac.serviceAccountTokens[0].namespace=" + name,
                                "rbac.serviceAccountTokens[0].name=reader")
                        .set("sluice.credentials.token-audiences", "*/other=none," + name + "/reader=metrics")
                        .set("sluice.credentials.file-directory", file.getParent())
                        .jvm("-Xlog:class+load:file=" + classes + "::filecount=0")
                        .start()) {
            Scaled scaled = scale(sluice, shop, "vault", viaVault, "TriggerAuthentication", "bearer", """
                    hashiCorpVault:
                      address: %s
                      authentication: kubernetes
                      mount: %2$s
                      role: reader
                      credential: {serviceAccountName: reader}
                      secrets: [{parameter: token, path: secret/data/%2$s, key: token}]
                    """.formatted(
                            vault.url(), name));
            eventually(() -> assertThat(shop.replicas("vault")).isEqualTo(3));
            assertThat(viaVault.authorization()).isEqualTo("Bearer PRIVATE-first");
            vault.put(name, Map.of("token", "PRIVATE-second"));

            scale(
                    sluice,
                    shop,
                    name,
                    viaFile,
                    "ClusterTriggerAuthentication",
                    "bearer",
                    "filePath: " + file.getFileName());
            scale(
                    sluice,
                    shop,
                    "account",
                    viaAccount,
                    "TriggerAuthentication",
                    "bearer",
                    "boundServiceAccountToken: [{parameter: token, serviceAccountName: reader}]");
            scale(sluice, shop, "oauth", viaOAuth, "TriggerAuthentication", "oauth", """
                    oauth2:
                      clientId: shop
                      clientSecret: {valueFrom: {secretKeyRef: {name: client, key: secret}}}
                      tokenUrl: %s
                      tokenUrlParams: {audience: gauge}
                    """.formatted(issuer.url()));
            eventually(() -> assertThat(viaAccount.authorization()).startsWith("Bearer ey"));
            eventually(() -> assertThat(viaOAuth.authorization()).isEqualTo("Bearer PRIVATE-gauge"));
            eventually(() -> assertThat(viaFile.authorization()).isEqualTo("Bearer PRIVATE-file"));

            Await.patiently()
                    .atMost(Duration.ofSeconds(90))
                    .untilAsserted(() -> assertThat(viaVault.authorization()).isEqualTo("Bearer PRIVATE-second"));
            assertThat(vault.requests("auth/" + name + "/login")).isEqualTo(1);
            assertThat(issuer.calls()).hasSize(1);
            assertThat(sluice.log() + scaled.api() + scaled.manifest() + scaled.decisions() + scaled.events())
                    .contains("Vault path secret/data/" + name)
                    .doesNotContain("PRIVATE");
            assertThat(Files.readAllLines(classes))
                    .filteredOn(line -> line.matches(
                            ".* (software\\.amazon|dev\\.sluice\\.credentials\\.(Aws|Azure|Gcp|Vault)Store ).*"))
                    .singleElement()
                    .asString()
                    .contains("VaultStore");
        }
    }

    private static Scaled scale(
            SluiceProcess sluice,
            TestNamespace shop,
            String name,
            LocalGauge gauge,
            String kind,
            String mode,
            String spec) {
        shop.deployment(name, 1);
        shop.apply("apiVersion: keda.sh/v1alpha1\nkind: %s\nmetadata: {name: %s}\nspec:\n%s"
                .formatted(kind, name, spec.indent(2)));
        return new Scaled(sluice, shop, "scaledobjects", name).scaling("""
                triggers:
                  - type: metrics-api
                    metadata: {url: '%s', valueLocation: value, targetValue: '1', authMode: %s}
                    authenticationRef: {name: %s, kind: %s}
                """.formatted(gauge.url(), mode, name, kind));
    }
}
