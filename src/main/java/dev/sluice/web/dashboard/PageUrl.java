package dev.sluice.web.dashboard;

import java.net.URLEncoder;
import java.nio.charset.StandardCharsets;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;

/** The page's own address, from which templates derive links that change one thing and keep the rest. */
public record PageUrl(String path, Map<String, String> query) {

    private static final List<String> PAGING = List.of("page", "cursor", "before");

    /** The same page with one parameter changed, or removed if the value is null or empty. */
    public PageUrl with(String name, @Nullable Object value) {
        Map<String, String> changed = new LinkedHashMap<>(query);
        if (!PAGING.contains(name)) {
            // Another filter or order makes another list, in which the old place means nothing.
            changed.keySet().removeAll(PAGING);
        }
        changed.put(name, value == null ? "" : value.toString());
        changed.values().remove("");
        return new PageUrl(path, changed);
    }

    @Override
    public String toString() {
        return query.isEmpty()
                ? path
                : query.entrySet().stream()
                        .map(entry -> encode(entry.getKey()) + "=" + encode(entry.getValue()))
                        .collect(Collectors.joining("&", path + "?", ""));
    }

    private static String encode(String text) {
        return URLEncoder.encode(text, StandardCharsets.UTF_8);
    }
}
