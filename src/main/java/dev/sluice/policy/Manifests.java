package dev.sluice.policy;

import dev.sluice.resource.KedaResource;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.function.Consumer;
import java.util.regex.Pattern;

/** Reads the keda.sh resources out of YAML or JSON: any number of documents, Lists, and other kinds mixed in. */
public final class Manifests {

    /** The most characters in one text. */
    public static final int MAX_LENGTH = 32 << 20;

    /** JSON objects may follow one another, as jq prints them. */
    private static final Pattern NEXT_JSON_OBJECT = Pattern.compile("(?<=}\\r?\\n)\\{");

    /** The blanks after a colon, or at the end of a value, may be tabs. */
    private static final Pattern GAP = Pattern.compile("(?m)(?<=:)[ \\t]++|(?<=\\S)[ \\t]++(?=#|$)");

    private Manifests() {}

    /**
     * The resources in the text, in order and without their status.
     *
     * @throws IllegalArgumentException with a message for users, naming all that an API server's schema would refuse
     */
    public static List<KedaResource<?, ?>> parse(String text) {
        List<KedaResource<?, ?>> resources = new ArrayList<>();
        List<String> problems = new ArrayList<>();
        read(text, manifest -> {
            for (Finding finding : manifest.schemaFindings()) {
                if (finding.isError()) {
                    problems.add("line " + manifest.position(finding.field()).line() + ": " + finding.describe());
                }
            }
            KedaResource<?, ?> resource = manifest.resource();
            if (resource != null) {
                resources.add(resource);
            }
        });
        if (!problems.isEmpty()) {
            throw new IllegalArgumentException(String.join("\n", problems));
        }
        return resources;
    }

    /**
     * Hands over each resource as it is read, valid or not.
     *
     * @throws UnreadableException at a syntax error or a limit, after the resources before it
     */
    public static void read(String text, Consumer<Manifest> manifests) {
        if (text.length() > MAX_LENGTH) {
            throw new UnreadableException(
                    new Position(1, 1),
                    Code.TOO_LARGE,
                    "the text is larger than " + (MAX_LENGTH >> 20) + " MiB",
                    "Split it into several files");
        }
        YamlReader.read(asKubectlReadsIt(text), document -> collect(document, manifests));
    }

    /** Two things that kubectl takes and the YAML parser does not. Every line keeps its number. */
    private static String asKubectlReadsIt(String text) {
        if (text.startsWith("{")) {
            return NEXT_JSON_OBJECT.matcher(text).replaceAll("--- {");
        }
        return text.contains("\t")
                ? GAP.matcher(text).replaceAll(gap -> gap.group().replace('\t', ' '))
                : text;
    }

    private static void collect(Node node, Consumer<Manifest> manifests) {
        Node list = node.text("kind").endsWith("List") ? node.get("items") : node;
        if (list != null && list.value() instanceof Map) {
            Manifest.of(node).ifPresent(manifests);
        } else if (list != null) {
            list.items().forEach(item -> collect(item, manifests));
        }
    }
}
