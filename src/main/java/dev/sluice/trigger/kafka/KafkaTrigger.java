package dev.sluice.trigger.kafka;

import static dev.sluice.trigger.Param.Place.ENV;
import static dev.sluice.trigger.Param.Place.METADATA;

import dev.sluice.decision.Signal;
import dev.sluice.trigger.About;
import dev.sluice.trigger.Checks;
import dev.sluice.trigger.Param;
import dev.sluice.trigger.Source;
import dev.sluice.trigger.TriggerContext;
import dev.sluice.trigger.TriggerType;
import java.math.BigDecimal;
import java.util.List;

/** The {@code kafka} and {@code apache-kafka} triggers, which in KEDA differ only in their client library. */
final class KafkaTrigger implements TriggerType<KafkaTrigger.Parameters> {
    record Parameters(
            @Param(
                    value = "The consumer group.",
                    from = {METADATA, ENV})
            String consumerGroup,

            @Param(
                    value = "The topics. If there are none, every topic on which the group has committed an offset.",
                    from = {METADATA, ENV})
            List<String> topic,

            @Param(value = "The lag for each replica.", otherwise = "10", min = 1, max = Integer.MAX_VALUE * 1000L)
            long lagThreshold,

            @Param(value = "The trigger is active above this lag.", otherwise = "0", min = 0)
            long activationLagThreshold,

            @Param(
                    value =
                            "The consumers' `auto.offset.reset`. A partition with no commit lags by 1 under `latest`, and by all its records under `earliest`.",
                    otherwise = "latest")
            ResetPolicy offsetResetPolicy,

            @Param("Whether a partition with no commit has no lag, whatever the policy.")
            boolean scaleToZeroOnInvalidOffset,

            @Param("Whether to ask for more replicas than there are partitions.")
            boolean allowIdleConsumers,

            @Param("Whether to ask for no more replicas than there are partitions with lag.")
            boolean limitToPartitionsWithLag,

            @Param("Whether to ask only for numbers of replicas that divide the number of partitions.")
            boolean ensureEvenDistributionOfPartitions,

            @Param("Whether to leave out partitions whose offset does not move. They still keep the trigger active.")
            boolean excludePersistentLag,

            @Param(value = "The only partitions to count, such as `0,4-7`. It needs a topic.", min = 0)
            List<Integer> partitionLimitation,

            KafkaAccess access) {}

    enum ResetPolicy {
        LATEST,
        EARLIEST
    }

    @Override
    public Class<Parameters> parameters() {
        return Parameters.class;
    }

    @Override
    public About about() {
        About about = About.real("A consumer group's lag, summed over partitions.", "Kafka")
                .ignored("version", "the protocol version is agreed with the brokers, which must be Kafka 2.1 or later")
                .note(
                        "The reading is cut to lagThreshold for each partition, so that it asks for no idle consumer. KEDA"
                                + " lets one through: for a lag of 39 at 10 each on 3 partitions it asks for 4 replicas, and Sluice"
                                + " for 3. Records that retention has deleted are not lag; KEDA counts them.")
                .note("Under excludePersistentLag, a partition is left out once it has had lag at one offset for "
                        + GroupLag.STUCK_AFTER.toSeconds() + " s. KEDA compares two reads, however close, and so also"
                        + " leaves out the first burst on an idle partition. A new partition is seen within "
                        + GroupLag.PARTITIONS_KEPT.toSeconds() + " s.")
                .note(
                        "`sasl: gssapi` is not supported. `aws_msk_iam` is tested against a stand-in for MSK's check of the"
                                + " signature. A role or Sluice's own identity goes only to MSK's own broker names, or to hosts that the"
                                + " administrator lists.");
        for (String kerberos :
                List.of("keytab", "realm", "kerberosConfig", "kerberosServiceName", "kerberosDisableFAST")) {
            about = about.unsupported(
                    kerberos, "log in with another mechanism than gssapi, or with a client certificate");
        }
        return about;
    }

    @Override
    public void check(Parameters p, Checks checks) {
        p.access.check(checks);
        if (p.limitToPartitionsWithLag && (p.allowIdleConsumers || p.ensureEvenDistributionOfPartitions)) {
            checks.invalid(
                    "limitToPartitionsWithLag",
                    "limitToPartitionsWithLag excludes allowIdleConsumers and ensureEvenDistributionOfPartitions");
        }
        if (p.limitToPartitionsWithLag) {
            checks.require("topic", "for limitToPartitionsWithLag");
        }
        if (p.ensureEvenDistributionOfPartitions) {
            checks.require("topic", "for ensureEvenDistributionOfPartitions");
        }
        if (!p.partitionLimitation.isEmpty() && !checks.mayHave("topic")) {
            checks.advise(
                    "no-effect",
                    "partitionLimitation",
                    "partitionLimitation has no effect without a topic",
                    "set topic");
        }
    }

    @Override
    public Signal signal(Parameters p) {
        // A record counts until its offset is committed.
        return new Signal.Measured(
                BigDecimal.valueOf(p.lagThreshold),
                BigDecimal.valueOf(p.activationLagThreshold),
                Signal.Nature.UNFINISHED);
    }

    @Override
    public String metricStem(Parameters p) {
        return "kafka-" + (p.topic.isEmpty() ? p.consumerGroup + "-topics" : String.join(",", p.topic));
    }

    @Override
    public boolean cheap(Parameters p) {
        return true;
    }

    /** A first read logs in to several brokers, one after another. */
    @Override
    public int timeoutFactor(Parameters p) {
        return 3;
    }

    @Override
    public Source open(Parameters p, TriggerContext context) throws Exception {
        var key = new KafkaCluster.Key(
                p.access, p.access.usesOwnIdentity() ? context.owner().namespace() : null);
        Secret secret = Secret.of(p.access, context);
        try {
            String first = secret.current().call();
            var kafka = context.clients().lease(key, () -> new KafkaCluster(p.access, first, context.outbound()));
            var lag = new GroupLag(p, kafka.get(), context.clock());
            Source source = () -> {
                kafka.get().useToken(secret.current().call());
                return lag.read();
            };
            return source.closing(kafka).closing(secret);
        } catch (Exception e) {
            secret.close();
            throw e;
        }
    }
}
