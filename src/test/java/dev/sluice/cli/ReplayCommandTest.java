package dev.sluice.cli;

import static java.nio.charset.StandardCharsets.UTF_16;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.regex.Pattern;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class ReplayCommandTest {

    private static final String BEFORE = "k8s/examples/replay/search-before.yaml";
    private static final String AFTER = "k8s/examples/statefulset-on-an-average.yaml";
    private static final String READINGS = "k8s/examples/replay/search-busy.csv";

    @Test
    void checkAdvisesValueForAnAveragedQueryAndReplayShowsTheFix() {
        Run before = Run.of("replay", BEFORE, READINGS, "-o", "json");
        Run after = Run.of("replay", AFTER, READINGS, "-o", "json");

        assertThat(Run.of("check", BEFORE).out()).contains("averaged-query", "Value");
        assertThat(before.json().get("replayed")).isEqualTo(before.json().get("recorded"));
        assertThat(after.json().get("decisions").findValuesAsString("to")).containsExactly("2", "3", "2");
    }

    @Test
    void theManualShowsWhatTheCommandsPrint() throws IOException {
        var shown = Pattern.compile("```console\n\\$ java -jar target/sluice.jar (.*)\n([^$]*?)```")
                .matcher(Files.readString(Path.of("docs/replay.md")))
                .results()
                .toList();

        assertThat(shown)
                .hasSize(3)
                .allSatisfy(block -> assertThat(
                                Run.of((Object[]) block.group(1).split(" ")).out())
                        .contains(block.group(2)));
    }

    @Test
    void takesAnExportForExcelWithItsByteOrderMark(@TempDir Path directory) throws IOException {
        String csv = Files.readString(Path.of(READINGS));
        Path wide = Files.writeString(
                directory.resolve("excel.csv"), csv.replace(",", "\t").replace("\n", "\r\n"), UTF_16);

        assertThat(Run.of("replay", AFTER, wide))
                .isEqualTo(Run.of("replay", AFTER, READINGS))
                .isEqualTo(Run.withInput("\uFEFFsep=,\r\n" + csv, "replay", AFTER, "-"));
    }

    @Test
    void badInputIsNamedAndExitsWithTwo() {
        assertThat(Run.withInput("time,busy\n1772452800,high\n", "replay", AFTER, "-"))
                .isEqualTo(new Run(
                        2,
                        "",
                        "<stdin>: Row 2: \"high\" in the column \"busy\" is not a number." + System.lineSeparator()));
        assertThat(Run.of("replay", AFTER, "missing.csv").err())
                .contains("Cannot read missing.csv: there is no such file");
        assertThat(Run.of("replay", AFTER).err()).contains("Say where the readings are");
        assertThat(Run.of("replay", AFTER, READINGS, "--name", "other").err())
                .contains("Choose one resource with --name. It has: search.");
        assertThat(Run.of("replay", AFTER, READINGS, "--job-run", "30").err())
                .contains("--job-run must be a duration with its unit");
    }

    @Test
    void theTokenIsOnlySentToAnAddressThatKeepsItPrivate() {
        assertThatThrownBy(() -> new RecordingDownload("http://sluice.invalid", "token"))
                .hasMessageContaining("unencrypted");
    }
}
