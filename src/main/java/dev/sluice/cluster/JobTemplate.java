package dev.sluice.cluster;

import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.concurrent.ThreadLocalRandom;
import tools.jackson.databind.JsonNode;
import tools.jackson.databind.node.ObjectNode;

/** The Job that a ScaledJob's manifest describes, with the labels and annotations that KEDA gives it. */
public final class JobTemplate {

    /** A Job's name becomes a label value on its pods, which holds 63 characters. */
    private static final int LONGEST_PREFIX = 54;

    private static final String ALPHABET = "bcdfghjklmnpqrstvwxz2456789";

    private final ObjectNode job = Json.object().put("apiVersion", "batch/v1").put("kind", "Job");
    private final String prefix;
    private final String digest;

    public JobTemplate(JsonNode scaledJob, String sluiceVersion) {
        JsonNode source = scaledJob.path("metadata");
        String name = Json.name(scaledJob);
        ObjectNode spec = scaledJob.path("spec").path("jobTargetRef") instanceof ObjectNode given
                ? given.deepCopy()
                : Json.object();
        digest = Json.digest(spec).intern();
        prefix = name.substring(0, Math.min(name.length(), LONGEST_PREFIX)).replaceAll("[.-]+$", "") + "-";

        ObjectNode metadata = job.putObject("metadata").put("namespace", Json.namespace(scaledJob));
        metadata.putArray("ownerReferences")
                .addObject()
                .put("apiVersion", ApiKind.SCALED_JOB.apiVersion())
                .put("kind", ApiKind.SCALED_JOB.kind())
                .put("name", name)
                .put("uid", Json.text(source, "uid"))
                .put("controller", true)
                .put("blockOwnerDeletion", true);

        ObjectNode labels = metadata.putObject("labels")
                .put("app.kubernetes.io/name", name)
                .put("app.kubernetes.io/part-of", name)
                .put("app.kubernetes.io/version", sluiceVersion)
                .put("app.kubernetes.io/managed-by", "sluice");
        Map<String, String> given = Json.strings(source.path("annotations"));
        List<String> excluded = Arrays.asList(given.getOrDefault("scaledjob.keda.sh/job-excluded-labels", "")
                .strip()
                .split("\\s*,\\s*", -1));
        Json.strings(source.path("labels")).forEach((key, value) -> {
            if (!excluded.contains(key)) {
                labels.put(key, value);
            }
        });
        // Set last: a Job with another value here could not be counted.
        labels.put(JobRecord.OWNER_LABEL, name);

        ObjectNode annotations = metadata.putObject("annotations");
        given.forEach((key, value) -> {
            if (!key.startsWith("sluice.dev/") && !key.equals(Manifest.LAST_APPLIED)) {
                annotations.put(key, value);
            }
        });
        // KEDA deletes Jobs without the current generation, so this keeps them alive through a move back.
        annotations
                .put("scaledjob.keda.sh/generation", source.path("generation").asString())
                .put(JobRecord.TEMPLATE_ANNOTATION, digest);

        ObjectNode pod = spec.withObjectProperty("template");
        pod.withObjectProperty("metadata").withObjectProperty("labels").put(JobRecord.OWNER_LABEL, name);
        if (Json.text(pod.path("spec"), "restartPolicy").isEmpty()) {
            pod.withObjectProperty("spec").put("restartPolicy", "OnFailure");
        }
        job.set("spec", spec);
    }

    /** Changes when jobTargetRef does, and only then. */
    public String digest() {
        return digest;
    }

    public JsonNode podSpec() {
        return job.path("spec").path("template").path("spec");
    }

    /** A refusal of this Job. Its random name is left out, which would make each refusal look like a new one. */
    String refusal(String message, String name) {
        return EnvValues.of(job).hideIn(message.replace(name, prefix + "…"));
    }

    String newName() {
        StringBuilder name = new StringBuilder(prefix);
        ThreadLocalRandom.current().ints(8, 0, ALPHABET.length()).forEach(i -> name.append(ALPHABET.charAt(i)));
        return name.toString();
    }

    JsonNode named(String name) {
        ObjectNode named = job.deepCopy();
        named.withObjectProperty("metadata").put("name", name);
        return named;
    }
}
