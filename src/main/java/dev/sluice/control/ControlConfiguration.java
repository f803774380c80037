package dev.sluice.control;

import dev.sluice.cluster.Connection;
import dev.sluice.history.HistoryStatus;
import dev.sluice.history.Recorder;
import dev.sluice.history.SharedState;
import dev.sluice.net.Outbound;
import io.fabric8.kubernetes.client.KubernetesClient;
import io.fabric8.kubernetes.client.KubernetesClientException;
import io.micrometer.core.instrument.MeterRegistry;
import io.prometheus.metrics.model.registry.PrometheusRegistry;
import java.util.Optional;
import org.springframework.boot.context.properties.EnableConfigurationProperties;
import org.springframework.boot.health.contributor.Health;
import org.springframework.boot.health.contributor.HealthIndicator;
import org.springframework.context.annotation.Bean;
import org.springframework.context.annotation.Configuration;
import tools.jackson.core.JacksonException;

/** The controller's beans. */
@Configuration(proxyBeanMethods = false)
@EnableConfigurationProperties(Settings.class)
class ControlConfiguration {

    @Bean
    KubernetesClient kubernetesClient() {
        try {
            return Connection.client(Connection.discover()
                    .orElseThrow(() ->
                            new NoCluster("No cluster was found: there is no kubeconfig, and this is not a pod.")));
        } catch (KubernetesClientException | JacksonException e) {
            // The parser's message would quote the file, credentials included.
            throw new NoCluster("The kubeconfig cannot be used (" + e.getClass().getSimpleName()
                    + "). Check it with: kubectl config view");
        }
    }

    @Bean
    Outbound outbound(Settings settings) {
        return new Outbound(settings.outbound().resolved());
    }

    @Bean
    Controller controller(
            Settings settings,
            KubernetesClient client,
            Outbound outbound,
            Recorder recorder,
            SharedState shared,
            MeterRegistry meters) {
        return new Controller(settings, client, outbound, recorder, shared, meters);
    }

    @Bean
    Fleet fleet(Controller controller) {
        return controller.fleet();
    }

    @Bean
    Manifests manifests(Controller controller) {
        return new Manifests(controller.services().connection().reads());
    }

    @Bean
    FleetMetrics fleetMetrics(Controller controller, HistoryStatus history, PrometheusRegistry prometheus) {
        FleetMetrics metrics = new FleetMetrics(controller.services(), history);
        prometheus.register(metrics);
        return metrics;
    }

    /** Part of the readiness probe. */
    @Bean
    HealthIndicator cachesHealthIndicator(Controller controller) {
        return () -> (controller.ready() ? Health.up() : Health.outOfService()).build();
    }

    @Bean
    HealthIndicator clusterHealthIndicator(Fleet fleet) {
        return () -> health(fleet.problem());
    }

    @Bean
    HealthIndicator historyHealthIndicator(HistoryStatus history) {
        return () -> health(history.problem());
    }

    private static Health health(Optional<String> problem) {
        return problem.map(text -> Health.down().withDetail("problem", text))
                .orElseGet(Health::up)
                .build();
    }
}
