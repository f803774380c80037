package dev.sluice.e2e;

import static dev.sluice.testkit.Await.eventually;
import static java.nio.charset.StandardCharsets.US_ASCII;
import static org.assertj.core.api.Assertions.assertThat;

import dev.sluice.testkit.Accounts.Account;
import dev.sluice.testkit.Http;
import dev.sluice.testkit.TestNamespace;
import java.io.IOException;
import java.net.InetAddress;
import java.net.Socket;
import java.net.http.HttpRequest;
import java.net.http.HttpRequest.BodyPublishers;
import java.net.http.HttpResponse;
import java.util.List;
import java.util.regex.Pattern;
import org.junit.jupiter.api.Test;
import tools.jackson.databind.JsonNode;

/** Callers see and do what RBAC lets them do to the resource itself, and nothing else. */
class AccessIT extends WebCase {

    @Test
    void onlyTheProbesAnswerWithoutAValidToken() {
        String url = rig().sluice().url();
        for (String probe : List.of("liveness", "readiness")) {
            assertThat(Http.get(rig().sluice().managementUrl() + "/actuator/health/" + probe)
                            .statusCode())
                    .isEqualTo(200);
        }
        for (String path :
                List.of("/", "/api/v1/resources", "/api/v1/openapi.json", "/actuator/health", "/actuator/prometheus")) {
            assertThat(Http.get(url + path).statusCode()).as(path).isEqualTo(401);
            HttpResponse<String> refusal = get(new Account("nobody", "made-up"), path);
            assertThat(refusal.statusCode()).as(path).isEqualTo(401);
            assertThat(refusal.headers().firstValue("WWW-Authenticate")).hasValue("Bearer");
        }
    }

    @Test
    void aUserOfOneNamespaceLearnsNothingOfAnother() {
        TestNamespace other = rig().plane().namespace("neighbour");
        Scaled mine = following(scaledObject("mine"), gauge(1));
        Scaled theirs = following(new Scaled(rig().sluice(), other, "scaledobjects", "payroll"), gauge(10));
        following(new Scaled(rig().sluice(), other, "scaledobjects", "layoffs"), gauge(1));
        other.kubectl("delete", "scaledobject", "layoffs");
        eventually(() -> assertThat(rig().sluice().get("/deleted").body()).contains("layoffs"));
        Account user = userWho("get,list,patch");

        for (String list : LISTS) {
            HttpResponse<String> answer = get(user, list);
            assertThat(answer.statusCode()).as(list).isEqualTo(200);
            assertThat(answer.body()).as(list).doesNotContain(other.name(), "payroll", "layoffs");
            assertThat(get(user, list + "?namespace=" + other.name()).body()).doesNotContain("payroll", "layoffs");
        }
        JsonNode summary = Http.json(get(user, "/api/v1/summary"));
        assertThat(summary.path("total").asInt()).isEqualTo(1);
        assertThat(summary.path("states").valueStream()).allMatch(count -> count.asInt() == 0);
        assertThat(get(user, "/actuator/prometheus").statusCode()).isEqualTo(403);
        assertThat(get(user, "/actuator/health").statusCode()).isEqualTo(403);
        for (String view : VIEWS_OF_A_RESOURCE) {
            assertThat(get(user, view.replace("%s", mine.path())).statusCode())
                    .as(view)
                    .isEqualTo(200);
            HttpResponse<String> real = get(user, view.replace("%s", theirs.path()));
            HttpResponse<String> imagined = get(user, view.replace("%s", theirs.path() + "x"));
            assertThat(real.statusCode()).as(view).isEqualTo(403);
            assertThat(imagined.body().replace("payrollx", "payroll")).isEqualTo(real.body());
        }
        String uid = theirs.api().path("uid").asString();
        assertThat(get(user, "/api/v1" + mine.path() + "/decisions?uid=" + uid).statusCode())
                .isEqualTo(404);
        assertThat(post(user, "/api/v1" + theirs.path() + "/pause").statusCode())
                .isEqualTo(403);
        assertThat(post(user, "/api/v1" + theirs.path() + "/replay", "application/yaml", "spec: {}")
                        .statusCode())
                .isEqualTo(403);
        other.kubectl("delete", "scaledobject", "payroll");
    }

    @Test
    void aUserWhoIsGrantedOneNameSeesThatResourceAlone() {
        following(scaledObject("granted"), gauge(1));
        Scaled withheld = following(scaledObject("withheld"), gauge(1));
        Account user = rig().plane().accounts().newUser();
        namespace.kubectl(
                "create", "role", "one", "--verb=get", "--resource=scaledobjects.keda.sh", "--resource-name=granted");
        namespace.kubectl("create", "rolebinding", "one", "--role=one", "--user=" + user.name());

        eventually(() -> assertThat(Http.json(get(user, "/api/v1/resources")).path("items"))
                .extracting(item -> item.path("name").asString())
                .containsExactly("granted"));
        assertThat(get(user, withheld.path()).statusCode()).isEqualTo(403);
    }

    @Test
    void aReaderIsOfferedNoActionAndCanTakeNone() {
        Scaled worker = following(scaledObject("worker"), gauge(1));
        Account reader = userWho("get,list");

        assertThat(get(reader, worker.path()).body()).contains("Why 1 replica?").doesNotContain("data-action");
        for (String action : List.of("/pause", "/resume", "/read")) {
            assertThat(post(reader, "/api/v1" + worker.path() + action).statusCode())
                    .isEqualTo(403);
        }
        assertThat(worker.manifest().at("/metadata/annotations").propertyNames())
                .noneMatch(name -> name.contains("paused") || name.contains("read-now"));
    }

    @Test
    void aSessionEndsWithItsToken() {
        Account robot = rig().plane().accounts().serviceAccount(namespace.name(), "robot");
        HttpResponse<String> login = signIn(robot, "/deleted");
        assertThat(login.headers().firstValue("Set-Cookie").orElseThrow()).contains("HttpOnly", "SameSite=Lax");
        assertThat(login.headers().firstValue("Location")).hasValue("/deleted");
        assertThat(Http.send(withCookie(login, "/")).statusCode()).isEqualTo(200);

        namespace.kubectl("delete", "serviceaccount", "robot");

        eventually(
                () -> assertThat(Http.send(withCookie(login, "/")).statusCode()).isEqualTo(401));
    }

    @Test
    void signingInNeverLeadsToAnotherSite() {
        Account user = rig().plane().accounts().newUser();
        for (String next : List.of("//example.com", "/%5Cexample.com", "https://example.com", "/%09/example.com")) {
            assertThat(signIn(user, next).headers().firstValue("Location")).hasValue("/");
        }
    }

    @Test
    void aCookieChangesNothingWithoutItsOwnCsrfToken() {
        Scaled worker = following(scaledObject("worker"), gauge(1));
        HttpResponse<String> login = signIn(userWho("get,patch"), "/");
        HttpResponse<String> strangers = signIn(rig().plane().accounts().newUser(), "/");
        var read = withCookie(login, "/api/v1" + worker.path() + "/read").POST(BodyPublishers.noBody());

        assertThat(Http.send(read).statusCode()).isEqualTo(403);
        read.setHeader("X-XSRF-TOKEN", csrfToken(Http.send(withCookie(strangers, "/"))));
        assertThat(Http.send(read).statusCode()).isEqualTo(403);
        read.setHeader("X-XSRF-TOKEN", csrfToken(Http.send(withCookie(login, "/"))));
        assertThat(Http.send(read).statusCode()).isEqualTo(204);
    }

    @Test
    void pagesAllowNoInlineOrForeignCode() {
        assertThat(rig().sluice()
                        .get("/")
                        .headers()
                        .firstValue("Content-Security-Policy")
                        .orElseThrow())
                .contains("default-src 'none'", "script-src 'self';", "style-src 'self';", "frame-ancestors 'none'");
    }

    @Test
    void onLoopbackAForeignHostNameIsRefused() throws IOException {
        assertThat(answerToHost("localhost")).startsWith("HTTP/1.1 200");
        assertThat(answerToHost("rebound.example")).startsWith("HTTP/1.1 403").contains("server.address");
    }

    private String answerToHost(String host) throws IOException {
        try (var socket = new Socket(
                InetAddress.getLoopbackAddress(), rig().sluice().server().port())) {
            socket.getOutputStream()
                    .write(("GET /login HTTP/1.1\r\nConnection: close\r\nHost: " + host + "\r\n\r\n")
                            .getBytes(US_ASCII));
            return new String(socket.getInputStream().readAllBytes(), US_ASCII);
        }
    }

    private HttpResponse<String> signIn(Account user, String next) {
        HttpResponse<String> form = Http.get(rig().sluice().url() + "/login");
        return Http.send(withCookie(form, "/login")
                .header("Content-Type", "application/x-www-form-urlencoded")
                .POST(BodyPublishers.ofString(
                        "token=" + user.token() + "&next=" + next + "&_csrf=" + csrfToken(form))));
    }

    private HttpRequest.Builder withCookie(HttpResponse<String> from, String path) {
        String cookie = from.headers().firstValue("Set-Cookie").orElseThrow();
        return Http.request(rig().sluice().url() + path).header("Cookie", cookie.substring(0, cookie.indexOf(';')));
    }

    private static String csrfToken(HttpResponse<String> page) {
        return Pattern.compile("name=\"_csrf\" value=\"([^\"]+)")
                .matcher(page.body())
                .results()
                .findFirst()
                .orElseThrow()
                .group(1);
    }
}
