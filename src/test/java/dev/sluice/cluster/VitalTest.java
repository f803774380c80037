package dev.sluice.cluster;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import java.nio.file.Path;
import org.junit.jupiter.api.Test;

class VitalTest {

    @Test
    void anExceptionIsSurvivedAndAnErrorEndsTheProcess() throws Exception {
        Process process = new ProcessBuilder(
                        Path.of(System.getProperty("java.home"), "bin", "java").toString(),
                        "-cp",
                        System.getProperty("java.class.path"),
                        Failing.class.getName())
                .redirectErrorStream(true)
                .start();

        assertThat(new String(process.getInputStream().readAllBytes(), UTF_8))
                .containsSubsequence("will run again", "cannot go on", "no heap");
        assertThat(process.waitFor()).isEqualTo(70);
    }

    static final class Failing {
        private Failing() {}

        public static void main(String[] args) {
            Vital.run(() -> {
                throw new IllegalStateException("a bug");
            });
            Vital.run(() -> {
                throw new OutOfMemoryError("no heap");
            });
        }
    }
}
