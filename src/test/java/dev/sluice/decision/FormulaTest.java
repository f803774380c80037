package dev.sluice.decision;

import static dev.sluice.decision.Fixtures.number;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.sluice.decision.formula.FormulaException;
import java.math.BigDecimal;
import java.util.List;
import java.util.Map;
import java.util.Random;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** a is 6, b is 4, zero is 0, and gone is nil. */
class FormulaTest {

    private static final List<String> NAMES = List.of("a", "b", "zero", "gone", "my-queue");
    private static final Map<String, BigDecimal> VALUES = Map.of("a", number(6), "b", number(4), "zero", number(0));

    private static BigDecimal compute(String text) {
        return Formula.parse(text, NAMES).evaluate(VALUES).value();
    }

    @ParameterizedTest
    @CsvSource(delimiterString = "=>", textBlock = """
            (a + b) / 2                                 => 5
            a + b * 2 - 1                               => 13
            a - b - 1                                   => 1
            7 / 2                                       => 3.5
            -2 ** 2                                     => -4
            2 ^ 3 ^ 2                                   => 512
            2 ** -1                                     => 0.5
            int(a) % 4                                  => 2
            1_000 * .5 + 1e2                            => 600
            0.1 + 0.2 == 0.3 ? 1 : 0                    => 1
            ceil(2 / 3 * 3)                             => 2
            1 / 3 * 3                                   => 1
            a < 2 ? a + b >= 2 ? 5 : 10 : 0             => 0
            a > 9 ? 1 : b > 3 ? 2 : 3                   => 2
            1 < b < a ? 1 : 0                           => 1
            1 < a < b ? 1 : 0                           => 0
            a > 1 and not (b > 9) || zero > 1 ? 1 : 0   => 1
            b in [1, 4] ? 1 : 0                         => 1
            max(a, b / 1000)                            => 6
            min([a, b], 5)                              => 4
            min(a / zero, 10)                           => 10
            zero > 0 ? a / zero : 1                     => 1
            zero / zero + b                             => 4
            count([a, b], {# > 1}) > 1 ? 5 : 0          => 5
            count([a, b, zero], # > 4)                  => 1
            sum([a, b]) + sum([a, b], # * 2)            => 30
            sum(map(filter([a, b], # > 4), # / 2))      => 3
            sum([a, b], count([1, 2], # > 1) * #)       => 10
            all([a, b], # > 1) && none([a], # > 9) && one([a, b], # > 5) && any([a], true) ? 1 : 0 => 1
            mean([a, b]) + median([1, 9, a]) + len([a]) => 12
            abs(b - a) + floor(1.9) + round(2.5) + int(-1.9) + float(1) => 6
            gone ?? b ?? 8                              => 4
            1 + gone ?? 2                               => 3
            (gone ?? 0) + 1                             => 1
            gone == nil ? 1 : 0                         => 1
            let total = a + b; let half = total / 2; half * half => 25
            if a > 9 { 1 } else if a > 5 { 2 } else { 3 } => 2
            a /* orders */ + b // refunds               => 10
            1e-999999999 + a                            => 6
            """)
    void computes(String formula, String expected) {
        assertThat(compute(formula)).isEqualByComparingTo(expected);
    }

    @ParameterizedTest
    @CsvSource(delimiterString = "=>", quoteCharacter = '`', textBlock = """
            ` `               => the formula is empty
            a +               => the formula ends too soon
            (a + b            => the formula ends where ")" is expected
            a b               => "b" at character 3 is not expected there
            a @ b             => "@" at character 3 is not expected there
            a + c             => "c" at character 5 is not a trigger; the formula can use a, b, zero
            my-queue * 2      => rename it my_queue
            a > b             => gives true or false, not a number
            [a]               => gives a list, not a number
            a % 2             => needs a whole number; wrap it in int()
            a ? 1 : 0         => needs true or false, not a number
            a > 1 ? true + 1 : 0 => needs a number, not true or false
            a ?? b + 1        => cannot follow ?? without parentheses
            sqrt(a)           => is not a function that Sluice has
            abs(a, b)         => takes one argument
            1e999999999       => is out of range
            1e99999999999     => is out of range
            """)
    void refusesWithTheCause(String formula, String message) {
        assertThatThrownBy(() -> Formula.parse(formula, NAMES))
                .isInstanceOf(IllegalArgumentException.class)
                .hasMessageContaining(message);
    }

    @ParameterizedTest
    @CsvSource(delimiterString = "=>", textBlock = """
            gone + 1          => needs a number but got nil
            a / zero          => not finite
            9 ** 9 ** 9 ** 9  => not finite
            1e300 * 1e300     => not finite
            1 % int(zero)     => not finite
            a > 1 ? true : 1  => not a number
            """)
    void failsWhenComputed(String text, String message) {
        Formula formula = Formula.parse(text, NAMES);

        assertThatThrownBy(() -> formula.evaluate(VALUES))
                .isInstanceOf(FormulaException.class)
                .hasMessageContaining(message);
    }

    @Test
    void knowsWhichTriggersItUses() {
        assertThat(Formula.parse("let b = 1; a + b", NAMES).inputs()).containsExactly("a");
    }

    @Test
    void refusesWhatIsTooLongOrTooDeep() {
        assertThatThrownBy(() -> compute("a+".repeat(500_000) + "a")).hasMessageContaining("the limit is 2000");
        for (String opening : List.of("(", "[", "-", "!", "abs(", "2^", "if ", "a>1?1:", "let x=1;", "let x=")) {
            assertThatThrownBy(() -> compute(opening.repeat(200) + "a"))
                    .as(opening)
                    .hasMessageContaining("nested more than 64 deep");
        }
    }

    @Test
    void theLongestFormulaFitsASmallStack() throws InterruptedException {
        var result = new BigDecimal[1];
        var thread = new Thread(null, () -> result[0] = compute("a+".repeat(999) + "a"), "small stack", 512 << 10);
        thread.start();
        thread.join();

        assertThat(result[0]).isEqualByComparingTo("6000");
    }

    @Test
    void stopsAFormulaThatTakesTooMuchWork() {
        String nested = "let l = [1,2,3,4,5,6,7,8,9]; " + "sum(l, ".repeat(20) + "a" + ")".repeat(20);

        assertThatThrownBy(() -> compute(nested)).hasMessageContaining("more than 10000 steps");
    }

    @Test
    void randomAndMutatedInputIsComputedOrRefusedAndNothingElse() {
        var mutator = new Mutator(
                new Random(1),
                List.of(
                        "(a + b) / 2",
                        "a < 2 ? a + b >= 2 ? 5 : 10 : 0",
                        "count([a,b],{#>1}) > 1 ? 5 : 0",
                        "gone ?? b ?? 8",
                        "let x = a ** b; max(x, b / zero)",
                        "if a in [b] { median([]) } else { int(a) % 3 }",
                        "sum(map(filter([a, gone], # != nil), round(#)))"),
                List.of(
                        "a", "b", "zero", "gone", "#", "nil", "true", "0", "1e308", "9e-308", ".", "_", "(", ")", "[",
                        "]", "{", "}", ",", "+", "-", "*", "/", "%", "**", "??", "?", ":", "<", "==", "!", " in ",
                        "let ", ";", "/*", "min(", "mean(", "sum(", "[]"));
        int computed = 0;
        for (int i = 0; i < 30_000; i++) {
            String text = mutator.next();
            try {
                compute(text);
                computed++;
            } catch (FormulaException e) {
                assertThat(e.getMessage()).as(text).isNotBlank();
            } catch (RuntimeException e) {
                throw new AssertionError(text, e);
            }
        }

        assertThat(computed).isGreaterThan(500);
    }
}
