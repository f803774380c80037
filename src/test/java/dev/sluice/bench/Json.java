package dev.sluice.bench;

/** The benchmark's manifests, the same for both contenders. */
final class Json {
    /** Of the reading, for each replica or Job. */
    static final int TARGET = 100;

    static final String POD = """
            {"containers": [{"name": "main", "image": "example.com/app"}]}""";

    private Json() {}

    static String deployment(int i, int replicas) {
        return """
                {"apiVersion": "apps/v1", "kind": "Deployment", "metadata": {"name": "%1$s"},
                 "spec": {"replicas": %2$d, "selector": {"matchLabels": {"app": "%1$s"}},
                          "template": {"metadata": {"labels": {"app": "%1$s"}}, "spec": %3$s}}}
                """.formatted(Cluster.name(i), replicas, POD);
    }

    /** It follows its reading down at once. A polling interval of 0 is left unset. */
    static String scaledObject(int i, int min, int polling, String trigger) {
        return """
                {"apiVersion": "keda.sh/v1alpha1", "kind": "ScaledObject", "metadata": {"name": "%1$s"},
                 "spec": {"scaleTargetRef": {"name": "%1$s"}, "minReplicaCount": %2$d, "maxReplicaCount": 10, %3$s
                          "advanced": {"horizontalPodAutoscalerConfig": {"behavior": {"scaleDown": {"stabilizationWindowSeconds": 0}}}},
                          "triggers": [%4$s]}}
                """.formatted(
                        Cluster.name(i), min, polling == 0 ? "" : "\"pollingInterval\": " + polling + ",", trigger);
    }

    static String scaledJob(int i, int max, int polling, String trigger) {
        return """
                {"apiVersion": "keda.sh/v1alpha1", "kind": "ScaledJob", "metadata": {"name": "%s"},
                 "spec": {"maxReplicaCount": %d, "pollingInterval": %d, "triggers": [%s],
                          "jobTargetRef": {"template": {"spec": {"restartPolicy": "Never",
                                           "containers": [{"name": "main", "image": "example.com/app"}]}}}}}
                """.formatted(Cluster.name(i), max, polling, trigger);
    }

    /** The benchmark's own certificate goes unchecked, which saves nothing after the first read. */
    static String metricsApi(String url) {
        return """
                {"type": "metrics-api", "name": "queue", "metadata": {"url": "%s", "valueLocation": "value", "targetValue": "%d"%s}}
                """.formatted(url, TARGET, url.startsWith("https:") ? ", \"unsafeSsl\": \"true\"" : "");
    }

    static String sqs(String endpoint, String queue) {
        return """
                {"type": "aws-sqs-queue", "authenticationRef": {"name": "keys"},
                 "metadata": {"queueURL": "%s", "queueLength": "1", "awsRegion": "us-east-1", "awsEndpoint": "%s"}}
                """.formatted(queue, endpoint);
    }

    static String secret(String name) {
        return """
                {"apiVersion": "v1", "kind": "Secret", "metadata": {"name": "%s"}, "stringData": {"key": "local", "other": "%s"}}
                """.formatted(name, "x".repeat(1000));
    }

    /** Static credentials from the Secret {@code keys}, so that no default chain runs. */
    static String authentication() {
        return """
                {"apiVersion": "keda.sh/v1alpha1", "kind": "TriggerAuthentication", "metadata": {"name": "keys"},
                 "spec": {"secretTargetRef": [{"parameter": "awsAccessKeyID", "name": "keys", "key": "key"},
                                              {"parameter": "awsSecretAccessKey", "name": "keys", "key": "key"}]}}
                """;
    }
}
