package dev.sluice.e2e;

import static com.microsoft.playwright.assertions.PlaywrightAssertions.assertThat;
import static dev.sluice.testkit.Await.eventually;
import static org.assertj.core.api.Assertions.assertThat;

import com.microsoft.playwright.Locator;
import dev.sluice.testkit.Accounts.Account;
import dev.sluice.testkit.Http;
import dev.sluice.testkit.LocalGauge;
import dev.sluice.testkit.TestNamespace;
import java.util.List;
import java.util.regex.Pattern;
import org.junit.jupiter.api.Test;

/** The dashboard as a person uses it. */
class DashboardIT extends BrowserCase {

    @Test
    void aWrongTokenIsRefusedAndARightOneLeadsToThePageAskedFor() {
        page.navigate(rig().sluice().url() + "/deleted");
        page.getByLabel("Token").fill("made-up");
        button("Sign in").click();
        awaitText("main [role=alert]", "does not accept this token");

        page.getByLabel("Token").fill(" Bearer " + userWho("get,list").token() + " ");
        page.keyboard().press("Enter");
        awaitText("h1", "Deleted resources");

        link("Resources").click();
        awaitText("#nothing", "Nothing to show yet");
        button("Sign out").click();
        page.navigate(rig().sluice().url());
        awaitText("h1", "Sign in");
    }

    @Test
    void thePrintedLinkSignsInOnceAndSigningOutEndsItsSession() {
        String link = latestLink();
        page.navigate(link);
        awaitText("#totals", "All resources");
        var session = page.context().cookies().getFirst();
        assertThat(Http.get(link).body()).contains("This link has been used");

        button("Sign out").click();

        awaitText("h1", "Sign in");
        assertThat(Http.send(Http.request(rig().sluice().url()).header("Cookie", session.name + "=" + session.value))
                        .statusCode())
                .isEqualTo(401);
        eventually(() -> assertThat(latestLink()).isNotEqualTo(link));
    }

    @Test
    void theOverviewUpdatesWithoutLosingScrollFocusOrSelectionAndShowsNoOtherNamespace() {
        LocalGauge backlog = gauge(2);
        following(scaledObject("alpha"), gauge(1));
        following(scaledObject("omega"), backlog);
        page.setViewportSize(1360, 300);
        signIn(userWho("get,list"), "/");
        TestNamespace other = rig().plane().namespace("neighbour");
        following(new Scaled(rig().sluice(), other, "scaledobjects", "payroll"), gauge(1));
        link("omega").focus();
        Object scroll = page.evaluate("scrollTo(0, 90), scrollY");

        backlog.breakDown();
        assertThat(page.locator("#rows .name")).hasText(new String[] {"omega", "alpha"});
        assertThat(link("omega")).isFocused();
        assertThat(page.evaluate("scrollY")).isEqualTo(scroll).isEqualTo(90);
        assertThat(page.content()).doesNotContain(other.name(), "payroll");
        other.kubectl("delete", "scaledobject", "payroll");

        row("omega").locator(".why p").selectText();
        Object selected = page.evaluate("getSelection().toString()");
        backlog.set(3);
        awaitText("#live", "Held");
        eventually(() -> assertThat(namespace.replicas("omega")).isEqualTo(3));
        assertThat(page.evaluate("getSelection().toString()")).isEqualTo(selected);
        page.evaluate("getSelection().removeAllRanges()");
        assertThat(row("omega")).containsText("3 of 10");
    }

    @Test
    void anOpenPageSaysWhenItIsOutOfDateAndLeavesWhenItsSessionEnds() {
        signIn(rig().plane().accounts().newUser(), "/");

        page.context().setOffline(true);
        awaitText("#stale", "Sluice does not answer", "out of date");
        page.context().setOffline(false);
        assertThat(page.locator("#stale")).isHidden();

        page.context().clearCookies();
        awaitText("h1", "Sign in");
    }

    @Test
    void searchAndOrderLiveInTheAddress() {
        following(scaledObject("alpha"), gauge(1));
        following(scaledObject("omega"), gauge(1));
        signIn(userWho("get,list"), "/?sort=name");
        Locator names = page.locator("#rows .name");

        link("Resource").click();
        assertThat(names).hasText(new String[] {"omega", "alpha"});
        page.keyboard().press("/");
        page.keyboard().type("ALP");
        assertThat(names).hasText(new String[] {"alpha"});
        assertThat(page.locator("#search")).isFocused();

        page.reload();
        assertThat(page.url()).endsWith("/?sort=name&reverse=true&q=ALP");
        assertThat(names).hasText(new String[] {"alpha"});
        page.goBack();
        assertThat(names).hasText(new String[] {"alpha", "omega"});
        assertThat(page.locator("#search")).isEmpty();
    }

    @Test
    void pausingAtASizeHoldsItAndTheTimelineSaysWhoDidIt() {
        Scaled worker = following(scaledObject("worker"), gauge(2));
        Account user = userWho("get,list,patch");
        signIn(user, worker.path());

        page.getByText("Pause at…").click();
        page.locator("#replicas").fill("6");
        button("Set and pause").click();

        awaitText("#heading .states", "Paused");
        assertThat(page.locator("#current")).hasText("6");
        awaitText("#timeline", user.name() + " paused at 6");
        assertThat(namespace.replicas("worker")).isEqualTo(6);

        button("Resume").click();
        assertThat(page.locator("#current")).hasText("2");
    }

    @Test
    void markupInNamesAndErrorsStaysText() {
        String markup = "<img src=x id=planted>";
        namespace.deployment("worker", 1);
        Scaled worker = scaledObject("worker")
                .scaling(
                        "triggers:",
                        "  - " + gauge(1).trigger().replaceFirst("\\{", "{name: '" + markup + "', "),
                        "  - {type: '</p>" + markup + "', metadata: {}}");
        eventually(() -> assertThat(worker.decisions()).isNotEmpty());
        signIn(userWho("get,list"), "/");

        assertThat(row("worker")).containsText(markup);
        assertThat(page.locator("#planted")).hasCount(0);
        link("worker").click();
        for (String part : new String[] {"#why", "#triggers", "#advice", "#timeline", "#charts"}) {
            awaitText(part, markup);
        }
        assertThat(page.locator("#planted")).hasCount(0);
        link("What if").click();
        button("Replay").click();
        awaitText("#result", markup);
        assertThat(page.locator("#planted")).hasCount(0);
        page.navigate(rig().sluice().url() + "/?q=%22%3E%3Cimg+id%3Dplanted%3E&namespace=%3Cimg+id%3Dplanted%3E");
        awaitText("#no-match", "No resource matches");
        assertThat(page.locator("#planted")).hasCount(0);
    }

    @Test
    void whatIfShowsBothSizesAndAPatchThatWorksButChangesNothingItself() {
        Scaled worker = following(scaledObject("worker"), gauge(4));
        worker.awaitDecision("ScaledOut");
        signIn(userWho("get,list"), worker.path());
        link("What if").click();
        Locator editor = page.locator("#manifest");
        String manifest = editor.inputValue();

        editor.fill(manifest.replace("maxReplicaCount: 10", "maxReplicaCount: ten"));
        button("Replay").click();
        awaitText("#result", "cannot be replayed", "line ", "maxReplicaCount");

        editor.fill(manifest.replace("targetValue: \"1\"", "targetValue: \"2\""));
        editor.press("Control+Enter");
        assertThat(page.locator("#peak td")).hasText(new String[] {"4", "2"});
        awaitText("#comparison .plot", "Recorded", "With this manifest");
        awaitText("#comparison", "Readings are replayed as recorded");
        assertThat(worker.manifest().at("/metadata/generation").asInt()).isEqualTo(1);

        page.context().grantPermissions(List.of("clipboard-read", "clipboard-write"));
        button("Copy").click();
        awaitText("#toast", "Copied");
        String command = (String) page.evaluate("navigator.clipboard.readText()");
        assertThat(command)
                .startsWith("kubectl patch scaledobjects worker -n " + namespace.name() + " --type=json -p '");
        namespace.kubectl("patch", "scaledobjects", "worker", "--type=json", "-p", command.split("'", -1)[1]);
        eventually(() -> assertThat(namespace.replicas("worker")).isEqualTo(2));
    }

    private String latestLink() {
        return Pattern.compile("http://\\S+/login\\?code=\\w+")
                .matcher(rig().sluice().log())
                .results()
                .toList()
                .getLast()
                .group();
    }
}
