package dev.sluice.e2e;

import static com.microsoft.playwright.assertions.PlaywrightAssertions.assertThat;

import com.microsoft.playwright.Locator;
import com.microsoft.playwright.Page;
import com.microsoft.playwright.options.AriaRole;
import dev.sluice.testkit.Accounts.Account;
import dev.sluice.web.Chromium;
import org.assertj.core.api.Assertions;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.TestInstance;
import org.junit.jupiter.api.parallel.Execution;
import org.junit.jupiter.api.parallel.ExecutionMode;

/** A case in Chromium. Any script error or breach of the content security policy fails it. */
// Playwright must be driven from one thread.
@Execution(ExecutionMode.SAME_THREAD)
@TestInstance(TestInstance.Lifecycle.PER_CLASS)
abstract class BrowserCase extends WebCase {
    private Chromium chromium;
    Page page;

    @BeforeAll
    void launch() {
        chromium = new Chromium();
    }

    @BeforeEach
    void openWindow() {
        page = chromium.newWindow();
    }

    @AfterEach
    void closeWindow() {
        page.close();
        Assertions.assertThat(chromium.takeComplaints()).isEmpty();
    }

    @AfterAll
    void quit() {
        chromium.close();
    }

    /** Asks for a page, is sent to the login form, and is brought back. */
    void signIn(Account user, String path) {
        page.navigate(rig().sluice().url() + path);
        page.getByLabel("Token").fill(user.token());
        button("Sign in").click();
        assertThat(page.locator(".who")).hasText(user.name());
        // Without a doctype the browser would lay the page out in quirks mode.
        Assertions.assertThat(page.evaluate("document.compatMode")).isEqualTo("CSS1Compat");
    }

    Locator row(String name) {
        return page.locator("#rows tbody tr").filter(new Locator.FilterOptions().setHas(link(name)));
    }

    Locator link(String name) {
        return page.getByRole(
                AriaRole.LINK, new Page.GetByRoleOptions().setName(name).setExact(true));
    }

    Locator button(String name) {
        return page.getByRole(
                AriaRole.BUTTON, new Page.GetByRoleOptions().setName(name).setExact(true));
    }

    void awaitText(String selector, String... words) {
        for (String word : words) {
            assertThat(page.locator(selector)).containsText(word);
        }
    }
}
