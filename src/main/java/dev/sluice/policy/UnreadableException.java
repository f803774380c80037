package dev.sluice.policy;

import org.jspecify.annotations.Nullable;

/** Text that is not YAML or JSON, or that is past a limit. The message never quotes the text. */
public final class UnreadableException extends IllegalArgumentException {

    private final transient Position position;
    private final transient Finding finding;

    UnreadableException(Position position, Code code, String problem, @Nullable String fix) {
        super("line " + position.line() + ": " + problem + (fix == null ? "" : ". " + fix));
        this.position = position;
        this.finding = code.at("", problem, fix);
    }

    public Position position() {
        return position;
    }

    public Finding finding() {
        return finding;
    }
}
