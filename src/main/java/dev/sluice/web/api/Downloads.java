package dev.sluice.web.api;

import dev.sluice.decision.Decision;
import dev.sluice.decision.ResourceId;
import jakarta.servlet.http.HttpServletResponse;
import java.io.IOException;
import java.io.OutputStream;
import java.io.OutputStreamWriter;
import java.nio.charset.StandardCharsets;
import java.util.Iterator;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import org.apache.commons.csv.CSVFormat;
import org.apache.commons.csv.CSVPrinter;
import org.apache.commons.csv.QuoteMode;
import org.springframework.http.ContentDisposition;
import org.springframework.http.HttpHeaders;
import tools.jackson.databind.SerializationFeature;
import tools.jackson.databind.json.JsonMapper;

/**
 * Writes exports as they are read, so that a million decisions take no more memory than a page. Nothing is closed on
 * failure: a finished-looking file would hide that it is incomplete.
 */
final class Downloads {

    private static final CSVFormat CSV = CSVFormat.RFC4180
            .builder()
            .setHeader("time", "from", "to", "wanted", "reason", "fallback", "applied", "explanation", "triggers")
            .setQuoteMode(QuoteMode.NON_NUMERIC)
            .get();

    /** Where a spreadsheet would see a formula begin: at a cell's start, or after what some locales split cells on. */
    private static final Pattern FORMULA = Pattern.compile("(^|[;\\t\\r\\n])(?=[\\s\"]*[=+\\-@])");

    private Downloads() {}

    static OutputStream open(HttpServletResponse response, ResourceId id, String suffix, String type)
            throws IOException {
        response.setContentType(type);
        response.setHeader(
                HttpHeaders.CONTENT_DISPOSITION,
                ContentDisposition.attachment()
                        .filename(id.namespace() + "-" + id.name() + "-" + suffix)
                        .build()
                        .toString());
        return response.getOutputStream();
    }

    static void json(Iterator<DecisionJson> decisions, JsonMapper json, OutputStream out) {
        var array = json.writer()
                .without(SerializationFeature.FLUSH_AFTER_WRITE_VALUE)
                .writeValuesAsArray(out);
        decisions.forEachRemaining(array::write);
        array.close();
    }

    static void csv(Iterator<DecisionJson> decisions, OutputStream out) throws IOException {
        var printer = new CSVPrinter(new OutputStreamWriter(out, StandardCharsets.UTF_8), CSV);
        while (decisions.hasNext()) {
            DecisionJson row = decisions.next();
            Decision decision = row.decision();
            String triggers = decision.triggers().stream()
                    .map(trigger -> trigger.name() + ": " + trigger.text())
                    .collect(Collectors.joining(" | "));
            printer.printRecord(
                    decision.time(),
                    decision.from(),
                    decision.to(),
                    decision.wanted(),
                    decision.reason().code(),
                    decision.fallback(),
                    row.applied(),
                    asText(decision.explanation()),
                    asText(triggers));
        }
        printer.flush();
    }

    private static String asText(String cell) {
        return FORMULA.matcher(cell).replaceAll("$1'");
    }
}
