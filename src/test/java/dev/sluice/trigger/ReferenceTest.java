package dev.sluice.trigger;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;

class ReferenceTest {

    @Test
    void committedPagesAreThoseThatTheDeclarationsGenerate() throws IOException {
        for (var page : Reference.pages().entrySet()) {
            Path file = Path.of("docs", page.getKey());
            if (Boolean.getBoolean("rewrite")) {
                Files.createDirectories(file.getParent());
                Files.writeString(file, page.getValue());
            }
            assertThat(Files.exists(file) ? Files.readString(file) : "")
                    .withFailMessage("%s is stale. Rewrite it with: %s", file, Reference.COMMAND)
                    .isEqualToNormalizingNewlines(page.getValue());
        }
        try (Stream<Path> files = Files.list(Path.of("docs/triggers"))) {
            assertThat(files.map(file -> file.getFileName().toString().replace(".md", "")))
                    .as("pages of types that no longer exist")
                    .isSubsetOf(Triggers.types());
        }
    }
}
