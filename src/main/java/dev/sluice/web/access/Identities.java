package dev.sluice.web.access;

import java.time.Duration;
import java.util.Optional;
import java.util.regex.Pattern;
import org.springframework.context.annotation.Lazy;
import org.springframework.stereotype.Component;

/** Finds who presented a token. A token that is revoked or runs out stops working here within ten seconds. */
@Lazy
@Component
class Identities {

    /** The characters that may stand in a header and in a cookie. Anything else is no token, and is not looked up. */
    private static final Pattern TOKEN = Pattern.compile("[\\p{Graph}&&[^\",;\\\\]]{1,16384}");

    private final Reviews reviews;
    private final LoginLink link;
    private final Answers<String, Optional<Caller>> callers;

    Identities(Reviews reviews, LoginLink link) {
        this.reviews = reviews;
        this.link = link;
        callers = new Answers<>(Duration.ofSeconds(10), 1_000, this::review);
    }

    Optional<Caller> identify(String token) {
        if (LoginLink.isSession(token) && !link.isLive(token)) {
            return Optional.empty();
        }
        return TOKEN.matcher(token).matches() ? callers.to(token) : Optional.empty();
    }

    private Optional<Caller> review(String token) {
        return LoginLink.isSession(token)
                ? Optional.of(new Caller(reviews.self(), null))
                : reviews.ownerOf(token).map(user -> new Caller(user, token));
    }
}
