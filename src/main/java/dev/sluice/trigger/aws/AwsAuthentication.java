package dev.sluice.trigger.aws;

import static java.util.Objects.requireNonNull;

import dev.sluice.trigger.Checks;
import dev.sluice.trigger.Param;
import dev.sluice.trigger.Param.Place;
import dev.sluice.trigger.PodIdentity;
import dev.sluice.trigger.ReadException;
import dev.sluice.trigger.TriggerContext;
import org.jspecify.annotations.Nullable;

/** The credential parameters that every AWS trigger takes. */
public record AwsAuthentication(
        @Param(
                value = "An access key's ID.",
                name = {"awsAccessKeyID", "awsAccessKeyId"},
                from = {Place.AUTH, Place.METADATA, Place.ENV})
        @Nullable
        String accessKeyId,

        @Param(
                value = "That key's secret.",
                from = {Place.AUTH, Place.ENV},
                secret = true)
        @Nullable
        String awsSecretAccessKey,

        @Param(
                value = "The session token of temporary keys.",
                from = {Place.AUTH, Place.ENV},
                secret = true)
        @Nullable
        String awsSessionToken,

        @Param(value = "A role for Sluice to assume, in place of keys.", from = Place.AUTH) @Nullable
        String awsRoleArn,

        @Param(
                value = "`operator` (or `keda`) uses Sluice's own credentials. The pod identity `aws` overrides it.",
                otherwise = "pod")
        Owner identityOwner,

        @Nullable PodIdentity podIdentity) {

    /** Whose credentials are used. People also write the pod identity's two spellings here. */
    public enum Owner {
        POD,
        OPERATOR,
        WORKLOAD,
        KEDA
    }

    /** Whether any way of authenticating to AWS is asked for. */
    public boolean isSet() {
        return accessKeyId != null || needsNoKeys();
    }

    public void check(Checks checks, @Nullable String region) {
        if (checks.given("awsRegion") && !AwsService.isRegion(requireNonNull(region))) {
            checks.invalid("awsRegion", "awsRegion must be a region's name, such as eu-west-1");
        }
        if (needsNoKeys() || (!checks.bound() && checks.mayHaveIdentity())) {
            return;
        }
        checks.require("awsAccessKeyID", "without a pod identity or a role");
        checks.require("awsSecretAccessKey", "without a pod identity or a role");
    }

    AwsIdentity resolve(TriggerContext context) {
        if (ownedByOperator() && !provides(PodIdentity.Provider.AWS)) {
            return new AwsIdentity.Own();
        }
        AwsIdentity fromPod = podIdentity == null ? null : AwsIdentity.of(podIdentity, context);
        if (awsRoleArn != null && !(fromPod instanceof AwsIdentity.Role)) {
            return new AwsIdentity.Role(awsRoleArn, null, fromPod != null);
        }
        if (fromPod != null) {
            return fromPod;
        }
        if (accessKeyId == null || awsSecretAccessKey == null) {
            throw ReadException.credential("there are no AWS credentials: set awsAccessKeyID and awsSecretAccessKey,"
                    + " or annotate the service account with eks.amazonaws.com/role-arn");
        }
        return new AwsIdentity.Keys(accessKeyId, awsSecretAccessKey, awsSessionToken);
    }

    /** Whether the identity depends on a service account's annotation, which can change while a trigger is open. */
    boolean followsServiceAccount() {
        return podIdentity != null && (podIdentity.workloadOwned() || provides(PodIdentity.Provider.AWS_EKS));
    }

    private boolean needsNoKeys() {
        return awsRoleArn != null
                || ownedByOperator()
                || provides(PodIdentity.Provider.AWS)
                || provides(PodIdentity.Provider.AWS_EKS);
    }

    private boolean ownedByOperator() {
        return identityOwner == Owner.OPERATOR || identityOwner == Owner.KEDA;
    }

    private boolean provides(PodIdentity.Provider provider) {
        return podIdentity != null && podIdentity.provider() == provider;
    }

    @Override
    public String toString() {
        return "AwsAuthentication";
    }
}
