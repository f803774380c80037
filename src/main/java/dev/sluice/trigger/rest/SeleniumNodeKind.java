package dev.sluice.trigger.rest;

import dev.sluice.net.Json;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Objects;
import java.util.regex.Pattern;
import tools.jackson.core.JacksonException;
import tools.jackson.databind.JsonNode;
import tools.jackson.databind.node.MissingNode;

/** The kind of Grid node that a trigger scales, and which requests and slots belong to it. */
final class SeleniumNodeKind {

    private static final String DOWNLOADS = "se:downloadsEnabled";

    /** The Grid leaves these capabilities to the browser, and does not match on them. */
    private static final Pattern VENDOR = Pattern.compile("(goog|moz|ms|se):.*");

    private static final Pattern WINDOWS_RELEASE = Pattern.compile("xp|win(nt|\\d.*)|windows[ _].+");
    private static final Pattern MAC_RELEASE = Pattern.compile(
            "(os x|macos) \\d.*|(snow leopard|mountain lion|mavericks|yosemite|el capitan|(high )?sierra|mojave|catalina|big sur|monterey|ventura|sonoma|sequoia)");

    private final String browser;
    private final String slotBrowser;
    private final String version;
    private final String platform;
    private final boolean downloads;
    private final List<Map.Entry<String, JsonNode>> required;

    SeleniumNodeKind(SeleniumGridTrigger.Parameters p) {
        browser = Objects.toString(p.browserName(), "");
        slotBrowser = Objects.toString(p.sessionBrowserName(), browser);
        version = Objects.toString(p.browserVersion(), "");
        platform = family(Objects.toString(p.platformName(), ""));
        JsonNode capabilities = embedded(Objects.toString(p.capabilities(), "{}"));
        downloads = p.enableManagedDownloads() || capabilities.path(DOWNLOADS).asBoolean(false);
        required = capabilities
                .propertyStream()
                .filter(capability -> !VENDOR.matcher(capability.getKey()).matches())
                .toList();
    }

    /** The Grid sends capabilities as JSON inside strings. One client's unreadable request must not hide the others. */
    static JsonNode embedded(String json) {
        try {
            return Json.MAPPER.readTree(json);
        } catch (JacksonException e) {
            return MissingNode.getInstance();
        }
    }

    boolean serves(JsonNode request) {
        return matches(request, browser);
    }

    boolean offers(JsonNode stereotype) {
        return matches(stereotype, browser) || matches(stereotype, slotBrowser);
    }

    private boolean matches(JsonNode capabilities, String name) {
        String wanted = capabilities.path("browserVersion").asString("");
        return capabilities.isObject()
                && name.equalsIgnoreCase(capabilities.path("browserName").asString(""))
                && (wanted.isEmpty() ? version.isEmpty() : version.startsWith(wanted))
                && platform.equals(family(capabilities.path("platformName").asString("")))
                && (downloads || !capabilities.path(DOWNLOADS).asBoolean(false))
                && required.stream()
                        .allMatch(capability -> capability.getValue().equals(capabilities.path(capability.getKey())));
    }

    /** Releases of one system match each other. The bare "windows" and "mac" match only themselves, as in KEDA. */
    private static String family(String platform) {
        String name = platform.toLowerCase(Locale.ROOT);
        return switch (name) {
            case "" -> "any";
            case "darwin", "macos", "mac os x", "os x" -> "mac";
            case "bsd", "solaris" -> "linux";
            case "dalvik" -> "android";
            default ->
                WINDOWS_RELEASE.matcher(name).matches()
                        ? "a Windows release"
                        : MAC_RELEASE.matcher(name).matches() ? "a Mac release" : name;
        };
    }
}
