package dev.sluice.resource;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Objects.requireNonNull;

import java.io.IOException;
import java.io.InputStream;
import java.io.UncheckedIOException;
import java.util.List;
import java.util.Locale;

/** The generated definitions, as they are shipped in the jar. */
public final class Crds {

    public static final List<Class<? extends KedaResource<?, ?>>> KINDS = List.of(
            ScaledObject.class, ScaledJob.class, TriggerAuthentication.class, ClusterTriggerAuthentication.class);

    private Crds() {}

    static String fileName(Class<?> kind) {
        return kind.getSimpleName().toLowerCase(Locale.ROOT) + "s." + KedaResource.GROUP + ".yaml";
    }

    /** One kind's CustomResourceDefinition, as a YAML document that starts with its separator. */
    public static String yaml(Class<?> kind) {
        try (InputStream in = requireNonNull(Crds.class.getResourceAsStream("/crds/" + fileName(kind)))) {
            return new String(in.readAllBytes(), UTF_8);
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }
}
