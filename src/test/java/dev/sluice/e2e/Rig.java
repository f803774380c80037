package dev.sluice.e2e;

import dev.sluice.testkit.ControlPlane;
import dev.sluice.testkit.LocalMetricsApi;
import dev.sluice.testkit.SluiceProcess;

/** A control plane with an audit log and the metrics API, and one packaged Sluice that watches all of it. */
public record Rig(ControlPlane plane, SluiceProcess sluice, LocalMetricsApi metrics) implements AutoCloseable {
    private static Rig shared;

    /** Sluice's own CRDs, and an account that may do anything. */
    public static synchronized Rig shared() {
        if (shared == null) {
            ControlPlane plane = ControlPlane.options().audit().start();
            String token = plane.accounts().newAdministrator().token();
            shared = start(plane, SluiceProcess.on(plane).kubeconfig(plane.kubeconfig(token)));
        }
        return shared;
    }

    /** The audit log leaves out the administrator, so Sluice must run under another account. */
    public static Rig start(ControlPlane plane, SluiceProcess.Options options) {
        SluiceProcess sluice = options.launch();
        var metrics = new LocalMetricsApi(plane);
        sluice.server().awaitReady();
        return new Rig(plane, sluice, metrics);
    }

    @Override
    public void close() {
        sluice.close();
        metrics.close();
        plane.close();
    }
}
