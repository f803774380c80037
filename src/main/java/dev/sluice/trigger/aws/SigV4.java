package dev.sluice.trigger.aws;

import dev.sluice.net.Outbound;
import dev.sluice.net.Request;
import dev.sluice.trigger.cloud.OwnIdentity;
import software.amazon.awssdk.http.SdkHttpMethod;
import software.amazon.awssdk.http.SdkHttpRequest;
import software.amazon.awssdk.http.auth.aws.signer.AwsV4HttpSigner;

/**
 * Signs plain HTTP requests that have no body.
 *
 * @param service the service's signing name, such as {@code aps}
 */
public record SigV4(AwsLogin login, String service, String region, Outbound outbound) {

    public Request sign(Request unsigned) throws Exception {
        AwsLogin.Current current = login.current();
        Request request =
                current.own() ? OwnIdentity.pinned(outbound, unsigned, OutboundSdkClient.AWS_HOSTS) : unsigned;
        SdkHttpRequest plain = SdkHttpRequest.builder()
                .method(SdkHttpMethod.fromValue(request.method()))
                .uri(request.url())
                .build();
        SdkHttpRequest signed = AwsV4HttpSigner.create()
                .sign(signing -> signing.identity(current.credentials())
                        .request(plain)
                        .putProperty(AwsV4HttpSigner.SERVICE_SIGNING_NAME, service)
                        .putProperty(AwsV4HttpSigner.REGION_NAME, region))
                .request();
        return OutboundSdkClient.withHeaders(request, signed);
    }
}
