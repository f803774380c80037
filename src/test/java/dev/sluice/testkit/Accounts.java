package dev.sluice.testkit;

import io.fabric8.kubernetes.api.model.ObjectMetaBuilder;
import io.fabric8.kubernetes.api.model.ServiceAccountBuilder;
import io.fabric8.kubernetes.api.model.authorization.v1.SubjectAccessReviewBuilder;
import io.fabric8.kubernetes.api.model.rbac.ClusterRoleBindingBuilder;
import io.fabric8.kubernetes.api.model.rbac.ClusterRoleBuilder;
import io.fabric8.kubernetes.api.model.rbac.PolicyRuleBuilder;
import io.fabric8.kubernetes.api.model.rbac.RoleBindingBuilder;
import io.fabric8.kubernetes.api.model.rbac.RoleRef;
import io.fabric8.kubernetes.api.model.rbac.Subject;
import java.nio.file.Path;
import java.util.List;
import java.util.UUID;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.stream.IntStream;

/** The users and service accounts of a control plane, and what RBAC lets them do. */
public final class Accounts {
    private static final String RBAC = "rbac.authorization.k8s.io";

    private final ControlPlane plane;
    private final Account admin = withNewToken("admin");
    // The API server reads its token file once, so users are made beforehand and handed out on demand.
    private final List<Account> users = IntStream.rangeClosed(1, 200)
            .mapToObj(n -> withNewToken("user-" + n))
            .toList();
    private final AtomicInteger usersTaken = new AtomicInteger();

    /** The name is the one that RBAC and the audit log know. */
    public record Account(String name, String token) {}

    Accounts(ControlPlane plane) {
        this.plane = plane;
    }

    /** May do anything, and is left out of the audit log. */
    public Account admin() {
        return admin;
    }

    /** A user who may do nothing yet. */
    public Account newUser() {
        return users.get(usersTaken.getAndIncrement());
    }

    /** A user who may do anything, and whose requests the audit log tells apart. */
    public Account newAdministrator() {
        Account user = newUser();
        grant(user, null, "*", "*", "*");
        return user;
    }

    /** Creates the service account if it is missing, and a token that is good for an hour or until it is deleted. */
    public Account serviceAccount(String namespace, String name) {
        var account = plane.client()
                .serviceAccounts()
                .inNamespace(namespace)
                .resource(new ServiceAccountBuilder()
                        .withMetadata(new ObjectMetaBuilder().withName(name).build())
                        .build());
        account.serverSideApply();
        return new Account(
                "system:serviceaccount:" + namespace + ":" + name,
                account.tokenRequest().getStatus().getToken());
    }

    /**
     * Allows something, as in {@code grant(user, "shop", "get,list", "keda.sh", "scaledobjects,scaledjobs")}, and waits
     * until it is in force.
     *
     * @param namespace null for the whole cluster
     */
    public void grant(Account account, String namespace, String verbs, String apiGroup, String resources) {
        var metadata =
                new ObjectMetaBuilder().withName("grant-" + UUID.randomUUID()).build();
        var client = plane.client();
        client.resource(new ClusterRoleBuilder()
                        .withMetadata(metadata)
                        .withRules(new PolicyRuleBuilder()
                                .withVerbs(verbs.split(","))
                                .withApiGroups(apiGroup)
                                .withResources(resources.split(","))
                                .build())
                        .build())
                .create();
        var role = new RoleRef(RBAC, "ClusterRole", metadata.getName());
        var subject = new Subject(RBAC, "User", account.name(), null);
        if (namespace == null) {
            client.resource(new ClusterRoleBindingBuilder()
                            .withMetadata(metadata)
                            .withRoleRef(role)
                            .withSubjects(subject)
                            .build())
                    .create();
        } else {
            client.resource(new RoleBindingBuilder()
                            .withMetadata(metadata)
                            .withRoleRef(role)
                            .withSubjects(subject)
                            .build())
                    .inNamespace(namespace)
                    .create();
        }
        var review = new SubjectAccessReviewBuilder()
                .withNewSpec()
                .withUser(account.name())
                .withNewResourceAttributes()
                .withNamespace(namespace)
                .withVerb(verbs.split(",", -1)[0])
                .withGroup(apiGroup)
                .withResource(resources.split(",", -1)[0])
                .endResourceAttributes()
                .endSpec()
                .build();
        Await.until(
                "the grant to be in force",
                () -> client.authorization()
                        .v1()
                        .subjectAccessReview()
                        .create(review)
                        .getStatus()
                        .getAllowed());
    }

    Path tokenFile() {
        var lines = new StringBuilder(admin.token() + ",admin,admin,system:masters\n");
        users.forEach(user -> lines.append(user.token() + "," + user.name() + "," + user.name() + "\n"));
        return Scratch.file("tokens.csv", lines.toString());
    }

    private static Account withNewToken(String name) {
        return new Account(name, UUID.randomUUID().toString());
    }
}
