package dev.sluice.trigger.external;

import dev.sluice.decision.Reading;
import dev.sluice.threads.Threads;
import dev.sluice.trigger.Source;
import dev.sluice.trigger.external.wire.ExternalScalerGrpc;
import dev.sluice.trigger.external.wire.IsActiveResponse;
import dev.sluice.trigger.external.wire.ScaledObjectRef;
import io.grpc.StatusRuntimeException;
import java.time.Duration;
import java.util.Collections;
import java.util.Iterator;
import java.util.List;
import java.util.concurrent.atomic.AtomicBoolean;
import org.jspecify.annotations.Nullable;

/** An external scaler that also streams its verdicts, so that a change causes a read at once. */
final class PushSource implements Source {
    private static final Duration FIRST_RETRY = Duration.ofSeconds(1);
    private static final Duration LONGEST_RETRY = Duration.ofSeconds(30);
    /** Some scalers repeat their verdict for every request that they see, and each repeat would be a read. */
    private static final Duration BETWEEN_REPEATS = Duration.ofSeconds(1);

    private final ScalerChannel channel;
    private final ScaledObjectRef owner;
    private final ScalerSource polled;
    /** A push wakes the workload even if IsActive says otherwise, as it does in KEDA. */
    private final AtomicBoolean pushedActive = new AtomicBoolean();

    private boolean lastVerdict;
    private long lastCallAt;
    private @Nullable Thread listener;

    PushSource(ScalerChannel channel, ScaledObjectRef owner) {
        this.channel = channel;
        this.owner = owner;
        polled = new ScalerSource(channel, owner);
    }

    @Override
    public Reading read() throws Exception {
        Reading.Value value = polled.read();
        return pushedActive.getAndSet(false) ? value.withActive(true) : value;
    }

    @Override
    public void watch(Runnable changed) {
        Thread thread = Threads.virtual("external-push").newThread(() -> listen(changed));
        listener = thread;
        thread.start();
    }

    /** Until interrupted, which also cancels the stream. A broken stream is no failure of the trigger: polling goes on. */
    private void listen(Runnable changed) {
        Duration retry = FIRST_RETRY;
        try {
            while (true) {
                try {
                    Iterator<IsActiveResponse> verdicts = ExternalScalerGrpc.newBlockingStub(channel.channel())
                            .streamIsActive(owner);
                    while (verdicts.hasNext()) {
                        retry = FIRST_RETRY;
                        pushed(verdicts.next().getResult(), changed);
                    }
                } catch (StatusRuntimeException _) {
                    channel.reconnectSoon();
                }
                Thread.sleep(retry);
                retry = Collections.min(List.of(retry.multipliedBy(2), LONGEST_RETRY));
            }
        } catch (InterruptedException _) {
            // The trigger was closed.
        }
    }

    private void pushed(boolean active, Runnable changed) {
        if (active) {
            pushedActive.set(true);
        }
        long now = System.nanoTime();
        if (active != lastVerdict || (active && now - lastCallAt >= BETWEEN_REPEATS.toNanos())) {
            lastVerdict = active;
            lastCallAt = now;
            changed.run();
        }
    }

    @Override
    public void close() {
        if (listener != null) {
            listener.interrupt();
        }
    }
}
