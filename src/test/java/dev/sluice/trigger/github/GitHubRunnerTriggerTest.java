package dev.sluice.trigger.github;

import static dev.sluice.trigger.Harness.assertFailure;
import static dev.sluice.trigger.Harness.assertValue;
import static dev.sluice.trigger.Harness.with;
import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import dev.sluice.decision.Reading;
import dev.sluice.decision.Reading.Failure.Kind;
import dev.sluice.net.Json;
import dev.sluice.trigger.Covers;
import dev.sluice.trigger.Fixture;
import dev.sluice.trigger.OpenTrigger;
import dev.sluice.trigger.StandIn.Call;
import dev.sluice.trigger.StandIn.Reply;
import dev.sluice.trigger.StandInFixture;
import dev.sluice.trigger.TriggerContract;
import java.security.KeyPair;
import java.security.KeyPairGenerator;
import java.security.Signature;
import java.time.Instant;
import java.time.InstantSource;
import java.time.ZoneOffset;
import java.util.Base64;
import java.util.Collections;
import java.util.List;
import java.util.Map;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.concurrent.atomic.AtomicReference;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;

@Covers("github-runner")
class GitHubRunnerTriggerTest extends TriggerContract {

    private static final String TYPE = "github-runner";

    /** The organisation acme has 101 repositories. Only the last, shop, has a run, which is listed under both states. */
    private static final class GitHub extends StandInFixture {
        final List<Map<String, Object>> otherJobs = new CopyOnWriteArrayList<>();
        final AtomicInteger charged = new AtomicInteger();

        GitHub() {
            super(null);
        }

        @Override
        public Map<String, String> metadata() {
            return Map.of(
                    "githubApiURL",
                    server.url() + "/api/v3",
                    "owner",
                    "acme",
                    "runnerScope",
                    "org",
                    "repos",
                    "shop",
                    "labels",
                    "GPU");
        }

        @Override
        public Map<String, String> auth() {
            return Map.of("personalAccessToken", "ghp_right_token");
        }

        @Override
        public Map<String, String> wrongAuth() {
            return Map.of("personalAccessToken", "ghp_wrong_token");
        }

        @Override
        protected Reply answer(Call call, long amount) {
            if (!call.hasBearer("ghp_right_token")) {
                return Reply.json(401, "{\"message\": \"Bad credentials\"}");
            }
            return route(call, amount);
        }

        private Reply route(Call call, long amount) {
            return switch (call.path().substring("/api/v3".length())) {
                case "/orgs/acme/repos" ->
                    page(
                            call,
                            null,
                            IntStream.rangeClosed(0, 100)
                                    .mapToObj(n -> Map.of("name", n == 100 ? "shop" : "idle" + n))
                                    .toList());
                case "/repos/acme/shop/actions/runs" ->
                    page(call, "workflow_runs", List.of(Map.of("id", 9_000_000_001L, "status", call.query("status"))));
                case "/repos/acme/shop/actions/runs/9000000001/jobs" ->
                    page(
                            call,
                            "jobs",
                            Stream.concat(
                                            Collections.nCopies((int) amount, job("queued", "self-hosted", "gpu"))
                                                    .stream(),
                                            otherJobs.stream())
                                    .toList());
                case String path when path.startsWith("/repos/acme/idle") -> page(call, "workflow_runs", List.of());
                default -> Reply.json(404, "{\"message\": \"Not Found\"}");
            };
        }

        private Reply page(Call call, String field, List<?> all) {
            int size = Integer.parseInt(call.query("per_page"));
            int end = Integer.parseInt(call.query("page")) * size;
            List<?> items = all.subList(Math.min(end - size, all.size()), Math.min(end, all.size()));
            String body = Json.MAPPER.writeValueAsString(field == null ? items : Map.of(field, items));
            String etag = "W/\"" + body.hashCode() + "\"";
            if (etag.equals(call.header("If-None-Match"))) {
                return Reply.status(304);
            }
            charged.incrementAndGet();
            return Reply.json(body)
                    .header("ETag", etag)
                    .header("Link", end < all.size() ? "<" + server.url() + "/next>; rel=\"next\"" : null);
        }
    }

    @Override
    protected Fixture fixture(String type) {
        return new GitHub();
    }

    @Test
    void findsAUsersPrivateRepositoriesWithEitherKindOfToken() {
        List<?> granted = List.of(
                Map.of("name", "shop", "owner", Map.of("login", "Acme")),
                Map.of("name", "foreign", "owner", Map.of("login", "other")));
        try (var github = new GitHub()) {
            github.server.answer(call -> switch (call.path().substring("/api/v3".length())) {
                case "/users/acme/repos" -> github.page(call, null, List.of(Map.of("name", "idle")));
                case "/user/repos" -> call.hasBearer("ghp_user") ? github.page(call, null, granted) : Reply.status(403);
                case "/installation/repositories" ->
                    call.hasBearer("ghs_app") ? github.page(call, "repositories", granted) : Reply.status(403);
                default -> github.route(call, 7);
            });
            Map<String, String> metadata = with(github.metadata(), "repos", null, "runnerScope", "repo");

            assertValue(harness.read(TYPE, metadata, Map.of("personalAccessToken", "ghp_user")), 7);
            assertValue(harness.read(TYPE, metadata, Map.of("personalAccessToken", "ghs_app")), 7);
            assertThat(github.server.calls()).noneMatch(call -> call.path().contains("foreign"));
        }
    }

    @Test
    void aCredentialThatSeesNoRepositoryIsNotAnEmptyQueue() {
        try (var github = new GitHub()) {
            github.server.answer(Reply.json("[]"));

            assertFailure(harness.read(TYPE, with(github.metadata(), "repos", null), github.auth()), Kind.SOURCE)
                    .contains("none of the repositories");
        }
    }

    @Test
    void followsEveryPageOfRepositoriesAndJobs() {
        try (var github = new GitHub()) {
            github.set(230);
            assertValue(harness.read(TYPE, with(github.metadata(), "repos", null), github.auth()), 230);
        }
    }

    @Test
    void countsUnfinishedJobsThatTheRunnersCanTake() {
        try (var github = new GitHub()) {
            github.set(1);
            github.otherJobs.addAll(List.of(
                    job("in_progress", "gpu"),
                    job("completed", "gpu"),
                    job("waiting", "gpu"),
                    job("queued", "windows"),
                    job("queued")));

            assertThat(harness.read(TYPE, github.metadata(), github.auth()))
                    .isEqualTo(Reading.of(3).withInFlight(1).withActive(true));
            assertValue(harness.read(TYPE, with(github.metadata(), "noDefaultLabels", "true"), github.auth()), 2);
            assertValue(
                    harness.read(
                            TYPE,
                            with(github.metadata(), "matchUnlabeledJobsWithUnlabeledRunners", "true"),
                            github.auth()),
                    2);
            assertThat(harness.read(TYPE, with(github.metadata(), "targetWorkflowQueueLength", "4"), github.auth()))
                    .isEqualTo(Reading.of(3).withInFlight(1).withActive(false));
        }
    }

    @Test
    void unchangedPagesCostNoQuotaAndHideNoNewOnes() {
        try (var github = new GitHub()) {
            github.set(100);
            OpenTrigger trigger = harness.open(TYPE, with(github.metadata(), "enableEtags", "true"), github.auth());
            assertValue(trigger.read(), 100);
            assertValue(trigger.read(), 100);
            github.charged.set(0);
            assertValue(trigger.read(), 100);
            assertThat(github.charged).hasValue(0);

            github.set(101);
            assertValue(trigger.read(), 101);
        }
    }

    @Test
    void aMisspeltRepositoryIsNotAnEmptyQueue() {
        try (var github = new GitHub()) {
            github.set(7);
            assertFailure(harness.read(TYPE, with(github.metadata(), "repos", "shpo"), github.auth()), Kind.SOURCE)
                    .contains("check owner and repos");
            assertValue(harness.read(TYPE, with(github.metadata(), "repos", "deleted,shop"), github.auth()), 7);
        }
    }

    @Test
    void sendsNothingUntilTheRateLimitResets() {
        var now = new AtomicReference<>(Instant.ofEpochSecond(1000));
        harness.clock(((InstantSource) now::get).withZone(ZoneOffset.UTC));
        try (var github = new GitHub()) {
            OpenTrigger trigger = harness.open(TYPE, github.metadata(), github.auth());
            github.server.answer(
                    Reply.status(403).header("X-RateLimit-Remaining", "0").header("X-RateLimit-Reset", "1600"));
            assertFailure(trigger.read(), Kind.THROTTLED).contains("00:26:40");

            now.set(Instant.ofEpochSecond(1599));
            assertFailure(harness.read(TYPE, with(github.metadata(), "labels", "other"), github.auth()), Kind.THROTTLED)
                    .contains("rate limit");
            assertThat(github.server.calls()).hasSize(1);

            now.set(Instant.ofEpochSecond(1600));
            github.server.answer(Reply.json(403, "{\"message\": \"Resource not accessible\"}")
                    .header("X-RateLimit-Remaining", "4999")
                    .header("X-RateLimit-Reset", "5200"));
            assertFailure(trigger.read(), Kind.CREDENTIAL).contains("403");
        }
    }

    @Test
    void signsInAsAnAppOnce() throws Exception {
        KeyPair key = KeyPairGenerator.getInstance("RSA").generateKeyPair();
        String pem = "-----BEGIN PRIVATE KEY-----\n"
                + Base64.getMimeEncoder().encodeToString(key.getPrivate().getEncoded()) + "\n-----END PRIVATE KEY-----";
        try (var github = new GitHub()) {
            github.server.answer(call -> {
                if (!call.path().equals("/api/v3/app/installations/22/access_tokens")) {
                    return github.answer(call, 7);
                }
                String[] jwt = call.header("Authorization")
                        .substring("Bearer ".length())
                        .split("\\.", -1);
                Signature rsa = Signature.getInstance("SHA256withRSA");
                rsa.initVerify(key.getPublic());
                rsa.update((jwt[0] + "." + jwt[1]).getBytes(UTF_8));
                boolean valid = rsa.verify(Base64.getUrlDecoder().decode(jwt[2]))
                        && Json.MAPPER
                                .readTree(Base64.getUrlDecoder().decode(jwt[1]))
                                .path("iss")
                                .asString()
                                .equals("11");
                return valid ? Reply.json(201, "{\"token\": \"ghp_right_token\"}") : Reply.status(401);
            });
            Map<String, String> metadata = with(github.metadata(), "applicationID", "11", "installationID", "22");

            assertValue(harness.read(TYPE, metadata, Map.of("appKey", pem)), 7);
            assertThat(github.server.calls())
                    .filteredOn(call -> call.method().equals("POST"))
                    .hasSize(1);
            assertFailure(
                            harness.read(TYPE, with(metadata, "applicationID", "12"), Map.of("appKey", pem)),
                            Kind.CREDENTIAL)
                    .contains("401");
            assertFailure(harness.read(TYPE, metadata, Map.of()), Kind.CREDENTIAL)
                    .contains("appKey is required");
        }
    }

    private static Map<String, Object> job(String status, String... labels) {
        return Map.of("status", status, "labels", List.of(labels));
    }
}
