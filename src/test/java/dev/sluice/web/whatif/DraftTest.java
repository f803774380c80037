package dev.sluice.web.whatif;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatIllegalArgumentException;

import dev.sluice.resource.ScaledJob;
import dev.sluice.resource.TriggerSpec;
import java.util.List;
import org.junit.jupiter.api.Test;
import tools.jackson.dataformat.yaml.YAMLMapper;

class DraftTest {
    private static final String LIVE = """
            apiVersion: keda.sh/v1alpha1
            kind: ScaledJob
            metadata:
              name: batch
              namespace: shop
              annotations: {kubectl.kubernetes.io/last-applied-configuration: s3cret-copy}
            spec:
              maxReplicaCount: 10
              jobTargetRef:
                template:
                  spec:
                    containers: [{name: main, image: app, env: [{name: KEY, value: s3cret-env}]}]
              triggers:
                - {type: prometheus, name: a, metadata: {serverAddress: 'http://u:s3cret-a@a', query: up, threshold: '1'}}
                - {type: prometheus, name: b, metadata: {serverAddress: 'http://b?k=s3cret-b', query: up, threshold: '2'}}
            """;

    private final Draft draft = new Draft(new YAMLMapper().readTree(LIVE));

    @Test
    void secretsAreHiddenFromTheTextAndRestoredForTheReplay() {
        assertThat(draft.yaml()).contains("(hidden 1)", "(hidden 2)", "query").doesNotContain("s3cret");

        Draft.Edit edit = draft.edit(draft.yaml());

        assertThat(triggers(edit).getLast().metadata()).containsEntry("serverAddress", "http://b?k=s3cret-b");
        assertThat(edit.patch().orElseThrow()).isEmpty();
    }

    @Test
    void aPatchHoldsTheEditAloneEvenWhenTheWholeManifestIsPastedIn() {
        assertThat(patch(LIVE.replace("threshold: '2'", "threshold: '5'")))
                .isEqualTo("[{'op':'replace','path':'/spec/triggers/1/metadata/threshold','value':'5'}]");
    }

    @Test
    void aNewAnnotationLeavesTheOnesThatAreNotShown() {
        assertThat(patch(draft.yaml().replace("annotations: {}", "annotations: {sluice.dev/fallback-jobs: '2'}")))
                .isEqualTo("[{'op':'add','path':'/metadata/annotations/sluice.dev~1fallback-jobs','value':'2'}]");
    }

    @Test
    void aHiddenValueThatMovesGivesNoPatch() {
        Draft.Edit edit = draft.edit(draft.yaml().replace("(hidden 2)", "(hidden 1)"));

        assertThat(triggers(edit).getLast().metadata()).containsEntry("serverAddress", "http://u:s3cret-a@a");
        assertThat(edit.patch()).isEmpty();
    }

    @Test
    void aHiddenValueIsNotRestoredUnderAnotherKey() {
        Draft.Edit edit = draft.edit(draft.yaml().replace("threshold: \"1\"", "threshold: (hidden 1)"));

        assertThat(triggers(edit).getFirst().metadata()).containsEntry("threshold", "(hidden 1)");
    }

    @Test
    void aTextWithoutTheKindIsRefused() {
        assertThatIllegalArgumentException()
                .isThrownBy(() -> draft.edit("spec: {}"))
                .withMessageContaining("one ScaledJob");
    }

    private String patch(String manifest) {
        return draft.edit(manifest).patch().orElseThrow().toString().replace('"', '\'');
    }

    private static List<TriggerSpec> triggers(Draft.Edit edit) {
        return ((ScaledJob) edit.resource()).getSpec().triggers();
    }
}
