package dev.sluice.trigger;

import java.io.IOException;
import java.io.InputStream;
import java.io.UncheckedIOException;
import java.util.List;
import java.util.Map;
import java.util.Properties;
import java.util.SortedSet;
import java.util.TreeSet;
import java.util.concurrent.ConcurrentHashMap;
import org.jspecify.annotations.Nullable;

/** The trigger types by name. A type's class is loaded when a manifest first names it. */
final class Catalog {

    /** Every type in KEDA 2.20. */
    static final List<String> KEDA = List.of("""
            activemq apache-kafka arangodb artemis-queue aws-cloudwatch aws-dynamodb aws-dynamodb-streams
            aws-kinesis-stream aws-sqs-queue azure-app-insights azure-blob azure-data-explorer azure-eventhub
            azure-log-analytics azure-monitor azure-pipelines azure-queue azure-servicebus beanstalkd cassandra couchdb
            cpu cron datadog dynatrace elastic-forecast elasticsearch etcd external external-push forgejo-runner
            gcp-cloudtasks gcp-pubsub gcp-stackdriver gcp-storage github-runner graphite huawei-cloudeye ibmmq influxdb
            kafka kubernetes-resource kubernetes-workload liiklus loki memory metrics-api mongodb mssql mysql
            nats-jetstream new-relic nsq opensearch openstack-metric openstack-swift postgresql predictkube prometheus
            pulsar rabbitmq redis redis-cluster redis-cluster-streams redis-sentinel redis-sentinel-streams
            redis-streams selenium-grid solace-direct-messaging solace-event-queue solarwinds solr splunk
            splunk-observability sumologic temporal
            """.split("\\s+"));

    private static final Properties CLASSES = new Properties();
    private static final Map<String, TriggerType<?>> LOADED = new ConcurrentHashMap<>();

    static {
        try (InputStream list = Catalog.class.getResourceAsStream("types.properties")) {
            CLASSES.load(list);
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }

    private Catalog() {}

    static SortedSet<String> names() {
        return new TreeSet<>(CLASSES.stringPropertyNames());
    }

    static @Nullable TriggerType<?> find(String name) {
        return CLASSES.containsKey(name) ? LOADED.computeIfAbsent(name, Catalog::load) : null;
    }

    static Problem absent(String name) {
        if (KEDA.contains(name)) {
            return new Problem(
                    Problem.Kind.INVALID,
                    "unsupported-type",
                    "type",
                    "KEDA's trigger type " + name + " is not supported by Sluice yet",
                    "read the value through prometheus, metrics-api or external instead");
        }
        return new Problem(
                Problem.Kind.INVALID,
                "unknown-type",
                "type",
                "there is no trigger type \"" + name + "\"",
                KEDA.stream()
                        .filter(known -> known.contains("-" + name + "-"))
                        .findFirst()
                        .or(() -> Nearest.to(name, KEDA))
                        .or(() -> KEDA.stream()
                                .filter(known -> name.length() > 2 && known.contains(name))
                                .findFirst())
                        .map(near -> "did you mean " + near + "?")
                        .orElse(null));
    }

    private static TriggerType<?> load(String name) {
        try {
            var constructor = Class.forName(Catalog.class.getPackageName() + "." + CLASSES.getProperty(name))
                    .getDeclaredConstructor();
            constructor.setAccessible(true);
            return (TriggerType<?>) constructor.newInstance();
        } catch (ReflectiveOperationException e) {
            throw new IllegalStateException("Cannot load the trigger type " + name, e);
        }
    }
}
