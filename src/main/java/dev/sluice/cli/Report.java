package dev.sluice.cli;

import static java.util.Objects.requireNonNullElse;

import dev.sluice.policy.Finding;
import dev.sluice.policy.Position;
import io.fabric8.kubernetes.api.model.HasMetadata;
import io.fabric8.kubernetes.api.model.ObjectMeta;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * What one run of {@code check} found.
 *
 * @param live whether the resources came from a cluster
 * @param troubles inputs that could not be read at all
 */
record Report(boolean live, List<Subject> subjects, List<String> troubles) {

    Report(boolean live) {
        this(live, new ArrayList<>(), new ArrayList<>());
    }

    List<Subject> resources() {
        return subjects.stream().filter(subject -> subject.name() != null).toList();
    }

    long count(Finding.Severity severity) {
        return subjects.stream()
                .flatMap(subject -> subject.entries().stream())
                .filter(entry -> entry.finding().severity() == severity)
                .count();
    }

    /**
     * A resource, or a file's text as a whole.
     *
     * @param file null for a live resource
     * @param name null for a text that could not be parsed
     */
    record Subject(@Nullable String file, @Nullable Name name, List<Entry> entries) {

        boolean ready() {
            return entries.stream().noneMatch(entry -> entry.finding().isError());
        }
    }

    /** A resource's identity. The namespace is empty where there is none. */
    record Name(String kind, String namespace, String name) {

        static Name of(HasMetadata resource) {
            ObjectMeta metadata = resource.getMetadata();
            return new Name(
                    resource.getKind(),
                    requireNonNullElse(metadata.getNamespace(), ""),
                    requireNonNullElse(metadata.getName(), ""));
        }

        @Override
        public String toString() {
            return (kind + " " + (namespace.isEmpty() ? "" : namespace + "/") + name).strip();
        }
    }

    /** A finding, with its place if it is in a file. */
    record Entry(Finding finding, @Nullable Position position) {

        String severity() {
            return finding.isError() ? "error" : "advice";
        }
    }
}
