package dev.sluice.decision;

import java.util.List;
import java.util.Random;

/** Makes near-misses of valid input, and soup of its pieces. */
public record Mutator(Random random, List<String> samples, List<String> pieces) {

    public String next() {
        var text = new StringBuilder(random.nextInt(4) == 0 ? "" : pick(samples));
        for (int edits = 1 + random.nextInt(text.isEmpty() ? 12 : 3); edits > 0; edits--) {
            int at = random.nextInt(text.length() + 1);
            int end = Math.min(text.length(), at + random.nextInt(4));
            switch (random.nextInt(5)) {
                case 0 -> text.delete(at, end);
                case 1 -> text.insert(at, text.substring(at, end));
                case 2 -> text.insert(at, (char) random.nextInt(random.nextBoolean() ? 128 : 65_536));
                case 3 -> text.replace(at, end, pick(pieces));
                default -> text.insert(at, pick(pieces));
            }
        }
        return text.toString();
    }

    private String pick(List<String> choices) {
        return choices.get(random.nextInt(choices.size()));
    }
}
