package dev.sluice.trigger.cloud;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.sluice.testkit.Await;
import java.io.IOException;
import java.time.Duration;
import java.time.Instant;
import java.util.List;
import java.util.concurrent.CountDownLatch;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;

class RenewedTest {
    private final MovableClock time = new MovableClock();
    private final AtomicInteger fetches = new AtomicInteger();
    private volatile boolean down;
    private volatile CountDownLatch gate = new CountDownLatch(0);

    private final Renewed<Integer> token = new Renewed<>(time.clock, () -> {
        int number = fetches.incrementAndGet();
        Await.until("the issuer answers", () -> gate.getCount() == 0);
        if (down) {
            throw new IOException("down");
        }
        Instant now = time.clock.instant();
        return Renewed.Held.credential(number, now, now.plus(Duration.ofHours(1)));
    });

    @Test
    void renewsFiveMinutesBeforeTheEnd() throws IOException {
        assertThat(token.get()).isEqualTo(1);
        time.advance(Duration.ofMinutes(54));
        assertThat(token.get()).isEqualTo(1);
        time.advance(Duration.ofMinutes(1));
        assertThat(token.get()).isEqualTo(2);
    }

    @Test
    void anOutageOfTheIssuerFailsNothingUntilTheTokenEnds() throws IOException {
        token.get();
        down = true;
        time.advance(Duration.ofMinutes(56));
        assertThat(List.of(token.get(), token.get(), token.get())).containsOnly(1);
        assertThat(fetches).as("one failed attempt for three reads").hasValue(2);

        time.advance(Duration.ofMinutes(4));
        assertThatThrownBy(token::get).hasMessage("down");

        down = false;
        assertThat(token.get()).isEqualTo(4);
    }

    @Test
    void callersThatWaitForAnAttemptShareItsFailure() throws Exception {
        down = true;
        gate = new CountDownLatch(1);
        var failures = new AtomicInteger();
        List<Thread> callers = IntStream.range(0, 20)
                .mapToObj(_ -> Thread.startVirtualThread(() -> {
                    try {
                        token.get();
                    } catch (IOException e) {
                        failures.incrementAndGet();
                    }
                }))
                .toList();
        Await.until(
                "all wait",
                () -> callers.stream()
                        .allMatch(caller -> caller.getState().name().endsWith("WAITING")));

        gate.countDown();
        for (Thread caller : callers) {
            caller.join();
        }
        assertThat(failures).hasValue(20);
        assertThat(fetches).hasValue(1);
    }
}
