package dev.sluice.web.access;

import com.github.benmanes.caffeine.cache.AsyncLoadingCache;
import com.github.benmanes.caffeine.cache.Caffeine;
import dev.sluice.threads.Threads;
import java.time.Duration;
import java.util.Collection;
import java.util.Map;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.CompletionException;
import java.util.function.Function;

/**
 * The API server's answers, kept for a short time. One that is in use is renewed in the background before it runs
 * out, so an open dashboard never waits for a review.
 */
final class Answers<Q, A> {

    private final AsyncLoadingCache<Q, A> cache;

    Answers(Duration life, int limit, Function<Q, A> source) {
        cache = Caffeine.newBuilder()
                .maximumSize(limit)
                .expireAfterWrite(life)
                .refreshAfterWrite(life.multipliedBy(2).dividedBy(3))
                .executor(Threads::start)
                .buildAsync(source::apply);
    }

    A to(Q question) {
        return await(cache.get(question));
    }

    /** Asks the questions side by side. */
    Map<Q, A> toAll(Collection<Q> questions) {
        return await(cache.getAll(questions));
    }

    private static <T> T await(CompletableFuture<T> answer) {
        try {
            return answer.join();
        } catch (CompletionException e) {
            throw e.getCause() instanceof RuntimeException cause ? cause : e;
        }
    }
}
