package dev.coppice.storage.format.column;

import static org.assertj.core.api.Assertions.assertThat;

import dev.coppice.storage.catalog.table.Column;
import dev.coppice.storage.core.type.DataType;
import dev.coppice.storage.core.vector.TextArray;
import dev.coppice.storage.core.vector.Vector;
import dev.coppice.storage.core.vector.Vectors;
import dev.coppice.storage.format.arrow.ArrowColumn;
import dev.coppice.storage.format.arrow.ColumnEncoding;
import dev.coppice.storage.format.arrow.ColumnPart;
import dev.coppice.storage.format.encode.EncodedColumn;
import dev.coppice.storage.format.fsst.FsstEncoder;
import dev.coppice.storage.format.fsst.FsstSymbol;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collections;
import java.util.List;
import java.util.Random;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;

class FsstColumnTest {
  /** Where code points of 1, 2, 3 and 4 bytes end. */
  private static final int[] CODE_POINT_LIMITS = {0x80, 0x800, 0x10000, 0x110000};

  static IntStream seeds() {
    return IntStream.range(0, 30);
  }

  @ParameterizedTest
  @MethodSource("seeds")
  void anyRowsReadAsTheyWereWritten(int seed) {
    Random random = new Random(seed);
    List<String> words = new ArrayList<>(List.of("\0", "\0\0\0\0"));
    for (int count = 2 + random.nextInt(15); count > 0; count--) {
      words.add(noise(random, 1 + random.nextInt(4)));
    }
    List<String> values = new ArrayList<>();
    for (int row = 0; row < 8000; row++) {
      String value = phrase(random, words, 8 + random.nextInt(40));
      values.add(
          switch (random.nextInt(50)) {
            case 0 -> seed % 2 == 0 ? null : "";
            case 1 -> noise(random, random.nextInt(20));
            // The row ends within a symbol.
            case 2, 3 -> value.substring(0, value.offsetByCodePoints(0, random.nextInt(8)));
            default -> value;
          });
    }
    values.set(random.nextInt(values.size()), phrase(random, words, 50_000));
    values.set(random.nextInt(values.size()), noise(random, 3000));

    StoredColumn column = compressed(values);
    assertReads(column, SelectionVector.ofRun(0, values.size()), values);
    for (int trial = 0; trial < 20; trial++) {
      int first = random.nextInt(values.size());
      assertReads(
          column, SelectionVector.ofRun(first, random.nextInt(values.size() - first)), values);
      int[] some = random.ints(20L * trial, 0, values.size()).sorted().distinct().toArray();
      SelectionVector listed = new SelectionVector(values.size());
      listed.setListed(some, 0, some.length);
      assertReads(column, listed, values);
    }
  }

  @Test
  void holdsEveryCodePoint() {
    List<String> values = numbered(300_000, "a row much like all the others, numbered ");
    for (int codePoint = 0; codePoint <= Character.MAX_CODE_POINT; codePoint++) {
      int row = codePoint / 4;
      if (!isSurrogate(codePoint)) {
        values.set(row, values.get(row) + Character.toString(codePoint));
      }
    }
    assertReads(compressed(values), SelectionVector.ofRun(0, values.size()), values);
  }

  @Test
  void readsRowsThatShrankFarMoreThanTheRest() {
    List<String> values = numbered(40_000, "number ");
    values.addAll(Collections.nCopies(100, "z".repeat(1000)));
    assertReads(compressed(values), SelectionVector.ofRun(40_000, 100), values);
  }

  @Test
  void holdsOneVeryLongValue() {
    List<String> values = List.of("é樹😀".repeat(500_000));
    assertReads(compressed(values), SelectionVector.ofRun(0, 1), values);
  }

  @Test
  void shrinksWordsToUnderAThird() {
    Random random = new Random(1);
    List<String> words = List.of("oak ", "hazel ", "willow ", "hornbeam ", "ash ", "chestnut ");
    List<String> values = Stream.generate(() -> phrase(random, words, 10)).limit(10_000).toList();
    assertThat(encode(values).part(ColumnPart.VALUES).remaining())
        .isLessThan(values.stream().mapToInt(String::length).sum() / 3);
  }

  @Test
  void leavesLittleTextAndNoisePlain() {
    Random random = new Random(1);
    assertThat(encode(numbered(1000, "number ")).encodings()).startsWith(ColumnEncoding.UTF8);
    assertThat(encode(Stream.generate(() -> noise(random, 30)).limit(10_000).toList()).encodings())
        .startsWith(ColumnEncoding.UTF8);
  }

  @Test
  void noSymbolReachesPastTheEndOfItsRow() {
    FsstEncoder encoder = new FsstEncoder(List.of(FsstSymbol.fromHex("6f616b")));
    TextArray codes = encoder.encode(TextArray.of("oak", "", "elm", "o", "ak"));
    assertThat(Arrays.copyOf(codes.bytes(), codes.byteCount()))
        .containsExactly(0, 255, 'e', 255, 'l', 255, 'm', 255, 'o', 255, 'a', 255, 'k');
    assertThat(IntStream.range(0, codes.size()).map(codes::length)).containsExactly(1, 0, 6, 2, 4);
  }

  private static ArrowColumn encode(List<String> values) {
    return EncodedColumn.of(
            new Column("C", DataType.TEXT, true), List.of(Vectors.of(DataType.TEXT, values)))
        .arrow();
  }

  private static StoredColumn compressed(List<String> values) {
    ArrowColumn arrow = encode(values);
    assertThat(arrow.encodings()).startsWith(ColumnEncoding.FSST);
    return StoredColumn.of(arrow, values.size());
  }

  private static void assertReads(StoredColumn column, SelectionVector rows, List<String> values) {
    Vector read = column.read(rows, DataType.TEXT);
    assertThat(IntStream.range(0, read.size()).mapToObj(read::get).toList())
        .isEqualTo(IntStream.range(0, rows.size()).map(rows::row).mapToObj(values::get).toList());
  }

  private static List<String> numbered(int count, String prefix) {
    return new ArrayList<>(IntStream.range(0, count).mapToObj(row -> prefix + row).toList());
  }

  private static String phrase(Random random, List<String> words, int count) {
    return random.ints(count, 0, words.size()).mapToObj(words::get).collect(Collectors.joining());
  }

  private static String noise(Random random, int length) {
    return IntStream.generate(() -> random.nextInt(CODE_POINT_LIMITS[random.nextInt(4)]))
        .filter(codePoint -> !isSurrogate(codePoint))
        .limit(length)
        .mapToObj(Character::toString)
        .collect(Collectors.joining());
  }

  private static boolean isSurrogate(int codePoint) {
    return codePoint >= Character.MIN_SURROGATE && codePoint <= Character.MAX_SURROGATE;
  }
}
