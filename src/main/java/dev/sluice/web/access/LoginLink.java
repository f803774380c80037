package dev.sluice.web.access;

import java.nio.charset.StandardCharsets;
import java.security.MessageDigest;
import java.util.HexFormat;
import java.util.Optional;
import org.jspecify.annotations.Nullable;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;
import org.springframework.boot.context.event.ApplicationReadyEvent;
import org.springframework.context.event.EventListener;
import org.springframework.security.crypto.keygen.KeyGenerators;
import org.springframework.stereotype.Component;

/**
 * The link that Sluice prints outside a cluster. Whoever can read its output can read its kubeconfig too, so the link
 * signs in as that user. There is one link or one session at a time, and neither outlives the process.
 */
@Component
class LoginLink {

    private static final Logger LOG = LoggerFactory.getLogger(LoginLink.class);
    private static final String SESSION_PREFIX = "sluice-link.";

    private final Listener listener;
    private @Nullable String code;
    private volatile @Nullable String session;

    LoginLink(Listener listener) {
        this.listener = listener;
    }

    @EventListener(ApplicationReadyEvent.class)
    synchronized void print() {
        if (listener.outsideCluster()) {
            code = random();
            LOG.info("Dashboard (this link signs you in once): {}/login?code={}", listener.url(), code);
        }
    }

    /** Spends the link, and gives the session that it opens. */
    synchronized Optional<String> redeem(String offered) {
        if (!same(code, offered)) {
            return Optional.empty();
        }
        String opened = SESSION_PREFIX + random();
        code = null;
        session = opened;
        return Optional.of(opened);
    }

    /** Ends the link's session, if this is it, and prints a way back in. */
    synchronized void end(String token) {
        if (isLive(token)) {
            session = null;
            print();
        }
    }

    static boolean isSession(String token) {
        return token.startsWith(SESSION_PREFIX);
    }

    boolean isLive(String token) {
        return same(session, token);
    }

    private static boolean same(@Nullable String secret, String offered) {
        return secret != null
                && MessageDigest.isEqual(
                        offered.getBytes(StandardCharsets.UTF_8), secret.getBytes(StandardCharsets.UTF_8));
    }

    private static String random() {
        return HexFormat.of().formatHex(KeyGenerators.secureRandom(20).generateKey());
    }
}
