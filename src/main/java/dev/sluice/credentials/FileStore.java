package dev.sluice.credentials;

import dev.sluice.net.Json;
import dev.sluice.trigger.Credentials;
import dev.sluice.trigger.ReadException;
import dev.sluice.trigger.cloud.Renewed.Held;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.InvalidPathException;
import java.nio.file.Path;
import java.time.Clock;
import java.util.HashMap;
import java.util.Map;
import tools.jackson.core.JacksonException;
import tools.jackson.databind.JsonNode;

/** A JSON object of parameters, in a file below the administrator's directory. */
record FileStore(String directory, String name, Clock clock) implements Store {

    private static final int LARGEST = 1 << 20;

    @Override
    public Held<Map<String, Credentials.Value>> fetch() {
        JsonNode object;
        try {
            object = Json.MAPPER.readTree(Files.readAllBytes(locate()));
        } catch (IOException | InvalidPathException e) {
            throw ReadException.credential("file " + name + " does not exist or cannot be read");
        } catch (JacksonException e) {
            throw ReadException.credential("file " + name + " is not JSON");
        }
        if (!object.isObject()) {
            throw ReadException.credential("file " + name + " is not a JSON object");
        }
        Map<String, Credentials.Value> values = new HashMap<>();
        for (String key : object.propertyNames()) {
            values.put(
                    key,
                    new Credentials.Value(Fields.text(object, key, "file " + name), "file " + name + ", key " + key));
        }
        return Store.rotating(Map.copyOf(values), clock.instant());
    }

    private Path locate() throws IOException {
        if (directory.isBlank()) {
            throw ReadException.invalid("the administrator has not set sluice.credentials.file-directory");
        }
        // Judged before the disk is touched, so that the message says nothing of what exists elsewhere.
        Path relative = Path.of(name).normalize();
        if (relative.isAbsolute() || relative.startsWith("..")) {
            throw outside();
        }
        // A mounted Secret is made of links, so they are followed, and then judged by where they end.
        Path root = Path.of(directory).toRealPath();
        Path file = root.resolve(relative).toRealPath();
        if (!file.startsWith(root)) {
            throw outside();
        }
        if (!Files.isRegularFile(file) || Files.size(file) > LARGEST) {
            throw ReadException.invalid(name + " must be a regular file of at most 1 MiB");
        }
        return file;
    }

    private static ReadException outside() {
        return ReadException.invalid("the path must be relative, and stay below sluice.credentials.file-directory");
    }
}
