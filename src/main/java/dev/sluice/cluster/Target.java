package dev.sluice.cluster;

/** What a ScaledObject or an HPA scales. Versions are left out, since each serves the same object. */
public record Target(String namespace, String group, String kind, String name) {

    public static Target of(String namespace, String apiVersion, String kind, String name) {
        return new Target(namespace, group(apiVersion), kind.intern(), name);
    }

    static String group(String apiVersion) {
        return apiVersion.substring(0, Math.max(0, apiVersion.indexOf('/'))).intern();
    }

    @Override
    public String toString() {
        return kind + "/" + name;
    }
}
