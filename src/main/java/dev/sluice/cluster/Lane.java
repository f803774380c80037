package dev.sluice.cluster;

import com.github.benmanes.caffeine.cache.Caffeine;
import com.github.benmanes.caffeine.cache.LoadingCache;
import java.util.concurrent.Semaphore;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** Bounds the requests in flight: in all, and for each namespace, so that one whose requests hang leaves room for the rest. */
final class Lane {

    private static final Pattern NAMESPACE = Pattern.compile("/namespaces/([^/?]+)");

    private final Semaphore all;
    private final LoadingCache<String, Semaphore> byNamespace;

    Lane(int places, int placesForEachNamespace) {
        all = new Semaphore(places, true);
        // A namespace's semaphore lives for as long as a request holds it or waits for it.
        byNamespace = Caffeine.newBuilder()
                .weakValues()
                .executor(Runnable::run)
                .build(_ -> new Semaphore(placesForEachNamespace, true));
    }

    /** One request's place. */
    interface Place extends AutoCloseable {
        @Override
        void close();
    }

    Place enter(String path) throws InterruptedException {
        Matcher namespace = NAMESPACE.matcher(path);
        Semaphore own = byNamespace.get(namespace.find() ? namespace.group(1) : "");
        own.acquire();
        try {
            all.acquire();
        } catch (InterruptedException e) {
            own.release();
            throw e;
        }
        return () -> {
            all.release();
            own.release();
        };
    }
}
