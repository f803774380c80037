package dev.sluice.control;

import dev.sluice.decision.Decision;
import dev.sluice.decision.JobCounts;
import dev.sluice.decision.ResourceId;
import dev.sluice.decision.TriggerOutcome;
import dev.sluice.history.HistoryStatus;
import io.prometheus.metrics.model.registry.MultiCollector;
import io.prometheus.metrics.model.snapshots.CounterSnapshot;
import io.prometheus.metrics.model.snapshots.GaugeSnapshot;
import io.prometheus.metrics.model.snapshots.Labels;
import io.prometheus.metrics.model.snapshots.MetricSnapshots;
import java.time.Duration;
import java.util.ArrayList;
import java.util.EnumMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;

/**
 * Prometheus metrics, computed when they are scraped: ten registered meters for each of 10,000 resources would cost more
 * memory than the resources do. Only the replica that decides a resource reports it, so sums over replicas are right.
 */
record FleetMetrics(Services services, HistoryStatus history) implements MultiCollector {

    private enum Metric {
        CURRENT("sluice_size_current", "Replicas, or unfinished Jobs"),
        DESIRED("sluice_size_desired", "The size that the latest decision chose"),
        WANTED("sluice_size_wanted", "The size that the triggers asked for, before any limit"),
        MIN("sluice_size_min", "minReplicaCount"),
        MAX("sluice_size_max", "maxReplicaCount"),
        READY("sluice_ready", "1 when the Ready condition is True"),
        FALLBACK("sluice_fallback", "1 while a fallback count stands in for a failing trigger"),
        OBSERVING("sluice_observing", "1 while Sluice decides for the resource but writes nothing"),
        JOBS("sluice_jobs", "A ScaledJob's Jobs in the cluster, by state"),
        FAILING("sluice_trigger_failing", "1 when the trigger's latest read failed"),
        VALUE("keda_scaler_metrics_value", "The trigger's latest reading"),
        ACTIVE("keda_scaler_active", "1 when the trigger is active"),
        LATENCY("keda_scaler_metrics_latency_seconds", "How long the trigger's latest read took"),
        TRIGGER_ERRORS("keda_scaler_detail_errors_total", "The trigger's failed reads"),
        OBJECT_ERRORS("keda_scaled_object_errors_total", "Failed reads of all the ScaledObject's triggers"),
        JOB_ERRORS("keda_scaled_job_errors_total", "Failed reads of all the ScaledJob's triggers"),
        PAUSED("keda_scaled_object_paused", "1 while the ScaledObject is paused"),
        LEADER("sluice_leader", "1 on the replica that decides"),
        HISTORY_UP("sluice_history_up", "1 while history can be stored"),
        HISTORY_BYTES("sluice_history_stored_bytes", "What retention counts against its limit"),
        DROPPED("sluice_history_dropped_total", "Records that history could not store");

        private final String series;
        private final String help;

        Metric(String series, String help) {
            this.series = series;
            this.help = help;
        }
    }

    private record Point(Labels labels, double value) {}

    private static final class Points {
        private final Map<Metric, List<Point>> byMetric = new EnumMap<>(Metric.class);

        void add(Metric metric, Labels labels, double value) {
            byMetric.computeIfAbsent(metric, _ -> new ArrayList<>()).add(new Point(labels, value));
        }

        void add(Metric metric, Labels labels, boolean value) {
            add(metric, labels, value ? 1 : 0);
        }
    }

    @Override
    public MetricSnapshots collect() {
        Points points = new Points();
        services.registry().all().forEach(cycle -> resource(points, cycle));
        points.add(Metric.LEADER, Labels.EMPTY, services.authority().deciding());
        points.add(Metric.HISTORY_UP, Labels.EMPTY, history.problem().isEmpty());
        points.add(Metric.HISTORY_BYTES, Labels.EMPTY, (double) history.storedBytes());
        points.add(Metric.DROPPED, Labels.of("record", "decision"), (double) history.droppedDecisions());
        points.add(Metric.DROPPED, Labels.of("record", "observation"), (double) history.droppedObservations());
        points.add(Metric.DROPPED, Labels.of("record", "other"), (double) history.droppedOthers());

        MetricSnapshots.Builder snapshots = MetricSnapshots.builder();
        points.byMetric.forEach((metric, values) -> {
            if (metric.series.endsWith("_total")) {
                var counter = CounterSnapshot.builder()
                        .name(metric.series.replace("_total", ""))
                        .help(metric.help);
                values.forEach(point -> counter.dataPoint(CounterSnapshot.CounterDataPointSnapshot.builder()
                        .labels(point.labels)
                        .value(point.value)
                        .build()));
                snapshots.metricSnapshot(counter.build());
            } else {
                var gauge = GaugeSnapshot.builder().name(metric.series).help(metric.help);
                values.forEach(point ->
                        gauge.dataPoint(new GaugeSnapshot.GaugeDataPointSnapshot(point.value, point.labels, null)));
                snapshots.metricSnapshot(gauge.build());
            }
        });
        return snapshots.build();
    }

    private static void resource(Points points, Cycle<?> cycle) {
        Decision decision = cycle.reporter.latest();
        if (decision == null) {
            return;
        }
        ResourceId id = cycle.id();
        Limits limits = cycle.limits();
        Labels labels = Labels.of("kind", id.kind().title(), "name", id.name(), "namespace", id.namespace());
        points.add(Metric.CURRENT, labels, cycle.size());
        points.add(Metric.DESIRED, labels, decision.to());
        if (!decision.triggers().isEmpty()) {
            points.add(Metric.WANTED, labels, decision.wanted());
        }
        points.add(Metric.MIN, labels, limits.min());
        points.add(Metric.MAX, labels, limits.max());
        points.add(Metric.READY, labels, Conditions.isTrue(Conditions.ready(id.kind(), decision, limits.fallback())));
        points.add(Metric.FALLBACK, labels, decision.fallback());
        points.add(Metric.OBSERVING, labels, !cycle.role().writes());
        double errors = triggers(points, cycle, decision);
        JobCounts jobs = cycle.jobCounts();
        if (jobs == null) {
            Labels keda = Labels.of("namespace", id.namespace(), "scaledObject", id.name());
            points.add(Metric.OBJECT_ERRORS, keda, errors);
            points.add(Metric.PAUSED, keda, limits.paused());
        } else {
            points.add(Metric.JOB_ERRORS, Labels.of("namespace", id.namespace(), "scaledJob", id.name()), errors);
            Map.of(
                            "pending",
                            jobs.pending(),
                            "stuck",
                            jobs.stuck(),
                            "running",
                            jobs.running(),
                            "retrying",
                            jobs.retrying(),
                            "failed",
                            jobs.failed(),
                            "succeeded",
                            jobs.succeeded())
                    .forEach((state, count) -> points.add(Metric.JOBS, labels.add("state", state), count));
        }
    }

    /** Gives the triggers' errors together. */
    private static double triggers(Points points, Cycle<?> cycle, Decision decision) {
        ResourceId id = cycle.id();
        List<LiveTrigger> triggers = cycle.triggers().all();
        double errors = 0;
        for (int i = 0; i < triggers.size(); i++) {
            LiveTrigger trigger = triggers.get(i);
            Labels labels = Labels.of(
                    "metric",
                    trigger.metricName(),
                    "namespace",
                    id.namespace(),
                    "scaledObject",
                    id.name(),
                    "scaler",
                    trigger.policy().name(),
                    "triggerIndex",
                    String.valueOf(i),
                    "type",
                    id.kind().title().toLowerCase(Locale.ROOT));
            errors += (double) trigger.errors();
            points.add(Metric.TRIGGER_ERRORS, labels, (double) trigger.errors());
            Duration latency = trigger.latency();
            if (latency != null) {
                points.add(Metric.LATENCY, labels, (double) latency.toNanos() / 1e9);
            }
            if (i < decision.triggers().size()) {
                TriggerOutcome outcome = decision.triggers().get(i);
                points.add(Metric.ACTIVE, labels, outcome.active());
                points.add(Metric.FAILING, labels, Reporter.failing(outcome));
                if (outcome.value() != null) {
                    points.add(Metric.VALUE, labels, outcome.value().doubleValue());
                }
            }
        }
        return errors;
    }
}
