package dev.sluice.cluster;

import dev.sluice.testkit.ControlPlane;
import io.fabric8.kubernetes.client.Config;
import io.fabric8.kubernetes.client.KubernetesClient;
import io.fabric8.kubernetes.client.http.HttpClient;
import io.fabric8.kubernetes.client.http.HttpRequest;
import java.io.IOException;
import java.lang.reflect.InvocationHandler;
import java.lang.reflect.Proxy;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.atomic.AtomicInteger;

/** Sluice's client for the shared control plane, on a network that loses chosen requests or their answers. */
public final class LossyClient implements AutoCloseable {

    private record Loss(String method, String path, boolean arrives, AtomicInteger left) {
        boolean strikes(HttpRequest request) {
            return request.method().equals(method)
                    && request.uri().getPath().endsWith(path)
                    && left.getAndDecrement() > 0;
        }
    }

    private final KubernetesClient real = Connection.client(
            Config.fromKubeconfig(ControlPlane.shared().kubeconfig().toFile()));
    private volatile Loss loss = new Loss("", "", false, new AtomicInteger());

    /** The next requests to a path with this ending take effect, but their sender never hears. */
    public void loseAnswers(int count, String method, String path) {
        loss = new Loss(method, path, true, new AtomicInteger(count));
    }

    /** The next requests to a path with this ending never arrive. */
    public void loseRequests(int count, String method, String path) {
        loss = new Loss(method, path, false, new AtomicInteger(count));
    }

    public KubernetesClient client() {
        HttpClient http = proxy(HttpClient.class, (_, method, arguments) -> {
            Loss now = loss;
            if (!method.getName().equals("sendAsync") || !now.strikes((HttpRequest) arguments[0])) {
                return method.invoke(real.getHttpClient(), arguments);
            }
            if (now.arrives) {
                ((CompletableFuture<?>) method.invoke(real.getHttpClient(), arguments)).join();
            }
            return CompletableFuture.failedFuture(new IOException("connection reset"));
        });
        return proxy(
                KubernetesClient.class,
                (_, method, arguments) ->
                        method.getName().equals("getHttpClient") ? http : method.invoke(real, arguments));
    }

    private static <T> T proxy(Class<T> type, InvocationHandler handler) {
        return type.cast(Proxy.newProxyInstance(type.getClassLoader(), new Class<?>[] {type}, handler));
    }

    @Override
    public void close() {
        real.close();
    }
}
