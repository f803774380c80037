package dev.sluice.trigger.external;

import dev.sluice.trigger.external.wire.ExternalScalerGrpc;
import dev.sluice.trigger.external.wire.GetMetricSpecResponse;
import dev.sluice.trigger.external.wire.GetMetricsRequest;
import dev.sluice.trigger.external.wire.GetMetricsResponse;
import dev.sluice.trigger.external.wire.IsActiveResponse;
import dev.sluice.trigger.external.wire.MetricSpec;
import dev.sluice.trigger.external.wire.MetricValue;
import dev.sluice.trigger.external.wire.ScaledObjectRef;
import io.grpc.Attributes;
import io.grpc.Server;
import io.grpc.ServerCredentials;
import io.grpc.ServerTransportFilter;
import io.grpc.Status;
import io.grpc.netty.NettyServerBuilder;
import io.grpc.stub.ServerCallStreamObserver;
import io.grpc.stub.StreamObserver;
import java.io.IOException;
import java.net.InetAddress;
import java.net.InetSocketAddress;
import java.util.List;
import java.util.Map;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.concurrent.atomic.AtomicInteger;

/** An external scaler on loopback that answers as the test says. */
final class LocalScaler extends ExternalScalerGrpc.ExternalScalerImplBase implements AutoCloseable {
    final List<StreamObserver<IsActiveResponse>> streams = new CopyOnWriteArrayList<>();
    final AtomicInteger connections = new AtomicInteger();
    volatile List<MetricSpec> specs = List.of(
            MetricSpec.newBuilder().setMetricName("jobs").setTargetSize(2).build());
    volatile Map<String, List<MetricValue>> values;
    volatile boolean active;
    volatile Status failure;
    volatile ScaledObjectRef asker;
    private final Server server;

    LocalScaler(ServerCredentials credentials) throws IOException {
        set(0);
        server = NettyServerBuilder.forAddress(new InetSocketAddress(InetAddress.getLoopbackAddress(), 0), credentials)
                .directExecutor()
                .addService(bindService())
                .addTransportFilter(new ServerTransportFilter() {
                    @Override
                    public Attributes transportReady(Attributes attributes) {
                        connections.incrementAndGet();
                        return attributes;
                    }

                    @Override
                    public void transportTerminated(Attributes attributes) {
                        connections.decrementAndGet();
                    }
                })
                .build()
                .start();
    }

    int port() {
        return server.getPort();
    }

    void set(long amount) {
        values = Map.of(
                "jobs", List.of(MetricValue.newBuilder().setMetricValue(amount).build()));
    }

    void push(boolean verdict) {
        streams.forEach(stream ->
                stream.onNext(IsActiveResponse.newBuilder().setResult(verdict).build()));
    }

    @Override
    public void getMetricSpec(ScaledObjectRef request, StreamObserver<GetMetricSpecResponse> response) {
        answer(
                response,
                GetMetricSpecResponse.newBuilder().addAllMetricSpecs(specs).build());
    }

    @Override
    public void getMetrics(GetMetricsRequest request, StreamObserver<GetMetricsResponse> response) {
        asker = request.getScaledObjectRef();
        answer(
                response,
                GetMetricsResponse.newBuilder()
                        .addAllMetricValues(values.getOrDefault(request.getMetricName(), List.of()))
                        .build());
    }

    @Override
    public void isActive(ScaledObjectRef request, StreamObserver<IsActiveResponse> response) {
        answer(response, IsActiveResponse.newBuilder().setResult(active).build());
    }

    @Override
    public void streamIsActive(ScaledObjectRef request, StreamObserver<IsActiveResponse> response) {
        ((ServerCallStreamObserver<?>) response).setOnCancelHandler(() -> streams.remove(response));
        streams.add(response);
    }

    private <T> void answer(StreamObserver<T> response, T answer) {
        if (failure != null) {
            response.onError(failure.asException());
        } else {
            response.onNext(answer);
            response.onCompleted();
        }
    }

    @Override
    public void close() {
        server.shutdownNow();
    }
}
