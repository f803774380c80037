package dev.sluice.trigger.aws;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.sluice.net.Outbound;
import dev.sluice.net.OutboundSettings;
import dev.sluice.net.Request;
import dev.sluice.trigger.ReadException;
import dev.sluice.trigger.cloud.OwnIdentity;
import java.net.URI;
import java.util.List;
import org.junit.jupiter.api.AutoClose;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** Judges addresses only; nothing is resolved or sent. */
class OwnIdentityDestinationsTest {
    @AutoClose
    private final Outbound outbound = new Outbound(OutboundSettings.DEFAULTS.withIdentityHosts(List.of("*.corp.test")));

    @ParameterizedTest
    @ValueSource(
            strings = {
                "https://sqs.eu-west-1.amazonaws.com",
                "https://sts.cn-north-1.amazonaws.com.cn",
                "https://aps-workspaces.us-gov-west-1.amazonaws.com/workspaces/ws-1",
                "http://gateway.corp.test:4566"
            })
    void mayGoToAwsItselfOrToAListedHost(String url) {
        Request request = OwnIdentity.pinned(outbound, Request.get(URI.create(url)), OutboundSdkClient.AWS_HOSTS);

        assertThat(request.host()).isEqualTo(URI.create(url).getHost());
    }

    @ParameterizedTest
    @ValueSource(
            strings = {
                "http://sqs.eu-west-1.amazonaws.com",
                "https://sqs.s3.amazonaws.com",
                "https://sts.s3-eu-west-1.amazonaws.com",
                "https://tenant.execute-api.eu-west-1.amazonaws.com",
                "https://tenant.eu-west-1.elb.amazonaws.com",
                "https://sqs.eu-west-1.amazonaws.com.tenant.test",
                "https://sqs.eu-west-1.amazonaws.com@tenant.test",
                "https://tenant.servicebus.windows.net"
            })
    void mayNotGoWhereACustomerCouldBeListening(String url) {
        assertThatThrownBy(() -> OwnIdentity.permit(outbound, URI.create(url), OutboundSdkClient.AWS_HOSTS))
                .isInstanceOf(ReadException.class)
                .hasMessageContaining("own identity");
    }
}
