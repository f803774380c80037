package dev.sluice.cli;

import static org.assertj.core.api.Assertions.assertThat;

import dev.sluice.testkit.ControlPlane;
import org.junit.jupiter.api.Test;

class CommandsTest {

    @Test
    void settingsAloneStartTheAutoscalerAndAnythingElseIsACommand() {
        assertThat(Commands.handles()).isFalse();
        assertThat(Commands.handles("--server.port=1", "--debug")).isFalse();
        assertThat(Commands.handles("--help")).isTrue();
        assertThat(Commands.handles("chekc", "a.yaml")).isTrue();
        assertThat(Commands.handles("--strict", "check")).isTrue();
    }

    @Test
    void anUnknownCommandNamesTheKnownOnes() {
        Run run = Run.of("chekc", "a.yaml");

        assertThat(run.exitCode()).isEqualTo(2);
        assertThat(run.err()).contains("Unknown command 'chekc'", "check, replay, crds");
    }

    @Test
    void helpAndVersionGoToStandardOutput() {
        assertThat(Run.of("--help").out()).contains("check", "crds", "--sluice.mode");
        assertThat(Run.of("check", "--help").out()).contains("--strict", "--cluster");
        assertThat(Run.of("--version").out()).startsWith("Sluice ");
    }

    @Test
    void thePrintedCrdsAreOnesThatKubectlApplies() {
        String applied = ControlPlane.shared()
                .tryKubectl(Run.of("crds").out(), "apply", "--server-side", "--dry-run=server", "-f-")
                .outputOrThrow();

        assertThat(applied.lines()).hasSize(4).allMatch(line -> line.contains(".keda.sh serverside-applied"));
    }
}
