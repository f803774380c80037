package dev.sluice.history;

import static dev.sluice.history.Rig.at;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.sluice.decision.Decision;
import dev.sluice.decision.ResourceId;
import dev.sluice.testkit.Await;
import dev.sluice.testkit.LocalPostgres;
import java.nio.charset.StandardCharsets;
import java.nio.file.Path;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.springframework.util.unit.DataSize;

class OutageTest {

    private final ResourceId orders = Samples.resource("orders");

    @Test
    void aFullDiskLeavesAGapAndRecordingResumesByItself(@TempDir Path directory) throws Exception {
        try (var rig = withSmallBuffer(Rig.settings(directory, SmallDisk.url(directory)))) {
            survives(rig, () -> SmallDisk.full = true, () -> SmallDisk.full = false, "No space left on device");
        }
    }

    @Test
    void postgresMayBeDownAtTheStartAndLater() throws Exception {
        try (var postgres = LocalPostgres.start()) {
            HistorySettings settings = Rig.postgres(postgres);
            postgres.server().kill();
            try (var rig = withSmallBuffer(settings)) {
                ResourceId early = Samples.resource("early");
                rig.evaluate(early, 0, 0, 1, 1);
                assertThatThrownBy(() -> rig.latest(early))
                        .isInstanceOf(HistoryUnavailableException.class)
                        .hasMessageContaining("127.0.0.1:" + postgres.port() + " refused");

                postgres.server().start();
                rig.settle();
                assertThat(rig.decisions(early)).hasSize(1);

                survives(
                        rig,
                        () -> postgres.server().kill(),
                        () -> postgres.server().start(),
                        "refused");
            }
        }
    }

    @Test
    void aRefusedLoginIsNamedWithoutThePassword() {
        String url = LocalPostgres.shared().jdbcUrl("postgres") + "?password=planted-secret";
        try (var rig = new Rig(Rig.settings(Path.of("unused"), url));
                var misspelt = new Rig(Rig.settings(Path.of("unused"), url.replace("127.0.0.1:", "127.0.0.1:x")))) {
            Await.eventually(
                    () -> assertThat(rig.store.problem().orElse("")).contains("password authentication failed"));
            Await.eventually(
                    () -> assertThat(misspelt.store.problem().orElse("")).contains("URL"));
            assertThat(rig.store.problem() + " " + misspelt.store.problem()).doesNotContain("planted-secret");
        }
    }

    @Test
    void aDecisionAndTheReadingsBeforeItSurviveAKill(@TempDir Path directory) throws Exception {
        Path java = Path.of(System.getProperty("java.home"), "bin", "java");
        var writer = new ProcessBuilder(
                java.toString(), "-XX:TieredStopAtLevel=1", Killed.class.getName(), directory.toString());
        writer.environment().put("CLASSPATH", System.getProperty("java.class.path"));
        Process process = writer.redirectErrorStream(true).start();
        String output = new String(process.getInputStream().readAllBytes(), StandardCharsets.UTF_8);
        assertThat(process.waitFor()).as(output).isEqualTo(9);

        try (var rig = new Rig(Rig.embedded(directory))) {
            assertThat(rig.decisions(Killed.ID)).extracting(Decision::to).containsExactly(1, 4);
            assertThat(rig.recorded(Killed.ID)).extracting(Recorded::time).containsExactly(at(0), at(1), at(2));
        }
    }

    private static Rig withSmallBuffer(HistorySettings settings) {
        return new Rig(Rig.limited(settings, settings.maxSize(), DataSize.ofKilobytes(64)));
    }

    private void survives(Rig rig, Runnable breakIt, Runnable mendIt, String cause) throws InterruptedException {
        rig.evaluate(orders, 0, 0, 1, 5);
        rig.settle();
        breakIt.run();
        for (int second = 1; second <= 500; second++) {
            rig.evaluate(orders, second, second, second + 1, 5);
        }
        Await.eventually(() -> assertThat(rig.store.problem().orElse("")).contains(cause));
        assertThatThrownBy(() -> rig.latest(orders))
                .isInstanceOf(HistoryUnavailableException.class)
                .hasMessageContaining(cause);
        assertThat(rig.store.bufferedBytes()).isLessThanOrEqualTo(64 * 1024);

        mendIt.run();
        rig.settle();
        rig.evaluate(orders, 501, 501, 1, 5);
        rig.settle();

        assertThat(rig.store.problem()).isEmpty();
        assertThat(rig.store.droppedDecisions())
                .isPositive()
                .isEqualTo(502 - rig.decisions(orders).size());
        List<Recorded> kept = rig.recorded(orders).stream()
                .filter(Recorded.Evaluated.class::isInstance)
                .toList();
        assertThat(rig.store.droppedObservations()).isPositive().isEqualTo(502 - kept.size());
        assertThat(rig.gaps(orders, at(0), at(501)))
                .containsExactly(new Gap(kept.get(kept.size() - 2).time(), at(501), Gap.Cause.DROPPED));
    }

    /** Stops dead as soon as the writer has let go of a decision, before H2's own delayed write could happen. */
    static final class Killed {
        static final ResourceId ID = new ResourceId(ResourceId.Kind.SCALED_OBJECT, "shop", "orders", "uid");

        public static void main(String[] args) throws InterruptedException {
            var rig = new Rig(Rig.embedded(Path.of(args[0])));
            rig.settle();
            rig.evaluate(ID, 0, 1, 1, 5);
            rig.evaluate(ID, 1, 1, 1, 4);
            rig.evaluate(ID, 2, 1, 4, 20);
            while (rig.store.bufferedBytes() > 0) {
                Thread.sleep(1);
            }
            Runtime.getRuntime().halt(9);
        }
    }
}
