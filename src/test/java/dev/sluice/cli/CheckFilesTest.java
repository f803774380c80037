package dev.sluice.cli;

import static org.assertj.core.api.Assertions.assertThat;

import dev.sluice.policy.Sample;
import java.io.IOException;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;
import tools.jackson.databind.JsonNode;

class CheckFilesTest {

    private static final String FAULTY = """
            apiVersion: v1
            kind: Secret
            ---
            apiVersion: keda.sh/v1alpha1
            kind: ScaledObject
            metadata:
              name: orders
              namespace: shop
              annotations:
                autoscaling.keda.sh/paused: false
            spec:
              scaleTargetRef:
                name: orders
              minReplicaCount: 1
              cooldownPeriod: 60
              triggers:
                - type: prometheus
                  authenticationRef:
                    name: defined-elsewhere
                  metadata:
                    serverAddress: http://127.0.0.1:9090
                    threshold: 10
            """;

    @TempDir
    Path directory;

    private Path write(String name, String text) throws IOException {
        Files.createDirectories(directory.resolve(name).getParent());
        return Files.writeString(directory.resolve(name), text);
    }

    @Test
    void givesFileLineFieldAndFixForAllProblemsInOneRun() throws IOException {
        Path file = write("orders.yaml", FAULTY);

        Run run = Run.of("check", file);

        assertThat(run.exitCode()).isEqualTo(1);
        assertThat(run.out())
                .containsSubsequence(
                        file + ":10:5: error [wrong-type] ScaledObject shop/orders",
                        "an unquoted boolean",
                        file + ":15:3: advice [no-effect]",
                        "spec.cooldownPeriod",
                        file + ":20:7: error",
                        "spec.triggers[0].metadata.query",
                        file + ":22:9: error [wrong-type]",
                        "spec.triggers[0].metadata.threshold: the API server refuses this",
                        "fix: Put the value in quotes",
                        "Checked 1 resource: 3 errors, 1 piece of advice.");
    }

    @Test
    void adviceFailsOnlyAStrictRun() {
        String advised = Sample.object().with("idleReplicaCount: 0").yaml();

        assertThat(Run.withInput(advised, "check", "-").exitCode()).isZero();
        assertThat(Run.withInput(advised, "check", "--strict", "-").exitCode()).isEqualTo(1);
        assertThat(Run.withInput(Sample.object().yaml(), "check", "--strict", "-")
                        .exitCode())
                .isZero();
    }

    @ParameterizedTest
    @ValueSource(strings = {"docs/scaledobject.md", "docs/scaledjob.md"})
    void theManifestInTheManualPassesAStrictCheck(String page) throws IOException {
        String text = Files.readString(Path.of(page));
        int start = text.indexOf("apiVersion:");

        Run run = Run.withInput(text.substring(start, text.indexOf("```", start)), "check", "--strict", "-");

        assertThat(run.out()).startsWith("Checked 1 resource: 0 errors, 0 pieces of advice.");
    }

    @Test
    void writesJson() {
        JsonNode json = Run.withInput(FAULTY, "check", "--format=json", "-").json();

        assertThat(json.at("/errors").asInt()).isEqualTo(3);
        assertThat(json.at("/resources/0/ready").asBoolean(true)).isFalse();
        assertThat(json.at("/findings/3").toString())
                .contains(
                        "\"severity\":\"error\"",
                        "\"code\":\"wrong-type\"",
                        "\"line\":22",
                        "\"field\":\"spec.triggers[0].metadata.threshold\"",
                        "\"namespace\":\"shop\"",
                        "\"fix\":");
    }

    @Test
    void writesSarif() throws IOException {
        JsonNode run = Run.of("check", "-o", "sarif", write("my orders.yaml", FAULTY))
                .json()
                .at("/runs/0");

        assertThat(run.at("/results").findValuesAsString("level"))
                .containsExactly("error", "warning", "error", "error");
        assertThat(run.at("/tool/driver/rules").findValuesAsString("id"))
                .containsAll(run.at("/results").findValuesAsString("ruleId"));
        JsonNode place = run.at("/results/0/locations/0/physicalLocation");
        assertThat(place.at("/artifactLocation/uri").asString())
                .startsWith("file:///")
                .endsWith("/my%20orders.yaml");
        assertThat(place.at("/region/startLine").asInt()).isEqualTo(10);
    }

    @Test
    void walksADirectoryPastWhatIsNotOurs() throws IOException {
        write("base/orders.yml", Sample.object().yaml());
        write("overlay/orders.yaml", Sample.object().named("other").yaml());
        write("chart/service.yaml", "port: {{ .Values.port }}\n");
        write(".git/old.yaml", FAULTY);
        write("notes.txt", FAULTY);

        assertThat(Run.of("check", directory).out())
                .isEqualToIgnoringNewLines("Checked 2 resources: 0 errors, 0 pieces of advice.");
    }

    @Test
    void twoScaledObjectsInOneFileCannotShareAWorkload() {
        Run run = Run.withInput(
                Sample.object().yaml() + Sample.object().named("second").yaml(), "check", "-");

        assertThat(run.out())
                .contains("error [second-writer] ScaledObject second", "ScaledObject orders already scales");
    }

    @Test
    void readsWhatPowerShellRedirects() throws IOException {
        Path file = Files.writeString(
                directory.resolve("out.yaml"), "\uFEFF" + FAULTY.replace("\n", "\r\n"), StandardCharsets.UTF_16LE);

        assertThat(Run.of("check", file).out()).contains(":22:9: error", "3 errors");
    }

    @Test
    void whatCannotBeReadIsNamedAndTheRestIsStillChecked() throws IOException {
        Path broken = write("broken.yaml", FAULTY + "---\na: [\n");

        Run run = Run.of("check", directory.resolve("absent.yaml"), broken);

        assertThat(run.exitCode()).isEqualTo(2);
        assertThat(run.err()).contains("absent.yaml: there is no such file");
        assertThat(run.out()).contains("error [syntax]", "Checked 1 resource: 4 errors");
    }

    @Test
    void saysSoWhenThereIsNothingToCheck() {
        assertThat(Run.withInput("", "check", "-").out()).startsWith("Found no ScaledObject");
        assertThat(Run.of("check").err()).startsWith("Say what to check");
    }

    @Test
    void escapeSequencesInAManifestDoNotReachTheTerminal() {
        assertThat(Run.withInput(Sample.object().with("\"\\e[2Jkey\": 1").yaml(), "check", "-")
                        .out())
                .contains("[2Jkey")
                .doesNotContain("\033");
    }
}
