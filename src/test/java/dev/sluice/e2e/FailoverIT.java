package dev.sluice.e2e;

import static dev.sluice.testkit.Await.eventually;
import static dev.sluice.testkit.Await.throughout;
import static dev.sluice.testkit.Await.until;
import static org.assertj.core.api.Assertions.assertThat;

import dev.sluice.testkit.Accounts;
import dev.sluice.testkit.Await;
import dev.sluice.testkit.ControlPlane;
import dev.sluice.testkit.LocalGauge;
import dev.sluice.testkit.LocalPostgres;
import dev.sluice.testkit.SluiceProcess;
import dev.sluice.testkit.TestNamespace;
import io.fabric8.kubernetes.api.model.coordination.v1.LeaseSpec;
import java.time.Duration;
import java.time.Instant;
import java.util.List;
import java.util.function.Predicate;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.parallel.Isolated;

/** Two replicas and a second shard on one PostgreSQL. The cases take turns, and each leaves both replicas running. */
@Isolated
class FailoverIT {

    private static ControlPlane plane;
    private static TestNamespace namespace;
    private static String database;
    private static List<SluiceProcess> replicas;
    private static List<String> users;

    private final LocalGauge gauge = new LocalGauge(0);

    @BeforeAll
    static void start() {
        plane = ControlPlane.options().audit().start();
        namespace = plane.namespace("failover");
        database = LocalPostgres.shared().newDatabase();
        List<Accounts.Account> accounts =
                List.of(plane.accounts().newAdministrator(), plane.accounts().newAdministrator());
        users = accounts.stream().map(Accounts.Account::name).toList();
        replicas = accounts.stream()
                .map(account -> options("!shard")
                        .kubeconfig(plane.kubeconfig(account.token()))
                        .start())
                .toList();
    }

    private static SluiceProcess.Options options(String selector) {
        return SluiceProcess.on(plane)
                .set("sluice.label-selector", selector)
                .set("spring.datasource.url", LocalPostgres.shared().jdbcUrl(database))
                .set("spring.datasource.username", LocalPostgres.USER)
                .set("spring.datasource.password", LocalPostgres.PASSWORD);
    }

    @AfterAll
    static void stop() {
        replicas.forEach(SluiceProcess::close);
        plane.close();
    }

    @AfterEach
    void closeGauge() {
        namespace.kubectl("delete", "scaledobjects,scaledjobs", "--all");
        gauge.close();
    }

    @Test
    void aCleanStopHandsOverWithoutWaitingForTheLease() {
        Scaled worker = worker("clean");
        SluiceProcess leader = leader();
        LeaseSpec before = lease();
        Instant stopped = Instant.now();
        leader.server().stop();

        assertThat(Duration.between(stopped, takenOver(before))).isLessThan(Duration.ofSeconds(2));
        gauge.set(3);
        eventually(() -> assertThat(namespace.replicas(worker.name())).isEqualTo(3));
        leader.server().start();
    }

    @Test
    void aKillInTheMiddleOfABurstGivesNoExtraAndNoMissingJob() {
        SluiceProcess leader = leader();
        LeaseSpec before = lease();
        // Suspended, so that the Job controller's pods do not compete for the processor.
        namespace.apply("""
                apiVersion: keda.sh/v1alpha1
                kind: ScaledJob
                metadata: {name: burst}
                spec:
                  pollingInterval: 1
                  maxReplicaCount: 1000
                  jobTargetRef: {suspend: true, template: {spec: {containers: [{name: main, image: app}]}}}
                  triggers: [%s]
                """.formatted(gauge.trigger()));
        gauge.awaitCycles(1);
        gauge.set(400);
        Await.patiently()
                .pollInterval(Duration.ofMillis(5))
                .until(() -> namespace.jobs().size() > 1);
        Instant killed = Instant.now();
        leader.server().kill();
        assertThat(namespace.jobs().size()).isBetween(2, 399);

        assertThat(Duration.between(killed, takenOver(before))).isLessThan(Duration.ofSeconds(8));
        eventually(() -> assertThat(namespace.jobs()).hasSize(400));
        gauge.awaitCycles(3);
        assertThat(namespace.jobs()).hasSize(400);
        leader.server().start();
    }

    @Test
    void aLeaderThatWasFrozenPastItsLeaseWritesNothing() {
        Scaled worker = worker("frozen");
        SluiceProcess leader = leader();
        LeaseSpec before = lease();
        leader.server().freeze();
        Instant lost = takenOver(before);
        gauge.set(2);
        eventually(() -> assertThat(namespace.replicas(worker.name())).isEqualTo(2));

        gauge.set(5);
        leader.server().thaw();
        eventually(() -> assertThat(namespace.replicas(worker.name())).isEqualTo(5));
        String user = users.get(replicas.indexOf(leader));
        // Its one attempt to renew the Lease is refused as out of date, and access reviews store nothing.
        throughout(
                EndToEnd.SEVERAL_POLLS,
                () -> assertThat(plane.auditLog().requests())
                        .filteredOn(request -> request.user().equals(user)
                                && request.time().isAfter(lost)
                                && request.isWrite()
                                && !request.resource().endsWith("reviews"))
                        .allMatch(request -> request.resource().equals("leases") && request.code() == 409));
    }

    @Test
    void everyReplicaAndShardServesEveryResource() {
        try (SluiceProcess shard = options("shard=b").set("sluice.shard", "b").start()) {
            worker("first");
            worker("second");
            namespace.kubectl("label", "scaledobject", "second", "shard=b");
            until("the shard to lead", () -> shard.log().contains("Leading"));
            gauge.set(4);
            for (SluiceProcess replica : List.of(replicas.get(0), replicas.get(1), shard)) {
                for (String name : List.of("first", "second")) {
                    Scaled seen = new Scaled(replica, namespace, "scaledobjects", name);
                    eventually(() -> {
                        assertThat(replica.get("/api/v1/namespaces/" + namespace.name() + "/scaledobjects/" + name)
                                        .statusCode())
                                .isEqualTo(200);
                        assertThat(seen.api().path("current").asInt()).isEqualTo(4);
                        assertThat(seen.api().at("/decision/triggers/0/value").asInt(-1))
                                .isEqualTo(4);
                        assertThat(seen.decisions())
                                .anyMatch(decision -> decision.path("from").asInt() == 1
                                        && decision.path("to").asInt() == 4);
                    });
                }
            }
            assertThat(shard.log()).contains("second").doesNotContain("first");
        }
    }

    private Scaled worker(String name) {
        namespace.deployment(name, 1);
        Scaled worker = new Scaled(replicas.getFirst(), namespace, "scaledobjects", name)
                .scaling("minReplicaCount: 1", "triggers: [" + gauge.trigger() + "]");
        worker.awaitCondition("Ready", "True");
        return worker;
    }

    private static SluiceProcess leader() {
        Predicate<SluiceProcess> leads =
                replica -> replica.get("/actuator/prometheus").body().contains("\nsluice_leader 1");
        until("one leader", () -> replicas.stream().filter(leads).count() == 1);
        return replicas.stream().filter(leads).findFirst().orElseThrow();
    }

    private static LeaseSpec lease() {
        return plane.client()
                .leases()
                .inNamespace("default")
                .withName("sluice")
                .require()
                .getSpec();
    }

    /** When the other replica took the Lease, as the Lease itself says. */
    private static Instant takenOver(LeaseSpec before) {
        until("another holder", () -> lease().getLeaseTransitions() > before.getLeaseTransitions());
        return lease().getAcquireTime().toInstant();
    }
}
