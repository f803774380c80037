package dev.sluice.trigger;

import dev.sluice.threads.Threads;
import java.util.ArrayList;
import java.util.Collection;
import java.util.List;
import java.util.concurrent.ExecutionException;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.concurrent.Future;

/** Work that one read does side by side. */
public final class Parallel {

    /** A function that may block and fail. */
    public interface Work<T, R> {
        R apply(T item) throws Exception;
    }

    private Parallel() {}

    /** The results in the items' order. A failure, or the read's deadline, cancels what is left. */
    public static <T, R> List<R> map(Collection<T> items, int atOnce, Work<T, R> work) throws Exception {
        ExecutorService threads = Executors.newFixedThreadPool(atOnce, Threads.virtual("read"));
        try {
            List<Future<R>> started = items.stream()
                    .map(item -> threads.submit(() -> work.apply(item)))
                    .toList();
            List<R> results = new ArrayList<>();
            for (Future<R> result : started) {
                results.add(result.get());
            }
            return results;
        } catch (ExecutionException e) {
            throw e.getCause() instanceof Exception cause ? cause : e;
        } finally {
            threads.shutdownNow();
        }
    }
}
