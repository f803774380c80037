package dev.sluice.bench;

import dev.sluice.decision.ResourceId;
import dev.sluice.testkit.Accounts;
import dev.sluice.testkit.Http;
import dev.sluice.testkit.Scratch;
import java.io.IOException;
import java.net.http.HttpRequest;
import java.net.http.HttpResponse;
import java.nio.file.Path;
import java.time.Duration;
import java.time.Instant;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.function.Supplier;
import java.util.stream.Stream;
import tools.jackson.databind.json.JsonMapper;

/** Pages and REST calls, one at a time, each for a resource or a page picked at random. */
final class Dashboard {
    private static final int WARM_UP = 20;
    private static final int REQUESTS = 100;
    private static final int DECISIONS_EACH = 200;

    private Dashboard() {}

    static void run(Trial trial) throws Exception {
        var fleet = new Fleet(trial, trial.scaled(5000), 0, 15);
        ResourceId[] ids = new ResourceId[fleet.size];
        Cluster.each(fleet.size, i -> {
            String uid = JsonMapper.shared()
                    .readTree(fleet.createScaledObject(i))
                    .at("/metadata/uid")
                    .asString();
            ids[i] = new ResourceId(ResourceId.Kind.SCALED_OBJECT, Cluster.namespace(i), Cluster.name(i), uid);
        });
        Path data = Scratch.directory("history");
        try (var past = new Past(data)) {
            past.week(ids[0]);
            past.decisions(List.of(ids), DECISIONS_EACH);
        }
        trial.start(Map.of("sluice.data-dir", data));
        fleet.requirePolled();
        trial.warmUp();

        String load = Figures.count(fleet.size) + " resources, " + Figures.count((long) fleet.size * DECISIONS_EACH)
                + " decisions: ";
        time(trial, fleet, load);
        Instant weekAgo = Instant.now().minus(Duration.ofDays(7));
        time(
                trial,
                load + "REST, a 7-day chart of 5 s readings",
                () -> "/api/v1" + path(0) + "/series?from=" + weekAgo);

        HttpRequest.Builder replay = trial.sluice()
                .request(
                        "/api/v1" + path(0) + "/replay?from=" + weekAgo,
                        fleet.cluster.plane.accounts().admin().token())
                .POST(HttpRequest.BodyPublishers.noBody());
        List<Duration> replays =
                Stream.generate(() -> get(() -> Http.send(replay))).limit(5).toList();
        trial.report(
                load + "REST, a replay of that week, median of 5 (the first)",
                Figures.time(Figures.percentile(replays, 50)) + " (" + Figures.time(replays.getFirst()) + ")",
                "1 s");

        Accounts accounts = fleet.cluster.plane.accounts();
        Accounts.Account tenant = accounts.newUser();
        accounts.grant(tenant, Cluster.namespace(0), "get,list", "keda.sh", "scaledobjects,scaledjobs");
        timeRequests(
                trial,
                load + "overview for a user who may see one namespace",
                () -> Http.send(trial.sluice().request("/", tenant.token())));
    }

    /** Opens each kind of page, which loads what the pages need. */
    static void browse(Trial trial, Fleet fleet) {
        for (int i = 0; i < Math.min(WARM_UP, fleet.size); i++) {
            Stream.of("/", path(i), path(i) + "/history")
                    .forEach(page -> get(() -> trial.sluice().get(page)));
        }
    }

    static void timeScrapes(Trial trial, String load) throws IOException {
        Supplier<HttpResponse<String>> scrape = () -> trial.sluice().get("/actuator/prometheus");
        List<Duration> times = Stream.generate(() -> get(scrape)).limit(5).toList();
        trial.report(
                load + "a scrape of the metrics, median of 5",
                Figures.time(Figures.percentile(times, 50)) + ", "
                        + Figures.mebibytes(scrape.get().body().length()),
                "");
    }

    static void time(Trial trial, Fleet fleet, String load) throws IOException {
        var random = new Random(1);
        Supplier<String> resource = () -> path(random.nextInt(fleet.size));
        time(trial, load + "overview", () -> "/?page=" + (1 + random.nextInt(Math.ceilDiv(fleet.size, 50))));
        time(trial, load + "resource page", resource);
        time(trial, load + "history page", () -> resource.get() + "/history");
        time(trial, load + "REST, 100 resources", () -> "/api/v1/resources");
        time(trial, load + "REST, 100 decisions", () -> "/api/v1" + resource.get() + "/decisions");
        time(trial, load + "REST, a chart", () -> "/api/v1" + resource.get() + "/series");
    }

    private static void time(Trial trial, String what, Supplier<String> path) throws IOException {
        timeRequests(trial, what, () -> trial.sluice().get(path.get()));
    }

    private static void timeRequests(Trial trial, String what, Supplier<HttpResponse<String>> request)
            throws IOException {
        List<Duration> times =
                Stream.generate(() -> get(request)).limit(WARM_UP + REQUESTS).toList();
        String p95 = Figures.time(Figures.percentile(times.subList(WARM_UP, times.size()), 95));
        trial.report(what + ", p95 (the first)", p95 + " (" + Figures.time(times.getFirst()) + ")", "150 ms");
    }

    private static Duration get(Supplier<HttpResponse<String>> request) {
        long began = System.nanoTime();
        HttpResponse<String> response = request.get();
        Duration time = Duration.ofNanos(System.nanoTime() - began);
        if (response.statusCode() != 200) {
            throw new IllegalStateException(response + ": " + response.body());
        }
        return time;
    }

    private static String path(int i) {
        return "/namespaces/" + Cluster.namespace(i) + "/scaledobjects/" + Cluster.name(i);
    }
}
