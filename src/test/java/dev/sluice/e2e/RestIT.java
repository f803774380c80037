package dev.sluice.e2e;

import static dev.sluice.testkit.Await.eventually;
import static org.assertj.core.api.Assertions.assertThat;

import dev.sluice.testkit.Accounts.Account;
import dev.sluice.testkit.Http;
import dev.sluice.testkit.LocalGauge;
import dev.sluice.testkit.Scratch;
import dev.sluice.testkit.SluiceProcess;
import java.net.http.HttpResponse;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.Test;
import tools.jackson.databind.JsonNode;
import tools.jackson.databind.json.JsonMapper;

/** The REST API as a script uses it. */
class RestIT extends WebCase {

    @Test
    void actionsUseKedasAnnotationsAndHistoryNamesWhoTookThem() {
        Scaled worker = following(scaledObject("worker"), gauge(1));
        Account user = userWho("get,patch");
        String api = "/api/v1" + worker.path();

        assertThat(post(user, api + "/pause?replicas=4").statusCode()).isEqualTo(204);
        assertThat(annotations(worker)
                        .path("autoscaling.keda.sh/paused-replicas")
                        .asString())
                .isEqualTo("4");
        eventually(() -> assertThat(namespace.replicas("worker")).isEqualTo(4));

        post(user, api + "/pause");
        assertThat(annotations(worker).propertyNames())
                .filteredOn(name -> name.contains("paused"))
                .containsExactly("autoscaling.keda.sh/paused");

        post(user, api + "/resume");
        eventually(() -> assertThat(namespace.replicas("worker")).isEqualTo(1));
        eventually(() -> assertThat(Http.json(get(user, api + "/actions")).path("items"))
                .extracting(action -> action.path("user").asString() + " "
                        + action.path("action").asString())
                .containsExactly(user.name() + " resumed", user.name() + " paused", user.name() + " paused at 4"));
    }

    @Test
    void readNowDoesNotWaitForThePollingInterval() {
        LocalGauge backlog = gauge(0);
        namespace.apply("""
                apiVersion: keda.sh/v1alpha1
                kind: ScaledJob
                metadata: {name: batch}
                spec:
                  pollingInterval: 86400
                  jobTargetRef: {template: {spec: {containers: [{name: main, image: 'example.com/app:1'}]}}}
                  triggers: [%s]
                """.formatted(backlog.trigger()));
        Scaled batch = scaledJob("batch");
        batch.awaitDecision("Inactive");
        Account user = userWho("get,patch");
        backlog.set(2);

        post(user, "/api/v1" + batch.path() + "/read");

        eventually(() -> assertThat(namespace.jobs()).hasSize(2));
        assertThat(post(user, "/api/v1" + batch.path() + "/pause?replicas=1").body())
                .contains("A ScaledJob has no replicas");
    }

    @Test
    void pagesAndExportsHoldTheSameDecisions() {
        LocalGauge backlog = gauge(2);
        Scaled worker = following(scaledObject("worker"), backlog);
        for (int size : new int[] {2, 3, 1}) {
            backlog.set(size);
            eventually(() -> assertThat(namespace.replicas("worker")).isEqualTo(size));
        }
        worker.awaitDecision("ScaledIn");
        String decisions = "/api/v1" + worker.path() + "/decisions";

        List<JsonNode> paged = new ArrayList<>();
        for (String cursor = ""; cursor != null; ) {
            JsonNode page = rig().sluice().json(decisions + "?changes=true&limit=2" + cursor);
            page.path("items").forEach(paged::add);
            cursor = page.path("next").isNull()
                    ? null
                    : "&cursor=" + page.path("next").asString();
        }

        assertThat(paged).extracting(decision -> decision.path("to").asInt()).containsExactly(1, 3, 2);
        assertThat(rig().sluice().json(decisions + ".json?changes=true")).containsExactlyElementsOf(paged);
        assertThat(rig().sluice().get(decisions + ".csv?reason=ScaledIn").body().lines())
                .hasSize(2)
                .last()
                .asString()
                .contains(",3,1,1,\"ScaledIn\"");
    }

    @Test
    void aDeletedResourceKeepsItsHistoryApartFromItsSuccessors() {
        Scaled worker = following(scaledObject("worker"), gauge(3));
        worker.awaitDecision("ScaledOut");
        String first = worker.api().path("uid").asString();
        namespace.kubectl("delete", "scaledobject", "worker");
        eventually(() -> assertThat(rig().sluice().get(worker.path()).body()).contains("Deleted ", "Scaled out"));

        worker.scaling("triggers: [" + gauge(3).trigger() + "]");

        eventually(() -> assertThat(worker.decisions())
                .extracting(decision -> decision.path("from").asInt())
                .containsOnly(3));
        assertThat(rig().sluice()
                        .get("/api/v1" + worker.path() + "/decisions?uid=" + first)
                        .body())
                .contains("ScaledOut");
        assertThat(rig().sluice().get(worker.path() + "/history").body()).contains("uid=" + first);
    }

    @Test
    void aMistakeGetsAProblemThatNamesIt() {
        String api = "/api/v1" + following(scaledObject("worker"), gauge(1)).path();
        Map.of(
                        "/api/v1/resources?state=sad",
                        "state must be one of failing",
                        "/api/v1/resources?cursor=abc",
                        "cursor",
                        "/api/v1/resources?limit=0",
                        "from 1 to 1000",
                        api + "/decisions?limit=many",
                        "limit must be a whole number",
                        api + "/decisions?cursor=abc",
                        "cursor",
                        api + "/decisions.csv?reason=Whim",
                        "ScaledOut",
                        api + "/series?from=yesterday",
                        "a time such as",
                        api + "/series?from=2030-01-01T00:00:00Z&to=2029-01-01T00:00:00+01:00",
                        "earlier than to",
                        api + "/series?points=0",
                        "points")
                .forEach((path, words) -> assertProblem(rig().sluice().get(path), 400, words));
        assertProblem(rig().sluice().get(api + "x"), 404, "no ScaledObject \"workerx\"");
        assertProblem(post(userWho("patch"), api + "/pause?replicas=-1"), 400, "0 or more");
        assertProblem(post(userWho("patch"), api + "/pause", "application/json", "{\"replicas\": 2}"), 400, "no body");
        assertProblem(post(userWho("patch"), api + "/pause?replica=2"), 400, "?replicas=3");
    }

    @Test
    void theLiveManifestReplaysAsItHappenedHereAndOnTheCommandLine() {
        Scaled worker = following(scaledObject("worker"), gauge(4));
        worker.awaitDecision("ScaledOut");
        Account user = userWho("get");
        String api = "/api/v1" + worker.path();

        JsonNode outcome = Http.json(post(user, api + "/replay"));
        assertThat(outcome.at("/comparison/replayed/peak").asInt()).isEqualTo(4);
        assertThat(outcome.at("/comparison/replayed")).isEqualTo(outcome.at("/comparison/recorded"));
        assertThat(outcome.path("patch")).isEmpty();

        String smaller = get(user, api + "/manifest").body().replace("maxReplicaCount: 10", "maxReplicaCount: 3");
        String report = SluiceProcess.command(
                        "replay",
                        Scratch.file("worker.yaml", smaller),
                        Scratch.file(
                                "recording.json", get(user, api + "/recording").body()))
                .outputOrThrow();
        assertThat(report).contains("from 1 to 3");
        assertProblem(
                post(user, api + "/replay", "application/x-www-form-urlencoded", smaller), 415, "application/yaml");
        assertProblem(post(user, api + "/replay", "application/yaml", "#".repeat(300_000)), 413, "256 KiB");
    }

    @Test
    void theOpenApiDocumentIsServed() {
        assertThat(rig().sluice().json("/api/v1/openapi.json").path("paths").propertyNames())
                .contains("/api/v1/resources");
    }

    private static JsonNode annotations(Scaled scaled) {
        return scaled.manifest().at("/metadata/annotations");
    }

    private static void assertProblem(HttpResponse<String> answer, int status, String words) {
        assertThat(answer.statusCode()).as("%s", answer).isEqualTo(status);
        assertThat(answer.headers().firstValue("Content-Type")).hasValue("application/problem+json");
        JsonNode problem = JsonMapper.shared().readTree(answer.body());
        assertThat(problem.path("status").asInt()).isEqualTo(status);
        assertThat(problem.path("detail").asString()).contains(words);
    }
}
