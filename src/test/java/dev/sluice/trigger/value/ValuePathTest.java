package dev.sluice.trigger.value;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.sluice.trigger.ReadException;
import java.util.List;
import java.util.Random;
import java.util.function.Function;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;
import tools.jackson.core.JacksonException;

class ValuePathTest {

    private static final byte[] SHOP = """
            {"depth": 12, "a.b": 3, "@odata.count": 4, "7": 70, "text": "{\\"n\\": 5}", "grid": [[1, 2], [3]],
             "east": {"idle": 0}, "west": {"busy": 9},
             "queues": [
               {"name": "orders", "size": 40, "paused": false, "tags": ["hot", "eu"]},
               {"name": "mail (bulk)", "size": 2.5, "paused": true, "tags": ["eu"]},
               {"name": "order-log", "size": 7, "tags": []}]}""".getBytes(UTF_8);

    private static final String PATHS = """
            depth                                  ; 12
            a\\.b                                  ; 3
            @odata\\.count                         ; 4
            7                                      ; 70
            queues.1.size                          ; 2.5
            queues|2|size                          ; 7
            queues.#                               ; 3
            queues|#                               ; 3
            queues.#.size                          ; [40,2.5,7]
            queues.#.size|0                        ; 40
            queues.#.tags.#                        ; [2,1,0]
            queues.#(name=="orders").size          ; 40
            queues.#( name == "mail (bulk)" ).size ; 2.5
            queues.#[name="order-log"].size        ; 7
            queues.#(size<=7)#|#                   ; 2
            queues.#(size<=7)#.#                   ; []
            queues.#(size>100)#|#                  ; 0
            queues.#(name%"order*")#.size          ; [40,7]
            queues.#(name!%"order*").size          ; 2.5
            queues.#(paused==true).size            ; 2.5
            queues.#(paused==~false)#|#            ; 2
            queues.#(paused)#|#                    ; 2
            queues.#(tags.#(=="eu"))#|#            ; 2
            queues.#(tags.#>1).size                ; 40
            ??st.busy                              ; 9
            que*.0.size                            ; 40
            queues.@reverse.0.size                 ; 7
            grid.@flatten.#                        ; 3
            west.@keys.#                           ; 1
            west.@values.0                         ; 9
            queues.@join.size                      ; 7
            text.@fromstr.n                        ; 5
            @this.depth                            ; 12
            """;

    @ParameterizedTest
    @CsvSource(delimiter = ';', textBlock = PATHS)
    void findsWhatGjsonFinds(String path, String expected) {
        assertThat(ValuePath.parse(path).find(SHOP)).hasToString(expected);
    }

    @ParameterizedTest
    @ValueSource(
            strings = {
                "none",
                "depth.more",
                "queues.3",
                "queues.name",
                "queues.#(size>100).size",
                "west.#",
                "queues.#(size>1)#|size"
            })
    void findsNothingWhereThereIsNothing(String path) {
        assertThat(ValuePath.parse(path).find(SHOP).isMissingNode()).isTrue();
    }

    @ParameterizedTest
    @CsvSource(delimiter = ';', textBlock = """
            a..b            ; empty name at character 3
            a.#(b=="x       ; closing quote
            a.#(b==1        ; expects )
            a.#(b==1)c      ; expects a dot
            {a,b}           ; multipath
            a.@dig:b        ; @dig
            a.@flatten:deep ; with an argument
            """)
    void saysWhatIsWrongWithAPath(String path, String problem) {
        assertThatThrownBy(() -> ValuePath.parse(path))
                .isInstanceOf(IllegalArgumentException.class)
                .hasMessageContaining(problem);
    }

    @Test
    void refusesOversizedAndDeeplyNestedInput() {
        assertThatThrownBy(() -> ValuePath.parse("a.".repeat(1_000_000))).hasMessageContaining("longer than 1000");
        assertThatThrownBy(() -> ValuePath.parse("#(".repeat(400))).hasMessageContaining("more than 8 deep");
        assertThatThrownBy(
                        () -> ValuePath.parse("@this").find("[".repeat(100_000).getBytes(UTF_8)))
                .hasMessageContaining("nesting depth");
        assertThatThrownBy(() -> Locator.prometheus("a{b=~\"((c{1000}){1000}){1000}\"}"))
                .hasMessageContaining("repeats too much");
    }

    @Test
    void aDocumentThatIsCutOffGivesNoNumber() {
        assertThatThrownBy(() -> ValuePath.parse("depth").find("{\"depth\": 12".getBytes(UTF_8)))
                .isInstanceOf(JacksonException.class);
    }

    @Test
    void mutatedLocationsAndDocumentsGiveANumberOrAStatedFailure() {
        var random = new Random(20);
        List<String> paths = PATHS.lines()
                .map(line -> line.substring(0, line.indexOf(';')).strip())
                .toList();
        record Sample(Function<String, Locator> format, List<String> locations, String document) {}
        List<Sample> samples = List.of(
                new Sample(Locator::json, paths, new String(SHOP, UTF_8)),
                new Sample(
                        Locator::yaml,
                        paths,
                        "depth: 12\nqueues:\n- {name: orders, size: .inf}\n- &a {size: 0x1F}\n- *a\n"),
                new Sample(Locator::xml, List.of("s.q.1.n", "q.a"), "<s><q a='1'><n>2</n></q><q><n>3</n></q></s>"),
                new Sample(
                        Locator::prometheus,
                        List.of("d{q=\"a\",r=~'b.*'}", "d"),
                        "# HELP d x\nd{q=\"a\",r=\"b\\\"c\"} 4 17\n"));
        int numbers = 0;
        int refused = 0;
        for (int round = 0; round < 8000; round++) {
            Sample sample = samples.get(round % 2 == 0 ? 0 : random.nextInt(samples.size()));
            String location = mutate(
                    sample.locations().get(random.nextInt(sample.locations().size())), random);
            Locator locator;
            try {
                locator = sample.format().apply(location);
            } catch (IllegalArgumentException e) {
                assertThat(e)
                        .as(location)
                        .isExactlyInstanceOf(IllegalArgumentException.class)
                        .message()
                        .isNotBlank();
                refused++;
                continue;
            }
            try {
                locator.find(mutate(sample.document(), random).getBytes(UTF_8));
                numbers++;
            } catch (ReadException | JacksonException e) {
                assertThat(e).message().isNotBlank();
            }
        }
        assertThat(List.of(numbers, refused)).allMatch(count -> count > 200);
    }

    private static String mutate(String text, Random random) {
        String alphabet = ".|#()[]{}<>=!%*?@~\\\"' ,:&/-01ae\né";
        var mutated = new StringBuilder(text);
        for (int edits = random.nextInt(3); edits > 0 && !mutated.isEmpty(); edits--) {
            int at = random.nextInt(mutated.length());
            switch (random.nextInt(3)) {
                case 0 -> mutated.deleteCharAt(at);
                case 1 -> mutated.insert(at, alphabet.charAt(random.nextInt(alphabet.length())));
                default -> mutated.insert(at, mutated.substring(random.nextInt(at + 1), at));
            }
        }
        return mutated.toString();
    }
}
