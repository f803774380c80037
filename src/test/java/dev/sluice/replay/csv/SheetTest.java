package dev.sluice.replay.csv;

import static dev.sluice.decision.Fixtures.START;
import static dev.sluice.decision.Fixtures.number;
import static dev.sluice.decision.Fixtures.queue;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.sluice.decision.Mutator;
import dev.sluice.decision.TriggerPolicy;
import java.time.Instant;
import java.time.ZoneId;
import java.util.List;
import java.util.Map;
import java.util.Random;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

class SheetTest {

    private static final List<TriggerPolicy> ORDERS = List.of(queue("orders", 5));

    private static Sheet read(String text) {
        return Sheet.read(text, ORDERS, CsvOptions.NONE, false);
    }

    @ParameterizedTest
    @ValueSource(
            strings = {
                "time,orders\n2026-03-02T12:00:00Z,1200.5\n2026-03-02T12:01:00Z,7",
                "sep=;\r\n\"Time\";\"Orders\"\r\n02.03.2026 12:00;1.200,5\r\n02.03.2026 12:01;7\r\n;\r\n",
                "Orders report\nDate,2026-03-09\n\n,Time,Orders (msgs),notes\n,2026-03-02 12:00:00,\"1,200.50\",a\n,,,\n,2026-03-02 12:01:00, 7 ,\n",
                "Time\tsum(queue_depth{queue=\"a,b\"})\n1772452800000\t1.2005 K\n1772452860000\t7\n",
                "orders,timestamp\n7,1772452860\n1.2005E+03,1772452800\n7,1772452860\n",
                "Date;Time;orders\n2026/03/02;12:00 PM;1 200,5\nDate;Time;orders\n2026/03/02;12:01 PM;7\n",
                "when,orders\n46083.5,1'200.5\n46083.500694,7\n",
                ",orders\n2026-03-02 13:00:00+01:00,1200.5 req/s\n2026-03-02 07:01:00.000-0500,7 req/s\n"
            })
    void theSameReadingsComeOutHoweverTheFileWasSaved(String text) {
        List<Sheet.Row> rows = read(text).rows();

        assertThat(rows).extracting(Sheet.Row::time).containsExactly(START, START.plusSeconds(60));
        assertThat(rows.getFirst().values().getFirst()).isEqualByComparingTo("1200.5");
        assertThat(rows.getLast().values().getFirst()).isEqualByComparingTo("7");
    }

    @ParameterizedTest
    @CsvSource({"93%, 93", "1.5 MiB, 1572864", "2 Mil, 2000000", "3 kB/s, 3000", "250 ms, 250", "−4, -4"})
    void multiplesAreAppliedAndOtherUnitsDropped(String cell, String expected) {
        assertThat(read("time,orders\n1772452800," + cell)
                        .rows()
                        .getFirst()
                        .values()
                        .getFirst())
                .isEqualByComparingTo(expected);
    }

    /** A ~ stands for a line break. */
    @ParameterizedTest
    @CsvSource(delimiter = '|', quoteCharacter = '`', textBlock = """
            time,orders~1772452800,4~~1772452860,lots          | Row 4: "lots" in the column "orders" is not a number
            time,orders~1772452800,4~Total,4                   | Row 3: "Total" is not a time
            time,orders~yesterday,4                            | Row 2: "yesterday" is not a time
            time,orders~2026-02-30 10:00,4                     | Row 2: there is no such time
            time,orders~1.77245E+12,4                          | Row 2: a spreadsheet has rounded the time
            time,orders~03/02/2026 12:00,4                     | Row 2: in "03/02/2026 12:00", the day or the month could come first
            time;orders~1772452800;1.200                       | Row 2: "1.200" in the column "orders" could be a fraction or be in thousands
            time,orders~1772452800,"1,200"                     | could be a fraction or be in thousands
            time;orders~1772452800;1,5~1772452860;2.5          | Row 3: "2.5" in the column "orders" does not go with a decimal comma
            time,orders~1772452800,1,5                         | Row 2: it has 3 cells, but there are 2 headings
            time,orders~1772452800,250 ms~1772452860,1.2 s     | Row 3: "1.2 s" in the column "orders" is in "s", but an earlier row is in "ms"
            time,orders~1772452800,4~1772452800,5              | Row 3: it has the same time as row 2
            time,orders~1772452800,4~1772452860,"5             | Row 3: a quote opens and never closes
            time,a,b~1772452800,4,5                            | Row 1: no column is headed orders
            time,orders,orders~1772452800,4,5                  | Row 1: 2 columns are headed "orders"
            time,orders,replicas~1772452800,4,2.5              | Row 2: "2.5" in the column "replicas" is not a whole number
            time,orders~1772452800,NaN                         | has no number in any row
            time,orders                                        | Row 1: there are no rows below the headings
            1772452800,4~1772452860,5                          | It needs a row of headings
            """)
    void whatIsWrongOrCouldMeanTwoThingsIsRefusedWithItsRow(String text, String message) {
        assertThatThrownBy(() -> read(text.replace('~', '\n')))
                .isInstanceOf(IllegalArgumentException.class)
                .hasMessageContaining(message);
    }

    @Test
    void anotherRowOrAnOptionSettlesWhatOneCellLeavesOpen() {
        Sheet.Row byRow = read("time;orders\n03/02/2026 12:00;1.200\n03/13/2026 12:00;0,5")
                .rows()
                .getFirst();
        var options = new CsvOptions(
                ZoneId.of("Europe/Berlin"), CsvOptions.Decimal.COMMA, CsvOptions.DateOrder.DMY, Map.of("orders", "b"));
        Sheet.Row byOption = Sheet.read("time;a;b\n02/03/2026 13:00;0;1.200", ORDERS, options, true)
                .rows()
                .getFirst();

        assertThat(List.of(byRow, byOption)).allSatisfy(row -> {
            assertThat(row.time()).isEqualTo(START);
            assertThat(row.values()).containsExactly(number(1_200));
        });
    }

    @Test
    void theHourThatRepeatsInAutumnKeepsBothItsPasses() {
        var berlin = new CsvOptions(ZoneId.of("Europe/Berlin"), null, null, Map.of());

        assertThat(Sheet.read(
                                "time,orders\n2026-10-25 02:00,1\n2026-10-25 02:30,2\n2026-10-25 02:00,3\n2026-10-25 02:30,4",
                                ORDERS,
                                berlin,
                                true)
                        .rows())
                .extracting(Sheet.Row::time)
                .hasSize(4)
                .endsWith(Instant.parse("2026-10-25T01:30:00Z"));
    }

    @Test
    void aZoneOrAPercentScaleIsNotGuessedWhereItWouldChangeTheResult() {
        assertThatThrownBy(() -> Sheet.read("time,orders\n2026-03-02 12:00,4", ORDERS, CsvOptions.NONE, true))
                .hasMessageContaining("--timezone");
        assertThatThrownBy(() ->
                        Sheet.read("time,busy\n1772452800,93%", List.of(queue("busy", "0.75")), CsvOptions.NONE, false))
                .hasMessageContaining("could mean 50 or 0.5");
    }

    @Test
    void aFilePastALimitIsRefused() {
        assertThatThrownBy(() -> read("x".repeat(Sheet.MAX_LENGTH + 1))).hasMessageContaining("larger than 32 MiB");
        assertThatThrownBy(() -> read("time,orders" + "\n".repeat(Sheet.MAX_ROWS + 2)))
                .hasMessageContaining("at most 1,000,000 rows");
    }

    @Test
    void mutatedFilesAreReadOrRefusedAndNothingElse() {
        var mutator = new Mutator(
                new Random(4),
                List.of(
                        "time,orders,replicas\n2026-03-02T12:00:00.5+01:00,1.5e3,2\n1772452860,7 K,3\n",
                        "sep=;\nTitle\nDate;Time;orders\n13/03/2026;1:00:00 PM;\"1.200,5\"\n"),
                List.of(",", ";", "\"", "\n", "\r", ".", "-", "9", "99999999999", "e999", " ", "%", "sep=", "time"));
        for (int i = 0; i < 10_000; i++) {
            String text = mutator.next();
            try {
                assertThat(read(text).rows()).isNotEmpty();
            } catch (RuntimeException e) {
                assertThat(e)
                        .as(text)
                        .isExactlyInstanceOf(IllegalArgumentException.class)
                        .message()
                        .matches("(?s)Row \\d+: .*|The CSV is empty.");
            }
        }
    }
}
