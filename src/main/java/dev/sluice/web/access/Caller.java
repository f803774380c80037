package dev.sluice.web.access;

import io.fabric8.kubernetes.api.model.authentication.UserInfo;
import org.jspecify.annotations.Nullable;

/**
 * Somebody whom the API server has recognised.
 *
 * @param token what they presented; null after the login link, which acts as the kubeconfig's user
 */
public record Caller(UserInfo user, @Nullable String token) {

    public String name() {
        return user.getUsername();
    }

    /** The name alone, so that no log line can carry the token. */
    @Override
    public String toString() {
        return name();
    }
}
