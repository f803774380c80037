package dev.sluice.testkit;

import io.fabric8.kubernetes.api.model.Pod;
import io.fabric8.kubernetes.client.informers.ResourceEventHandler;
import io.fabric8.kubernetes.client.informers.SharedIndexInformer;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;

/** Stands in for the scheduler and kubelet: runs a script once for each pod of a namespace, until the pod is deleted. */
public final class SimulatedNode implements AutoCloseable {
    private final Map<String, Thread> running = new ConcurrentHashMap<>();
    private final SharedIndexInformer<Pod> informer;
    private volatile Exception failure;

    /** What a pod does. It has a thread to itself, so it may sleep or wait. */
    public interface Script {
        void play(SimulatedPod pod) throws Exception;
    }

    SimulatedNode(TestNamespace namespace, Script script) {
        informer = namespace.client().pods().inNamespace(namespace.name()).inform(new ResourceEventHandler<>() {
            @Override
            public void onAdd(Pod pod) {
                var simulated = new SimulatedPod(namespace.client(), pod);
                running.put(pod.getMetadata().getUid(), Thread.startVirtualThread(() -> play(script, simulated)));
            }

            @Override
            public void onUpdate(Pod before, Pod after) {}

            @Override
            public void onDelete(Pod pod, boolean finalStateUnknown) {
                Thread thread = running.remove(pod.getMetadata().getUid());
                if (thread != null) {
                    thread.interrupt();
                }
            }
        });
    }

    /** Stops the scripts, and fails if one of them did. */
    @Override
    public void close() {
        Exception earlier = failure;
        informer.close();
        running.values().forEach(Thread::interrupt);
        if (earlier != null) {
            throw new IllegalStateException("A pod's script failed", earlier);
        }
    }

    private void play(Script script, SimulatedPod pod) {
        try {
            script.play(pod);
        } catch (Exception e) {
            // Deleting a pod interrupts its script wherever it is, which is no fault of the script's.
            if (running.containsValue(Thread.currentThread())) {
                failure = e;
            }
        }
    }
}
