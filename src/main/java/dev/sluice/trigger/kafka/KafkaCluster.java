package dev.sluice.trigger.kafka;

import dev.sluice.net.Outbound;
import dev.sluice.net.Tls;
import dev.sluice.net.Urls;
import dev.sluice.trigger.ReadException;
import dev.sluice.trigger.broker.ClientLogs;
import dev.sluice.trigger.broker.Endpoint;
import dev.sluice.trigger.broker.Sockets;
import dev.sluice.trigger.broker.Toggle;
import dev.sluice.trigger.cloud.OwnIdentity;
import java.io.IOException;
import java.net.InetAddress;
import java.net.UnknownHostException;
import java.time.Duration;
import java.util.Collection;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.concurrent.ExecutionException;
import java.util.concurrent.Future;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import org.apache.kafka.clients.CommonClientConfigs;
import org.apache.kafka.clients.admin.Admin;
import org.apache.kafka.clients.admin.DescribeTopicsOptions;
import org.apache.kafka.clients.admin.ListConsumerGroupOffsetsOptions;
import org.apache.kafka.clients.admin.ListConsumerGroupOffsetsSpec;
import org.apache.kafka.clients.admin.ListOffsetsOptions;
import org.apache.kafka.clients.admin.OffsetSpec;
import org.apache.kafka.common.TopicPartition;
import org.apache.kafka.common.config.SslConfigs;
import org.apache.kafka.common.errors.ApiException;
import org.apache.kafka.common.errors.AuthenticationException;
import org.apache.kafka.common.errors.AuthorizationException;
import org.apache.kafka.common.errors.InvalidTopicException;
import org.apache.kafka.common.errors.SslAuthenticationException;
import org.apache.kafka.common.errors.TimeoutException;
import org.apache.kafka.common.errors.UnknownTopicOrPartitionException;
import org.apache.kafka.common.protocol.Errors;
import org.jspecify.annotations.Nullable;

/** The client for one Kafka cluster and login, and the few questions that a lag needs. */
final class KafkaCluster implements AutoCloseable {
    private static final Pattern MSK_HOSTS =
            Pattern.compile(".+\\.kafka(-serverless)?\\.[^.]+\\.amazonaws\\.com(\\.cn)?");

    private final String name;
    private final Outbound outbound;
    private final int timeoutMillis;
    private final boolean ownIdentity;
    private final Admin admin;
    private volatile String secret;
    /** The client only ever reports a timeout, so the resolver leaves the real cause here. */
    private volatile @Nullable Unreachable unreachable;

    private record Unreachable(String host, Exception cause, long nanoTime) {}

    /** @param namespace set with a pod identity, whose role may be that of a service account there */
    record Key(KafkaAccess access, @Nullable String namespace) {}

    /** The client connects at once, so it needs the password or a token from the start. */
    KafkaCluster(KafkaAccess access, String firstSecret, Outbound outbound) throws Exception {
        ClientLogs.silence("org.apache.kafka");
        this.outbound = outbound;
        name = "Kafka at " + access.brokers().getFirst();
        secret = firstSecret;
        ownIdentity = access.usesOwnIdentity();
        // Two thirds of a read's deadline, so that there is time to say why.
        timeoutMillis = Math.toIntExact(outbound.settings().timeout().toMillis() * 2);

        boolean tls = access.tls() == Toggle.ENABLE;
        boolean sasl = access.sasl() != KafkaAccess.Sasl.NONE;
        var security = new HashMap<String, Object>();
        security.put(CommonClientConfigs.SECURITY_PROTOCOL_CONFIG, (sasl ? "SASL_" : "") + (tls ? "SSL" : "PLAINTEXT"));
        if (tls) {
            security.put(SslConfigs.SSL_ENGINE_FACTORY_CLASS_CONFIG, KafkaTls.class);
            security.put(KafkaTls.CONTEXT, tls(access).sslContext());
        }
        if (sasl) {
            String mechanism = switch (access.sasl()) {
                case PLAINTEXT -> "PLAIN";
                case SCRAM_SHA256 -> "SCRAM-SHA-256";
                case SCRAM_SHA512 -> "SCRAM-SHA-512";
                default -> "OAUTHBEARER";
            };
            boolean bearer = access.sasl() == KafkaAccess.Sasl.OAUTHBEARER && !access.usesMskIam();
            security.putAll(KafkaLogin.settings(
                    mechanism,
                    Objects.toString(access.username(), ""),
                    () -> secret,
                    bearer ? access.oauthExtensions() : Map.of()));
        }
        admin = GuardedAdmin.create(
                access.brokers(), security, this::resolve, outbound.settings().maxResponseBytes());
    }

    /** A name vouches for a broker only under the JVM's own trust, so the manifest's does not count with Sluice's identity. */
    private Tls tls(KafkaAccess access) {
        boolean listed = access.brokers().stream().allMatch(broker -> outbound.listedForOwnIdentity(broker.host()));
        return ownIdentity && !listed ? Tls.DEFAULT : access.certificates().tls(access.unsafeSsl());
    }

    /** Sets the token for connections made from now on. It is fetched by a read, which can report a failure to get it. */
    void useToken(String token) {
        secret = token;
    }

    List<TopicPartition> partitions(Collection<String> topics) throws Exception {
        var options = new DescribeTopicsOptions().timeoutMs(timeoutMillis);
        return await(admin.describeTopics(topics, options).allTopicNames()).values().stream()
                .flatMap(topic ->
                        topic.partitions().stream().map(part -> new TopicPartition(topic.name(), part.partition())))
                .toList();
    }

    /** The group's offsets on those partitions, or on all if null. One with no commit is left out. */
    Map<TopicPartition, Long> committed(String group, @Nullable List<TopicPartition> partitions) throws Exception {
        var which = Map.of(group, new ListConsumerGroupOffsetsSpec().topicPartitions(partitions));
        var options = new ListConsumerGroupOffsetsOptions().timeoutMs(timeoutMillis);
        var offsets = await(admin.listConsumerGroupOffsets(which, options).partitionsToOffsetAndMetadata());
        // The client drops a partition that the broker answered with an error, which would then pass for uncommitted.
        if (partitions != null && !offsets.keySet().containsAll(partitions)) {
            throw ReadException.source(name + " did not give the group's offset for every partition");
        }
        return offsets.entrySet().stream()
                .filter(entry -> entry.getValue() != null)
                .collect(Collectors.toMap(
                        Map.Entry::getKey, entry -> entry.getValue().offset()));
    }

    Map<TopicPartition, Long> offsets(Collection<TopicPartition> partitions, OffsetSpec which) throws Exception {
        if (partitions.isEmpty()) {
            return Map.of();
        }
        Map<TopicPartition, OffsetSpec> wanted =
                partitions.stream().collect(Collectors.toMap(part -> part, _ -> which));
        return await(admin.listOffsets(wanted, new ListOffsetsOptions().timeoutMs(timeoutMillis))
                        .all())
                .entrySet()
                .stream()
                .collect(Collectors.toMap(
                        Map.Entry::getKey, entry -> entry.getValue().offset()));
    }

    private InetAddress[] resolve(String host) throws UnknownHostException {
        try {
            if (ownIdentity) {
                OwnIdentity.permit(outbound, Urls.parse("https://" + new Endpoint(host, 443)), MSK_HOSTS);
            }
            return Sockets.resolve(outbound.guard(), host).toArray(InetAddress[]::new);
        } catch (IOException | RuntimeException e) {
            unreachable = new Unreachable(host, e, System.nanoTime());
            throw new UnknownHostException(host);
        }
    }

    private <T> T await(Future<T> answer) throws Exception {
        try {
            return answer.get();
        } catch (ExecutionException e) {
            throw explain(Objects.requireNonNullElse(e.getCause(), e));
        }
    }

    private Exception explain(Throwable failure) {
        Unreachable last = unreachable;
        return switch (failure) {
            case SslAuthenticationException _ -> Sockets.explain(failure, name);
            case AuthenticationException _ ->
                ReadException.credential(name + " refused the login or its SASL mechanism");
            case AuthorizationException _ ->
                ReadException.credential(name + " does not let this user describe the topic or the consumer group");
            case UnknownTopicOrPartitionException _ -> ReadException.source("the topic does not exist");
            case InvalidTopicException _ -> ReadException.invalid("topic is not a name that Kafka allows");
            case TimeoutException _
            when last != null && (System.nanoTime() - last.nanoTime) / 1_000_000 < timeoutMillis ->
                Sockets.explain(last.cause, "the broker " + last.host);
            case TimeoutException _ ->
                ReadException.source(
                        name + " did not answer in time; it is down, or tls or sasl does not match its listener");
            case ApiException _ ->
                ReadException.source(
                        name + " answered " + Errors.forException(failure).name());
            default -> Sockets.explain(failure, name);
        };
    }

    @Override
    public void close() {
        // Zero would wait for the client's thread without limit, and that thread may be in a name look-up.
        admin.close(Duration.ofMillis(1));
    }
}
