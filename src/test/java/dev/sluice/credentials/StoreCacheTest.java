package dev.sluice.credentials;

import static dev.sluice.testkit.Await.eventually;
import static java.time.Duration.ofMinutes;
import static java.time.Duration.ofSeconds;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.fail;

import dev.sluice.trigger.StandIn;
import dev.sluice.trigger.StandIn.Reply;
import java.time.Duration;
import java.util.concurrent.CountDownLatch;
import java.util.stream.IntStream;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;

/** When a store is asked, and what readers get meanwhile. A stand-in for Vault supplies the faults. */
class StoreCacheTest extends ResolverCase {

    private final StandIn store = server(_ -> holding("first"));

    @BeforeEach
    void useTheStore() {
        given(
                "hashiCorpVault: {address: '%s', authentication: token, credential: {token: PRIVATE}, secrets: [{parameter: p, path: kv/a, key: k}]}",
                store.url());
    }

    @Test
    void manyReadersCostOneFetch() {
        resolver();

        assertThat(IntStream.range(0, 200).parallel().mapToObj(_ -> values().get("p")))
                .containsOnly("first");
        assertThat(fetches()).isEqualTo(1);
    }

    @Test
    void aRotatedValueIsReadyForTheNextReadHoweverLateItComes() {
        values();
        store.answer(holding("second"));

        pass(ofSeconds(30));

        assertThat(fetches()).isEqualTo(2);
        assertThat(values()).containsEntry("p", "second");
        assertThat(fetches()).isEqualTo(2);
    }

    @Test
    void readsGoOnWhileARefreshHangs() throws Exception {
        values();
        var release = new CountDownLatch(1);
        store.answer(_ -> {
            release.await();
            return holding("second");
        });
        time.advance(ofSeconds(30));
        resolver().refresh(Thread::startVirtualThread);
        soon().until(() -> fetches() == 2);

        resolver().refresh(_ -> fail("a second refresh began"));
        assertThat(values()).containsEntry("p", "first");

        release.countDown();
        eventually(() -> assertThat(values()).containsEntry("p", "second"));
    }

    @Test
    void theLastValueOutlivesAShortOutageButNotALongOne() {
        values();
        store.answer(Reply.json(503, "{\"errors\": [\"PRIVATE\"]}"));

        pass(ofMinutes(5));
        assertThat(values()).containsEntry("p", "first");

        pass(ofSeconds(30));
        assertThat(failure()).contains("hashiCorpVault", "HTTP 503");

        store.answer(holding("mended"));
        pass(ofSeconds(40));
        assertThat(values()).containsEntry("p", "mended");
    }

    @Test
    void aFailingStoreIsAskedLessAndLessOften() {
        store.answer(Reply.status(500));

        for (int second = 0; second < 120; second++) {
            assertThat(failure()).contains("HTTP 500");
            pass(ofSeconds(1));
        }

        // At 0, 5, 15, 35, 75 and 115 s.
        assertThat(store.calls()).hasSize(6);
    }

    @Test
    void aStoreThatNeverAnswersRunsIntoTheDeadline() {
        timeout = Duration.ofMillis(300);
        store.hang();

        assertThat(failure()).contains("timed out");
    }

    @Test
    void anAnswerThatIsNotJsonIsNotQuoted() {
        store.answer(Reply.text("PRIVATE words"));

        assertThat(failure()).endsWith("not in the expected format");
    }

    @Test
    void aDeletedAuthenticationIsFetchedNoMore() {
        values();
        deleteAuthentication();

        pass(ofMinutes(2));

        assertThat(fetches()).isEqualTo(1);
    }

    @Test
    void anUnusedStoreIsForgottenAndItsNextReaderGetsTheCurrentValue() {
        values();
        time.advance(ofMinutes(61));
        pass(ofMinutes(2));
        assertThat(fetches()).isEqualTo(1);

        store.answer(holding("second"));

        assertThat(values()).containsEntry("p", "second");
    }

    @Test
    void aLeasedSecretIsKeptForItsLease() {
        store.answer(Reply.json(
                "{\"lease_id\": \"database/creds/a/1\", \"lease_duration\": 1200, \"data\": {\"k\": \"v\"}}"));
        values();

        pass(ofMinutes(14));
        assertThat(fetches()).isEqualTo(1);

        pass(ofMinutes(2));
        assertThat(fetches()).isEqualTo(2);
    }

    private long fetches() {
        return store.calls().stream()
                .filter(call -> call.path().equals("/v1/kv/a"))
                .count();
    }

    private static Reply holding(String value) {
        return Reply.json("{\"data\": {\"k\": \"" + value + "\"}}");
    }
}
