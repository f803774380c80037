package dev.sluice.trigger;

import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;

/**
 * What the reference says of a trigger type, beside its parameters.
 *
 * @param summary what it reads, in a sentence
 * @param real whether its tests use the real server, not a stand-in
 * @param testedOn that server or stand-in, such as "Prometheus"
 * @param unsupported KEDA's parameters that would change the result and are not implemented, each with what to do
 *     instead. Setting one fails the trigger
 * @param ignored KEDA's parameters that make no difference here, each with the reason. Setting one gives advice
 * @param notes further paragraphs, in Markdown
 */
public record About(
        String summary,
        boolean real,
        String testedOn,
        Map<String, String> unsupported,
        Map<String, String> ignored,
        List<String> notes) {

    public static About real(String summary, String server) {
        return new About(summary, true, server, Map.of(), Map.of(), List.of());
    }

    public static About standIn(String summary, String standIn) {
        return new About(summary, false, standIn, Map.of(), Map.of(), List.of());
    }

    public About unsupported(String parameter, String instead) {
        return new About(summary, real, testedOn, with(unsupported, parameter, instead), ignored, notes);
    }

    public About ignored(String parameter, String why) {
        return new About(summary, real, testedOn, unsupported, with(ignored, parameter, why), notes);
    }

    public About note(String paragraph) {
        return new About(
                summary,
                real,
                testedOn,
                unsupported,
                ignored,
                Stream.concat(notes.stream(), Stream.of(paragraph)).toList());
    }

    private static Map<String, String> with(Map<String, String> map, String key, String value) {
        var more = new LinkedHashMap<>(map);
        more.put(key, value);
        return more;
    }
}
