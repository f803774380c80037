package dev.sluice.control;

import dev.sluice.cluster.Allowance;
import dev.sluice.cluster.Autoscalers;
import dev.sluice.cluster.Connection;
import dev.sluice.cluster.EventWriter;
import dev.sluice.cluster.JobWatch;
import dev.sluice.cluster.PodSets;
import dev.sluice.cluster.StatusWriter;
import dev.sluice.cluster.Workloads;
import dev.sluice.credentials.CredentialResolver;
import dev.sluice.history.Recorder;
import java.time.Clock;

/**
 * What every cycle works with.
 *
 * @param reasons paces status writes for a hold whose reason changed, across the fleet
 * @param readings paces status writes for which only the readings changed, across the fleet
 * @param selective whether a label selector chooses this shard's resources
 */
record Services(
        Clock clock,
        Schedule schedule,
        Authority authority,
        Registry registry,
        Connection connection,
        Workloads workloads,
        Autoscalers autoscalers,
        JobWatch jobs,
        PodSets pods,
        CredentialResolver credentials,
        Sources sources,
        StatusWriter statuses,
        EventWriter events,
        Recorder recorder,
        Allowance reasons,
        Allowance readings,
        boolean selective) {}
