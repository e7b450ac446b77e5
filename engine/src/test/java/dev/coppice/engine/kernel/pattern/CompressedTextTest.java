package dev.coppice.engine.kernel.pattern;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import dev.coppice.engine.kernel.text.LetterCase;
import dev.coppice.engine.kernel.text.TextLengths;
import dev.coppice.engine.kernel.text.TextSlices;
import dev.coppice.engine.kernel.text.Utf8;
import dev.coppice.storage.core.automaton.DfaMatcher;
import dev.coppice.storage.core.automaton.RangeDfa;
import dev.coppice.storage.core.set.Range;
import dev.coppice.storage.core.set.RangeSet;
import dev.coppice.storage.core.type.DataType;
import dev.coppice.storage.core.vector.TextVector;
import java.util.Arrays;
import java.util.List;
import java.util.Random;
import java.util.function.IntUnaryOperator;
import java.util.function.ToLongFunction;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;

/** What works on compressed text, or on all entries at once, must agree with plain strings. */
class CompressedTextTest {
  private final Random random = new Random(Long.getLong("seed", 1));
  private final RandomTexts texts = new RandomTexts(random, "aaaabbbAé€😀");

  @Test
  void decodesMeasuresAndCuts() {
    for (int trial = 0; trial < 60; trial++) {
      List<String> rows = texts.draw(random.nextInt(1, 150), trial % 10 == 0 ? 900 : 30);
      TextVector vector = texts.compressed(rows);
      long[] lengths = each(rows, row -> row.codePoints().count());
      assertThat(TextLengths.inCharacters(vector)).isEqualTo(lengths);
      assertThat(TextLengths.inBytes(vector))
          .isEqualTo(each(rows, row -> row.getBytes(UTF_8).length));
      int count = random.nextInt(5);
      TextSlices starts = TextSlices.upTo(count, vector, null).first(each(rows, row -> count));
      assertThat(stringsOf(TextVector.plain(DataType.TEXT, TextSlices.join(starts), null)))
          .isEqualTo(rows.stream().map(row -> Utf8.of(row).first(count).toString()).toList());
      int[] few = IntStream.range(0, rows.size()).filter(row -> random.nextInt(4) == 0).toArray();
      assertThat(stringsOf(vector.take(few, few.length)))
          .isEqualTo(Arrays.stream(few).mapToObj(rows::get).toList());
      assertThat(stringsOf(vector)).isEqualTo(rows);
      assertThat(TextLengths.inCharacters(vector)).isEqualTo(lengths);
    }
  }

  @Test
  void takingFewRowsDecodesNoOthers() {
    TextVector vector = texts.compressed(texts.draw(100, 30));
    assertThat(vector.take(new int[] {3, 50}, 2).entries().size()).isEqualTo(2);
    assertThat(vector.compressed()).isNotNull();
  }

  @Test
  void likeAgreesWithMatchingRowByRow() {
    RandomTexts rowsOf = new RandomTexts(random, "aaAbéÉ😀kK\u212Aİi");
    RandomTexts patterns = new RandomTexts(random, "aabÉ😀Ki%%%%_");
    for (int trial = 0; trial < 400; trial++) {
      String source = patterns.draw(5);
      LikePattern pattern = new LikePattern(source, null, trial % 2 == 0);
      List<String> rows = rowsOf.draw(ProgramDfa.LEAST_ROWS, 7);
      long[] expected = each(rows, row -> pattern.matches(Utf8.of(row)) ? 1 : 0);
      assertThat(pattern.matchAll(rowsOf.compressed(rows))).as(source).isEqualTo(expected);
      assertThat(pattern.matchAll(RandomTexts.plain(rows))).as(source).isEqualTo(expected);
    }
  }

  @Test
  void rangesAgreeWithTheirSet() {
    for (int trial = 0; trial < 300; trial++) {
      List<Range> ranges = Stream.generate(this::range).limit(random.nextInt(4)).toList();
      RangeSet given = RangeSet.of(DataType.TEXT, ranges);
      RangeSet set = random.nextBoolean() ? given : given.complement();
      List<String> rows = texts.draw(60, 4);
      TextVector plain = RandomTexts.plain(rows);
      DfaMatcher matcher = new DfaMatcher(new RangeDfa(set.ranges()));
      assertThat(matcher.test(texts.compressed(rows), undecided -> new long[0]))
          .as("%s", set)
          .isEqualTo(
              IntStream.range(0, rows.size())
                  .mapToLong(row -> set.contains(plain, row) ? 1 : 0)
                  .toArray());
    }
  }

  @Test
  void theCaseOfEveryLetterChangesAsJavaSays() {
    for (int first = 0; first < 0x20000; first += first < 0x3000 ? 16 : 2048) {
      int[] block =
          IntStream.range(first, first + (first < 0x3000 ? 16 : 2048))
              .filter(each -> Character.getType(each) != Character.SURROGATE)
              .toArray();
      List<String> rows = List.of("@Az[`", new String(block, 0, block.length), "aZ{");
      assertThat(stringsOf(LetterCase.UPPER.of(RandomTexts.plain(rows))))
          .isEqualTo(changed(rows, Character::toUpperCase));
      assertThat(stringsOf(LetterCase.LOWER.of(RandomTexts.plain(rows))))
          .isEqualTo(changed(rows, Character::toLowerCase));
    }
    // ILIKE looks no further for capitals, and takes the lower case of a letter to be its own.
    assertThat(
            IntStream.rangeClosed(0, Character.MAX_CODE_POINT)
                .filter(each -> Character.toLowerCase(each) != each))
        .allMatch(
            each ->
                each < 0x20000
                    && Character.toLowerCase(Character.toLowerCase(each))
                        == Character.toLowerCase(each));
  }

  private Range range() {
    return random.nextInt(3) == 0
        ? Range.point(texts.draw(3))
        : new Range(end(), random.nextBoolean(), end(), random.nextBoolean());
  }

  private String end() {
    return random.nextInt(8) == 0 ? null : texts.draw(3);
  }

  private static List<String> changed(List<String> rows, IntUnaryOperator change) {
    return rows.stream()
        .map(row -> row.codePoints().map(change).toArray())
        .map(all -> new String(all, 0, all.length))
        .toList();
  }

  private static long[] each(List<String> rows, ToLongFunction<String> value) {
    return rows.stream().mapToLong(value).toArray();
  }

  private static List<Object> stringsOf(TextVector vector) {
    return IntStream.range(0, vector.size()).mapToObj(vector::get).toList();
  }
}
