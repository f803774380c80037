package dev.sluice.resource;

import com.fasterxml.jackson.annotation.JsonClassDescription;
import com.fasterxml.jackson.annotation.JsonProperty;
import io.fabric8.crd.generator.annotation.AdditionalPrinterColumn;
import io.fabric8.crdv2.generator.CustomResourceInfo;
import io.fabric8.crdv2.generator.ResolvingContext;
import io.fabric8.crdv2.generator.v1.CustomResourceHandler;
import io.fabric8.kubernetes.api.model.HasMetadata;
import io.fabric8.kubernetes.api.model.apiextensions.v1.CustomResourceColumnDefinition;
import io.fabric8.kubernetes.api.model.apiextensions.v1.CustomResourceDefinition;
import io.fabric8.kubernetes.api.model.apiextensions.v1.JSONSchemaProps;
import io.fabric8.kubernetes.client.utils.KubernetesSerialization;
import java.lang.reflect.ParameterizedType;
import java.lang.reflect.RecordComponent;
import java.lang.reflect.Type;
import java.util.Comparator;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;
import org.yaml.snakeyaml.DumperOptions;
import org.yaml.snakeyaml.Yaml;
import tools.jackson.databind.JsonNode;
import tools.jackson.databind.node.StringNode;

/** Generates a kind's CRD, and adds what fabric8's annotations cannot say. */
final class CrdWriter {

    private CrdWriter() {}

    static String yaml(Class<? extends HasMetadata> kind) {
        var handler = new CustomResourceHandler();
        // True keeps unknown fields throughout the embedded JobSpec, for clusters that are newer than the model.
        handler.handle(CustomResourceInfo.fromClass(kind), ResolvingContext.defaultResolvingContext(true));
        var crd = (CustomResourceDefinition)
                handler.finish().findFirst().orElseThrow().getKey();
        var version = crd.getSpec().getVersions().getFirst();

        List<String> declared = Stream.of(kind.getAnnotationsByType(AdditionalPrinterColumn.class))
                .map(AdditionalPrinterColumn::name)
                .toList();
        version.setAdditionalPrinterColumns(version.getAdditionalPrinterColumns().stream()
                .sorted(Comparator.comparing(
                        CustomResourceColumnDefinition::getName, Comparator.comparingInt(declared::indexOf)))
                .toList());

        JSONSchemaProps root = version.getSchema().getOpenAPIV3Schema();
        root.setDescription(kind.getAnnotation(JsonClassDescription.class).value());
        Type[] parts = ((ParameterizedType) kind.getGenericSuperclass()).getActualTypeArguments();
        refine(root.getProperties().get("spec"), parts[0]);
        refine(root.getProperties().get("status"), parts[1]);

        var options = new DumperOptions();
        options.setDefaultFlowStyle(DumperOptions.FlowStyle.BLOCK);
        options.setWidth(120);
        return "---\n# Generated from " + kind.getName() + ". Do not edit.\n"
                + new Yaml(options).dump(withWholeNumbers(new KubernetesSerialization().convertValue(crd, Map.class)));
    }

    private static void refine(JSONSchemaProps schema, Type type) {
        if (type == Long.class) {
            schema.setFormat("int32");
        } else if (type instanceof ParameterizedType list && list.getRawType() == List.class) {
            refine(schema.getItems().getSchema(), list.getActualTypeArguments()[0]);
        } else if (type instanceof ParameterizedType map && schema.getAdditionalProperties() != null) {
            refine(schema.getAdditionalProperties().getSchema(), map.getActualTypeArguments()[1]);
        } else if (type instanceof Class<?> part && part.isRecord()) {
            for (RecordComponent component : part.getRecordComponents()) {
                JsonProperty renamed = component.getAccessor().getAnnotation(JsonProperty.class);
                String name = renamed == null ? component.getName() : renamed.value();
                JSONSchemaProps field = schema.getProperties().get(name);
                OneOf choices = component.getAnnotation(OneOf.class);
                if (choices != null) {
                    field.setEnum(Stream.of(choices.value())
                            .<JsonNode>map(StringNode::valueOf)
                            .toList());
                }
                switch (name) {
                    case "lastActiveTime" -> field.setFormat("date-time");
                    case "jobTargetRef" -> field.setRequired(List.of("template"));
                    default -> refine(field, component.getGenericType());
                }
            }
        }
    }

    /** The model holds bounds as doubles, which would print as 1.0. */
    private static Object withWholeNumbers(Object value) {
        return switch (value) {
            case Double bound -> bound.longValue();
            case List<?> list -> list.stream().map(CrdWriter::withWholeNumbers).toList();
            case Map<?, ?> map -> {
                Map<Object, Object> copy = new LinkedHashMap<>();
                map.forEach((key, member) -> copy.put(key, withWholeNumbers(member)));
                yield copy;
            }
            default -> value;
        };
    }
}
