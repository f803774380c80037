package dev.sluice.bench;

import dev.sluice.testkit.LocalSqs;
import io.fabric8.kubernetes.api.model.apps.Deployment;
import io.fabric8.kubernetes.client.informers.ResourceEventHandler;
import java.time.Duration;
import java.time.Instant;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.TreeMap;
import java.util.concurrent.ConcurrentHashMap;
import java.util.function.Function;
import java.util.stream.IntStream;

/** From four messages arriving in an SQS queue until a watch shows four replicas. */
final class Reaction {
    /** Every polling interval in play divides this, so sends that are spread over it meet every phase alike. */
    private static final Duration SPREAD = Duration.ofSeconds(30);

    private static final List<Group> GROUPS =
            List.of(new Group(1, 0), new Group(1, 1), new Group(0, 0), new Group(0, 1));

    private record Group(int polling, int from) {}

    private Reaction() {}

    static void run(Trial trial) throws Exception {
        int count = trial.scaled(50) * GROUPS.size();
        Cluster cluster = trial.cluster(true);
        var sqs = new LocalSqs();
        List<LocalSqs.Queue> queues = IntStream.range(0, count)
                .mapToObj(i -> sqs.queueNamed(Cluster.name(i)))
                .toList();
        cluster.namespaces(count);
        IntStream.range(0, count)
                .filter(i -> i == 0 || !Cluster.namespace(i).equals(Cluster.namespace(i - 1)))
                .forEach(i -> {
                    cluster.create(Cluster.SECRETS, i, Json.secret("keys"));
                    cluster.create(Cluster.AUTHENTICATIONS, i, Json.authentication());
                });
        trial.start();
        Cluster.each(count, i -> {
            Group group = GROUPS.get(i % GROUPS.size());
            cluster.create(Cluster.DEPLOYMENTS, i, Json.deployment(i, group.from()));
            cluster.create(
                    Cluster.OBJECTS,
                    i,
                    Json.scaledObject(
                            i,
                            group.from(),
                            group.polling(),
                            Json.sqs(sqs.endpoint(), queues.get(i).url())));
        });
        Map<Integer, Instant> scaled = watchForFour(cluster);
        cluster.plane.kubectl(
                "wait",
                "--for=condition=Ready",
                "--timeout=" + trial.options.patience + "s",
                "scaledobjects",
                "--all",
                "--all-namespaces");
        trial.warmUp();

        Map<Integer, Instant> sent = send(queues);
        trial.require("every Deployment to reach 4", () -> scaled.size() == count);
        Function<Integer, String> median = group -> Figures.time(Figures.percentile(
                sent.keySet().stream()
                        .filter(i -> i % GROUPS.size() == group)
                        .map(i -> Duration.between(sent.get(i), scaled.get(i)))
                        .toList(),
                50));
        trial.report(
                "SQS depth changes until spec.replicas is 4, median, 1 s polling, from 0 / from 1",
                median.apply(0) + " / " + median.apply(1),
                "0.6 s");
        trial.report("The same with pollingInterval unset", median.apply(2) + " / " + median.apply(3), "3 s");
    }

    private static Map<Integer, Instant> send(List<LocalSqs.Queue> queues) throws InterruptedException {
        var random = new Random(1);
        Map<Instant, Integer> plan = new TreeMap<>();
        Instant start = Instant.now();
        IntStream.range(0, queues.size()).forEach(i -> plan.put(start.plusNanos(random.nextLong(SPREAD.toNanos())), i));
        Map<Integer, Instant> sent = new HashMap<>();
        for (var next : plan.entrySet()) {
            Thread.sleep(Duration.between(Instant.now(), next.getKey()));
            sent.put(next.getValue(), Instant.now());
            queues.get(next.getValue()).send(4);
        }
        return sent;
    }

    private static Map<Integer, Instant> watchForFour(Cluster cluster) {
        Map<Integer, Instant> scaled = new ConcurrentHashMap<>();
        cluster.plane.client().apps().deployments().inAnyNamespace().inform(new ResourceEventHandler<>() {
            @Override
            public void onAdd(Deployment deployment) {}

            @Override
            public void onUpdate(Deployment before, Deployment after) {
                if (after.getSpec().getReplicas() == 4) {
                    scaled.putIfAbsent(Cluster.index(after.getMetadata().getName()), Instant.now());
                }
            }

            @Override
            public void onDelete(Deployment deployment, boolean finalStateUnknown) {}
        });
        return scaled;
    }
}
