package dev.sluice.policy;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.sluice.resource.ScaledObjectSpec;
import dev.sluice.resource.TriggerSpec;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.stream.Stream;
import org.junit.jupiter.api.Named;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.MethodSource;

class ManifestsTest {

    private static final String YAML = """
            apiVersion: keda.sh/v1alpha1
            kind: ScaledObject
            metadata:
              name: orders
            spec:
              scaleTargetRef:
                name: orders
              maxReplicaCount: 8
              triggers:
                - type: cron
                  metadata:
                    timezone: Europe/Paris
            """;
    private static final String JSON = """
            {
            \t"apiVersion": "keda.sh\\/v1alpha1",
            \t"kind":\t"ScaledObject",
            \t"metadata": {"name":"orders"},
            \t"spec": {
            \t\t"scaleTargetRef": {"name": "orders"}, "maxReplicaCount":8,
            \t\t"triggers": [{"type": "cron", "metadata": {"timezone": "Europe/Paris"}}]
            \t}
            }
            """;

    static Stream<Named<String>> spellings() {
        return Stream.of(
                Named.of("JSON with tabs", JSON),
                Named.of("a JSON array", "[" + JSON + "]"),
                Named.of("a JSON List", "{\"kind\": \"List\", \"items\": [" + JSON + "]}"),
                Named.of("JSON objects in a row", "{\"kind\": \"Service\"}\r\n" + JSON + "{}\n"),
                Named.of(
                        "tabs after values and colons",
                        YAML.replace(": 8", ":\t8\t# most")
                                .replace("spec:", "spec:\t")
                                .replace("Paris", "Paris\t")),
                Named.of("CRLF", YAML.replace("\n", "\r\n")),
                Named.of("a byte-order mark", "\uFEFF" + YAML),
                Named.of(
                        "empty documents and other kinds",
                        "---\n# Source: a.yaml\n---\napiVersion: v1\nkind: Service\n---\n" + YAML + "...\n---\n"),
                Named.of("a List", "apiVersion: v1\nkind: List\nitems:\n-\n" + YAML.indent(2)),
                Named.of(
                        "what the server adds",
                        YAML.replace(
                                        "metadata:\n  name",
                                        "metadata:\n  creationTimestamp: null\n  generation: 2\n  managedFields: [{manager: x}]\n  name")
                                + "status: {newer: 1}\n"),
                Named.of(
                        "anchors and merges",
                        YAML.replace("metadata:\n  name", "metadata: &id\n  name")
                                .replace("Ref:\n    name: orders", "Ref:\n    <<: *id")),
                Named.of("octal, as kubectl reads it", YAML.replace(": 8", ": 010")),
                Named.of("a key without a value", YAML + "  fallback:\n"));
    }

    @ParameterizedTest
    @MethodSource("spellings")
    void readsTheSameResourceHoweverItIsWritten(String text) {
        var expected = new ScaledObjectSpec(
                new ScaledObjectSpec.ScaleTargetRef("orders", null, null, null),
                List.of(new TriggerSpec("cron", null, Map.of("timezone", "Europe/Paris"), null, null, null)),
                null,
                null,
                null,
                null,
                null,
                8L,
                null,
                null);

        assertThat(Manifests.parse(text))
                .singleElement()
                .satisfies(resource -> assertThat(resource.getSpec()).isEqualTo(expected));
    }

    @Test
    void parsingNamesEveryLineThatTheSchemaRefuses() {
        assertThatThrownBy(() -> Manifests.parse(
                        YAML.replace(": 8", ": \"8\"").replace("Europe/Paris", "1") + "  coolDownPeriod: 5\n"))
                .hasMessageContaining("line 8: spec.maxReplicaCount")
                .hasMessageContaining("Remove the quotes")
                .hasMessageContaining("line 12: spec.triggers[0].metadata.timezone")
                .hasMessageContaining("an unquoted number")
                .hasMessageContaining("line 13: spec.coolDownPeriod")
                .hasMessageContaining("Did you mean cooldownPeriod?");
    }

    @ParameterizedTest
    @CsvSource({
        "keda.sh/v1alpha1, keda.k8s.io/v1alpha1, Use keda.sh/v1alpha1",
        "keda.sh/v1alpha1, '', Use keda.sh/v1alpha1",
        "ScaledObject, ScaleObject, Did you mean ScaledObject?"
    })
    void aSlipInTheTypeDoesNotHideTheResource(String right, String wrong, String fix) {
        assertThatThrownBy(() -> Manifests.parse(YAML.replace(right, wrong))).hasMessageContaining(fix);
    }

    @Test
    void aSyntaxErrorGivesItsLineButNotItsText() {
        assertThatThrownBy(() -> Manifests.parse(YAML + "        password: hunter2: x\n"))
                .hasMessageStartingWith("line 13:")
                .hasMessageNotContaining("hunter2");
        assertThatThrownBy(() -> Manifests.parse(YAML + "        password: *hunter2\n"))
                .hasMessageStartingWith("line 13:")
                .hasMessageNotContaining("hunter2");
    }

    @Test
    void anUnrenderedTemplateIsRecognised() {
        assertThatThrownBy(() -> Manifests.parse(YAML.replace(": 8", ": {{ .Values.max }}")))
                .hasMessageContaining("helm template");
    }

    @Test
    void whatCopyingAndPastingLeavesIsNamed() {
        assertThatThrownBy(() -> Manifests.parse("```yaml\n" + YAML)).hasMessageContaining("Markdown fence");
        assertThatThrownBy(() -> Manifests.parse(YAML.replace(": 8", ":\u00a08")))
                .hasMessageContaining("non-breaking space");
        assertThatThrownBy(() -> Manifests.parse(YAML.replace("  max", "\tmax")))
                .hasMessageContaining("There is a tab");
    }

    @Test
    void refusesInputPastTheLimits() {
        var bomb = new StringBuilder("a0: &a0 [x]\n");
        var tower = new StringBuilder("a0: &a0 [x]\n");
        for (int i = 1; i < 200; i++) {
            bomb.append("a%d: &a%d [%s]\n".formatted(i, i, ("*a" + (i - 1) + " ,").repeat(9)));
            tower.append("a%d: &a%d [*a%d ]\n".formatted(i, i, i - 1));
        }

        assertThatThrownBy(() -> Manifests.parse(bomb.toString()))
                .hasMessageContaining("aliases expand to more than 4 MiB");
        assertThatThrownBy(() -> Manifests.parse(tower.toString())).hasMessageContaining("nested more than 100 deep");
        assertThatThrownBy(() -> Manifests.parse("[".repeat(100_000)))
                .hasMessageContaining("nested more than 100 deep");
        assertThatThrownBy(() -> Manifests.parse("#".repeat(Manifests.MAX_LENGTH + 1)))
                .hasMessageContaining("larger than 32 MiB");
    }

    @Test
    void mutatedManifestsGiveFindingsOrAMessageAndNothingElse() {
        List<String> seeds = List.of(
                YAML,
                JSON,
                Sample.object()
                        .triggers(Sample.PROMETHEUS, Sample.CPU)
                        .annotated("autoscaling.keda.sh/paused-replicas", "2")
                        .with(
                                "fallback: {failureThreshold: 1, replicas: 2}; advanced: {scalingModifiers: {formula: load, target: '1'}}")
                        .yaml(),
                Sample.job()
                        .with("scalingStrategy: {pendingPodConditions: [Ready]}")
                        .yaml(),
                Sample.authentication()
                        .with("podIdentity: {provider: aws}; env: [{parameter: a, name: b}]")
                        .yaml());
        List<String> pieces = List.of(
                "", "", "null", "[]", "{}", "[a]", "{a: b}", "''", "-1", "1e400", "0x", "true", "[null]", ":", "\n",
                "- ", "&a ", "*a", "!!str ", "\"\\U", "\0", "%", "'['");
        var random = new Random(7);
        int checked = 0;
        for (int i = 0; i < 3000; i++) {
            String[] words = seeds.get(i % seeds.size()).split("(?<=[ ,{}\\[\\]\n])|(?=[,}\\]\n])", -1);
            words[random.nextInt(words.length)] = pieces.get(random.nextInt(pieces.size()));
            List<Manifest> read = new ArrayList<>();
            try {
                Manifests.read(String.join("", words), read::add);
            } catch (UnreadableException e) {
                assertThat(e.position().line()).isPositive();
            }
            for (Manifest manifest : read) {
                checked++;
                manifest.findings(Sample.NOW)
                        .forEach(finding -> assertThat(
                                        manifest.position(finding.field()).line())
                                .isPositive());
            }
        }
        assertThat(checked).isGreaterThan(500);
    }
}
