package dev.sluice.replay;

import com.fasterxml.jackson.annotation.JsonInclude;
import com.fasterxml.jackson.annotation.JsonSetter;
import com.fasterxml.jackson.annotation.JsonSubTypes;
import com.fasterxml.jackson.annotation.JsonTypeInfo;
import com.fasterxml.jackson.annotation.Nulls;
import dev.sluice.decision.Reading;
import dev.sluice.history.Recorded;
import java.lang.reflect.RecordComponent;
import org.jspecify.annotations.Nullable;
import tools.jackson.core.StreamWriteFeature;
import tools.jackson.databind.DeserializationFeature;
import tools.jackson.databind.SerializationFeature;
import tools.jackson.databind.cfg.MapperConfig;
import tools.jackson.databind.introspect.Annotated;
import tools.jackson.databind.introspect.AnnotatedParameter;
import tools.jackson.databind.introspect.JacksonAnnotationIntrospector;
import tools.jackson.databind.json.JsonMapper;

/** How history's records are spelled in a recording. */
final class RecordingJson {

    static final JsonMapper MAPPER = JsonMapper.builder()
            .annotationIntrospector(new NullsAsDeclared())
            .addMixIn(Recorded.class, Entries.class)
            .addMixIn(Reading.class, Readings.class)
            .changeDefaultPropertyInclusion(inclusion -> inclusion.withValueInclusion(JsonInclude.Include.NON_NULL))
            .disable(DeserializationFeature.FAIL_ON_TRAILING_TOKENS)
            .disable(SerializationFeature.FLUSH_AFTER_WRITE_VALUE)
            .disable(StreamWriteFeature.AUTO_CLOSE_TARGET)
            .build();

    private RecordingJson() {}

    @JsonTypeInfo(use = JsonTypeInfo.Id.NAME, property = "type")
    @JsonSubTypes({
        @JsonSubTypes.Type(value = Recorded.Seeded.class, name = "seeded"),
        @JsonSubTypes.Type(value = Recorded.Evaluated.class, name = "evaluated"),
        @JsonSubTypes.Type(value = Recorded.Lost.class, name = "lost"),
        @JsonSubTypes.Type(value = Recorded.Released.class, name = "released")
    })
    private interface Entries {}

    @JsonTypeInfo(use = JsonTypeInfo.Id.NAME, property = "type")
    @JsonSubTypes({
        @JsonSubTypes.Type(value = Reading.Value.class, name = "value"),
        @JsonSubTypes.Type(value = Reading.NoData.class, name = "noData"),
        @JsonSubTypes.Type(value = Reading.Usage.class, name = "usage"),
        @JsonSubTypes.Type(value = Reading.Failure.class, name = "failure")
    })
    private interface Readings {}

    /** A record's component may be missing or null only if it is declared nullable. */
    private static final class NullsAsDeclared extends JacksonAnnotationIntrospector {
        private static final long serialVersionUID = 1;

        @Override
        public JsonSetter.Value findSetterInfo(MapperConfig<?> config, Annotated member) {
            if (member instanceof AnnotatedParameter parameter
                    && parameter.getDeclaringClass().isRecord()) {
                RecordComponent component = parameter.getDeclaringClass().getRecordComponents()[parameter.getIndex()];
                if (!component.getAnnotatedType().isAnnotationPresent(Nullable.class)) {
                    return JsonSetter.Value.construct(Nulls.FAIL, Nulls.FAIL);
                }
            }
            return super.findSetterInfo(config, member);
        }
    }
}
