package dev.sluice.resource;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import org.junit.jupiter.api.Test;

class CrdFilesTest {

    @Test
    void committedCrdsAreThoseThatTheTypesGenerate() throws IOException {
        for (var kind : Crds.KINDS) {
            Path file = Path.of("k8s/crds", Crds.fileName(kind));
            String generated = CrdWriter.yaml(kind);
            if (Boolean.getBoolean("rewrite")) {
                Files.writeString(file, generated);
            }
            assertThat(Files.readString(file))
                    .withFailMessage("%s is stale. Rewrite it with: mvn test -Dtest=CrdFilesTest -Drewrite=true", file)
                    .isEqualToNormalizingNewlines(generated);
        }
    }
}
