package dev.sluice.web.api;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import dev.sluice.decision.Decision;
import dev.sluice.decision.Reason;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.time.Instant;
import java.util.List;
import org.apache.commons.csv.CSVFormat;
import org.apache.commons.csv.CSVParser;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class DownloadsTest {

    @ParameterizedTest
    @ValueSource(strings = {"=1+1", "+1+1", "-1+1", "@SUM(A1)", "  =1+1", "\"=1+1"})
    void aCellThatWouldBeAFormulaIsMarkedAsText(String text) throws IOException {
        assertThat(exported(text)).isEqualTo("'" + text);
    }

    @ParameterizedTest
    @ValueSource(strings = {";", "\t", "\n", "\r"})
    void soIsOneThatAnotherDelimiterWouldSplitOff(String delimiter) throws IOException {
        assertThat(exported("queue" + delimiter + "=1+1")).isEqualTo("queue" + delimiter + "'=1+1");
    }

    @Test
    void otherTextComesBackAsItWas() throws IOException {
        String text = "Staying at 2; \"café\", a=b,\nand -3 each.";
        assertThat(exported(text)).isEqualTo(text);
    }

    private static String exported(String explanation) throws IOException {
        var row = new DecisionJson(Decision.hold(Instant.EPOCH, 2, Reason.STEADY, explanation), null, true);
        var out = new ByteArrayOutputStream();
        Downloads.csv(List.of(row).iterator(), out);
        try (var file = CSVParser.parse(
                out.toString(UTF_8), CSVFormat.RFC4180.builder().setHeader().get())) {
            return file.getRecords().getFirst().get("explanation");
        }
    }
}
