package dev.sluice.cli;

import static java.util.Objects.requireNonNull;
import static java.util.Objects.requireNonNullElse;

import dev.sluice.cluster.Target;
import dev.sluice.policy.Code;
import dev.sluice.policy.Finding;
import dev.sluice.resource.ScaledObject;
import java.util.HashMap;
import java.util.Map;
import java.util.Optional;

/** Finds ScaledObjects whose workload an earlier one already scales. */
final class Writers {

    private final Map<Target, String> owners = new HashMap<>();

    static Target workload(ScaledObject object) {
        var target = requireNonNull(object.getSpec()).scaleTargetRef();
        return Target.of(
                requireNonNullElse(object.getMetadata().getNamespace(), ""),
                target.apiVersionOrDefault(),
                target.kindOrDefault(),
                target.name());
    }

    Optional<Finding> claim(ScaledObject object) {
        String name = Report.Name.of(object).name();
        String owner = owners.putIfAbsent(workload(object), name);
        return owner == null || owner.equals(name)
                ? Optional.empty()
                : Optional.of(Code.SECOND_WRITER.at(
                        "spec.scaleTargetRef",
                        "ScaledObject " + owner + " already scales this workload, so this one will not",
                        "Put the triggers of both in one ScaledObject"));
    }
}
