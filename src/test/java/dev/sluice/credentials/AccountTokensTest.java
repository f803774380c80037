package dev.sluice.credentials;

import static java.time.Duration.ofMinutes;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.Test;

class AccountTokensTest extends ResolverCase {

    private static final String READER = "boundServiceAccountToken: [{parameter: token, serviceAccountName: reader}]";

    @Test
    void noTokenIsMadeWithoutAnApprovedAudience() {
        account(namespace, "reader", Map.of());
        audiences.addAll(List.of("elsewhere/reader=metrics", namespace.name() + "/other=metrics"));
        given(READER);

        assertThat(failure()).contains("approved no audience for " + namespace.name() + "/reader");
    }

    @Test
    void aTokenHasTheApprovedAudienceAndDoesNotOpenTheApiServer() {
        account(namespace, "reader", Map.of());
        audiences.addAll(List.of(namespace.name() + "/reader=https://metrics.test/?a=b", "*/*=other"));
        given(READER);

        String token = values().get("token");

        assertThat(claims(token).path("aud").toString()).isEqualTo("[\"https://metrics.test/?a=b\"]");
        assertThat(opensTheApiServer(token)).isFalse();
    }

    @Test
    void theAdministratorMayApproveTheApiServersAudience() {
        account(namespace, "reader", Map.of());
        audiences.add("*/reader=https://kubernetes.default.svc");
        given(READER);

        assertThat(opensTheApiServer(values().get("token"))).isTrue();
    }

    @Test
    void aTokenIsKeptUntilShortlyBeforeItExpires() {
        account(namespace, "reader", Map.of());
        audiences.add("*/*=metrics");
        given(READER);
        String first = values().get("token");

        pass(ofMinutes(54));
        assertThat(values()).containsEntry("token", first);

        pass(ofMinutes(2));
        assertThat(values().get("token")).isNotEqualTo(first);
    }

    @Test
    void sluicesOwnAccountIsRefusedWhateverIsApproved() {
        audiences.add("*/*=metrics");
        givenClusterWide("boundServiceAccountToken: [{parameter: token, serviceAccountName: sluice}]");

        assertThat(failure()).contains("own service account is never given");
    }

    @Test
    void aNameCannotLeadToAnotherNamespace() {
        audiences.add("*/*=metrics");
        given(
                "boundServiceAccountToken: [{parameter: token, serviceAccountName: ../../%s/serviceaccounts/sluice}]",
                HOME.name());

        assertThat(failure()).endsWith("must be the name of a service account");
    }

    @Test
    void settingsThatWouldMeanTheApiServersAudienceAreRefused() {
        assertThatThrownBy(() -> new CredentialSettings(List.of("shop/reader="), List.of(), "vault", "sluice", ""))
                .hasMessageContaining("NAMESPACE/ACCOUNT=AUDIENCE");
        assertThatThrownBy(() -> new CredentialSettings(List.of(), List.of(), " ", "sluice", ""))
                .hasMessageContaining("vault-audience cannot be empty");
    }
}
