package dev.sluice.resource;

import com.fasterxml.jackson.annotation.JsonClassDescription;
import io.fabric8.crd.generator.annotation.AdditionalPrinterColumn;
import io.fabric8.kubernetes.api.model.Namespaced;
import io.fabric8.kubernetes.model.annotation.Group;
import io.fabric8.kubernetes.model.annotation.Plural;
import io.fabric8.kubernetes.model.annotation.ShortNames;
import io.fabric8.kubernetes.model.annotation.Version;

@JsonClassDescription("Scales a workload that has a scale subresource, from and to zero, by what its triggers read.")
@Group(KedaResource.GROUP)
@Version(KedaResource.VERSION)
@Plural("scaledobjects")
@ShortNames("so")
@AdditionalPrinterColumn(name = "ScaleTargetKind", jsonPath = ".status.scaleTargetKind")
@AdditionalPrinterColumn(name = "ScaleTargetName", jsonPath = ".spec.scaleTargetRef.name")
@AdditionalPrinterColumn(name = "Min", jsonPath = ".spec.minReplicaCount", type = AdditionalPrinterColumn.Type.INTEGER)
@AdditionalPrinterColumn(name = "Max", jsonPath = ".spec.maxReplicaCount", type = AdditionalPrinterColumn.Type.INTEGER)
@AdditionalPrinterColumn(name = "Ready", jsonPath = ".status.conditions[?(@.type==\"Ready\")].status")
@AdditionalPrinterColumn(name = "Active", jsonPath = ".status.conditions[?(@.type==\"Active\")].status")
@AdditionalPrinterColumn(name = "Fallback", jsonPath = ".status.conditions[?(@.type==\"Fallback\")].status")
@AdditionalPrinterColumn(name = "Paused", jsonPath = ".status.conditions[?(@.type==\"Paused\")].status")
@AdditionalPrinterColumn(name = "Triggers", jsonPath = ".status.triggersTypes")
@AdditionalPrinterColumn(name = "Authentications", jsonPath = ".status.authenticationsTypes")
@AdditionalPrinterColumn(
        name = "Age",
        jsonPath = ".metadata.creationTimestamp",
        type = AdditionalPrinterColumn.Type.DATE)
public final class ScaledObject extends KedaResource<ScaledObjectSpec, ScaledObjectStatus> implements Namespaced {

    /** Whether the manifest hands over the HPA of this name, which then is no second writer. */
    public boolean takesOver(String hpa) {
        ScaledObjectSpec own = getSpec();
        ScaledObjectSpec.HpaConfig config =
                own == null || own.advanced() == null ? null : own.advanced().horizontalPodAutoscalerConfig();
        return config != null
                && hpa.equals(config.name())
                && "true".equals(annotation(Annotations.TRANSFER_HPA_OWNERSHIP));
    }
}
