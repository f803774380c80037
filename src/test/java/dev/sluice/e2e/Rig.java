package dev.sluice.e2e;

import dev.sluice.testkit.Chart;
import dev.sluice.testkit.ControlPlane;
import dev.sluice.testkit.LocalMetricsApi;
import dev.sluice.testkit.SluiceProcess;
import java.nio.file.Path;

/** A control plane with an audit log and the metrics API, and one packaged Sluice that watches all of it. */
public record Rig(ControlPlane plane, SluiceProcess sluice, LocalMetricsApi metrics) implements AutoCloseable {
    /** Sluice with the chart's account and arguments, on its own CRDs or on those in {@code -Dsluice.test.crds}. */
    public static Rig shared() {
        return Shared.RIG;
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

    /** A class is initialised once even if that fails, so a Sluice that cannot start is not tried for every case. */
    private static final class Shared {
        static final ControlPlane PLANE = ControlPlane.options()
                .crds(Path.of(System.getProperty("sluice.test.crds", "k8s/crds")))
                .audit()
                .start();
        static final Rig RIG = start(PLANE, Chart.install(PLANE.namespaceNamed("sluice")));
    }
}
