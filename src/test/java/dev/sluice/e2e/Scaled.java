package dev.sluice.e2e;

import static dev.sluice.testkit.Await.eventually;
import static org.assertj.core.api.Assertions.assertThat;

import dev.sluice.testkit.SluiceProcess;
import dev.sluice.testkit.TestNamespace;
import io.fabric8.kubernetes.api.model.Event;
import java.util.List;
import tools.jackson.databind.JsonNode;
import tools.jackson.databind.json.JsonMapper;
import tools.jackson.databind.node.MissingNode;

/** A ScaledObject or ScaledJob as its user sees it: through the cluster, and through Sluice's REST API. */
record Scaled(SluiceProcess sluice, TestNamespace namespace, String plural, String name) {
    /** Applies a ScaledObject that polls each second for the Deployment of its name, with these further lines. */
    Scaled scaling(String... spec) {
        return scalingTarget(name, spec);
    }

    Scaled scalingTarget(String deployment, String... spec) {
        return apply("ScaledObject", "scaleTargetRef: {name: " + deployment + "}", spec);
    }

    /** Applies a ScaledJob that polls each second, with these further lines in its spec. */
    Scaled runningJobs(String... spec) {
        String pod = "{restartPolicy: Never, containers: [{name: main, image: 'example.com/app:1'}]}";
        return apply("ScaledJob", "jobTargetRef: {backoffLimit: 0, template: {spec: " + pod + "}}", spec);
    }

    /** A merge patch, in YAML that does not start with a brace. */
    void patch(String patch) {
        namespace.kubectl("patch", plural, name, "--type=merge", "--patch=" + patch);
    }

    void annotate(String annotation) {
        namespace.kubectl("annotate", "--overwrite", plural, name, annotation);
    }

    JsonNode manifest() {
        return JsonMapper.shared().readTree(namespace.client().raw("/apis/keda.sh/v1alpha1" + path()));
    }

    JsonNode condition(String type) {
        return manifest()
                .at("/status/conditions")
                .valueStream()
                .filter(condition -> condition.path("type").asString().equals(type))
                .findFirst()
                .orElse(MissingNode.getInstance());
    }

    /** Waits for the condition to have that status, and a message with all of these words. */
    void awaitCondition(String type, String status, String... words) {
        eventually(() -> {
            JsonNode condition = condition(type);
            assertThat(condition.path("status").asString(""))
                    .as("%s", condition)
                    .isEqualTo(status);
            for (String word : words) {
                assertThat(condition.path("message").asString("")).contains(word);
            }
        });
    }

    /** Waits for the explanation that {@code kubectl describe} shows to have all of these words. */
    void awaitExplanation(String... words) {
        eventually(() ->
                assertThat(condition("Scaling").path("message").asString("")).contains(words));
    }

    List<Event> events() {
        return namespace
                .client()
                .v1()
                .events()
                .inNamespace(namespace.name())
                .withField("involvedObject.name", name)
                .list()
                .getItems()
                .stream()
                .filter(event -> event.getInvolvedObject().getKind().startsWith("Scaled"))
                .toList();
    }

    JsonNode api() {
        return sluice.json("/api/v1" + path());
    }

    JsonNode jobs() {
        return sluice.json("/api/v1" + path() + "/jobs");
    }

    /** Waits for the API to count that many Jobs in that state. */
    void awaitJobs(int count, String state) {
        eventually(() -> {
            JsonNode jobs = api().path("jobs");
            assertThat(jobs.path(state).asInt(-1)).as("%s in %s", state, jobs).isEqualTo(count);
        });
    }

    /** Newest first. */
    List<JsonNode> decisions() {
        return sluice.json("/api/v1" + path() + "/decisions")
                .path("items")
                .valueStream()
                .toList();
    }

    /** Waits for a decision with that reason to be in the history, and returns the earliest. */
    JsonNode awaitDecision(String reason) {
        eventually(() -> assertThat(decisions())
                .extracting(decision -> decision.path("reason").asString())
                .contains(reason));
        return decisions().reversed().stream()
                .filter(decision -> decision.path("reason").asString().equals(reason))
                .findFirst()
                .orElseThrow();
    }

    private Scaled apply(String kind, String target, String... spec) {
        namespace.apply(
                """
                apiVersion: keda.sh/v1alpha1
                kind: %s
                metadata: {name: %s}
                spec:
                  pollingInterval: 1
                  %s
                %s""".formatted(kind, name, target, String.join("\n", spec).indent(2)));
        return this;
    }

    String path() {
        return "/namespaces/" + namespace.name() + "/" + plural + "/" + name;
    }
}
