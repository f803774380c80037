package dev.sluice.control;

import static java.util.concurrent.TimeUnit.MILLISECONDS;
import static java.util.concurrent.TimeUnit.SECONDS;
import static org.assertj.core.api.Assertions.assertThat;

import dev.sluice.control.Schedule.Cause;
import dev.sluice.control.Schedule.Next;
import io.micrometer.core.instrument.simple.SimpleMeterRegistry;
import java.time.Duration;
import java.time.Instant;
import java.util.concurrent.BlockingQueue;
import java.util.concurrent.LinkedBlockingQueue;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.Test;

/** Each cycle lasts until the test says what it answers. */
class ScheduleTest {

    private final Schedule schedule = new Schedule(new SimpleMeterRegistry());
    private final BlockingQueue<Cause> begun = new LinkedBlockingQueue<>();
    private final BlockingQueue<Next> answers = new LinkedBlockingQueue<>();
    private final Schedule.Pulse pulse = schedule.pulse("test", cause -> {
        begun.add(cause);
        try {
            return answers.take();
        } catch (InterruptedException e) {
            throw new IllegalStateException(e);
        }
    });

    @AfterEach
    void close() {
        answers.add(Next.ON_CHANGE);
        schedule.close();
    }

    @Test
    void requestsDuringACycleWaitForItAndMergeIntoOne() throws Exception {
        pulse.begin();
        begins(Cause.CHANGE);

        pulse.runNow();
        pulse.nudge();
        pulse.runNow();
        nothingBegins();

        answers.add(Next.ON_CHANGE);
        begins(Cause.CHANGE);
        answers.add(Next.ON_CHANGE);
        nothingBegins();
    }

    @Test
    void aShorterIntervalAppliesAtOnceEvenAfterAReview() throws Exception {
        pulse.begin();
        begins(Cause.CHANGE);

        answers.add(new Next(Duration.ofDays(1), 1, Instant.now()));
        begins(Cause.REVIEW);

        answers.add(Next.every(Duration.ofMillis(100)));
        begins(Cause.POLL);
    }

    @Test
    void aLongerIntervalDropsThePollsOfTheShorter() throws Exception {
        pulse.begin();
        begins(Cause.CHANGE);
        answers.add(Next.every(Duration.ofMillis(50)));
        begins(Cause.POLL);

        answers.add(new Next(Duration.ofDays(1), 1, null));

        nothingBegins();
    }

    @Test
    void aCycleThatHangsDelaysNoOther() throws Exception {
        pulse.begin();
        begins(Cause.CHANGE);

        schedule.pulse("other", cause -> {
                    begun.add(cause);
                    return Next.ON_CHANGE;
                })
                .begin();

        begins(Cause.CHANGE);
    }

    @Test
    void nothingBeginsAfterClosing() throws Exception {
        schedule.close();

        pulse.runNow();

        nothingBegins();
    }

    private void begins(Cause cause) throws InterruptedException {
        assertThat(begun.poll(30, SECONDS)).isEqualTo(cause);
    }

    private void nothingBegins() throws InterruptedException {
        assertThat(begun.poll(200, MILLISECONDS)).isNull();
    }
}
