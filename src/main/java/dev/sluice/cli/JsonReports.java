package dev.sluice.cli;

import dev.sluice.policy.Finding;
import dev.sluice.policy.Position;
import java.io.File;
import java.io.PrintWriter;
import java.net.URI;
import java.net.URISyntaxException;
import java.nio.file.Path;
import java.util.Set;
import java.util.TreeSet;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;
import tools.jackson.core.JsonGenerator;
import tools.jackson.core.ObjectWriteContext;
import tools.jackson.core.PrettyPrinter;
import tools.jackson.core.StreamWriteFeature;
import tools.jackson.core.json.JsonFactory;
import tools.jackson.core.util.DefaultIndenter;
import tools.jackson.core.util.DefaultPrettyPrinter;

/** The report for programs. It is streamed, because setting up an object mapper would take longer than the check. */
final class JsonReports {

    private JsonReports() {}

    static void plain(Report report, PrintWriter out) {
        document(out, json -> {
            json.writeNumberProperty("errors", report.count(Finding.Severity.ERROR));
            json.writeNumberProperty("advice", report.count(Finding.Severity.ADVICE));
            json.writeArrayPropertyStart("resources");
            for (Report.Subject subject : report.resources()) {
                json.writeStartObject();
                identify(subject, json);
                json.writeBooleanProperty("ready", subject.ready()).writeEndObject();
            }
            json.writeEndArray().writeArrayPropertyStart("findings");
            report.subjects().forEach(subject -> subject.entries().forEach(entry -> finding(subject, entry, json)));
            json.writeEndArray();
        });
    }

    private static void finding(Report.Subject subject, Report.Entry entry, JsonGenerator json) {
        Finding finding = entry.finding();
        json.writeStartObject()
                .writeStringProperty("severity", entry.severity())
                .writeStringProperty("code", finding.code());
        identify(subject, json);
        Position at = entry.position();
        if (at != null) {
            json.writeNumberProperty("line", at.line()).writeNumberProperty("column", at.column());
        }
        optional("field", finding.field(), json);
        json.writeStringProperty("message", finding.message());
        optional("fix", finding.fix(), json);
        json.writeEndObject();
    }

    private static void identify(Report.Subject subject, JsonGenerator json) {
        Report.Name name = subject.name();
        if (name != null) {
            json.writeStringProperty("kind", name.kind());
            optional("namespace", name.namespace(), json);
            json.writeStringProperty("name", name.name());
        }
        optional("file", subject.file(), json);
    }

    /** SARIF 2.1.0, as code scanning services take it. */
    static void sarif(Report report, PrintWriter out) {
        Set<String> codes = new TreeSet<>();
        report.subjects()
                .forEach(subject -> subject.entries()
                        .forEach(entry -> codes.add(entry.finding().code())));
        document(out, json -> {
            json.writeStringProperty("$schema", "https://json.schemastore.org/sarif-2.1.0.json")
                    .writeStringProperty("version", "2.1.0");
            json.writeArrayPropertyStart("runs").writeStartObject();
            json.writeObjectPropertyStart("tool").writeObjectPropertyStart("driver");
            json.writeStringProperty("name", "Sluice").writeStringProperty("version", Commands.Release.number());
            json.writeArrayPropertyStart("rules");
            codes.forEach(code ->
                    json.writeStartObject().writeStringProperty("id", code).writeEndObject());
            json.writeEndArray().writeEndObject().writeEndObject();
            json.writeStringProperty("columnKind", "unicodeCodePoints").writeArrayPropertyStart("results");
            report.subjects().forEach(subject -> subject.entries().forEach(entry -> result(subject, entry, json)));
            json.writeEndArray().writeEndObject().writeEndArray();
        });
    }

    private static void result(Report.Subject subject, Report.Entry entry, JsonGenerator json) {
        Finding finding = entry.finding();
        json.writeStartObject()
                .writeStringProperty("ruleId", finding.code())
                .writeStringProperty("level", finding.isError() ? "error" : "warning");
        json.writeObjectPropertyStart("message")
                .writeStringProperty("text", finding.describe())
                .writeEndObject();
        json.writeArrayPropertyStart("locations").writeStartObject();
        String file = subject.file();
        Position at = entry.position();
        if (file != null && at != null) {
            json.writeObjectPropertyStart("physicalLocation");
            json.writeObjectPropertyStart("artifactLocation")
                    .writeStringProperty("uri", uri(file))
                    .writeEndObject();
            json.writeObjectPropertyStart("region")
                    .writeNumberProperty("startLine", at.line())
                    .writeNumberProperty("startColumn", at.column());
            json.writeEndObject().writeEndObject();
        }
        Report.Name name = subject.name();
        if (name != null) {
            json.writeArrayPropertyStart("logicalLocations").writeStartObject();
            json.writeStringProperty("fullyQualifiedName", name.toString()).writeStringProperty("kind", "resource");
            json.writeEndObject().writeEndArray();
        }
        json.writeEndObject().writeEndArray().writeEndObject();
    }

    private static String uri(String file) {
        if (file.equals(FileCheck.STANDARD_INPUT)) {
            return "stdin";
        }
        Path path = Path.of(file).normalize();
        try {
            // With the leading slash, a colon in the first name is not taken for the end of a scheme.
            return path.isAbsolute()
                    ? path.toUri().toASCIIString()
                    : new URI(null, null, "/" + path.toString().replace(File.separatorChar, '/'), null)
                            .toASCIIString()
                            .substring(1)
                            .replace(":", "%3A");
        } catch (URISyntaxException e) {
            throw new IllegalArgumentException(e);
        }
    }

    private static void optional(String name, @Nullable String value, JsonGenerator json) {
        if (value != null && !value.isEmpty()) {
            json.writeStringProperty(name, value);
        }
    }

    private static void document(PrintWriter out, Consumer<JsonGenerator> members) {
        var indented = new ObjectWriteContext.Base() {
            @Override
            public PrettyPrinter getPrettyPrinter() {
                return new DefaultPrettyPrinter().withArrayIndenter(DefaultIndenter.SYSTEM_LINEFEED_INSTANCE);
            }
        };
        try (JsonGenerator json = JsonFactory.builder()
                .disable(StreamWriteFeature.AUTO_CLOSE_TARGET)
                .build()
                .createGenerator(indented, out)) {
            members.accept(json.writeStartObject());
            json.writeEndObject();
        }
        out.println();
    }
}
