package dev.sluice.trigger;

import static dev.sluice.trigger.Param.Place.AUTH;
import static dev.sluice.trigger.Param.Place.ENV;
import static dev.sluice.trigger.Param.Place.METADATA;

import dev.sluice.decision.Reading;
import dev.sluice.decision.Signal;
import java.math.BigDecimal;
import java.net.URI;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import java.util.concurrent.Callable;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;
import org.junit.jupiter.api.AfterEach;

/** A trigger type made for tests of what all types share. */
abstract class SampleTypeCase {

    enum Mode {
        FAST,
        SCRAM_SHA256
    }

    record Login(
            @Param(
                    value = "",
                    from = {AUTH, ENV, METADATA},
                    secret = true)
            String password) {}

    record Parameters(
            @Param(
                    value = "",
                    name = {"queueName", "queue"})
            String queueName,

            @Param(
                    value = "",
                    from = {METADATA, ENV},
                    otherwise = "5",
                    target = true)
            int queueLength,

            @Param(
                    value = "",
                    from = {METADATA, AUTH})
            @Nullable
            URI address,

            @Param(value = "", otherwise = "fast") Mode mode,
            @Param("") List<Integer> partitions,
            @Param("") Map<String, String> headers,
            @Param("") @Nullable Duration timeout,
            @Param("") boolean tls,
            Login login) {}

    static final class Sample implements TriggerType<Parameters> {
        Callable<Source> opening = () -> () -> Reading.of(1);

        @Override
        public Class<Parameters> parameters() {
            return Parameters.class;
        }

        @Override
        public About about() {
            return About.real("", "")
                    .unsupported("kerberos", "use SCRAM")
                    .ignored("poolSize", "connections are shared");
        }

        @Override
        public Signal signal(Parameters p) {
            return new Signal.Measured(BigDecimal.valueOf(p.queueLength()), BigDecimal.ZERO, Signal.Nature.WAITING);
        }

        @Override
        public Duration timeout(Parameters p) {
            return p.timeout();
        }

        @Override
        public Source open(Parameters p, TriggerContext context) throws Exception {
            return opening.call();
        }
    }

    static final Map<String, String> MINIMAL = Map.of("queueName", "orders");
    static final Map<String, String> PASSWORD = Map.of("password", "hunter2!");

    final Sample type = new Sample();
    final Harness harness = new Harness();

    @AfterEach
    void close() {
        harness.close();
    }

    Inspection inspect(Map<String, String> metadata, boolean hasAuthenticationRef) {
        return Triggers.inspect(type, metadata, null, hasAuthenticationRef, false);
    }

    Reading read(Map<String, String> metadata, Map<String, String> auth) {
        return bind(metadata, auth, Map.of()).open(harness.context()).read();
    }

    BoundTrigger bind(Map<String, String> metadata, Map<String, String> auth, Map<String, String> env) {
        return Triggers.bind(type, metadata, new Credentials(values(auth), values(env), null), null, false);
    }

    private static Map<String, Credentials.Value> values(Map<String, String> texts) {
        return texts.keySet().stream()
                .collect(Collectors.toMap(key -> key, key -> new Credentials.Value(texts.get(key), "key " + key)));
    }

    static String password(BoundTrigger bound) {
        return ((Parameters) bound.plan.parameters()).login().password();
    }
}
