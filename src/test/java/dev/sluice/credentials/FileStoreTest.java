package dev.sluice.credentials;

import static java.time.Duration.ofSeconds;
import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class FileStoreTest extends ResolverCase {

    @TempDir
    Path disk;

    private Path allowed;

    @BeforeEach
    void createFiles() throws IOException {
        allowed = Files.createDirectory(disk.resolve("allowed"));
        directory = allowed.toString();
        Files.writeString(allowed.resolve("db.json"), "{\"password\": \"first\", \"port\": 5432}");
        Path sibling = Files.createDirectory(disk.resolve("allowed-not"));
        Files.writeString(sibling.resolve("db.json"), "{\"password\": \"PRIVATE\"}");
        Files.createSymbolicLink(allowed.resolve("inner.json"), Path.of("db.json"));
        Files.createSymbolicLink(allowed.resolve("outer.json"), sibling.resolve("db.json"));
        Files.createSymbolicLink(allowed.resolve("door"), sibling);
    }

    @Test
    void aFileReplacesEveryOtherSourceAndIsReadAgain() throws IOException {
        givenClusterWide("{filePath: inner.json, secretTargetRef: [{parameter: user, name: gone, key: k}]}");
        assertThat(values()).isEqualTo(Map.of("password", "first", "port", "5432"));

        Files.writeString(allowed.resolve("db.json"), "\uFEFF{\"password\": \"second\"}\r\n");
        pass(ofSeconds(30));

        assertThat(values()).isEqualTo(Map.of("password", "second"));
    }

    @Test
    void noPathLeavesTheDirectory() {
        for (String path : List.of(
                "../allowed-not/db.json",
                "x/../../allowed-not/db.json",
                "../absent.json",
                disk + "/allowed-not/db.json",
                "outer.json",
                "door/db.json")) {
            givenClusterWide("filePath: " + path);

            assertThat(failure()).as(path).endsWith("stay below sluice.credentials.file-directory");
        }
    }

    @Test
    void aTenantCannotNameAFile() {
        given("filePath: db.json");

        assertThat(failure()).endsWith("only for a ClusterTriggerAuthentication");
    }

    @Test
    void noFileIsReadUntilTheAdministratorSetsADirectory() {
        directory = "";
        givenClusterWide("filePath: db.json");

        assertThat(failure()).endsWith("has not set sluice.credentials.file-directory");
    }

    @Test
    void aFileThatCannotBeUsedIsNamedAndNotQuoted() throws IOException {
        Files.writeString(allowed.resolve("text"), "PRIVATE words");
        Files.writeString(allowed.resolve("large"), " ".repeat(2 << 20));

        givenClusterWide("filePath: text");
        assertThat(failure()).endsWith("file text is not JSON");
        givenClusterWide("filePath: large");
        assertThat(failure()).endsWith("at most 1 MiB");
        givenClusterWide("filePath: absent");
        assertThat(failure()).endsWith("file absent does not exist or cannot be read");
    }
}
