package dev.sluice.trigger.azure;

import static java.util.Objects.requireNonNull;

import dev.sluice.trigger.Checks;
import dev.sluice.trigger.Param;
import dev.sluice.trigger.Param.Place;
import dev.sluice.trigger.PodIdentity;
import dev.sluice.trigger.TriggerContext;
import org.jspecify.annotations.Nullable;

/** The account and credential parameters of the Azure Storage triggers. */
record StorageAccess(
        @Param(
                value = "A connection string, with an account key or a shared access signature.",
                from = {Place.AUTH, Place.METADATA, Place.ENV},
                secret = true)
        @Nullable
        String connection,

        @Param(
                value = "The storage account, for workload identity.",
                from = {Place.METADATA, Place.AUTH})
        @Nullable
        String accountName,

        @Param(value = "The cloud, for workload identity.", otherwise = "AzurePublicCloud")
        AzureCloud cloud,

        @Param("What follows the account's name in a Private cloud, such as `queue.example.net`.") @Nullable
        String endpointSuffix,

        @Nullable PodIdentity identity) {

    void check(Checks checks) {
        if (AzureTokens.isWorkload(identity)) {
            AzureCloud.checkHostPart(checks, "accountName", accountName, "for workload identity");
            cloud.checkSuffix(checks, "endpointSuffix", endpointSuffix);
        } else {
            checks.require("connection", "without the pod identity azure-workload");
        }
    }

    StorageAccount open(StorageAccount.Service service, TriggerContext context) throws Exception {
        return AzureTokens.isWorkload(identity)
                ? StorageAccount.of(
                        service, requireNonNull(accountName), cloud, endpointSuffix, requireNonNull(identity), context)
                : StorageAccount.of(service, new ConnectionString("connection", requireNonNull(connection)), context);
    }
}
