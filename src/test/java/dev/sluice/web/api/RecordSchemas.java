package dev.sluice.web.api;

import com.fasterxml.jackson.annotation.JsonUnwrapped;
import dev.sluice.history.Series;
import io.swagger.v3.core.converter.AnnotatedType;
import io.swagger.v3.core.converter.ModelConverter;
import io.swagger.v3.core.converter.ModelConverterContext;
import io.swagger.v3.core.util.Json;
import io.swagger.v3.oas.models.media.JsonSchema;
import io.swagger.v3.oas.models.media.Schema;
import java.lang.reflect.AnnotatedParameterizedType;
import java.lang.reflect.RecordComponent;
import java.util.Iterator;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** Teaches the generator two things about Sluice's records: which fields may be null, and that two are named Trigger. */
final class RecordSchemas implements ModelConverter {

    @Override
    public Schema<?> resolve(AnnotatedType type, ModelConverterContext context, Iterator<ModelConverter> chain) {
        Class<?> raw = Json.mapper().constructType(type.getType()).getRawClass();
        if (raw == Series.Trigger.class) {
            type.name("TriggerSeries");
        }
        Schema<?> resolved = chain.next().resolve(type, context, chain);
        if (raw.isRecord()) {
            String ref = resolved.get$ref();
            markNulls(raw, ref == null ? resolved : context.getDefinedModels().get(ref.replaceAll(".*/", "")));
        }
        return resolved;
    }

    private static void markNulls(Class<?> record, Schema<?> schema) {
        for (RecordComponent component : record.getRecordComponents()) {
            if (component.getAccessor().isAnnotationPresent(JsonUnwrapped.class)) {
                markNulls(component.getType(), schema);
                continue;
            }
            Schema<?> property = schema.getProperties().get(component.getName());
            if (component.getAnnotatedType().isAnnotationPresent(Nullable.class)) {
                allowNull(property);
            }
            if (component.getAnnotatedType() instanceof AnnotatedParameterizedType list
                    && list.getAnnotatedActualTypeArguments()[0].isAnnotationPresent(Nullable.class)) {
                allowNull(property.getItems());
            }
        }
    }

    private static void allowNull(Schema<?> schema) {
        if (schema.get$ref() != null) {
            schema.addOneOfItem(new JsonSchema().$ref(schema.get$ref()))
                    .addOneOfItem(new JsonSchema().types(Set.of("null")))
                    .set$ref(null);
        } else if (schema.getOneOf() == null) {
            schema.addType("null");
        }
    }
}
