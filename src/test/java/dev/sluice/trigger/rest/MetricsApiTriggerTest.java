package dev.sluice.trigger.rest;

import static dev.sluice.trigger.Harness.assertFailure;
import static dev.sluice.trigger.Harness.assertValue;
import static dev.sluice.trigger.Harness.with;
import static org.assertj.core.api.Assertions.assertThat;

import dev.sluice.decision.Reading;
import dev.sluice.decision.Reading.Failure.Kind;
import dev.sluice.testkit.Certificates;
import dev.sluice.testkit.Scratch;
import dev.sluice.trigger.Covers;
import dev.sluice.trigger.Fixture;
import dev.sluice.trigger.OpenTrigger;
import dev.sluice.trigger.StandIn;
import dev.sluice.trigger.StandIn.Reply;
import dev.sluice.trigger.StandInFixture;
import dev.sluice.trigger.TriggerContract;
import java.nio.file.Path;
import java.time.Instant;
import java.time.InstantSource;
import java.time.ZoneOffset;
import java.util.Map;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.concurrent.atomic.AtomicReference;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

@Covers("metrics-api")
class MetricsApiTriggerTest extends TriggerContract {

    private static final Reply SEVEN = Reply.json("{\"depth\": 7}");

    @Override
    protected Fixture fixture(String type) {
        return new StandInFixture("activationTargetValue") {
            @Override
            public Map<String, String> metadata() {
                return with(depthAt(server.url() + "/stats"), "authMode", "apiKey", "method", "query");
            }

            @Override
            public Map<String, String> auth() {
                return Map.of("apiKey", "the right & only key");
            }

            @Override
            public Map<String, String> wrongAuth() {
                return Map.of("apiKey", "some-other-key");
            }

            @Override
            protected Reply answer(StandIn.Call call, long amount) {
                return "the right & only key".equals(call.query("api_key"))
                        ? Reply.json("{\"name\": \"orders\", \"depth\": " + amount + "}")
                        : Reply.of(403, "text/plain", "bad key " + call.query("api_key"));
            }
        };
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', quoteCharacter = '`', textBlock = """
            json       | a.b                  | {"a": {"b": "1500m"}}                                     | 1.5
            json       | a                    | {"a": 0.1000000000000000055}                              | 0.1000000000000000055
            json       | a                    | \uFEFF{"a": "2Ki"}                                        | 2048
            json       | @this                | 42                                                        | 42
            yaml       | a.1.n                | a:\\r\\n- n: 1\\r\\n- n: 2.5\\r\\n                        | 2.5
            xml        | s.q.1.n              | <?xml version="1.0"?><s><q><n>1</n></q><q><n> 2 </n></q></s> | 2
            xml        | q.n                  | <s xmlns="urn:x"><x><q n="9"/></x><q n="3"/></s>          | 3
            prometheus | d                    | # HELP d x\\nd_total 9\\nd 4e1 1700000000\\n              | 40
            prometheus | d{q="b}"}            | d{q="a"} 1\\r\\nd{r="\\"",q="b}",} 2\\r\\n                | 2
            prometheus | d{q!="a", q=~'[bc]'} | d{q="a"} 1\\nd{q="bb"} 2\\nd{q="c"} 3                     | 3
            """)
    void readsEachFormat(String format, String location, String body, String expected) {
        assertValue(read(format, location, body.replace("\\r", "\r").replace("\\n", "\n")), expected);
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', quoteCharacter = '`', textBlock = """
            json       | a | {"b": "private"}     | nothing at valueLocation a
            json       | a | {"a": "private"}     | is text
            json       | a | {"a": null}          | is null
            json       | a | {"a": 1e999999999}   | out of range
            json       | a | private              | not in the expected format
            yaml       | a | a: [private          | not in the expected format
            xml        | a | <s><private></s>     | not XML
            prometheus | a | a NaN                | not a usable number
            """)
    void failsWithoutQuotingTheAnswer(String format, String location, String body, String cause) {
        assertFailure(read(format, location, body), Kind.SOURCE).contains(cause).doesNotContain("private");
    }

    @Test
    void getsATokenFromAServerWithItsOwnGrantTypeAndStatus() {
        try (StandIn tokens = StandIn.http(call ->
                        call.form("client_id") == null ? Reply.status(422) : Reply.json("{\"access_token\": \"t\"}"));
                StandIn server = StandIn.http(call -> call.hasBearer("t") ? SEVEN : Reply.status(401))) {
            Map<String, String> auth = Map.of(
                    "oauthTokenURI",
                    tokens.url(),
                    "clientID",
                    "id",
                    "clientSecret",
                    "s",
                    "endpointParams",
                    "grant_type=own");

            assertValue(harness.read("metrics-api", with(depthAt(server.url()), "authModes", "oauth"), auth), 7);
            assertThat(tokens.lastCall().body()).isEqualTo("grant_type=own&client_id=id&client_secret=s");
        }
    }

    @Test
    void anXmlEntityCannotNameALocalFile() {
        Path file = Scratch.file("number", "7");
        assertFailure(
                        read("xml", "a", "<!DOCTYPE s [<!ENTITY e SYSTEM \"" + file.toUri() + "\">]><s><a>&e;</a></s>"),
                        Kind.SOURCE)
                .contains("not XML");
    }

    @Test
    void sendsEachKindOfCredential() {
        try (StandIn server = StandIn.http(_ -> SEVEN)) {
            Map<String, String> auth = Map.of(
                    "username",
                    "u",
                    "password",
                    "p:é",
                    "token",
                    "t0",
                    "apiKey",
                    "k",
                    "customAuthHeader",
                    "X-Own",
                    "customAuthValue",
                    "v");

            assertValue(
                    harness.read("metrics-api", with(depthAt(server.url()), "authMode", "basic, apiKey, custom"), auth),
                    7);
            assertThat(server.lastCall().hasBasic("u", "p:é")).isTrue();
            assertThat(Stream.of("X-API-KEY", "X-Own").map(server.lastCall()::header))
                    .containsExactly("k", "v");

            assertValue(harness.read("metrics-api", with(depthAt(server.url()), "authModes", "bearer"), auth), 7);
            assertThat(server.lastCall().hasBearer("t0")).isTrue();
            assertThat(server.lastCall().header("X-API-KEY")).isNull();

            assertFailure(
                            harness.read("metrics-api", with(depthAt(server.url()), "authModes", "bearer,basic"), auth),
                            Kind.INVALID)
                    .contains("only one of");
            assertFailure(
                            harness.read("metrics-api", with(depthAt(server.url()), "authModes", "tls"), auth),
                            Kind.CREDENTIAL)
                    .contains("cert is required", "key is required");
        }
    }

    @Test
    void presentsAClientCertificate() {
        var authority = new Certificates();
        Certificates.Identity client = authority.client("sluice");
        try (StandIn server = StandIn.mutualTls(authority.server().sslContext(), _ -> SEVEN)) {
            Map<String, String> auth =
                    Map.of("ca", authority.caPem(), "cert", client.certPem(), "key", client.keyPem());
            assertValue(harness.read("metrics-api", with(depthAt(server.url()), "authMode", "tls"), auth), 7);
            assertFailure(harness.read("metrics-api", depthAt(server.url()), auth), Kind.SOURCE)
                    .contains("127.0.0.1");
        }
    }

    @Test
    void keepsAnOAuthTokenUntilItIsDueOrRefused() {
        var now = new AtomicReference<>(Instant.parse("2026-01-01T00:00:00Z"));
        harness.clock(((InstantSource) now::get).withZone(ZoneOffset.UTC));
        var issued = new AtomicInteger();
        try (StandIn tokens = StandIn.http(call -> "s&1".equals(call.form("client_secret"))
                        ? Reply.json(
                                "{\"access_token\": \"t" + issued.incrementAndGet() + "\", \"expires_in\": \"100\"}")
                        : Reply.status(401));
                StandIn server = StandIn.http(call -> call.hasBearer("t" + issued.get()) ? SEVEN : Reply.status(401))) {
            Map<String, String> metadata = with(depthAt(server.url()), "authModes", "oauth");
            Map<String, String> auth = Map.of(
                    "oauthTokenURI",
                    tokens.url(),
                    "clientID",
                    "id",
                    "clientSecret",
                    "s&1",
                    "scopes",
                    "a,b",
                    "endpointParams",
                    "audience=x");
            OpenTrigger trigger = harness.open("metrics-api", metadata, auth);

            assertValue(trigger.read(), 7);
            assertThat(Stream.of("grant_type", "scope", "audience").map(tokens.lastCall()::form))
                    .containsExactly("client_credentials", "a b", "x");
            now.set(now.get().plusSeconds(49));
            assertValue(harness.read("metrics-api", with(metadata, "targetValue", "9"), auth), 7);
            assertThat(issued).hasValue(1);

            now.set(now.get().plusSeconds(1));
            assertValue(trigger.read(), 7);
            assertThat(issued).hasValue(2);

            issued.incrementAndGet();
            assertFailure(trigger.read(), Kind.CREDENTIAL).contains("401");
            assertValue(trigger.read(), 7);

            assertFailure(harness.read("metrics-api", metadata, with(auth, "clientSecret", "wrong")), Kind.CREDENTIAL)
                    .contains("token endpoint");
        }
    }

    private Reading read(String format, String location, String body) {
        try (StandIn server = StandIn.http(_ -> Reply.text(body))) {
            return harness.read(
                    "metrics-api", with(depthAt(server.url()), "format", format, "valueLocation", location));
        }
    }

    private static Map<String, String> depthAt(String url) {
        return Map.of("url", url, "valueLocation", "depth", "targetValue", "5");
    }
}
