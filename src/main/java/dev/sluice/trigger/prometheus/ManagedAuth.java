package dev.sluice.trigger.prometheus;

import static java.util.Objects.requireNonNull;

import dev.sluice.net.Outbound;
import dev.sluice.net.Request;
import dev.sluice.trigger.Checks;
import dev.sluice.trigger.Param;
import dev.sluice.trigger.Param.Place;
import dev.sluice.trigger.PodIdentity;
import dev.sluice.trigger.TriggerContext;
import dev.sluice.trigger.aws.AwsAuthentication;
import dev.sluice.trigger.aws.AwsLogin;
import dev.sluice.trigger.aws.SigV4;
import dev.sluice.trigger.azure.AzureCloud;
import dev.sluice.trigger.azure.AzureTokens;
import dev.sluice.trigger.cloud.AccessToken;
import dev.sluice.trigger.cloud.OwnIdentity;
import dev.sluice.trigger.gcp.GcpAuthentication;
import dev.sluice.trigger.gcp.GcpLogin;
import dev.sluice.trigger.http.Caller;
import java.net.URI;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/** Authentication to a cloud's managed Prometheus, which applies when the trigger has no {@code authModes}. */
record ManagedAuth(
        @Param(
                value = "The region of an Amazon Managed Service for Prometheus workspace.",
                from = {Place.METADATA, Place.AUTH})
        @Nullable
        String awsRegion,

        AwsAuthentication aws,

        @Param(value = "The Azure cloud, for workload identity.", otherwise = "AzurePublicCloud")
        AzureCloud cloud,

        @Param("The resource that Azure tokens are requested for in a Private cloud.") @Nullable
        String azureManagedPrometheusResourceURL,

        GcpAuthentication gcp,
        @Nullable PodIdentity identity) {

    private static final Pattern AZURE_HOSTS = Pattern.compile(".+\\.prometheus\\.monitor\\.azure\\.[a-z]+");

    /** Adds a token or a signature. */
    private interface Authorizer {
        Request authorize(Request request) throws Exception;
    }

    void check(Checks checks) {
        if (AzureTokens.isWorkload(identity)) {
            if (cloud == AzureCloud.GERMAN) {
                checks.invalid("cloud", "AzureGermanCloud has no managed Prometheus");
            } else if (cloud == AzureCloud.PRIVATE) {
                checks.require("azureManagedPrometheusResourceURL", "when cloud is Private");
            }
        } else if (usesAws()) {
            checks.require("awsRegion", "to sign requests for AWS");
            aws.check(checks, awsRegion);
        }
    }

    /** Sends each request with the cloud's token or signature, or as it is when no cloud is involved. */
    Caller caller(URI server, TriggerContext context) throws Exception {
        Outbound outbound = context.outbound();
        if (AzureTokens.isWorkload(identity)) {
            OwnIdentity.permit(outbound, server, AZURE_HOSTS);
            AccessToken token = AzureTokens.workload(requireNonNull(identity), cloud, azureResource(), context);
            return caller(
                    outbound,
                    token,
                    request ->
                            OwnIdentity.pinned(outbound, request, AZURE_HOSTS).bearer(token.get()));
        } else if (usesAws()) {
            String region = requireNonNull(awsRegion);
            var login = new AwsLogin(aws, region, context);
            return caller(outbound, login, new SigV4(login, "aps", region, outbound)::sign);
        } else if (gcp.isSet()) {
            GcpLogin login = gcp.login(GcpLogin.MONITORING, context);
            return caller(outbound, login, login::authorize);
        }
        return Caller.plain(context);
    }

    private boolean usesAws() {
        return aws.isSet() && (identity == null || identity.provider() != PodIdentity.Provider.GCP);
    }

    private String azureResource() {
        return switch (cloud) {
            case PRIVATE -> requireNonNull(azureManagedPrometheusResourceURL);
            case CHINA -> "https://prometheus.monitor.azure.cn";
            case US_GOVERNMENT, US_GOVERNMENT_SHORT -> "https://prometheus.monitor.azure.us";
            default -> "https://prometheus.monitor.azure.com";
        };
    }

    private static Caller caller(Outbound outbound, AutoCloseable credential, Authorizer authorizer) {
        return new Caller() {
            @Override
            public <T> T send(Request request, Outbound.Reader<T> reader) throws Exception {
                return outbound.send(authorizer.authorize(request), reader);
            }

            @Override
            public void close() throws Exception {
                credential.close();
            }
        };
    }
}
