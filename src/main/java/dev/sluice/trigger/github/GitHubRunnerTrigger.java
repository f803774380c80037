package dev.sluice.trigger.github;

import static dev.sluice.trigger.Param.Place.ENV;
import static dev.sluice.trigger.Param.Place.METADATA;

import dev.sluice.decision.Signal;
import dev.sluice.trigger.About;
import dev.sluice.trigger.Checks;
import dev.sluice.trigger.Param;
import dev.sluice.trigger.SharedClients;
import dev.sluice.trigger.Source;
import dev.sluice.trigger.TriggerContext;
import dev.sluice.trigger.TriggerType;
import java.math.BigDecimal;
import java.util.List;
import java.util.stream.Stream;

/** {@code github-runner}: workflow jobs that this kind of runner can take. */
final class GitHubRunnerTrigger implements TriggerType<GitHubRunnerTrigger.Parameters> {

    enum RunnerScope {
        ORG,
        ENT,
        REPO
    }

    record Parameters(
            @Param(
                    value = "The account or organisation.",
                    from = {METADATA, ENV})
            String owner,

            @Param(
                    value = "What the runners are registered to.",
                    from = {METADATA, ENV})
            RunnerScope runnerScope,

            @Param(
                    value =
                            "The repositories to look at. Without it, all of the owner's that the credential can see are listed on each read.",
                    from = {METADATA, ENV})
            List<String> repos,

            @Param(
                    value = "The runners' labels. A job counts if they include all of its own.",
                    from = {METADATA, ENV})
            List<String> labels,

            @Param(
                    value = "The runners lack `self-hosted`, `linux` and `x64`.",
                    from = {METADATA, ENV})
            boolean noDefaultLabels,

            @Param(
                    value = "A job without labels counts only if `labels` is empty too.",
                    from = {METADATA, ENV})
            boolean matchUnlabeledJobsWithUnlabeledRunners,

            @Param(
                    value = "Jobs for each runner. The trigger is active from this many.",
                    from = {METADATA, ENV},
                    otherwise = "1",
                    target = true)
            long targetWorkflowQueueLength,

            @Param(
                    value = "Make conditional requests, which cost no quota while nothing changes.",
                    from = {METADATA, ENV})
            boolean enableEtags,

            GitHubApi.Account account) {}

    @Override
    public Class<Parameters> parameters() {
        return Parameters.class;
    }

    @Override
    public About about() {
        return About.standIn(
                        "Queued and running GitHub Actions jobs whose labels the runners have.",
                        "a local server that follows GitHub's REST API")
                .note(
                        "Runs and jobs are read to their last page, but GitHub lists at most 1,000 queued and 1,000 running runs of a repository."
                                + " When GitHub's rate limit is reached, no request is sent with that"
                                + " credential until it resets, and reads fail as throttled; the last count is not reused.")
                .note(
                        "A read makes two requests for each repository and one for each unfinished run. It may take 10 times the"
                                + " default timeout, or 40 times without `repos`.");
    }

    @Override
    public void check(Parameters p, Checks checks) {
        if (checks.mayHave("applicationID") || checks.mayHave("installationID") || checks.given("appKey")) {
            Stream.of("applicationID", "installationID", "appKey")
                    .forEach(name -> checks.require(name, "for a GitHub App"));
        } else {
            checks.require("personalAccessToken", "unless a GitHub App is used");
        }
    }

    @Override
    public Signal signal(Parameters p) {
        return new Signal.Measured(
                BigDecimal.valueOf(p.targetWorkflowQueueLength()),
                BigDecimal.ZERO,
                Signal.Nature.WAITING_AND_IN_FLIGHT);
    }

    @Override
    public String metricStem(Parameters p) {
        return "github-runner-" + p.owner();
    }

    @Override
    public int timeoutFactor(Parameters p) {
        return p.repos().isEmpty() ? 40 : 10;
    }

    @Override
    public Source open(Parameters p, TriggerContext context) throws Exception {
        SharedClients.Lease<GitHubApi> api = context.clients()
                .lease(p.account(), () -> new GitHubApi(p.account(), context.outbound(), context.clock()));
        return new WorkflowQueue(p, api.get()).closing(api);
    }
}
