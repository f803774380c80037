package dev.sluice.trigger.http;

import dev.sluice.trigger.http.OAuthTokens.Token;
import java.io.IOException;
import java.time.Clock;
import java.time.Duration;
import java.time.Instant;
import java.util.concurrent.locks.ReentrantLock;
import org.jspecify.annotations.Nullable;

/** One access token, kept until nine tenths of its life have passed. Callers wait for one fetch, not one each. */
public final class TokenCache {

    /** Gets a new token. */
    public interface Fetch {
        Token at(Instant now) throws IOException;
    }

    private final Clock clock;
    private final Fetch fetch;
    private final ReentrantLock fetching = new ReentrantLock();
    private volatile @Nullable Token token;
    private Instant renewAt = Instant.MIN;

    public TokenCache(Clock clock, Fetch fetch) {
        this.clock = clock;
        this.fetch = fetch;
    }

    public Token token() throws IOException, InterruptedException {
        fetching.lockInterruptibly();
        try {
            Token current = token;
            Instant now = clock.instant();
            if (current == null || !now.isBefore(renewAt)) {
                current = fetch.at(now);
                renewAt = now.plus(
                        Duration.between(now, current.expires()).multipliedBy(9).dividedBy(10));
                token = current;
            }
            return current;
        } finally {
            fetching.unlock();
        }
    }

    /** The source refused the token, so the next read gets a new one. */
    public void discard() {
        token = null;
    }
}
