package dev.sluice.trigger.github;

import static java.util.Objects.requireNonNull;

import dev.sluice.decision.Reading;
import dev.sluice.net.Response;
import dev.sluice.net.Urls;
import dev.sluice.trigger.Parallel;
import dev.sluice.trigger.ReadException;
import dev.sluice.trigger.Source;
import dev.sluice.trigger.github.GitHubRunnerTrigger.Parameters;
import dev.sluice.trigger.github.GitHubRunnerTrigger.RunnerScope;
import java.util.ArrayList;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import java.util.TreeSet;
import java.util.concurrent.ConcurrentHashMap;
import org.jspecify.annotations.Nullable;
import tools.jackson.databind.JsonNode;

/** Walks from repositories to unfinished runs to their jobs. */
final class WorkflowQueue implements Source {

    /** Well below the 100 concurrent requests at which GitHub's secondary limit starts. */
    private static final int AT_ONCE = 8;

    private static final List<String> UNFINISHED = List.of("queued", "in_progress");
    private static final List<String> DEFAULT_LABELS = List.of("self-hosted", "linux", "x64");

    /** The few fields that are needed of a repository, a run or a job. */
    private record Item(String name, String owner, long id, String status, List<String> labels) {}

    private record Page(
            List<Item> items, boolean more, @Nullable String etag) {}

    private final Parameters p;
    private final GitHubApi api;
    private final Set<String> labels = new TreeSet<>(String.CASE_INSENSITIVE_ORDER);

    /** By path. Pages that a whole read did not ask for are dropped, so finished runs do not pile up. */
    private final Map<String, Page> pages = new ConcurrentHashMap<>();

    private final Set<String> asked = ConcurrentHashMap.newKeySet();

    WorkflowQueue(Parameters p, GitHubApi api) {
        this.p = p;
        this.api = api;
        labels.addAll(p.labels());
        if (!p.noDefaultLabels()) {
            labels.addAll(DEFAULT_LABELS);
        }
    }

    @Override
    public Reading read() throws Exception {
        asked.clear();
        List<Optional<Set<String>>> runs = Parallel.map(repositories(), AT_ONCE, this::unfinishedRuns);
        // One repository may just have been deleted. If none can be seen, the name or the credential is wrong.
        if (runs.stream().allMatch(Optional::isEmpty)) {
            throw ReadException.source(
                    "GitHub shows none of the repositories to this credential; check owner and repos");
        }
        List<String> paths =
                runs.stream().flatMap(Optional::stream).flatMap(Set::stream).toList();
        List<Item> jobs = Parallel.map(
                        paths, AT_ONCE, run -> list(run + "/jobs?", "jobs").orElse(List.of()))
                .stream()
                .flatMap(List::stream)
                .filter(job -> UNFINISHED.contains(job.status()) && canTake(job))
                .toList();
        pages.keySet().retainAll(asked);
        return Reading.of(jobs.size())
                .withInFlight(jobs.stream()
                        .filter(job -> job.status().equals("in_progress"))
                        .count())
                .withActive(jobs.size() >= Math.max(1, p.targetWorkflowQueueLength()));
    }

    private List<String> repositories() throws Exception {
        if (!p.repos().isEmpty()) {
            return p.repos().stream().distinct().toList();
        }
        boolean ofUser = p.runnerScope() == RunnerScope.REPO;
        Set<String> names = new LinkedHashSet<>();
        list((ofUser ? "/users/" : "/orgs/") + Urls.encode(p.owner()) + "/repos?", "")
                .orElseThrow(() -> ReadException.source("GitHub does not know the owner; check owner and runnerScope"))
                .forEach(repository -> names.add(repository.name()));
        if (ofUser) {
            // That list has public repositories only, whoever asks.
            Optional<List<Item>> granted = api.isInstallation()
                    ? list("/installation/repositories?", "repositories")
                    : list("/user/repos?visibility=private&", "");
            granted.orElse(List.of()).stream()
                    .filter(repository -> repository.owner().equalsIgnoreCase(p.owner()))
                    .forEach(repository -> names.add(repository.name()));
        }
        return List.copyOf(names);
    }

    /** Their paths, as a set because a run that starts between the two requests is in both answers. */
    private Optional<Set<String>> unfinishedRuns(String repository) throws Exception {
        String base = "/repos/" + Urls.encode(p.owner()) + "/" + Urls.encode(repository) + "/actions/runs";
        Set<String> paths = new LinkedHashSet<>();
        for (String status : UNFINISHED) {
            Optional<List<Item>> runs = list(base + "?status=" + status + "&", "workflow_runs");
            if (runs.isEmpty()) {
                return Optional.empty();
            }
            runs.get().forEach(run -> paths.add(base + "/" + run.id()));
        }
        return Optional.of(paths);
    }

    private boolean canTake(Item job) {
        return (job.labels().isEmpty() && p.matchUnlabeledJobsWithUnlabeledRunners())
                ? p.labels().isEmpty()
                : labels.containsAll(job.labels());
    }

    /**
     * All pages of a list; empty if GitHub answers 404.
     *
     * @param field the member that holds the list; empty if the answer is the list
     */
    private Optional<List<Item>> list(String prefix, String field) throws Exception {
        List<Item> items = new ArrayList<>();
        for (int number = 1; ; number++) {
            String path = prefix + "per_page=100&page=" + number;
            Page known = pages.get(path);
            Optional<Page> page =
                    api.get(path, known == null ? null : known.etag(), response -> switch (response.status()) {
                        case 404 -> Optional.empty();
                        case 304 ->
                            Optional.of(requireNonNull(known, "GitHub answered 304 to an unconditional request"));
                        default -> Optional.of(parse(response.ok(), field));
                    });
            if (page.isEmpty()) {
                return Optional.empty();
            }
            if (p.enableEtags()) {
                pages.put(path, page.get());
                asked.add(path);
            }
            items.addAll(page.get().items());
            // An entity tag covers the body alone, so a full page that is unchanged may have gained a next one.
            boolean mayHaveGrown =
                    page.get().equals(known) && page.get().items().size() == 100;
            if (!(page.get().more() || mayHaveGrown) || page.get().items().isEmpty()) {
                return Optional.of(items);
            }
        }
    }

    private static Page parse(Response response, String field) {
        JsonNode list = field.isEmpty() ? response.json() : response.json().path(field);
        if (!list.isArray()) {
            throw ReadException.source("the answer is not from GitHub's API; check githubApiURL");
        }
        return new Page(
                list.valueStream()
                        .map(item -> new Item(
                                item.path("name").asString(""),
                                item.path("owner").path("login").asString(""),
                                item.path("id").asLong(0),
                                item.path("status").asString(""),
                                item.path("labels")
                                        .valueStream()
                                        .map(label -> label.asString(""))
                                        .toList()))
                        .toList(),
                Objects.toString(response.header("Link"), "").contains("rel=\"next\""),
                response.header("ETag"));
    }
}
