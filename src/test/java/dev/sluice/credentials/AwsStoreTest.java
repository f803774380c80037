package dev.sluice.credentials;

import static dev.sluice.testkit.Await.eventually;
import static java.time.Duration.ofSeconds;
import static org.assertj.core.api.Assertions.assertThat;

import dev.sluice.cluster.Json;
import dev.sluice.trigger.StandIn;
import dev.sluice.trigger.StandIn.Call;
import dev.sluice.trigger.StandIn.Reply;
import dev.sluice.trigger.cloud.LocalIssuer;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;

/** Against a stand-in that follows the GetSecretValue protocol. */
class AwsStoreTest extends ResolverCase {

    private final StandIn manager = server(AwsStoreTest::answer);

    @BeforeEach
    void pointAtTheStandIn() {
        environment.put("AWS_ENDPOINT_URL_SECRETS_MANAGER", manager.url());
        secret(namespace, "login", Map.of("id", "TENANT\n", "key", PRIVATE));
    }

    @Test
    void textKeysVersionsAndBytesAreRead() {
        withKeys("""
                {parameter: user, name: db, secretKey: user}, {parameter: port, name: db, secretKey: port},
                {parameter: old, name: text, versionStage: AWSPREVIOUS}, {parameter: bytes, name: binary}""");

        assertThat(values()).isEqualTo(Map.of("user", "shop", "port", "5432", "old", "AWSPREVIOUS", "bytes", "raw"));
        assertThat(manager.calls()).hasSize(3);
        assertThat(manager.lastCall().header("Authorization"))
                .contains("Credential=TENANT/", "/eu-west-1/secretsmanager/aws4_request");
    }

    @Test
    void aRotatedAccessKeyIsUsedAndADeletedAuthenticationLeavesNoClient() {
        withKeys("{parameter: p, name: signer}");
        assertThat(values()).containsEntry("p", "TENANT");

        secret(namespace, "login", Map.of("id", "NEXT", "key", PRIVATE));
        eventually(() -> assertThat(values()).containsEntry("p", "NEXT"));

        deleteAuthentication();
        pass(ofSeconds(1));
        eventually(() -> assertThat(clients.size()).isZero());
    }

    @Test
    void failuresNameTheSecretAndQuoteNothing() {
        withKeys("{parameter: p, name: absent}");
        assertThat(failure()).contains("secret absent", "ResourceNotFoundException");
        withKeys("{parameter: p, name: text, secretKey: k}");
        assertThat(failure()).contains("AWS secret text is not JSON");
        withKeys("{parameter: p, name: db, secretKey: k}");
        assertThat(failure()).endsWith("AWS secret db has no key k");
    }

    @Test
    void eachWorkloadGetsWhatItsOwnRoleMayRead() {
        StandIn sts = server(call -> Reply.of(200, "text/xml", """
                <AssumeRoleWithWebIdentityResponse><AssumeRoleWithWebIdentityResult><Credentials>
                <AccessKeyId>%s</AccessKeyId><SecretAccessKey>s</SecretAccessKey><SessionToken>t</SessionToken>
                <Expiration>%s</Expiration>
                </Credentials></AssumeRoleWithWebIdentityResult></AssumeRoleWithWebIdentityResponse>
                """.formatted(
                        call.form("RoleArn").replaceFirst(".*/", ""),
                        time.clock.instant().plusSeconds(3600))));
        environment.put("AWS_ENDPOINT_URL_STS", sts.url());
        environment.put("AWS_WEB_IDENTITY_TOKEN_FILE", LocalIssuer.tokenFile());
        environment.put("AWS_REGION", "eu-west-1");
        identityHosts.add("127.0.0.1");
        List<String> workloads = List.of("orders", "billing");
        workloads.forEach(
                name -> account(namespace, name, Map.of("eks.amazonaws.com/role-arn", "arn:aws:iam::1:role/" + name)));
        givenClusterWide(
                "awsSecretManager: {podIdentity: {provider: aws, identityOwner: workload}, secrets: [{parameter: p, name: signer}]}");

        for (int round = 0; round < 2; round++) {
            for (String workload : workloads) {
                podSpec = "serviceAccountName: " + workload;
                assertThat(values()).containsEntry("p", workload);
            }
            pass(ofSeconds(30));
        }

        assertThat(manager.calls()).hasSize(6);
        assertThat(sts.calls()).hasSize(2);
    }

    @Test
    void aStoreNeedsAWayToLogIn() {
        given("awsSecretManager: {secrets: [{parameter: p, name: db}]}");
        assertThat(failure()).endsWith("needs credentials or a podIdentity of its own");
        given("awsSecretManager: {podIdentity: {provider: gcp}, secrets: [{parameter: p, name: db}]}");
        assertThat(failure()).endsWith("provider must be aws or none");
    }

    private void withKeys(String secrets) {
        given(
                "awsSecretManager: {region: eu-west-1, credentials: {accessKey: %s, accessSecretKey: %s}, secrets: [%s]}",
                login("id"), login("key"), secrets);
    }

    private static Reply answer(Call call) {
        if (!"secretsmanager.GetSecretValue".equals(call.header("X-Amz-Target"))) {
            return Reply.status(404);
        }
        Map<String, String> answer = switch (call.json().path("SecretId").asString()) {
            case "db" -> Map.of("SecretString", "{\"user\": \"shop\", \"port\": 5432, \"password\": \"PRIVATE\"}");
            case "text" ->
                Map.of("SecretString", call.json().path("VersionStage").asString("PRIVATE words"));
            case "binary" -> Map.of("SecretBinary", "cmF3");
            case "signer" ->
                Map.of("SecretString", call.header("Authorization").replaceFirst(".*Credential=(\\w+)/.*", "$1"));
            default -> Map.of("__type", "ResourceNotFoundException", "Message", PRIVATE);
        };
        return Reply.of(
                answer.containsKey("__type") ? 400 : 200,
                "application/x-amz-json-1.1",
                Json.MAPPER.writeValueAsString(answer));
    }
}
