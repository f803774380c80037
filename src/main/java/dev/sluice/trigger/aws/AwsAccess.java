package dev.sluice.trigger.aws;

import dev.sluice.trigger.Checks;
import dev.sluice.trigger.Param;
import dev.sluice.trigger.Param.Place;
import java.net.URI;
import org.jspecify.annotations.Nullable;

/** Where an AWS trigger reads, and as whom. */
record AwsAccess(
        @Param(
                value = "The region, such as `eu-west-1`.",
                from = {Place.METADATA, Place.AUTH})
        String awsRegion,

        @Param("The service's address, in place of the region's.") @Nullable
        URI awsEndpoint,

        AwsAuthentication authentication) {

    void check(Checks checks) {
        if (checks.given("awsRegion") && !AwsService.isRegion(awsRegion)) {
            checks.invalid("awsRegion", "awsRegion must be a region's name, such as eu-west-1");
        }
        authentication.check(checks);
    }
}
