package dev.sluice.trigger.kafka;

import dev.sluice.testkit.Await;
import dev.sluice.testkit.Certificates;
import dev.sluice.testkit.Ports;
import dev.sluice.testkit.Scratch;
import dev.sluice.testkit.Server;
import dev.sluice.trigger.Wire;
import java.lang.management.ManagementFactory;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.concurrent.Future;
import javax.management.ObjectName;
import kafka.server.KafkaConfig;
import kafka.server.KafkaRaftServer;
import org.apache.kafka.clients.admin.Admin;
import org.apache.kafka.clients.admin.NewTopic;
import org.apache.kafka.clients.consumer.OffsetAndMetadata;
import org.apache.kafka.clients.producer.KafkaProducer;
import org.apache.kafka.clients.producer.ProducerRecord;
import org.apache.kafka.common.TopicPartition;
import org.apache.kafka.common.Uuid;
import org.apache.kafka.common.serialization.StringSerializer;
import org.apache.kafka.common.utils.Time;
import org.apache.kafka.common.utils.Utils;
import org.apache.kafka.metadata.storage.Formatter;

/** A real Kafka broker in a JVM of its own, with a loopback listener for each way of connecting. */
final class LocalKafka {
    static final String USER = "sluice";
    static final String PASSWORD = "kafka-pw-5e03b7";

    private static LocalKafka shared;

    final Certificates certificates = new Certificates();
    /** For one test at a time, which has {@link #countedConnections} to itself. */
    final int countedPort = Ports.free();
    /** SASL over TLS, advertised as localhost. */
    final int saslPort = Ports.free();
    /** TLS with a client certificate. */
    final int mutualTlsPort = Ports.free();

    /** As MSK with IAM, advertised as localhost. */
    final int mskPort = Ports.free();

    final Admin admin;
    private final int relayedPort = Ports.free();
    /** In front of a SASL listener that advertises it, so that clients keep to it. For one test at a time. */
    final Wire relay = new Wire(relayedPort);

    private final KafkaProducer<String, String> producer;
    private final Server server = Server.of(Path.of(System.getProperty("java.home"), "bin", "java"));

    private LocalKafka() throws Exception {
        server.env("CLASSPATH", System.getProperty("java.class.path"))
                .args("-Xmx512m", "-XX:TieredStopAtLevel=1", "-XX:+UseSerialGC", Broker.class.getName())
                .args(Scratch.file("server.properties", configuration()))
                .readyWhen(() -> server.log().contains(Broker.READY))
                .start();
        Map<String, Object> settings = Map.of("bootstrap.servers", address());
        admin = Admin.create(settings);
        producer = new KafkaProducer<>(settings, new StringSerializer(), new StringSerializer());
        // The first commit creates the offsets topic, which no test should have to wait for.
        createTopic("first", 1);
        commit("first", "first", 0, 0);
    }

    static synchronized LocalKafka shared() throws Exception {
        if (shared == null) {
            shared = new LocalKafka();
        }
        return shared;
    }

    /** The listener with neither TLS nor login. */
    String address() {
        return "127.0.0.1:" + server.port();
    }

    /** The broker's own count of the connections to {@link #countedPort}. */
    int countedConnections() throws Exception {
        Path question = Files.createFile(server.directory().resolve(Broker.QUESTION));
        Await.until("the broker has counted", () -> !Files.exists(question));
        return Integer.parseInt(Files.readString(server.directory().resolve(Broker.ANSWER)));
    }

    void createTopic(String topic, int partitions) throws Exception {
        admin.createTopics(List.of(new NewTopic(topic, partitions, (short) 1)))
                .all()
                .get();
        producer.partitionsFor(topic);
    }

    void produce(String topic, int partition, long count) throws Exception {
        var sent = new ArrayList<Future<?>>();
        for (long i = 0; i < count; i++) {
            sent.add(producer.send(new ProducerRecord<>(topic, partition, null, "work")));
        }
        for (Future<?> record : sent) {
            record.get();
        }
    }

    void commit(String group, String topic, int partition, long offset) throws Exception {
        var offsets = Map.of(new TopicPartition(topic, partition), new OffsetAndMetadata(offset));
        admin.alterConsumerGroupOffsets(group, offsets).all().get();
    }

    private String configuration() {
        String logins = """
                listener.name.%1$s.plain.sasl.jaas.config=%2$s.plain.PlainLoginModule required user_%3$s="%4$s";
                listener.name.%1$s.scram-sha-256.sasl.jaas.config=%2$s.scram.ScramLoginModule required;
                listener.name.%1$s.scram-sha-512.sasl.jaas.config=%2$s.scram.ScramLoginModule required;
                listener.name.%1$s.oauthbearer.sasl.jaas.config=%2$s.oauthbearer.OAuthBearerLoginModule required \
                unsecuredLoginStringClaim_sub="broker";
                """;
        String security = "org.apache.kafka.common.security";
        return """
                process.roles=broker,controller
                node.id=1
                log.dirs=data
                controller.listener.names=CONTROLLER
                controller.quorum.voters=1@127.0.0.1:%1$d
                inter.broker.listener.name=OPEN
                listeners=CONTROLLER://127.0.0.1:%1$d,OPEN://127.0.0.1:%2$d,RELAYED://127.0.0.1:%3$d,COUNTED://127.0.0.1:%4$d,\
                SASL://127.0.0.1:%5$d,MSK://127.0.0.1:%11$d,MUTUAL://127.0.0.1:%6$d
                advertised.listeners=OPEN://127.0.0.1:%2$d,RELAYED://127.0.0.1:%10$d,COUNTED://127.0.0.1:%4$d,\
                SASL://localhost:%5$d,MSK://localhost:%11$d,MUTUAL://127.0.0.1:%6$d
                listener.security.protocol.map=CONTROLLER:PLAINTEXT,OPEN:PLAINTEXT,COUNTED:PLAINTEXT,RELAYED:SASL_PLAINTEXT,\
                SASL:SASL_SSL,MSK:SASL_SSL,MUTUAL:SSL
                sasl.enabled.mechanisms=PLAIN,SCRAM-SHA-256,SCRAM-SHA-512,OAUTHBEARER
                ssl.keystore.type=PKCS12
                ssl.keystore.location=%7$s
                ssl.keystore.password=%8$s
                ssl.truststore.type=PEM
                ssl.truststore.location=%9$s
                listener.name.mutual.ssl.client.auth=required
                listener.name.msk.oauthbearer.sasl.server.callback.handler.class=%12$s
                offsets.topic.num.partitions=1
                offsets.topic.replication.factor=1
                auto.create.topics.enable=false
                num.network.threads=1
                num.io.threads=2
                log.cleaner.dedupe.buffer.size=2097152
                """.formatted(
                                Ports.free(),
                                server.port(),
                                relayedPort,
                                countedPort,
                                saslPort,
                                mutualTlsPort,
                                certificates.server().keyStoreFile(),
                                Certificates.PASSWORD,
                                certificates.caFile(),
                                relay.port(),
                                mskPort,
                                MskStandIn.class.getName())
                + logins.formatted("relayed", security, USER, PASSWORD)
                + logins.formatted("msk", security, USER, PASSWORD)
                + logins.formatted("sasl", security, USER, PASSWORD);
    }

    /** Formats the storage and runs the broker, which Kafka's own scripts do in two JVMs. */
    static final class Broker {
        static final String READY = "The broker is ready";

        static final String QUESTION = "count-connections";
        static final String ANSWER = "connections";

        private Broker() {}

        public static void main(String[] args) throws Exception {
            String data = Path.of("data").toAbsolutePath().toString();
            new Formatter()
                    .setNodeId(1)
                    .setClusterId(Uuid.randomUuid().toString())
                    .setControllerListenerName("CONTROLLER")
                    .setMetadataLogDirectory(data)
                    .addDirectory(data)
                    .run();
            var broker = new KafkaRaftServer(KafkaConfig.fromProps(Utils.loadProps(args[0])), Time.SYSTEM);
            broker.startup();
            System.out.println(READY);
            // Through files, because remote JMX would need two more ports and a connector.
            var beans = ManagementFactory.getPlatformMBeanServer();
            var listener =
                    new ObjectName("kafka.server:type=socket-server-metrics,listener=COUNTED,networkProcessor=*");
            while (true) {
                Thread.sleep(100);
                if (Files.exists(Path.of(QUESTION))) {
                    int count = 0;
                    for (ObjectName processor : beans.queryNames(listener, null)) {
                        count += ((Number) beans.getAttribute(processor, "connection-count")).intValue();
                    }
                    Files.writeString(Path.of(ANSWER), "" + count);
                    Files.delete(Path.of(QUESTION));
                }
            }
        }
    }
}
