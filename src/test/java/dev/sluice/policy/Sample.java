package dev.sluice.policy;

import dev.sluice.decision.JobPolicy;
import dev.sluice.decision.ReplicaPolicy;
import dev.sluice.resource.ScaledJob;
import dev.sluice.resource.ScaledObject;
import java.time.Instant;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;

/** A small valid manifest, which a test changes in the one way that it is about. */
public final class Sample {

    public static final Instant NOW = Instant.parse("2026-03-01T12:00:00Z");
    public static final String PROMETHEUS = prometheus("load", "sum(backlog)");
    public static final String CPU = "{type: cpu, metricType: Utilization, metadata: {value: '60'}}";
    public static final String POD = "containers: [{name: work, image: worker}]";

    private final String kind;
    private final Map<String, String> spec = new LinkedHashMap<>();
    private final Map<String, String> annotations = new LinkedHashMap<>();
    private String name = "orders";

    private Sample(String kind) {
        this.kind = kind;
    }

    public static Sample object() {
        return new Sample("ScaledObject").with("scaleTargetRef: {name: orders}").triggers(PROMETHEUS);
    }

    public static Sample job() {
        return new Sample("ScaledJob").pod(POD).triggers(PROMETHEUS);
    }

    public static Sample authentication() {
        return new Sample("TriggerAuthentication");
    }

    public static String prometheus(String name, String query) {
        return "{type: prometheus, name: %s, metadata: {serverAddress: 'http://127.0.0.1:9090', query: '%s', threshold: '10'}}"
                .formatted(name, query);
    }

    public static String cron(String start, String end) {
        return "{type: cron, metadata: {start: '%s', end: '%s', timezone: America/New_York, desiredReplicas: '5'}}"
                .formatted(start, end);
    }

    /** Sets fields of the spec, each given as one line of YAML, or several joined by semicolons. */
    public Sample with(String fields) {
        for (String field : fields.split("; ", -1)) {
            spec.put(field.substring(0, field.indexOf(':')), field);
        }
        return this;
    }

    public Sample triggers(String... triggers) {
        return with("triggers: [" + String.join(", ", triggers) + "]");
    }

    public Sample pod(String fields) {
        return with("jobTargetRef: {template: {spec: {" + fields + "}}}");
    }

    public Sample annotated(String key, String value) {
        annotations.put(key, key + ": '" + value + "'");
        return this;
    }

    public Sample named(String newName) {
        name = newName;
        return this;
    }

    public String yaml() {
        return """
                ---
                apiVersion: keda.sh/v1alpha1
                kind: %s
                metadata: {name: %s, annotations: {%s}}
                spec:
                  %s
                """.formatted(kind, name, String.join(", ", annotations.values()), String.join("\n  ", spec.values()));
    }

    Manifest manifest() {
        List<Manifest> read = new ArrayList<>();
        Manifests.read(yaml(), read::add);
        return read.getFirst();
    }

    Compiled<ReplicaPolicy> asObject() {
        return Policies.compile((ScaledObject) manifest().resource());
    }

    Compiled<JobPolicy> asJob() {
        return Policies.compile((ScaledJob) manifest().resource());
    }

    /** What the controller finds, with no schema before it, as "code field". */
    List<String> findings() {
        return brief(Policies.findings(manifest().resource(), NOW));
    }

    static List<String> brief(List<Finding> findings) {
        return findings.stream()
                .map(finding -> finding.code() + " " + finding.field())
                .toList();
    }
}
