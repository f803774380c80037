package dev.sluice.web.access;

import io.fabric8.kubernetes.api.model.authentication.SelfSubjectReview;
import io.fabric8.kubernetes.api.model.authentication.TokenReviewBuilder;
import io.fabric8.kubernetes.api.model.authentication.UserInfo;
import io.fabric8.kubernetes.api.model.authorization.v1.NonResourceAttributes;
import io.fabric8.kubernetes.api.model.authorization.v1.ResourceAttributes;
import io.fabric8.kubernetes.api.model.authorization.v1.SelfSubjectAccessReviewBuilder;
import io.fabric8.kubernetes.api.model.authorization.v1.SelfSubjectRulesReview;
import io.fabric8.kubernetes.api.model.authorization.v1.SelfSubjectRulesReviewBuilder;
import io.fabric8.kubernetes.api.model.authorization.v1.SubjectAccessReviewBuilder;
import io.fabric8.kubernetes.api.model.authorization.v1.SubjectRulesReviewStatus;
import io.fabric8.kubernetes.client.Config;
import io.fabric8.kubernetes.client.ConfigBuilder;
import io.fabric8.kubernetes.client.KubernetesClient;
import io.fabric8.kubernetes.client.KubernetesClientBuilder;
import io.fabric8.kubernetes.client.KubernetesClientException;
import io.fabric8.kubernetes.client.RequestConfigBuilder;
import io.fabric8.kubernetes.client.utils.URLUtils;
import java.util.Optional;
import java.util.concurrent.CompletionException;
import java.util.concurrent.Semaphore;
import java.util.concurrent.TimeUnit;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;
import org.springframework.context.annotation.Lazy;
import org.springframework.http.HttpHeaders;
import org.springframework.http.HttpStatus;
import org.springframework.stereotype.Component;
import org.springframework.util.function.SingletonSupplier;
import org.springframework.web.server.ResponseStatusException;

/** Puts questions of identity and permission to the API server. Nothing here is cached. */
@Lazy
@Component
class Reviews implements AutoCloseable {

    private static final int TIMEOUT_MILLIS = 5_000;

    private final KubernetesClient client;

    /** A client with no credential, because a client certificate would win over the caller's token. */
    private final SingletonSupplier<KubernetesClient> anonymous;

    /** Separate allowances, so that a flood of bad tokens cannot starve those who are signed in. */
    private final Semaphore identifying = new Semaphore(4);

    private final Semaphore authorizing = new Semaphore(16);

    private volatile boolean anonymousOpened;

    Reviews(KubernetesClient shared) {
        // A person is waiting, so a failure is reported at once instead of being retried.
        client = shared.newClient(
                        new RequestConfigBuilder(shared.getConfiguration().getRequestConfig())
                                .withRequestRetryBackoffLimit(0)
                                .withRequestTimeout(TIMEOUT_MILLIS)
                                .build())
                .adapt(KubernetesClient.class);
        anonymous = SingletonSupplier.of(this::openAnonymous);
    }

    Optional<UserInfo> ownerOf(String token) {
        var review = new TokenReviewBuilder()
                .withNewSpec()
                .withToken(token)
                .endSpec()
                .build();
        var status =
                ask(identifying, () -> client.tokenReviews().create(review)).getStatus();
        return Boolean.TRUE.equals(status.getAuthenticated()) ? Optional.of(status.getUser()) : Optional.empty();
    }

    /** The user that Sluice itself is to the API server. */
    UserInfo self() {
        String answer = ask(
                identifying,
                () -> client.raw("/apis/authentication.k8s.io/v1/selfsubjectreviews", "POST", new SelfSubjectReview()));
        return client.getKubernetesSerialization()
                .unmarshal(answer, SelfSubjectReview.class)
                .getStatus()
                .getUserInfo();
    }

    /** Exactly one of {@code resource} and {@code path} is given. */
    boolean allows(Caller caller, @Nullable ResourceAttributes resource, @Nullable NonResourceAttributes path) {
        var api = client.authorization().v1();
        if (caller.token() == null) {
            var review = new SelfSubjectAccessReviewBuilder()
                    .withNewSpec()
                    .withResourceAttributes(resource)
                    .withNonResourceAttributes(path)
                    .endSpec()
                    .build();
            return ask(authorizing, () -> api.selfSubjectAccessReview().create(review))
                    .getStatus()
                    .getAllowed();
        }
        UserInfo user = caller.user();
        var review = new SubjectAccessReviewBuilder()
                .withNewSpec()
                .withUser(user.getUsername())
                .withUid(user.getUid())
                .withGroups(user.getGroups())
                .withExtra(user.getExtra())
                .withResourceAttributes(resource)
                .withNonResourceAttributes(path)
                .endSpec()
                .build();
        return ask(authorizing, () -> api.subjectAccessReview().create(review))
                .getStatus()
                .getAllowed();
    }

    /** The caller's rules in a namespace. Kubernetes tells them only to the caller, so this asks with their token. */
    Optional<SubjectRulesReviewStatus> rules(Caller caller, String namespace) {
        var review = new SelfSubjectRulesReviewBuilder()
                .withNewSpec()
                .withNamespace(namespace)
                .endSpec()
                .build();
        var http = (caller.token() == null ? client : anonymous.obtain()).getHttpClient();
        var json = client.getKubernetesSerialization();
        var request = http.newHttpRequestBuilder()
                .uri(URLUtils.join(
                        client.getMasterUrl().toString(), "apis/authorization.k8s.io/v1/selfsubjectrulesreviews"))
                .timeout(TIMEOUT_MILLIS, TimeUnit.MILLISECONDS)
                .post("application/json", json.asJson(review));
        if (caller.token() != null) {
            request.setHeader(HttpHeaders.AUTHORIZATION, "Bearer " + caller.token());
        }
        var response = ask(
                authorizing,
                () -> http.sendAsync(request.build(), String.class)
                        .exceptionally(failure -> {
                            throw new KubernetesClientException("rules review", failure);
                        })
                        .join());
        return response.isSuccessful()
                ? Optional.of(json.unmarshal(response.body(), SelfSubjectRulesReview.class)
                        .getStatus())
                : Optional.empty();
    }

    private KubernetesClient openAnonymous() {
        Config own = client.getConfiguration();
        anonymousOpened = true;
        return new KubernetesClientBuilder()
                .withConfig(new ConfigBuilder(Config.empty())
                        .withMasterUrl(own.getMasterUrl())
                        .withCaCertData(own.getCaCertData())
                        .withCaCertFile(own.getCaCertFile())
                        .withTrustCerts(own.isTrustCerts())
                        .withDisableHostnameVerification(own.isDisableHostnameVerification())
                        .withHttpProxy(own.getHttpProxy())
                        .withHttpsProxy(own.getHttpsProxy())
                        .withNoProxy(own.getNoProxy())
                        .withRequestRetryBackoffLimit(0)
                        .build())
                .build();
    }

    private static <T> T ask(Semaphore allowance, Supplier<T> question) {
        try {
            if (!allowance.tryAcquire(TIMEOUT_MILLIS, TimeUnit.MILLISECONDS)) {
                throw unavailable("too many checks are waiting for the Kubernetes API server. Try again.");
            }
            try {
                return question.get();
            } finally {
                allowance.release();
            }
        } catch (InterruptedException e) {
            Thread.currentThread().interrupt();
            throw unavailable("Sluice is stopping.");
        } catch (KubernetesClientException | CompletionException e) {
            throw unavailable(
                    e instanceof KubernetesClientException refusal && refusal.getCode() == 403
                            ? "Sluice's own account may not create tokenreviews or subjectaccessreviews."
                                    + " Bind it to the ClusterRole system:auth-delegator."
                            : "the Kubernetes API server does not answer.");
        }
    }

    private static ResponseStatusException unavailable(String cause) {
        return new ResponseStatusException(HttpStatus.SERVICE_UNAVAILABLE, "Access cannot be checked: " + cause);
    }

    @Override
    public void close() {
        if (anonymousOpened) {
            anonymous.obtain().close();
        }
    }
}
