package dev.sluice.trigger.kafka;

import dev.sluice.trigger.broker.Endpoint;
import java.lang.reflect.Method;
import java.net.InetSocketAddress;
import java.time.Duration;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.apache.kafka.clients.ApiVersions;
import org.apache.kafka.clients.BootstrapConfiguration;
import org.apache.kafka.clients.ClientUtils;
import org.apache.kafka.clients.HostResolver;
import org.apache.kafka.clients.KafkaClient;
import org.apache.kafka.clients.MetadataRecoveryStrategy;
import org.apache.kafka.clients.NetworkClient;
import org.apache.kafka.clients.admin.Admin;
import org.apache.kafka.clients.admin.AdminClientConfig;
import org.apache.kafka.clients.admin.KafkaAdminClient;
import org.apache.kafka.clients.admin.internals.AdminMetadataManager;
import org.apache.kafka.common.Cluster;
import org.apache.kafka.common.metrics.Metrics;
import org.apache.kafka.common.network.Selectable;
import org.apache.kafka.common.network.Selector;
import org.apache.kafka.common.utils.Time;
import org.apache.kafka.common.utils.internals.LogContext;

/**
 * Assembles Kafka's admin client by hand, for two things that {@link Admin#create} has no setting for: a resolver that
 * sees every broker's name, and a limit on the size of an answer. Without the limit, plain text sent to a TLS port
 * makes the client take the TLS alert for a length and allocate 336 MiB.
 */
final class GuardedAdmin {
    private static final String CLIENT_ID = "sluice";
    private static final long BACKOFF_MILLIS = 100;
    private static final long MAX_BACKOFF_MILLIS = 1_000;
    private static final long CONNECT_MILLIS = 5_000;
    private static final int REQUEST_MILLIS = 30_000;
    private static final long METADATA_AGE_MILLIS = Duration.ofMinutes(5).toMillis();
    private static final long IDLE_MILLIS = Duration.ofMinutes(3).toMillis();

    private GuardedAdmin() {}

    static Admin create(List<Endpoint> brokers, Map<String, Object> security, HostResolver resolver, int maxAnswerBytes)
            throws ReflectiveOperationException {
        var settings = new HashMap<>(security);
        settings.put(
                AdminClientConfig.BOOTSTRAP_SERVERS_CONFIG,
                brokers.stream().map(Endpoint::toString).toList());
        settings.put(AdminClientConfig.CLIENT_ID_CONFIG, CLIENT_ID);
        settings.put(AdminClientConfig.METRIC_REPORTER_CLASSES_CONFIG, List.of());
        var config = new AdminClientConfig(settings);
        var log = new LogContext();
        Time time = Time.SYSTEM;

        var metadata = new AdminMetadataManager(log, BACKOFF_MILLIS, METADATA_AGE_MILLIS, false);
        metadata.update(
                Cluster.bootstrap(brokers.stream()
                        .map(broker -> InetSocketAddress.createUnresolved(broker.host(), broker.port()))
                        .toList()),
                time.milliseconds());
        var selector = new Selector(
                maxAnswerBytes,
                IDLE_MILLIS,
                new Metrics(),
                time,
                CLIENT_ID,
                Map.of(),
                /* metricsPerConnection= */ false,
                ClientUtils.createChannelBuilder(config, time, log),
                log);
        var network = new NetworkClient(
                metadata.updater(),
                /* metadata= */ null,
                selector,
                CLIENT_ID,
                /* maxInFlightRequestsPerConnection= */ 1,
                BACKOFF_MILLIS,
                MAX_BACKOFF_MILLIS,
                Selectable.USE_DEFAULT_BUFFER_SIZE,
                Selectable.USE_DEFAULT_BUFFER_SIZE,
                REQUEST_MILLIS,
                CONNECT_MILLIS,
                CONNECT_MILLIS,
                time,
                /* discoverBrokerVersions= */ true,
                new ApiVersions(),
                /* throttleTimeSensor= */ null,
                log,
                resolver,
                /* clientTelemetrySender= */ null,
                METADATA_AGE_MILLIS,
                MetadataRecoveryStrategy.REBOOTSTRAP,
                BootstrapConfiguration.DISABLED,
                config.getBoolean("metadata.cluster.check.enable"));

        Method create = KafkaAdminClient.class.getDeclaredMethod(
                "createInternal", AdminClientConfig.class, AdminMetadataManager.class, KafkaClient.class, Time.class);
        create.setAccessible(true);
        return (Admin) create.invoke(null, config, metadata, network, time);
    }
}
