package dev.sluice.credentials;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.catchThrowableOfType;

import dev.sluice.cluster.Authentications;
import dev.sluice.cluster.Connection;
import dev.sluice.cluster.Json;
import dev.sluice.cluster.Watch;
import dev.sluice.control.RealCluster;
import dev.sluice.decision.ResourceId;
import dev.sluice.net.Outbound;
import dev.sluice.net.OutboundSettings;
import dev.sluice.resource.AuthenticationSpec;
import dev.sluice.testkit.Await;
import dev.sluice.testkit.ControlPlane;
import dev.sluice.testkit.TestNamespace;
import dev.sluice.trigger.Credentials;
import dev.sluice.trigger.ReadException;
import dev.sluice.trigger.SharedClients;
import dev.sluice.trigger.StandIn;
import dev.sluice.trigger.TriggerContext;
import dev.sluice.trigger.cloud.MovableClock;
import io.fabric8.kubernetes.api.model.SecretBuilder;
import io.fabric8.kubernetes.api.model.ServiceAccountBuilder;
import io.fabric8.kubernetes.client.Config;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.net.InetAddress;
import java.net.ProxySelector;
import java.net.UnknownHostException;
import java.time.Duration;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Base64;
import java.util.Deque;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.Collectors;
import org.awaitility.core.ConditionFactory;
import org.junit.jupiter.api.AfterEach;
import tools.jackson.databind.JsonNode;
import tools.jackson.dataformat.yaml.YAMLMapper;

/** A resolver on the shared control plane, with a clock that the case moves. No host name resolves. */
@SuppressWarnings("AnnotateFormatMethod") // Cases build their specs, and that check admits only constants.
abstract class ResolverCase {

    /** Stands in every secret and every error body, and may be in no message. */
    static final String PRIVATE = "PRIVATE";

    private static final Connection CONNECTION = Connection.of(
            Connection.client(
                    Config.fromKubeconfig(ControlPlane.shared().kubeconfig().toFile())),
            List.of(),
            () -> false);
    private static final Authentications AUTHENTICATIONS = new Authentications(CONNECTION);
    private static final RealCluster CLUSTER;
    static final KeyedData DATA = KeyedData.of(CONNECTION);

    /** Sluice's own namespace. */
    static final TestNamespace HOME = ControlPlane.shared().namespace("credentials-home");

    static {
        AUTHENTICATIONS.watches().forEach(Watch::start);
        account(HOME, "sluice", Map.of());
        try {
            CLUSTER = new RealCluster();
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }

    final TestNamespace namespace = ControlPlane.shared().namespace("credentials");
    final MovableClock time = new MovableClock();
    final SharedClients clients = new SharedClients();

    // A case sets these before it first resolves.
    final Map<String, String> environment = new HashMap<>(Map.of("AWS_EC2_METADATA_DISABLED", "true"));
    final List<String> identityHosts = new ArrayList<>();
    final List<String> audiences = new ArrayList<>();
    final List<String> vaultAddresses = new ArrayList<>();
    String directory = "";
    Duration timeout = Duration.ofSeconds(30);
    String podSpec = "containers: [{name: main}]";

    private final Deque<AutoCloseable> opened = new ArrayDeque<>();
    private CredentialResolver resolver;
    private Authentications.Name name;

    @AfterEach
    void closeServers() throws Exception {
        for (AutoCloseable resource : opened) {
            resource.close();
        }
    }

    <T extends AutoCloseable> T closedAfterwards(T resource) {
        opened.push(resource);
        return resource;
    }

    StandIn server(StandIn.Handler handler) {
        return closedAfterwards(StandIn.http(handler));
    }

    /** Creates or replaces the case's TriggerAuthentication. The spec is YAML, formatted with the arguments. */
    void given(String spec, Object... arguments) {
        apply(new Authentications.Name(namespace.name(), "auth"), String.format(spec, arguments));
    }

    void givenClusterWide(String spec, Object... arguments) {
        apply(new Authentications.Name("", namespace.name()), String.format(spec, arguments));
    }

    private void apply(Authentications.Name target, String spec) {
        name = target;
        var object = Json.object()
                .put("apiVersion", "keda.sh/v1alpha1")
                .put("kind", name.kind().kind());
        object.putObject("metadata").put("name", name.name());
        object.set("spec", yaml(spec));
        String path = name.kind().path(name.namespace(), name.name());
        CONNECTION.reads().find(path).ifPresent(old -> object.set("metadata", old.path("metadata")));
        JsonNode stored = object.path("metadata").has("uid")
                ? CONNECTION.reads().replace(path, object)
                : CONNECTION.reads().create(name.kind().path(name.namespace()), object);
        var expected = Json.MAPPER.treeToValue(stored.path("spec"), AuthenticationSpec.class);
        soon().until(() -> AUTHENTICATIONS.get(name) != null
                && AUTHENTICATIONS.get(name).spec().equals(expected));
    }

    void deleteAuthentication() {
        namespace.kubectl("delete", "triggerauthentication", "auth");
        soon().until(() -> AUTHENTICATIONS.get(name) == null);
    }

    static ConditionFactory soon() {
        return Await.patiently().pollInterval(Duration.ofMillis(20));
    }

    static JsonNode yaml(String text) {
        return YAMLMapper.shared().readTree(text);
    }

    static void secret(TestNamespace where, String name, Map<String, String> keys) {
        where.client()
                .resource(new SecretBuilder()
                        .withNewMetadata()
                        .withName(name)
                        .endMetadata()
                        .withStringData(keys)
                        .build())
                .inNamespace(where.name())
                .serverSideApply();
    }

    static void account(TestNamespace where, String name, Map<String, String> annotations) {
        where.client()
                .resource(new ServiceAccountBuilder()
                        .withNewMetadata()
                        .withName(name)
                        .withAnnotations(annotations)
                        .endMetadata()
                        .build())
                .inNamespace(where.name())
                .create();
    }

    /** A reference to a key of the Secret "login". */
    static String login(String key) {
        return "{valueFrom: {secretKeyRef: {name: login, key: " + key + "}}}";
    }

    Credentials resolve() {
        var id = new ResourceId(ResourceId.Kind.SCALED_OBJECT, namespace.name(), "worker", "uid");
        return resolver().resolve(new CredentialResolver.Subject(id, () -> yaml(podSpec), null), name, Set.of());
    }

    Map<String, String> values() {
        return resolve().auth().entrySet().stream()
                .collect(Collectors.toMap(
                        Map.Entry::getKey, entry -> entry.getValue().text()));
    }

    /** The message that resolving fails with. */
    String failure() {
        ReadException failure = catchThrowableOfType(ReadException.class, this::resolve);
        assertThat(failure).as("the failure to resolve").isNotNull().hasMessageNotContaining(PRIVATE);
        return failure.getMessage();
    }

    /** Lets time pass a second at a time, with each refresh that falls due run to its end. */
    void pass(Duration period) {
        for (long second = 0; second < period.toSeconds(); second++) {
            time.advance(Duration.ofSeconds(1));
            resolver().refresh(Runnable::run);
        }
    }

    CredentialResolver resolver() {
        if (resolver == null) {
            var limits = new OutboundSettings(timeout, 1 << 20, 8, identityHosts);
            Outbound outbound =
                    closedAfterwards(new Outbound(limits, ResolverCase::loopbackOnly, ProxySelector.of(null)));
            resolver = new CredentialResolver(
                    DATA,
                    AUTHENTICATIONS,
                    HOME.name(),
                    HOME.name(),
                    new CredentialSettings(audiences, vaultAddresses, "vault", "sluice", directory),
                    owner -> new TriggerContext(outbound, clients, environment, time.clock, owner, CLUSTER));
        }
        return resolver;
    }

    private static InetAddress[] loopbackOnly(String host) throws UnknownHostException {
        if (!host.equals("127.0.0.1")) {
            throw new UnknownHostException(host);
        }
        return new InetAddress[] {InetAddress.ofLiteral(host)};
    }

    /** Whether the API server takes the token as a login. */
    static boolean opensTheApiServer(String token) {
        var review = Json.object().put("apiVersion", "authentication.k8s.io/v1").put("kind", "TokenReview");
        review.putObject("spec").put("token", token);
        return CONNECTION
                .reads()
                .create("/apis/authentication.k8s.io/v1/tokenreviews", review)
                .at("/status/authenticated")
                .asBoolean(false);
    }

    static JsonNode claims(String token) {
        return Json.MAPPER.readTree(Base64.getUrlDecoder().decode(token.split("\\.", -1)[1]));
    }
}
