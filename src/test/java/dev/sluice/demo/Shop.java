package dev.sluice.demo;

import dev.sluice.testkit.Example;
import dev.sluice.testkit.LocalGauge;
import dev.sluice.testkit.LocalPrometheus;
import dev.sluice.testkit.LocalServiceBus;
import dev.sluice.testkit.LocalSqs;
import dev.sluice.testkit.SimulatedPod;
import dev.sluice.testkit.TestNamespace;
import java.time.Duration;
import java.util.Optional;
import java.util.concurrent.atomic.AtomicInteger;

/** The workloads of k8s/examples, with their waits shortened, and the traffic and mishaps of a two-minute day. */
final class Shop {
    private static final int DAY_SECONDS = 120;

    private final TestNamespace namespace;
    private final LocalSqs.Queue orders = LocalSqs.shared().queueNamed("orders");
    private final LocalSqs.Queue transcode = LocalSqs.shared().queueNamed("transcode");
    private final LocalServiceBus bus = LocalServiceBus.start();
    private final LocalGauge uploads = new LocalGauge(4);
    private final LocalPrometheus prometheus = LocalPrometheus.shared();
    private final AtomicInteger transcodePods = new AtomicInteger();
    private final AtomicInteger invoicePods = new AtomicInteger();

    Shop(TestNamespace namespace) {
        this.namespace = namespace;
    }

    String transcodeQueueUrl() {
        return transcode.url();
    }

    void open() {
        bus.setQueue("invoices", 0);
        var _ = namespace.node(this::work);
        namespace.deployment("uploader", 1);
        Example.named("queue-to-deployment")
                .reading(orders)
                .set("cooldownPeriod", 20)
                .applyTo(namespace);
        Example.named("jobs-that-retry")
                .reading(transcode)
                .set("pollingInterval", 2)
                .applyTo(namespace);
        Example.named("jobs-that-never-start")
                .reading(bus)
                .set("sluice.dev/withdraw-after", "30s")
                .applyTo(namespace);
        Example.named("statefulset-on-an-average")
                .set("serverAddress", prometheus.url())
                .applyTo(namespace);
        Example.named("custom-resource-on-a-schedule")
                .set("serverAddress", prometheus.url())
                .applyTo(namespace);
        Example.named("formula-with-fallback")
                .set("url", uploads.url())
                .set("valueLocation", "value")
                .set("pollingInterval", 2)
                .set("stabilizationWindowSeconds", 10)
                .applyTo(namespace);
        Thread.startVirtualThread(() -> {
            for (int second = 0; pause(1); second++) {
                traffic(second % DAY_SECONDS);
            }
        });
    }

    private void traffic(int second) {
        if (second == 5) {
            orders.send(40);
            bus.add("invoices", 3);
        }
        if (second % 30 == 0) {
            transcode.send(3);
        }
        double wave = Math.sin(2 * Math.PI * second / DAY_SECONDS);
        if (second >= 20 && second < 60) {
            uploads.breakDown();
        } else {
            uploads.set(Math.round(4 + 2 * wave));
        }
        // The same work spread over more pods keeps each less busy.
        int searchPods = namespace
                .client()
                .apps()
                .statefulSets()
                .inNamespace(namespace.name())
                .withName("search")
                .require()
                .getSpec()
                .getReplicas();
        prometheus.set("search_busy_ratio", Math.min(1, (2.2 + 0.6 * wave) / Math.max(searchPods, 1)));
        prometheus.set("storefront_requests_in_flight", 20 + 10 * wave);
    }

    private void work(SimulatedPod pod) {
        pod.waitFor("ContainerCreating", "");
        pause(2);
        switch (pod.label("scaledjob.keda.sh/name") + pod.label("app")) {
            case "orders" -> handleOrders(pod);
            case "transcode" -> transcodeOne(pod);
            case "invoices" -> sendInvoices(pod);
            default -> pod.run();
        }
    }

    private void handleOrders(SimulatedPod pod) {
        pod.run();
        while (pause(6)) {
            orders.take().ifPresent(LocalSqs.Message::delete);
        }
    }

    /** One pod in four fails. Its message is gone, so the retry that Kubernetes makes may find nothing to do. */
    private void transcodeOne(SimulatedPod pod) {
        Optional<LocalSqs.Message> message = transcode.take();
        pod.run();
        pause(12);
        message.ifPresent(LocalSqs.Message::delete);
        if (transcodePods.incrementAndGet() % 4 == 0) {
            pod.fail();
        } else {
            pod.succeed();
        }
    }

    /** Only one pod in three starts, and it empties the queue alone. */
    private void sendInvoices(SimulatedPod pod) {
        if (invoicePods.getAndIncrement() % 3 != 0) {
            pod.stick("ProviderFailed", "The region's quota of container groups is used up");
            return;
        }
        pod.run();
        while (pause(8) && bus.active("invoices") > 0) {
            bus.add("invoices", -1);
        }
        pod.succeed();
    }

    /** False once the thread is interrupted, as a pod's is when the pod is deleted. */
    private static boolean pause(int seconds) {
        try {
            Thread.sleep(Duration.ofSeconds(seconds));
            return true;
        } catch (InterruptedException _) {
            Thread.currentThread().interrupt();
            return false;
        }
    }
}
