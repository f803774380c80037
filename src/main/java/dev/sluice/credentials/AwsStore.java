package dev.sluice.credentials;

import dev.sluice.net.Json;
import dev.sluice.resource.AwsSecretManager;
import dev.sluice.trigger.Credentials;
import dev.sluice.trigger.ReadException;
import dev.sluice.trigger.TriggerContext;
import dev.sluice.trigger.aws.AwsIdentity;
import dev.sluice.trigger.aws.AwsService;
import dev.sluice.trigger.cloud.OwnIdentity;
import dev.sluice.trigger.cloud.Renewed.Held;
import java.io.IOException;
import java.time.Clock;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;
import software.amazon.awssdk.services.secretsmanager.SecretsManagerClient;
import software.amazon.awssdk.services.secretsmanager.model.GetSecretValueResponse;
import tools.jackson.core.JacksonException;

/** AWS Secrets Manager. */
final class AwsStore implements Store {

    private static final String ENDPOINT = "AWS_ENDPOINT_URL_SECRETS_MANAGER";

    /** Keys of one version come from one answer, so a rotation never pairs an old user with a new password. */
    private record Version(
            String name, @Nullable String id, @Nullable String stage) {}

    private final List<AwsSecretManager.Secret> secrets;
    private final Clock clock;
    private final AwsService<SecretsManagerClient> service;

    AwsStore(AwsSecretManager spec, AwsIdentity identity, TriggerContext context) throws Exception {
        secrets = spec.secrets();
        clock = context.clock();
        String region = Fields.given(spec.region());
        String endpoint = OwnIdentity.variable(context.environment(), ENDPOINT);
        service = new AwsService<>(
                "Secrets Manager",
                SecretsManagerClient.builder(),
                Fields.required(
                        "region",
                        region != null ? region : context.environment().get("AWS_REGION")),
                endpoint == null ? null : Fields.url(ENDPOINT, endpoint),
                identity,
                context);
    }

    @Override
    public Held<Map<String, Credentials.Value>> fetch() throws IOException {
        Map<Version, String> texts = new HashMap<>();
        Map<String, Credentials.Value> values = new HashMap<>();
        for (AwsSecretManager.Secret secret : secrets) {
            var version =
                    new Version(secret.name(), Fields.given(secret.versionId()), Fields.given(secret.versionStage()));
            String text = texts.get(version);
            if (text == null) {
                text = read(version);
                texts.put(version, text);
            }
            values.put(secret.parameter(), value(secret, text));
        }
        return Store.rotating(Map.copyOf(values), clock.instant());
    }

    private String read(Version version) throws IOException {
        GetSecretValueResponse answer;
        try {
            answer = service.call((client, signed) -> client.getSecretValue(request -> request.secretId(version.name)
                    .versionId(version.id)
                    .versionStage(version.stage)
                    .overrideConfiguration(signed)));
        } catch (ReadException e) {
            throw new ReadException(e.kind(), "secret " + version.name + ": " + e.getMessage());
        }
        if (answer.secretString() != null) {
            return answer.secretString();
        }
        if (answer.secretBinary() == null) {
            throw ReadException.credential("secret " + version.name + " has no value");
        }
        return answer.secretBinary().asUtf8String();
    }

    private static Credentials.Value value(AwsSecretManager.Secret secret, String text) {
        String origin = "AWS secret " + secret.name();
        String key = Fields.given(secret.secretKey());
        if (key == null) {
            return new Credentials.Value(text, origin);
        }
        try {
            return new Credentials.Value(Fields.text(Json.MAPPER.readTree(text), key, origin), origin + ", key " + key);
        } catch (JacksonException e) {
            throw ReadException.credential(origin + " is not JSON, so secretKey cannot be used");
        }
    }

    @Override
    public void close() {
        service.close();
    }
}
