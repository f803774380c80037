package dev.sluice.web.fleet;

import java.util.function.Supplier;
import org.springframework.http.HttpStatus;
import org.springframework.web.server.ResponseStatusException;

/** History, manifests and replay refuse bad input with an IllegalArgumentException whose message is for users. */
public final class Refusals {

    private Refusals() {}

    public static <T> T asBadRequest(Supplier<T> call) {
        try {
            return call.get();
        } catch (IllegalArgumentException e) {
            throw new ResponseStatusException(HttpStatus.BAD_REQUEST, e.getMessage(), e);
        }
    }
}
