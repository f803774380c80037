package dev.sluice.e2e;

import static dev.sluice.testkit.Await.eventually;
import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static org.assertj.core.api.Assertions.assertThat;

import dev.sluice.testkit.Accounts.Account;
import dev.sluice.testkit.Http;
import dev.sluice.testkit.LocalGauge;
import dev.sluice.testkit.Ports;
import java.io.IOException;
import java.net.http.HttpResponse;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;

/** A secret in each place that people put one, behind triggers that fail, is then looked for in all that comes out. */
class PlantedSecretsIT extends WebCase {
    private static final String MARK = "pl4nted";

    private static final String MANIFESTS = """
            apiVersion: v1
            kind: Secret
            metadata: {name: keys}
            stringData: {token: MARK-in-secret}
            ---
            apiVersion: keda.sh/v1alpha1
            kind: TriggerAuthentication
            metadata: {name: keys}
            spec:
              secretTargetRef: [{parameter: token, name: keys, key: token}]
            ---
            apiVersion: keda.sh/v1alpha1
            kind: ScaledJob
            metadata:
              name: leaky
              annotations: {example.com/note: MARK-in-annotation}
            spec:
              pollingInterval: 1
              minReplicaCount: 1
              jobTargetRef:
                template:
                  spec:
                    containers:
                      - name: main
                        image: example.com/app:1
                        args: [--password=MARK-in-args]
                        env:
                          - {name: BUS, value: 'Endpoint=sb://CLOSED;SharedAccessKeyName=k;SharedAccessKey=MARK-in-env'}
              triggers:
                - type: metrics-api
                  name: canary-in-the-database
                  authenticationRef: {name: keys}
                  metadata: {url: 'GAUGE?key=MARK-in-query', valueLocation: value, targetValue: '1', authMode: bearer}
                - type: prometheus
                  metadata:
                    serverAddress: http://me:MARK-in-user-info@CLOSED
                    customHeaders: X-Key=MARK-in-header
                    pasword: MARK-in-misspelt-key
                    query: up
                    threshold: '1'
                - type: azure-servicebus
                  metadata: {queueName: work, connectionFromEnv: BUS}
                - type: redis
                  metadata: {address: 'CLOSED', listName: work, password: MARK-inline}
                - type: not-a-type
                  metadata: {apiKey: MARK-in-unknown-type}
            """;

    @Test
    void noSecretReachesAPageAResponseTheLogAnEventOrTheDatabase() throws IOException {
        LocalGauge backlog = gauge(1);
        backlog.breakDown();
        namespace.apply(MANIFESTS
                .replace("MARK", MARK)
                .replace("GAUGE", backlog.url())
                .replace("CLOSED", "127.0.0.1:" + Ports.free()));
        Scaled leaky = scaledJob("leaky");
        Account user = userWho("get,list");
        backlog.awaitCycles(2);
        eventually(() -> assertThat(leaky.decisions()).isNotEmpty());
        eventually(() -> assertThat(leaky.events()).isNotEmpty());
        // The secret was in use, and the search below can see into the database's files.
        assertThat(backlog.authorization()).isEqualTo("Bearer " + MARK + "-in-secret");
        eventually(() ->
                assertThat(databaseFiles().contains("canary-in-the-database")).isTrue());

        Map<String, String> output = new LinkedHashMap<>();
        for (List<String> paths : List.of(LISTS, VIEWS_OF_A_RESOURCE)) {
            paths.forEach(path -> output.put(path, body(get(user, path.replace("%s", leaky.path())))));
        }
        String api = "/api/v1" + leaky.path();
        String manifest = body(get(user, api + "/manifest"));
        output.put("replay", body(post(user, api + "/replay?jobRun=30", "application/yaml", manifest)));
        output.put("metrics", body(Http.get(rig().sluice().managementUrl() + "/actuator/prometheus")));
        output.put("status", leaky.manifest().path("status").toString());
        output.put("events", leaky.events().toString());
        output.put("log", rig().sluice().log());
        output.put("database", databaseFiles());
        Http.send(rig().sluice().request("/", MARK + "-as-a-token"));
        output.put("log after a bad token", rig().sluice().log());

        assertThat(output.entrySet())
                .filteredOn(entry ->
                        entry.getValue().contains(MARK) || entry.getValue().contains(user.token()))
                .extracting(entry -> entry.getKey() + ": " + around(entry.getValue()))
                .isEmpty();
    }

    private static String body(HttpResponse<String> answer) {
        assertThat(answer.statusCode()).as("%s: %s", answer, answer.body()).isEqualTo(200);
        return answer.body();
    }

    private static String around(String text) {
        int at = text.indexOf(MARK);
        return text.substring(Math.max(0, at - 80), Math.min(text.length(), at + 40));
    }

    private String databaseFiles() throws IOException {
        var bytes = new StringBuilder();
        try (Stream<Path> files = Files.walk(rig().sluice().dataDirectory())) {
            for (Path file : files.filter(Files::isRegularFile).toList()) {
                bytes.append(Files.readString(file, ISO_8859_1));
            }
        }
        return bytes.toString();
    }
}
