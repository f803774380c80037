package dev.sluice.e2e;

import static dev.sluice.testkit.Await.eventually;
import static org.assertj.core.api.Assertions.assertThat;

import dev.sluice.testkit.Accounts.Account;
import dev.sluice.testkit.Http;
import dev.sluice.testkit.LocalGauge;
import java.net.http.HttpRequest.BodyPublishers;
import java.net.http.HttpResponse;
import java.util.List;

/** A case about the dashboard or the REST API, which acts as particular users. */
abstract class WebCase extends EndToEnd {
    /** Everything that can be fetched about a resource, with its own path as {@code %s}. */
    static final List<String> VIEWS_OF_A_RESOURCE = List.of(
            "%s",
            "%s/history",
            "%s/what-if",
            "/api/v1%s",
            "/api/v1%s/jobs",
            "/api/v1%s/decisions",
            "/api/v1%s/decisions.csv",
            "/api/v1%s/decisions.json",
            "/api/v1%s/series",
            "/api/v1%s/actions",
            "/api/v1%s/job-totals",
            "/api/v1%s/incarnations",
            "/api/v1%s/manifest",
            "/api/v1%s/recording");

    static final List<String> LISTS =
            List.of("/", "/deleted", "/api/v1/resources", "/api/v1/summary", "/api/v1/deleted");

    /** A user with these verbs on both kinds in this case's namespace, and nothing else. */
    Account userWho(String verbs) {
        Account user = rig().plane().accounts().newUser();
        allow(user, verbs);
        return user;
    }

    void allow(Account user, String verbs) {
        rig().plane().accounts().grant(user, namespace.name(), verbs, "keda.sh", "scaledobjects,scaledjobs");
    }

    /** A Deployment at one replica, with a ScaledObject that follows the gauge at once, and a recorded decision. */
    Scaled following(Scaled scaled, LocalGauge gauge) {
        scaled.namespace().deployment(scaled.name(), 1);
        scaled.scaling(
                "minReplicaCount: 1",
                "maxReplicaCount: 10",
                "advanced: {horizontalPodAutoscalerConfig: {behavior: {scaleDown: {stabilizationWindowSeconds: 0}}}}",
                "triggers: [" + gauge.trigger() + "]");
        eventually(() -> assertThat(scaled.decisions()).isNotEmpty());
        return scaled;
    }

    HttpResponse<String> get(Account user, String path) {
        return Http.send(rig().sluice().request(path, user.token()));
    }

    HttpResponse<String> post(Account user, String path) {
        return post(user, path, "application/json", "");
    }

    HttpResponse<String> post(Account user, String path, String type, String body) {
        return Http.send(rig().sluice()
                .request(path, user.token())
                .header("Content-Type", type)
                .POST(BodyPublishers.ofString(body)));
    }
}
