package dev.sluice.trigger;

import dev.sluice.net.OutboundSettings;
import dev.sluice.trigger.Param.Place;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.TreeMap;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** Writes the trigger reference from the types' own declarations. */
final class Reference {

    static final String COMMAND = "mvn test -Dtest=ReferenceTest -Drewrite=true";
    private static final String GENERATED = "<!-- Generated from the triggers' declarations by: " + COMMAND + " -->\n";

    private Reference() {}

    /** Each page by its path below docs. */
    static Map<String, String> pages() {
        Map<String, String> pages = new TreeMap<>(Map.of("triggers.md", index()));
        Catalog.names().forEach(name -> pages.put("triggers/" + name + ".md", page(name, Catalog.find(name))));
        return pages;
    }

    private static String index() {
        var types = new StringBuilder();
        var gaps = new StringBuilder();
        for (String name : Catalog.names()) {
            About about = Catalog.find(name).about();
            String link = "[`%s`](triggers/%s.md)".formatted(name, name);
            types.append(row(link, about.summary(), about.real() ? "Real" : "Stand-in"));
            if (!about.unsupported().isEmpty()) {
                gaps.append(row(link, code(about.unsupported().keySet().stream())));
            }
        }
        List<String> later = Catalog.KEDA.stream()
                .filter(name -> !Catalog.names().contains(name))
                .toList();
        return GENERATED
                + """
                # Triggers

                Sluice reads %d of KEDA 2.20's %d trigger types, with KEDA's parameter names and defaults. The last column says whether
                a type is tested against the real server or a local stand-in. To write another, see [Adding a trigger](adding-a-trigger.md).

                | Type | Reads | Tested on |
                |---|---|---|
                %s
                ## Parameters

                Each page lists the places that a parameter is read from, in order. The first value that is not blank wins, and is trimmed.

                | Place | Meaning |
                |---|---|
                | metadata | The key in the trigger's `metadata` |
                | `<name>FromEnv` | That key in `metadata` names a variable of the workload's container |
                | auth | The parameter in the trigger's TriggerAuthentication |

                - A duration is `5s`, `1m30s` or a number of milliseconds. Pairs are `a=1,b=2`. A choice may be written in any case.
                - A target must be above 0. It may be left out when `scalingModifiers` has a formula.
                - An unknown key is ignored, with advice that names the nearest known one.
                - A bad parameter fails the trigger, which holds the size. A missing or refused credential fails it too, and can lead to fallback.
                - Secrets, text from variables and TriggerAuthentications, the values of pairs, and a URL's user-info and query values are never shown.

                ## Limits on a read

                | Limit | Default | Setting |
                |---|---|---|
                | Time for the whole read | %d s, or the trigger's `timeout` up to 5 min | `sluice.outbound.timeout` |
                | Size of an HTTP answer | %d MiB | `sluice.outbound.max-response-size` |
                | HTTP requests at once to one host and port | %d | `sluice.outbound.max-per-backend` |

                - A request without an answer after 200 ms stops counting against that cap, up to eight times the cap in all. A URL that
                  timed out last time waits in a lane of its own. So dead URLs do not hold up healthy ones on the same host.
                - At most 64 answers above 16 KiB and two above 256 KiB are in memory at once. Smaller ones never wait for them.
                - Link-local and cloud metadata addresses are refused, also behind a name or a redirect.
                - Up to five redirects are followed. One that leaves the scheme, host or port takes no header, body or client certificate along.
                - The JVM's `http.proxyHost`, `https.proxyHost` and `http.nonProxyHosts` apply. `HTTP_PROXY` and `NO_PROXY` are not read.
                - A PEM key may be PKCS#1, SEC 1 or PKCS#8, encrypted or not. A `ca` is trusted beside the JVM's own authorities.

                ## Not supported yet

                A trigger that has one of these types or parameters fails with a message that says so. The resource's other triggers go on.

                Types: %s.

                | Type | Parameters |
                |---|---|
                %s""".formatted(
                                Catalog.names().size(),
                                Catalog.KEDA.size(),
                                types,
                                OutboundSettings.DEFAULTS.timeout().toSeconds(),
                                OutboundSettings.DEFAULTS.maxResponseBytes() >> 20,
                                OutboundSettings.DEFAULTS.maxPerBackend(),
                                code(later.stream()),
                                gaps);
    }

    private static String page(String name, TriggerType<?> type) {
        About about = type.about();
        var page = new StringBuilder(GENERATED
                + """
                # %s

                %s

                Tested against %s: %s. [Triggers](../triggers.md) explains the columns.

                | Parameter | Value | Default | From | Meaning |
                |---|---|---|---|---|
                """.formatted(
                        name, about.summary(), about.real() ? "the real thing" : "a stand-in", about.testedOn()));
        for (Declared parameter : Declared.shape(type.parameters()).all()) {
            page.append(row(
                    code(parameter.names().stream()),
                    kind(parameter),
                    fallback(parameter),
                    places(parameter),
                    parameter.param().value()));
        }
        about.notes().forEach(note -> page.append('\n').append(note.strip()).append('\n'));
        section(page, "Not supported", "Instead", about.unsupported());
        section(page, "Accepted, with no effect", "Why", about.ignored());
        return page.toString();
    }

    private static void section(StringBuilder page, String title, String column, Map<String, String> parameters) {
        if (!parameters.isEmpty()) {
            page.append("\n## %s\n\n| Parameter | %s |\n|---|---|\n".formatted(title, column));
            parameters.forEach((name, text) -> page.append(row("`" + name + "`", text)));
        }
    }

    private static String kind(Declared parameter) {
        Class<?> item = parameter.item();
        Param param = parameter.param();
        String one = item.isEnum()
                ? code(Conversions.spellings(item).stream())
                : switch (item.getSimpleName()) {
                    case "String" -> param.secret() ? "secret" : "text";
                    case "URI" -> "URL";
                    case "BigDecimal" -> "number";
                    case "Duration" -> "duration";
                    case "Map" -> "pairs";
                    case "boolean", "Boolean" -> "boolean";
                    default -> "integer";
                };
        return one
                + (param.min() == Long.MIN_VALUE ? "" : " ≥ " + param.min())
                + (param.max() == Long.MAX_VALUE ? "" : " ≤ " + param.max())
                + (parameter.type() == List.class ? "; several, separated by `" + param.separator() + "`" : "");
    }

    private static String fallback(Declared parameter) {
        if (!parameter.param().otherwise().isEmpty()) {
            return "`" + parameter.param().otherwise() + "`";
        }
        return (parameter.required() || parameter.param().target())
                ? "required"
                : parameter.type() == boolean.class ? "`false`" : "";
    }

    private static String places(Declared parameter) {
        return parameter.places().stream()
                .map(place -> place == Place.ENV
                        ? code(parameter.envKeys().stream())
                        : place.name().toLowerCase(Locale.ROOT))
                .collect(Collectors.joining(", "));
    }

    private static String code(Stream<String> words) {
        return words.map(word -> "`" + word + "`").collect(Collectors.joining(", "));
    }

    private static String row(String... cells) {
        return Stream.of(cells).map(cell -> cell.replace("|", "\\|")).collect(Collectors.joining(" | ", "| ", " |\n"));
    }
}
