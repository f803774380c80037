package dev.sluice.testkit;

import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** A manifest from k8s/examples, on its way to a local cluster: pointed at local servers, and edited as a test needs. */
public final class Example {
    private static final Pattern QUEUE_URL = Pattern.compile("( +)queueURL: \\S+");
    private static final Pattern REMOTE_URL = Pattern.compile("\\w+://(?!127\\.0\\.0\\.1\\b)\\S+");

    private final String text;

    private Example(String text) {
        this.text = text;
    }

    public static Example named(String name) {
        try {
            return new Example(Files.readString(Path.of("k8s/examples", name + ".yaml")));
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }

    /** Fails if the text is not there, so that a change to an example cannot quietly change what a test shows. */
    public Example replace(String old, String replacement) {
        return replace(Pattern.compile(Pattern.quote(old)), Matcher.quoteReplacement(replacement));
    }

    /** Gives every plain {@code key: value} line with that key this value. */
    public Example set(String key, Object value) {
        return replace(
                Pattern.compile("(?m)^( +" + Pattern.quote(key) + "): .*$"),
                "$1: " + Matcher.quoteReplacement(String.valueOf(value)));
    }

    /** Reads this queue, with a Secret {@code aws-credentials} that it accepts. */
    public Example reading(LocalSqs.Queue queue) {
        return replace(QUEUE_URL, "$1queueURL: " + queue.url() + "\n$1awsEndpoint: " + queue.endpoint())
                .withSecret("aws-credentials", "{id: local-key-id, secret: local-secret-key}");
    }

    /** Reads this server, through a Secret {@code service-bus}. */
    public Example reading(LocalServiceBus bus) {
        return withSecret("service-bus", "{connection: '" + bus.connectionString() + "'}");
    }

    public void applyTo(TestNamespace namespace) {
        Matcher remote = REMOTE_URL.matcher(text);
        if (remote.find()) {
            throw new IllegalStateException("The example still names " + remote.group() + ", which is not local");
        }
        if (text.contains("kind: Rollout")) {
            defineRollouts(namespace.plane());
        }
        namespace.apply(text);
    }

    private Example withSecret(String name, String data) {
        return new Example(
                "apiVersion: v1\nkind: Secret\nmetadata: {name: %s}\nstringData: %s\n---\n".formatted(name, data)
                        + text);
    }

    private Example replace(Pattern pattern, String replacement) {
        Matcher matcher = pattern.matcher(text);
        if (!matcher.find()) {
            throw new IllegalArgumentException("The example has no " + pattern + ":\n" + text);
        }
        return new Example(matcher.replaceAll(replacement));
    }

    /** As much of Argo Rollouts as scaling touches. No controller stands behind it, so a Rollout gets no pods. */
    private static void defineRollouts(ControlPlane plane) {
        plane.applyCrds(Scratch.file("rollouts.yaml", """
                apiVersion: apiextensions.k8s.io/v1
                kind: CustomResourceDefinition
                metadata: {name: rollouts.argoproj.io}
                spec:
                  group: argoproj.io
                  scope: Namespaced
                  names: {kind: Rollout, plural: rollouts}
                  versions:
                    - name: v1alpha1
                      served: true
                      storage: true
                      schema: {openAPIV3Schema: {type: object, x-kubernetes-preserve-unknown-fields: true}}
                      additionalPrinterColumns: [{name: Desired, type: integer, jsonPath: .spec.replicas}]
                      subresources:
                        status: {}
                        scale:
                          specReplicasPath: .spec.replicas
                          statusReplicasPath: .status.HPAReplicas
                          labelSelectorPath: .status.selector
                """));
    }
}
