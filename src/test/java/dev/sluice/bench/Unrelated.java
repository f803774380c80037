package dev.sluice.bench;

import dev.sluice.testkit.LocalSqs;

/** Pods and Secrets that nothing refers to, in the very namespace where Sluice needs some pods and one Secret. */
final class Unrelated {
    private Unrelated() {}

    static void run(Trial trial) throws Exception {
        var fleet = new Fleet(trial, trial.scaled(1000), 0, 5);
        Cluster cluster = fleet.cluster;
        cluster.create(Cluster.SECRETS, 0, Json.secret("keys"));
        cluster.create(Cluster.AUTHENTICATIONS, 0, Json.authentication());
        var sqs = new LocalSqs();
        cluster.create(
                Cluster.SCALED_JOBS,
                0,
                Json.scaledJob(
                        0,
                        10,
                        5,
                        Json.sqs(sqs.endpoint(), sqs.queueNamed("work").url())));
        fleet.apply();
        trial.start();
        long without = memory(trial);

        int count = trial.scaled(20_000);
        Cluster.each(count, i -> {
            cluster.create(Cluster.SECRETS, 0, Json.secret("other-" + i));
            cluster.create(Cluster.PODS, 0, """
                    {"apiVersion": "v1", "kind": "Pod", "metadata": {"name": "other-%d", "labels": {"app": "other"}}, "spec": %s}
                    """.formatted(i, Json.POD));
        });
        long added = memory(trial);
        trial.restart();
        long found = memory(trial);

        String load = Figures.count(fleet.size) + " resources and " + Figures.count(count)
                + " each of unrelated pods and Secrets: memory ";
        trial.report(load + "without them", Figures.mebibytes(without), "");
        trial.report(load + "when added while Sluice runs", against(added, without), "+10%");
        trial.report(load + "when there at the start", against(found, without), "+10%");
    }

    private static long memory(Trial trial) throws Exception {
        trial.warmUp();
        return trial.measure().meanMemory();
    }

    private static String against(long bytes, long base) {
        return Figures.mebibytes(bytes) + Figures.format(" (%+.1f%%)", 100.0 * (double) (bytes - base) / (double) base);
    }
}
