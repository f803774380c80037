package dev.sluice.trigger.external;

import dev.sluice.decision.Reading;
import dev.sluice.trigger.ReadException;
import dev.sluice.trigger.Source;
import dev.sluice.trigger.external.wire.ExternalScalerGrpc;
import dev.sluice.trigger.external.wire.GetMetricsRequest;
import dev.sluice.trigger.external.wire.MetricSpec;
import dev.sluice.trigger.external.wire.MetricValue;
import dev.sluice.trigger.external.wire.ScaledObjectRef;
import java.math.BigDecimal;
import java.util.List;
import java.util.concurrent.ExecutionException;
import java.util.concurrent.Future;

/** Asks an external scaler what KEDA asks it, in the same order: its metrics, their values, and whether it is active. */
final class ScalerSource implements Source {
    private static final int MAX_METRICS = 100;

    private final ScalerChannel channel;
    private final ExternalScalerGrpc.ExternalScalerFutureStub scaler;
    private final ScaledObjectRef owner;

    ScalerSource(ScalerChannel channel, ScaledObjectRef owner) {
        this.channel = channel;
        this.scaler = ExternalScalerGrpc.newFutureStub(channel.channel());
        this.owner = owner;
    }

    @Override
    public Reading.Value read() throws Exception {
        List<MetricSpec> specs =
                await("GetMetricSpec", scaler.getMetricSpec(owner)).getMetricSpecsList();
        if (specs.isEmpty() || specs.size() > MAX_METRICS) {
            throw ReadException.source(
                    "the scaler offers " + specs.size() + " metrics; it must offer 1 to " + MAX_METRICS);
        }
        Reading.Value highest = value(specs.getFirst());
        for (MetricSpec spec : specs.subList(1, specs.size())) {
            Reading.Value value = value(spec);
            highest = asksForMore(value, highest) ? value : highest;
        }
        return highest.withActive(await("IsActive", scaler.isActive(owner)).getResult());
    }

    private Reading.Value value(MetricSpec spec) throws Exception {
        var request = GetMetricsRequest.newBuilder()
                .setScaledObjectRef(owner)
                .setMetricName(spec.getMetricName())
                .build();
        List<MetricValue> values =
                await("GetMetrics", scaler.getMetrics(request)).getMetricValuesList();
        if (values.isEmpty()) {
            throw ReadException.source("the scaler gave no value for its metric");
        }
        // The HPA adds up a metric's values.
        Reading.Value sum = Reading.of(values.stream()
                .map(value -> number(value.getMetricValueFloat(), value.getMetricValue()))
                .reduce(BigDecimal.ZERO, BigDecimal::add));
        // Without a target the value can still feed a formula.
        BigDecimal target = number(spec.getTargetSizeFloat(), spec.getTargetSize());
        return target.signum() > 0 ? sum.withTarget(target) : sum;
    }

    /** Compares value / target, cross-multiplied so that it is exact. */
    private static boolean asksForMore(Reading.Value one, Reading.Value other) {
        if (one.target() == null || other.target() == null) {
            return one.target() != null;
        }
        return one.amount().multiply(other.target()).compareTo(other.amount().multiply(one.target())) > 0;
    }

    private static BigDecimal number(double fractional, long whole) {
        if (!Double.isFinite(fractional)) {
            throw ReadException.source("the scaler gave a value or target that is not a finite number");
        }
        return fractional > 0 ? BigDecimal.valueOf(fractional) : BigDecimal.valueOf(whole);
    }

    private <T> T await(String method, Future<T> call) throws Exception {
        try {
            return call.get();
        } catch (ExecutionException e) {
            throw channel.explain(method, e);
        } finally {
            // At the deadline, this tells the scaler to stop too.
            call.cancel(true);
        }
    }
}
