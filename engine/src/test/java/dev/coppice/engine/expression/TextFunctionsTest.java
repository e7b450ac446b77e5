package dev.coppice.engine.expression;

import static dev.coppice.engine.expression.Sql.assertFails;
import static dev.coppice.engine.expression.Sql.call;
import static dev.coppice.engine.expression.Sql.text;
import static org.assertj.core.api.Assertions.assertThat;

import dev.coppice.storage.error.ErrorCode;
import dev.coppice.storage.type.DataType;
import java.time.LocalDate;
import java.util.List;
import java.util.Random;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;

class TextFunctionsTest {
  private static String draw(Random random, String alphabet, int maxLength) {
    int[] characters = alphabet.codePoints().toArray();
    return random
        .ints(random.nextInt(maxLength + 1), 0, characters.length)
        .mapToObj(index -> Character.toString(characters[index]))
        .collect(Collectors.joining());
  }

  @Test
  void likeAgreesWithRegularExpressions() {
    Random random = new Random(1);
    List<String> texts = Stream.generate(() -> draw(random, "aaé😀", 6)).limit(20_000).toList();
    List<String> patterns =
        Stream.generate(() -> draw(random, "aé😀%%_", 5)).limit(texts.size()).toList();
    Sql.Input input = new Sql.Input();
    input.assertTruths(
        call(
            "LIKE",
            input.add(DataType.TEXT, texts.toArray()),
            input.add(DataType.TEXT, patterns.toArray())),
        IntStream.range(0, texts.size())
            .mapToObj(
                row ->
                    texts.get(row).matches(patterns.get(row).replace("%", ".*").replace('_', '.')))
            .toList());
  }

  @Test
  void likeEscapesAndCopesWithManyWildcards() {
    assertThat(text("LIKE", "5%!", "_!%!!", "!")).isEqualTo("true");
    assertThat(text("LIKE", "55", "_!%", "!")).isEqualTo("false");
    assertThat(text("LIKE", "a".repeat(500), "%a".repeat(100) + "b")).isEqualTo("false");
    assertFails(call("LIKE", "a", "a!", "!"), ErrorCode.INVALID_ESCAPE_SEQUENCE);
    assertFails(call("LIKE", "a", "a", "!!"), ErrorCode.INVALID_ESCAPE);
  }

  @Test
  void functionsCountCodePoints() {
    assertThat(text("LENGTH", "Łó😀")).isEqualTo("3");
    assertThat(text("UPPER", "Łódź")).isEqualTo("ŁÓDŹ");
    assertThat(text("LOWER", "A@Z[")).isEqualTo("a@z[");
    assertThat(text("SUBSTR", "Łódź", -3, 2)).isEqualTo("ód");
    assertThat(text("SUBSTR", "Łódź", 0, 2)).isEqualTo("Łó");
    assertThat(text("SUBSTRING", "Łódź", 0, 2)).isEqualTo("Ł");
    assertThat(text("SUBSTRING", "Łódź", 9)).isEmpty();
    assertThat(text("POSITION", "dź", "Łódź")).isEqualTo("3");
    assertThat(text("TRIM", "  a b ")).isEqualTo("a b");
    assertThat(text("LTRIM", "óéóaó", "éó")).isEqualTo("aó");
    assertThat(text("RTRIM", "óaéó", "ó")).isEqualTo("óaé");
    assertThat(text("REPLACE", "aaab", "aa", "é")).isEqualTo("éab");
    assertThat(text("LPAD", 7, 4, "éx")).isEqualTo("éxé7");
    assertThat(text("RPAD", "Łódź", 2)).isEqualTo("Łó");
  }

  @Test
  void onlyConcatPassesOverNulls() {
    assertThat(text("||", "a", null)).isNull();
    assertThat(text("||", 1, LocalDate.of(2007, 1, 5))).isEqualTo("12007-01-05");
    assertThat(text("CONCAT", "a", null, 1)).isEqualTo("a1");
    assertThat(text("CONCAT", null, null)).isNull();
  }
}
