package dev.sluice.trigger.azure;

import static java.util.Objects.requireNonNull;

import dev.sluice.decision.Reading;
import dev.sluice.decision.Signal;
import dev.sluice.decision.Signal.Nature;
import dev.sluice.net.Outbound;
import dev.sluice.net.Request;
import dev.sluice.net.Response;
import dev.sluice.trigger.About;
import dev.sluice.trigger.Checks;
import dev.sluice.trigger.Param;
import dev.sluice.trigger.Param.Place;
import dev.sluice.trigger.PodIdentity;
import dev.sluice.trigger.ReadException;
import dev.sluice.trigger.Source;
import dev.sluice.trigger.TriggerContext;
import dev.sluice.trigger.TriggerType;
import dev.sluice.trigger.cloud.AccessToken;
import dev.sluice.trigger.cloud.CloudRequests;
import dev.sluice.trigger.cloud.OwnIdentity;
import java.io.IOException;
import java.math.BigDecimal;
import java.net.URI;
import java.util.List;
import java.util.Locale;
import java.util.Set;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import tools.jackson.databind.JsonNode;

/** {@code azure-pipelines}: the unfinished jobs of an Azure DevOps agent pool. */
final class PipelinesTrigger implements TriggerType<PipelinesTrigger.Parameters> {
    /** Deeper names under visualstudio.com have led to customers' own machines. */
    private static final Pattern HOSTS = Pattern.compile("dev\\.azure\\.com|[^.]+\\.visualstudio\\.com");

    /** Azure DevOps's application ID, the same in every tenant. */
    private static final String RESOURCE = "499b84ac-1321-427f-aa17-267ca6975798";

    record Parameters(
            @Param(
                    value = "The organization's address.",
                    from = {Place.ENV, Place.AUTH, Place.METADATA})
            URI organizationURL,

            @Param(
                    value = "A token that may read agent pools.",
                    from = {Place.AUTH, Place.ENV},
                    secret = true)
            @Nullable
            String personalAccessToken,

            @Param("The agent pool's name.") @Nullable String poolName,

            @Param(value = "The pool's ID in the organization, if there is no `poolName`.", min = 0) @Nullable
            Integer poolID,

            @Param(value = "Jobs for each replica.", otherwise = "1", target = true)
            BigDecimal targetPipelinesQueueLength,

            @Param(value = "Active above this many jobs.", otherwise = "0")
            BigDecimal activationTargetPipelinesQueueLength,

            @Param("Count only the jobs that the agent of this name could run.") @Nullable
            String parent,

            @Param("Count only the jobs that demand nothing beyond these.")
            List<String> demands,

            @Param("Count only the jobs that demand exactly `demands`.")
            boolean requireAllDemands,

            @Param("Count only the jobs that demand at least `demands`.")
            boolean requireAllDemandsAndIgnoreOthers,

            @Param("Compare demands whatever their case.") boolean caseInsensitiveDemandsProcessing,

            @Param(value = "How many of the latest jobs to look at.", otherwise = "250", min = 1)
            int jobsToFetch,

            @Param("Ask for all unfinished jobs, in place of the latest ones.")
            boolean fetchUnfinishedJobsOnly,

            @Nullable PodIdentity identity) {}

    @Override
    public Class<Parameters> parameters() {
        return Parameters.class;
    }

    @Override
    public About about() {
        return About.standIn(
                        "The queued and running jobs of an Azure Pipelines agent pool.", "a local Azure DevOps server")
                .note(
                        "Jobs that an agent has taken count as in flight, so a busy agent is not scaled away and does not hold"
                                + " back a queued job. The accurate and eager Job strategies count only queued jobs, as KEDA 2.20 always does.");
    }

    @Override
    public void check(Parameters p, Checks checks) {
        if (p.poolID() == null) {
            checks.require("poolName", "unless poolID is set");
        }
        if (checks.given("jobsToFetch") && (p.fetchUnfinishedJobsOnly() || p.parent() != null)) {
            checks.invalid("jobsToFetch", "jobsToFetch cannot be combined with parent or fetchUnfinishedJobsOnly");
        }
        if (!AzureTokens.isWorkload(p.identity())) {
            checks.require("personalAccessToken", "without the pod identity azure-workload");
        }
    }

    @Override
    public Signal signal(Parameters p) {
        return new Signal.Measured(
                p.targetPipelinesQueueLength(), p.activationTargetPipelinesQueueLength(), Nature.WAITING_AND_IN_FLIGHT);
    }

    @Override
    public int timeoutFactor(Parameters p) {
        return CloudRequests.TIMEOUT_FACTOR;
    }

    @Override
    public Source open(Parameters p, TriggerContext context) throws Exception {
        if (p.personalAccessToken() != null) {
            return new Pool(p, context.outbound(), null);
        }
        OwnIdentity.permit(context.outbound(), p.organizationURL(), HOSTS);
        AccessToken token = AzureTokens.workload(requireNonNull(p.identity()), AzureCloud.PUBLIC, RESOURCE, context);
        return new Pool(p, context.outbound(), token).closing(token);
    }

    private static final class Pool implements Source {
        private final Parameters p;
        private final Outbound outbound;
        private final @Nullable AccessToken token;
        private final Request pools;
        private final Set<String> offered;
        private @Nullable Integer namedId;

        Pool(Parameters p, Outbound outbound, @Nullable AccessToken token) {
            this.p = p;
            this.outbound = outbound;
            this.token = token;
            // Without this header a refused token is answered with a sign-in page.
            this.pools = Request.get(p.organizationURL())
                    .path("/_apis/distributedtask/pools")
                    .header("X-TFS-FedAuthRedirect", "Suppress");
            this.offered = demands(p.demands().stream(), p);
        }

        @Override
        public Reading read() throws IOException {
            Request request = pools.path("/" + id() + "/jobrequests");
            if (p.fetchUnfinishedJobsOnly()) {
                request = request.query("completedRequestCount", "0");
            } else if (p.parent() == null) {
                request = request.query("$top", Integer.toString(p.jobsToFetch()));
            }
            List<JsonNode> jobs = values(request)
                    .valueStream()
                    .filter(job -> !job.hasNonNull("result") && suits(job))
                    .toList();
            return Reading.of(jobs.size())
                    .withInFlight(jobs.stream()
                            .filter(job -> job.hasNonNull("receiveTime"))
                            .count());
        }

        private int id() throws IOException {
            String name = p.poolName();
            if (name == null) {
                return requireNonNull(p.poolID());
            }
            if (namedId == null) {
                JsonNode found = values(pools.query("poolName", name));
                if (found.size() != 1) {
                    throw ReadException.source(
                            "the token sees " + found.size() + " agent pools named " + name + ", not one");
                }
                namedId = found.get(0).required("id").asInt();
            }
            return namedId;
        }

        private JsonNode values(Request request) throws IOException {
            Request signed = token == null ? request.basic("", p.personalAccessToken()) : request.bearer(token.get());
            Response response = CloudRequests.send(outbound, signed);
            if (response.status() == 203) {
                throw ReadException.credential(
                        request + " answered with a sign-in page: the token is wrong or has expired");
            } else if (response.status() == 404) {
                // A pool that is created anew under its old name has another ID.
                namedId = null;
                throw response.failure("there is no such organization or agent pool");
            }
            JsonNode values = response.ok().json().path("value");
            if (!values.isArray()) {
                throw response.failure("the answer is not one that Azure DevOps gives");
            }
            return values;
        }

        private boolean suits(JsonNode job) {
            if (p.parent() != null) {
                return job.path("matchedAgents")
                        .valueStream()
                        .anyMatch(agent -> agent.path("name").asString("").equals(p.parent()));
            }
            if (p.demands().isEmpty()) {
                return true;
            }
            Set<String> wanted = demands(job.path("demands").valueStream().map(JsonNode::asString), p);
            if (p.requireAllDemands()) {
                return wanted.equals(offered);
            }
            return p.requireAllDemandsAndIgnoreOthers() ? wanted.containsAll(offered) : offered.containsAll(wanted);
        }

        /** Azure DevOps adds a demand for a least agent version to every job. */
        private static Set<String> demands(Stream<String> written, Parameters p) {
            return written.filter(demand -> !demand.startsWith("Agent.Version"))
                    .map(demand -> p.caseInsensitiveDemandsProcessing() ? demand.toLowerCase(Locale.ROOT) : demand)
                    .collect(Collectors.toSet());
        }
    }
}
