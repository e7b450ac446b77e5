package dev.coppice.engine.expression;

import static dev.coppice.engine.expression.Sql.assertFails;
import static dev.coppice.engine.expression.Sql.call;
import static dev.coppice.engine.expression.Sql.text;
import static org.assertj.core.api.Assertions.assertThat;

import dev.coppice.storage.core.error.ErrorCode;
import dev.coppice.storage.core.type.DataType;
import dev.coppice.storage.core.vector.Vectors;
import java.time.LocalDate;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Random;
import java.util.regex.Pattern;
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
  void likeWithAConstantPatternAgreesWithRegularExpressions() {
    Random random = new Random(2);
    for (int trial = 0; trial < 1500; trial++) {
      String letters = List.of("ab", "aabA`é😀", "aaaaaaaab").get(trial % 3);
      String pattern =
          (random.nextBoolean() ? "%" : "")
              + draw(random, letters + (trial % 10 == 0 ? "%_" : "%"), 2 + random.nextInt(14))
              + (random.nextBoolean() ? "%" : "");
      List<String> texts = new ArrayList<>();
      for (int row = 0; row < 40; row++) {
        String filled = pattern.replace("%", draw(random, letters, 12));
        texts.add(row % 4 == 0 ? filled : row == 9 ? null : draw(random, letters, row + 1));
      }
      boolean ignoreCase = trial % 7 == 0;
      Pattern expected =
          Pattern.compile(
              pattern.replaceAll("%+", ".*").replace('_', '.'),
              ignoreCase ? Pattern.CASE_INSENSITIVE : 0);
      int[] rows = random.ints(1 + random.nextInt(60), 0, texts.size()).toArray();
      Sql.Input input = new Sql.Input();
      input.assertTruths(
          call(
              ignoreCase ? "ILIKE" : "LIKE",
              input.add(DataType.TEXT, Vectors.of(DataType.TEXT, texts).take(rows, rows.length)),
              pattern),
          Arrays.stream(rows)
              .mapToObj(texts::get)
              .map(text -> text == null ? null : expected.matcher(text).matches())
              .toList());
    }
  }

  @Test
  void searchesAgreeWithThoseOfString() {
    Random random = new Random(3);
    for (int trial = 0; trial < 3000; trial++) {
      String letters = trial % 2 == 0 ? "a`é😀" : "aaaaaaaaab";
      String text = draw(random, letters, 40);
      String needle = "a" + draw(random, letters, 1 + random.nextInt(12));
      assertThat(text("REPLACE", text, needle, "-")).isEqualTo(text.replace(needle, "-"));
      assertThat(text("ENDS_WITH", text, needle)).isEqualTo(String.valueOf(text.endsWith(needle)));
    }
  }

  @Test
  void aBadPatternIsNoErrorWhileEveryTextIsNull() {
    Sql.Input input = new Sql.Input();
    assertThat(input.evaluate(call("LIKE", input.add(DataType.TEXT, null, null), "a!", "!")))
        .containsExactly(null, null);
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
