package dev.sluice.cli;

import static java.util.Objects.requireNonNull;
import static java.util.Objects.requireNonNullElse;

import dev.sluice.cluster.Autoscalers.Hpa;
import dev.sluice.cluster.Target;
import dev.sluice.policy.Code;
import dev.sluice.policy.Finding;
import dev.sluice.policy.Policies;
import dev.sluice.resource.Annotations;
import dev.sluice.resource.ClusterTriggerAuthentication;
import dev.sluice.resource.KedaResource;
import dev.sluice.resource.ScaledJob;
import dev.sluice.resource.ScaledJobSpec;
import dev.sluice.resource.ScaledObject;
import dev.sluice.resource.TriggerAuthentication;
import dev.sluice.resource.TriggerSpec;
import io.fabric8.kubernetes.api.model.HasMetadata;
import io.fabric8.kubernetes.api.model.autoscaling.v2.HorizontalPodAutoscaler;
import io.fabric8.kubernetes.client.Config;
import io.fabric8.kubernetes.client.ConfigBuilder;
import io.fabric8.kubernetes.client.KubernetesClient;
import io.fabric8.kubernetes.client.KubernetesClientBuilder;
import io.fabric8.kubernetes.client.KubernetesClientException;
import java.io.IOException;
import java.nio.file.Path;
import java.time.Instant;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import tools.jackson.databind.JsonNode;

/** Checks live resources, alone and against each other. It only lists, and reads no Secret. */
final class ClusterCheck {

    private static final String HOW = "Set KUBECONFIG or give --kubeconfig; to check files instead, name them.";

    private final KubernetesClient client;
    private final @Nullable String namespace;
    private final Instant now;
    private final Report report;
    private final Map<Report.Name, Report.Subject> authentications = new HashMap<>();
    private boolean seesClusterAuthentications = true;

    private ClusterCheck(KubernetesClient client, @Nullable String namespace, Instant now, Report report) {
        this.client = client;
        this.namespace = namespace;
        this.now = now;
        this.report = report;
    }

    static void run(
            @Nullable Path kubeconfig,
            @Nullable String context,
            @Nullable String namespace,
            Instant now,
            Report report) {
        Config config;
        try {
            config = kubeconfig == null
                    ? Config.autoConfigure(context)
                    : Config.fromKubeconfig(context, kubeconfig.toRealPath().toFile());
        } catch (IOException | RuntimeException e) {
            // A parser's message would quote the file, which holds credentials.
            report.troubles().add("The kubeconfig is missing or is not valid. " + HOW);
            return;
        }
        var chosen = config.getCurrentContext();
        if (context != null && (chosen == null || !context.equals(chosen.getName()))) {
            report.troubles().add("The kubeconfig has no context named " + context + ".");
            return;
        }
        if (chosen == null && (kubeconfig != null || System.getenv("KUBERNETES_SERVICE_HOST") == null)) {
            report.troubles().add("No cluster is configured. " + HOW);
            return;
        }
        try (KubernetesClient client = new KubernetesClientBuilder()
                .withConfig(new ConfigBuilder(config)
                        .withRequestRetryBackoffLimit(1)
                        .withRequestTimeout(60_000)
                        .build())
                .build()) {
            new ClusterCheck(client, namespace, now, report).checkAll();
        } catch (KubernetesClientException e) {
            report.subjects().clear();
            report.troubles().add(explain(e, config.getMasterUrl()));
        }
    }

    private static String explain(KubernetesClientException e, String server) {
        return switch (e.getCode()) {
            case 401 -> "The cluster at " + server + " refused the credentials in the kubeconfig.";
            case 403 ->
                "Not allowed: "
                        + (e.getStatus() == null ? "list" : e.getStatus().getMessage())
                        + ". To check one namespace, give --namespace.";
            case 404 ->
                "The cluster at " + server
                        + " lacks the keda.sh CRDs, so there is nothing to move. To install them: sluice crds | kubectl apply --server-side -f -";
            default -> {
                Throwable cause = e;
                while (cause.getCause() != null) {
                    cause = cause.getCause();
                }
                yield "Cannot read the cluster at " + server + ": "
                        + requireNonNullElse(cause.getMessage(), "no connection") + ". " + HOW;
            }
        };
    }

    private void checkAll() {
        List<ScaledObject> objects = new ArrayList<>(list(ScaledObject.class));
        List<KedaResource<?, ?>> credentials = new ArrayList<>(list(TriggerAuthentication.class));
        credentials.addAll(clusterAuthentications());
        credentials.forEach(resource -> authentications.put(Report.Name.of(resource), add(resource, List.of())));

        Map<Target, List<Hpa>> hpas = list(HorizontalPodAutoscaler.class).stream()
                .map(hpa -> Hpa.of(client.getKubernetesSerialization().convertValue(hpa, JsonNode.class)))
                .flatMap(Stream::ofNullable)
                .collect(Collectors.groupingBy(Hpa::target));
        var writers = new Writers();
        objects.sort(Comparator.comparing(object -> object.getMetadata().getCreationTimestamp()));
        for (ScaledObject object : objects) {
            List<Finding> findings =
                    references(object, requireNonNull(object.getSpec()).triggers());
            writers.claim(object).ifPresent(findings::add);
            for (Hpa hpa : hpas.getOrDefault(Writers.workload(object), List.of())) {
                if (!hpa.yieldsTo(object)) {
                    findings.add(Code.SECOND_WRITER.at(
                            "spec.scaleTargetRef",
                            "HPA " + hpa.name() + " also scales this workload, so Sluice will not",
                            "Delete the HPA, or hand it over with the annotation "
                                    + Annotations.TRANSFER_HPA_OWNERSHIP));
                }
            }
            add(object, findings);
        }
        for (ScaledJob job : list(ScaledJob.class)) {
            ScaledJobSpec spec = job.getSpec();
            add(job, spec == null ? List.of() : references(job, spec.triggers()));
        }
        report.subjects().sort(Comparator.comparing(subject -> String.valueOf(subject.name())));
    }

    /** KEDA reads a missing authentication resource as an empty one, so a trigger that works there can fail here. */
    private List<Finding> references(HasMetadata owner, List<TriggerSpec> triggers) {
        List<Finding> findings = new ArrayList<>();
        for (int i = 0; i < triggers.size(); i++) {
            var ref = triggers.get(i).authenticationRef();
            if (ref == null || ref.name().isEmpty() || (ref.clusterWide() && !seesClusterAuthentications)) {
                continue;
            }
            var name = ref.clusterWide()
                    ? new Report.Name("ClusterTriggerAuthentication", "", ref.name())
                    : new Report.Name(
                            "TriggerAuthentication", owner.getMetadata().getNamespace(), ref.name());
            Report.Subject authentication = authentications.get(name);
            String field = "spec.triggers[" + i + "].authenticationRef";
            if (authentication == null) {
                findings.add(Code.BROKEN_AUTHENTICATION.at(
                        field, name + " does not exist", "Create it, or remove the reference"));
            } else if (!authentication.ready()) {
                findings.add(Code.BROKEN_AUTHENTICATION.at(field, name + " has errors", "Fix those first"));
            }
        }
        return findings;
    }

    private List<ClusterTriggerAuthentication> clusterAuthentications() {
        try {
            return client.resources(ClusterTriggerAuthentication.class).list().getItems();
        } catch (KubernetesClientException e) {
            // Someone who owns one namespace can seldom list these, and can still check the rest.
            if (namespace == null || e.getCode() != 403) {
                throw e;
            }
            seesClusterAuthentications = false;
            return List.of();
        }
    }

    private <T extends HasMetadata> List<T> list(Class<T> kind) {
        var resources = client.resources(kind);
        return (namespace == null
                        ? resources.inAnyNamespace().list()
                        : resources.inNamespace(namespace).list())
                .getItems();
    }

    private Report.Subject add(KedaResource<?, ?> resource, List<Finding> fromNeighbours) {
        var subject = new Report.Subject(
                null,
                Report.Name.of(resource),
                Stream.concat(Policies.findings(resource, now).stream(), fromNeighbours.stream())
                        .map(finding -> new Report.Entry(finding, null))
                        .toList());
        report.subjects().add(subject);
        return subject;
    }
}
