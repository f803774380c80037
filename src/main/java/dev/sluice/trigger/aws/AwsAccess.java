package dev.sluice.trigger.aws;

import dev.sluice.trigger.Checks;
import dev.sluice.trigger.Param;
import dev.sluice.trigger.Param.Place;
import dev.sluice.trigger.TriggerContext;
import java.net.URI;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;
import software.amazon.awssdk.awscore.client.builder.AwsClientBuilder;
import software.amazon.awssdk.awscore.client.builder.AwsSyncClientBuilder;
import software.amazon.awssdk.core.SdkClient;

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
        authentication.check(checks, awsRegion);
    }

    <B extends AwsClientBuilder<B, C> & AwsSyncClientBuilder<B, C>, C extends SdkClient> AwsSession<AwsService<C>> open(
            String name, Supplier<B> builder, TriggerContext context) throws Exception {
        return new AwsSession<>(
                authentication,
                context,
                identity -> new AwsService<C>(name, builder.get(), awsRegion, awsEndpoint, identity, context));
    }
}
