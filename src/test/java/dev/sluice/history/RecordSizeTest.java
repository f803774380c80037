package dev.sluice.history;

import static dev.sluice.history.Rig.at;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.withinPercentage;

import dev.sluice.decision.ResourceId;
import dev.sluice.testkit.Scratch;
import java.util.Random;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.Test;

/** Holds records to the sizes in docs/history.md, as they count against the limit. */
class RecordSizeTest {

    private static final int HOUR_OF_READS = 720;

    private final Rig rig = new Rig(Rig.embedded(Scratch.directory("history")));
    // The UID sets when in each minute a chunk ends.
    private final ResourceId orders =
            new ResourceId(ResourceId.Kind.SCALED_OBJECT, "shop", "orders", "6f1c2a9e-3b7d-4c58-9a10-2d4e8f6b7c31");
    private final Random random = new Random(1);

    @AfterEach
    void close() {
        rig.close();
    }

    @Test
    void aChangeOfSizeTakesHundredsOfBytes() throws Exception {
        for (int i = 0; i < HOUR_OF_READS; i++) {
            rig.evaluate(orders, 5L * i, 2 + i % 2, 3 - i % 2, random.nextInt(1000));
        }
        assertThat(bytesEach()).isCloseTo(334, withinPercentage(10));
        pack();
        assertThat(bytesEach()).isCloseTo(232, withinPercentage(10));
    }

    @Test
    void anObservationTakesAFewBytesOncePacked() throws Exception {
        for (int i = 0; i < HOUR_OF_READS; i++) {
            rig.now = at(5L * i).plusMillis(random.nextInt(50));
            Samples.evaluate(rig.recorder(), orders, rig.now, 2, 2, random.nextInt(1000));
            // The writer closes a chunk each minute, which it must see pass.
            if (i % 12 == 0) {
                rig.settle();
            }
        }
        assertThat(bytesEach()).isCloseTo(14, withinPercentage(10));
        pack();
        assertThat(bytesEach()).isCloseTo(4.7, withinPercentage(10));
    }

    private void pack() throws InterruptedException {
        rig.settleAt(at(3 * 3600));
        rig.settle();
    }

    private double bytesEach() throws InterruptedException {
        rig.settle();
        return (double) rig.store.storedBytes() / HOUR_OF_READS;
    }
}
