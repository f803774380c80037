package dev.sluice.web;

import com.microsoft.playwright.Browser;
import com.microsoft.playwright.BrowserType;
import com.microsoft.playwright.Page;
import com.microsoft.playwright.Playwright;
import com.microsoft.playwright.assertions.PlaywrightAssertions;
import dev.sluice.testkit.Programs;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.regex.Pattern;

/** The machine's own Chromium, from {@code -Dsluice.test.chromium} or PATH. No browser is ever downloaded. */
public final class Chromium implements AutoCloseable {
    private static final int PATIENCE_MILLIS = 1000 * Integer.getInteger("sluice.test.patience", 90);

    /** Chromium and htmx also report each request that fails, and tests provoke some. */
    private static final Pattern FAILED_REQUEST =
            Pattern.compile("Failed to load resource|htmx:(sendError|afterRequest)|Response Status Error");

    private final Playwright playwright;
    private final Browser browser;
    private final List<String> complaints = new ArrayList<>();

    public Chromium() {
        Path program = Programs.required("chromium", "sudo apt-get install chromium");
        PlaywrightAssertions.setDefaultAssertionTimeout(PATIENCE_MILLIS);
        playwright = Playwright.create(
                new Playwright.CreateOptions().setEnv(Map.of("PLAYWRIGHT_SKIP_BROWSER_DOWNLOAD", "1")));
        browser = playwright
                .chromium()
                .launch(new BrowserType.LaunchOptions()
                        .setExecutablePath(program)
                        .setArgs(List.of(
                                "--disable-gpu",
                                "--disable-quic",
                                "--no-first-run",
                                "--disable-background-networking",
                                "--disable-component-update",
                                "--disable-sync")));
    }

    /** A window with no cookies. */
    public Page newWindow() {
        Page page = browser.newPage(new Browser.NewPageOptions().setViewportSize(1360, 860));
        page.setDefaultTimeout(PATIENCE_MILLIS);
        page.onPageError(complaints::add);
        page.onConsoleMessage(message -> {
            if (message.type().equals("error")
                    && !FAILED_REQUEST.matcher(message.text()).lookingAt()) {
                complaints.add(message.text());
            }
        });
        return page;
    }

    /** Script errors and breaches of the content security policy since the last call. */
    public List<String> takeComplaints() {
        List<String> taken = List.copyOf(complaints);
        complaints.clear();
        return taken;
    }

    @Override
    public void close() {
        browser.close();
        playwright.close();
    }
}
