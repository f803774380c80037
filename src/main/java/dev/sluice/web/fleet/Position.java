package dev.sluice.web.fleet;

import dev.sluice.decision.ResourceId.Kind;
import java.nio.charset.StandardCharsets;
import java.util.Base64;
import java.util.Comparator;
import org.springframework.http.HttpStatus;
import org.springframework.web.server.ResponseStatusException;

/** A place in a sorted list. As a cursor it stays right when resources before it come and go. */
record Position(int rank, String first, String second, Kind kind) {

    static final Comparator<Position> ASCENDING = Position::compare;

    /** Written out, since a chain of comparators takes several times as long over 10,000 resources. */
    private int compare(Position other) {
        int order = Integer.compare(rank, other.rank);
        order = order != 0 ? order : first.compareTo(other.first);
        order = order != 0 ? order : second.compareTo(other.second);
        return order != 0 ? order : kind.compareTo(other.kind);
    }

    static Position parse(String cursor) {
        try {
            String[] parts = new String(Base64.getUrlDecoder().decode(cursor), StandardCharsets.UTF_8).split("/", -1);
            return new Position(Integer.parseInt(parts[0]), parts[1], parts[2], Kind.valueOf(parts[3]));
        } catch (IllegalArgumentException | IndexOutOfBoundsException e) {
            throw new ResponseStatusException(
                    HttpStatus.BAD_REQUEST, "The parameter cursor must be the \"next\" of an earlier page.", e);
        }
    }

    String cursor() {
        String text = rank + "/" + first + "/" + second + "/" + kind.name();
        return Base64.getUrlEncoder().withoutPadding().encodeToString(text.getBytes(StandardCharsets.UTF_8));
    }
}
