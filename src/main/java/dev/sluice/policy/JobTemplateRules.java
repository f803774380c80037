package dev.sluice.policy;

import dev.sluice.resource.ScaledJobSpec;
import dev.sluice.resource.TriggerSpec;
import dev.sluice.trigger.Triggers;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** What in a jobTargetRef would make every Job fail to be created, or leaves a secret in the manifest. */
final class JobTemplateRules {

    private static final String POD = "spec.jobTargetRef.template.spec";
    private static final int LONGEST_LABEL = 63;

    private JobTemplateRules() {}

    static void checkName(@Nullable String name, Findings findings) {
        if (name != null && name.length() > LONGEST_LABEL) {
            findings.add(
                    Code.INVALID_VALUE,
                    "metadata.name",
                    "the name becomes a label on each Job, and a label holds " + LONGEST_LABEL + " characters",
                    "Shorten it");
        }
    }

    static void check(ScaledJobSpec spec, Findings findings) {
        Map<?, ?> pod = pod(spec);
        List<?> containers = list(pod.get("containers"));
        if (containers.isEmpty()) {
            findings.add(
                    Code.MISSING_FIELD,
                    POD + ".containers",
                    "a Job needs at least one container",
                    "Add one, with a name and an image");
            return;
        }
        for (int i = 0; i < containers.size(); i++) {
            if (map(containers.get(i)).get("name") == null) {
                findings.add(
                        Code.MISSING_FIELD, POD + ".containers[" + i + "].name", "a container needs a name", "Add one");
            }
        }
        if (pod.get("restartPolicy") instanceof String policy
                && !List.of("", "Never", "OnFailure").contains(policy)) {
            findings.add(
                    Code.INVALID_VALUE,
                    POD + ".restartPolicy",
                    "a Job's restartPolicy must be Never or OnFailure",
                    "Leave it out for OnFailure");
        } else if (spec.jobTargetRef().get("podFailurePolicy") != null && !"Never".equals(pod.get("restartPolicy"))) {
            findings.add(
                    Code.CONFLICTING_FIELDS,
                    POD + ".restartPolicy",
                    "a Job with a podFailurePolicy must have restartPolicy Never",
                    "Set it to Never");
        }
        List<String> names = values(containers, "name");
        String wanted = spec.envSourceContainerName();
        int source = wanted == null || wanted.isEmpty() ? 0 : names.indexOf(wanted);
        if (source < 0) {
            findings.add(
                    Code.UNCLEAR_VALUE,
                    "spec.envSourceContainerName",
                    "the Job has no container of this name, so FromEnv parameters cannot be read",
                    Findings.respell(String.valueOf(wanted), names));
        } else {
            inlineSecrets(
                    spec.triggers(),
                    list(map(containers.get(source)).get("env")),
                    POD + ".containers[" + source + "].env",
                    findings);
        }
    }

    static List<String> readinessGates(ScaledJobSpec spec) {
        return values(list(pod(spec).get("readinessGates")), "conditionType");
    }

    private static void inlineSecrets(List<TriggerSpec> triggers, List<?> env, String field, Findings findings) {
        Set<String> secretVariables = new HashSet<>();
        for (TriggerSpec trigger : triggers) {
            secretVariables.addAll(Triggers.secretVariables(trigger.type(), trigger.metadata()));
        }
        for (int i = 0; i < env.size(); i++) {
            Map<?, ?> variable = map(env.get(i));
            // A value that is put together from other variables may well take its secret part from a Secret.
            if (secretVariables.contains(String.valueOf(variable.get("name")))
                    && variable.get("value") instanceof String value
                    && !value.isEmpty()
                    && !value.contains("$(")) {
                findings.add(
                        Code.INLINE_SECRET,
                        field + "[" + i + "].value",
                        "a trigger takes a secret from this variable, and anyone who may read the ScaledJob or its Jobs can see it",
                        "Put it in a Secret, and use valueFrom.secretKeyRef");
            }
        }
    }

    private static Map<?, ?> pod(ScaledJobSpec spec) {
        return map(map(spec.jobTargetRef().get("template")).get("spec"));
    }

    private static List<String> values(List<?> entries, String key) {
        return entries.stream()
                .map(entry -> String.valueOf(map(entry).get(key)))
                .toList();
    }

    private static Map<?, ?> map(@Nullable Object value) {
        return value instanceof Map<?, ?> map ? map : Map.of();
    }

    private static List<?> list(@Nullable Object value) {
        return value instanceof List<?> list ? list : List.of();
    }
}
