package dev.sluice.policy;

import static org.assertj.core.api.Assertions.assertThat;

import dev.sluice.resource.Annotations;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class AdviceTest {

    private static final String SQS =
            "{type: aws-sqs-queue, metadata: {queueURL: 'http://127.0.0.1/1/orders', awsRegion: eu-west-1%s}, authenticationRef: {name: aws}}";
    private static final String SERVICE_BUS =
            "{type: azure-servicebus, metadata: {queueName: orders, connectionFromEnv: BUS}}";

    @Test
    void anAveragedQueryIsAdvisedToUseValue() {
        String averaged = Sample.prometheus("load", "avg(busy) * 100");

        assertThat(Sample.object().triggers(averaged).asObject().findings())
                .singleElement()
                .satisfies(finding -> {
                    assertThat(finding.code()).isEqualTo("averaged-query");
                    assertThat(finding.describe()).contains("Value");
                });
        assertThat(Sample.object()
                        .triggers(averaged.replace("name:", "metricType: Value, name:"))
                        .findings())
                .isEmpty();
        assertThat(Sample.job().triggers(averaged).findings())
                .as("a ScaledJob has no metricType to change")
                .isEmpty();
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', quoteCharacter = '"', textBlock = """
            default  |                          | false
            accurate |                          | false
            default  | scaleOnInFlight: 'false' | true
            accurate | scaleOnInFlight: 'false' | false
            eager    | scaleOnInFlight: 'true'  | true
            """)
    void aStrategyMustSuitWhatItsSourceCounts(String strategy, String parameter, boolean mismatch) {
        Sample sample = Sample.job()
                .triggers(SQS.formatted(parameter == null ? "" : ", " + parameter))
                .with("scalingStrategy: {strategy: " + strategy + "}");

        assertThat(sample.findings())
                .isEqualTo(mismatch ? List.of("strategy-mismatch spec.scalingStrategy.strategy") : List.of());
    }

    @Test
    void misspeltKeysGetTheNearestKnownOne() {
        Sample sample = Sample.job()
                .triggers(SQS.formatted(", queueLenght: '1'"))
                .annotated("autoscaling.keda.sh/pause", "true")
                .with("scalingStrategy: {pendingPodConditions: [PodSheduled]}");

        assertThat(sample.asJob().findings())
                .noneMatch(Finding::isError)
                .map(Finding::describe)
                .satisfiesExactlyInAnyOrder(
                        text -> assertThat(text).contains("metadata.queueLenght", "queueLength"),
                        text -> assertThat(text).contains("Did you mean autoscaling.keda.sh/paused?"),
                        text -> assertThat(text).contains("Did you mean PodScheduled?"));
    }

    @Test
    void inlineSecretsAreNamedAndNeverQuoted() {
        Sample job = Sample.job()
                .triggers(SERVICE_BUS)
                .pod(
                        "containers: [{name: work, env: [{name: MODE, value: fast}, {name: BUS, value: 'SharedAccessKey=hunter2'}]}]");
        Sample vault = Sample.authentication()
                .with(
                        "hashiCorpVault: {address: 'http://127.0.0.1', authentication: token, credential: {token: hunter2}, secrets: [{parameter: p, path: p, key: k}]}");

        assertThat(job.findings())
                .containsExactly("inline-secret spec.jobTargetRef.template.spec.containers[0].env[1].value");
        assertThat(vault.findings()).containsExactly("inline-secret spec.hashiCorpVault.credential.token");
        assertThat(job.manifest().findings(Sample.NOW) + " " + vault.manifest().findings(Sample.NOW)
                        + vault.manifest().resource().getSpec())
                .doesNotContain("hunter2");
    }

    @Test
    void aCronWindowThatNeverOpensIsPointedOut() {
        assertThat(Sample.object()
                        .triggers(Sample.cron("0 8 30 2 *", "0 18 * * *"))
                        .findings())
                .containsExactly("cron-never-opens spec.triggers[0].metadata.start");
    }

    @Test
    void aCronWindowThatKedaReadsDifferentlySaysWhen() {
        List<Finding> findings = Sample.object()
                .triggers(Sample.cron("0 7 * * 1-5", "0 19 * * *"))
                .manifest()
                .findings(Sample.NOW);

        assertThat(findings).singleElement().satisfies(finding -> {
            assertThat(finding.code()).isEqualTo("cron-differs");
            assertThat(finding.message()).contains("2026-03-01 07:00 America/New_York", "closed");
        });
        assertThat(Sample.object()
                        .triggers(Sample.cron("0 7 * * 1-5", "0 19 * * 1-5"))
                        .findings())
                .isEmpty();
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            minReplicaCount: 1; cooldownPeriod: 60                            | spec.cooldownPeriod
            minReplicaCount: 1; initialCooldownPeriod: 60                     | spec.initialCooldownPeriod
            idleReplicaCount: 0                                               | spec.idleReplicaCount
            maxReplicaCount: 3; fallback: {failureThreshold: 1, replicas: 4}  | spec.fallback.replicas
            advanced: {scalingModifiers: {metricType: Value}}                 | spec.advanced.scalingModifiers
            """)
    void settingsThatDoNothingOnAScaledObject(String fields, String field) {
        assertThat(Sample.object().with(fields).findings()).containsExactly("no-effect " + field);
    }

    @Test
    void aCooldownThatLeadsToIdleHasAnEffect() {
        assertThat(Sample.object()
                        .with("minReplicaCount: 2; idleReplicaCount: 0; cooldownPeriod: 60")
                        .findings())
                .isEmpty();
    }

    @Test
    void aTriggerThatTheFormulaLeavesOutDoesNothing() {
        Sample sample = Sample.object()
                .triggers(Sample.PROMETHEUS, Sample.prometheus("spare", "up"), Sample.CPU)
                .with("advanced: {scalingModifiers: {formula: load, target: '1'}}");

        assertThat(sample.findings()).containsExactly("no-effect spec.triggers[1]");
    }

    @Test
    void settingsThatDoNothingOnAScaledJob() {
        Sample sample = Sample.job()
                .triggers(
                        Sample.PROMETHEUS.replace("name:", "metricType: Value, useCachedMetrics: true, name:"),
                        Sample.CPU)
                .with("minReplicaCount: 9; maxReplicaCount: 2; scalingStrategy: {customScalingQueueLengthDeduction: 1}")
                .annotated(Annotations.PAUSED_REPLICAS, "0")
                .annotated(Annotations.FAILURE_THRESHOLD, "2")
                .annotated(Annotations.WITHDRAW_AFTER, "1m");

        assertThat(sample.asJob().findings())
                .allMatch(finding -> finding.code().equals("no-effect"))
                .map(Finding::field)
                .containsExactlyInAnyOrder(
                        "spec.triggers[0].metricType",
                        "spec.triggers[0].useCachedMetrics",
                        "spec.triggers[1]",
                        "spec.minReplicaCount",
                        "spec.scalingStrategy.customScalingQueueLengthDeduction",
                        "metadata.annotations.autoscaling.keda.sh/paused-replicas",
                        "metadata.annotations.sluice.dev/failure-threshold",
                        "metadata.annotations.sluice.dev/withdraw-after");
    }

    @Test
    void aParameterThatALaterSourceReplacesDoesNothing() {
        Sample sample = Sample.authentication()
                .with(
                        "env: [{parameter: host, name: HOST}]; secretTargetRef: [{parameter: host, name: db, key: host}]");

        assertThat(sample.findings()).containsExactly("no-effect spec.env[0]");
    }

    @Test
    void aTenantsAuthenticationCannotNameALocalFile() {
        assertThat(Sample.authentication().with("filePath: keys.json").findings())
                .containsExactly("unsupported spec.filePath");
    }

    @Test
    void theManualListsEveryCode() throws IOException {
        String page = Files.readString(Path.of("docs/check.md"));

        assertThat(Code.values()).allSatisfy(code -> assertThat(page).contains("| `" + code.text() + "` |"));
    }
}
