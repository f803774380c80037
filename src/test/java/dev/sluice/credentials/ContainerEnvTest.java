package dev.sluice.credentials;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.sluice.trigger.Credentials;
import java.util.Map;
import java.util.Optional;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;

class ContainerEnvTest extends ResolverCase {

    @Test
    void theLastEntryWinsAndEnvOverridesEnvFrom() {
        secret(namespace, "first", Map.of("A", "first", "B", "first", "C", "first"));
        secret(namespace, "second", Map.of("A", "second", "B", "second"));
        String container = """
                envFrom: [{secretRef: {name: first}}, {secretRef: {name: second}}, {prefix: OLD_, secretRef: {name: first}}]
                env: [{name: A, value: early}, {name: A, value: late}]
                """;

        assertThat(variable(container, "A")).hasValue("late");
        assertThat(variable(container, "B")).hasValue("second");
        assertThat(variable(container, "C")).hasValue("first");
        assertThat(variable(container, "OLD_B")).hasValue("first");
        assertThat(variable(container, "D")).isEmpty();
    }

    @Test
    void aReferenceSeesOnlyTheEntriesBeforeIt() {
        secret(namespace, "db", Map.of("password", "p$1"));
        String container = """
                env:
                  - {name: PASSWORD, valueFrom: {secretKeyRef: {name: db, key: password}}}
                  - {name: URL, value: '$(PASSWORD) $$(PASSWORD) $(LATER)'}
                  - {name: LATER, value: x}
                """;

        assertThat(variable(container, "URL")).hasValue("p$1 $(PASSWORD) $(LATER)");
    }

    @Test
    void aMissingSecretFailsOnlyTheVariableThatRequiresIt() {
        String container = """
                env:
                  - {name: NEEDED, valueFrom: {secretKeyRef: {name: gone, key: k}}}
                  - {name: OPTIONAL, valueFrom: {secretKeyRef: {name: gone, key: k, optional: true}}}
                  - {name: PLAIN, value: here}
                """;

        assertThat(variable(container, "PLAIN")).hasValue("here");
        assertThat(variable(container, "OPTIONAL")).isEmpty();
        assertThatThrownBy(() -> variable(container, "NEEDED")).hasMessageContaining("Secret gone does not exist");
    }

    @Test
    void variablesThatDoubleAtEachStepAreRefused() {
        String container = IntStream.range(1, 60)
                .mapToObj(i -> "{name: V%d, value: '$(V%2$d)$(V%2$d)'}".formatted(i, i - 1))
                .collect(Collectors.joining(", ", "env: [{name: V0, value: x}, ", "]"));

        assertThatThrownBy(() -> variable(container, "V59")).hasMessageContaining("more than 200 references");
    }

    @Test
    void aContainerIsChosenByName() {
        var pod = yaml("containers: [{name: main}, {name: side, env: [{name: A, value: side}]}]");

        assertThat(new ContainerEnv(DATA, namespace.name(), pod, "side").get("A"))
                .hasValue(new Credentials.Value("side", "variable A of container side"));
        assertThatThrownBy(() -> new ContainerEnv(DATA, namespace.name(), pod, "other"))
                .hasMessageContaining("no container named other");
    }

    private Optional<String> variable(String container, String name) {
        var pod = yaml("containers:\n- name: main\n" + container.indent(2));
        return new ContainerEnv(DATA, namespace.name(), pod, null).get(name).map(Credentials.Value::text);
    }
}
