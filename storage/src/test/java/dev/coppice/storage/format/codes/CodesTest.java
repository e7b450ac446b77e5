package dev.coppice.storage.format.codes;

import static org.assertj.core.api.Assertions.assertThat;

import dev.coppice.storage.core.set.BitRange;
import dev.coppice.storage.core.set.LongSet;
import dev.coppice.storage.core.type.DataType;
import dev.coppice.storage.core.vector.LongBounds;
import dev.coppice.storage.core.vector.LongVector;
import dev.coppice.storage.core.vector.PackedLongs;
import dev.coppice.storage.format.arrow.ArrowColumn;
import dev.coppice.storage.format.arrow.ColumnEncoding;
import java.util.Arrays;
import java.util.BitSet;
import java.util.Random;
import java.util.function.IntPredicate;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;

class CodesTest {
  private enum Shape {
    RANDOM,
    SHORT_RUNS,
    LONG_RUNS,
    RISING,
    RISING_RUNS,
    FALLING_WITH_JUMPS
  }

  static IntStream bits() {
    return IntStream.rangeClosed(0, 64);
  }

  @ParameterizedTest
  @MethodSource("bits")
  void everyWayOfReadingGivesTheCodesThatWereWritten(int bits) {
    Random random = new Random(bits);
    for (Shape shape : Shape.values()) {
      long[] written = codes(shape, bits, 9000 + random.nextInt(3000), random);
      Codes codes = Codes.of(store(written, bits));
      Lanes lanes = new Lanes();
      for (int trial = 0; trial < 12; trial++) {
        int count = trial == 0 ? written.length : random.nextInt(trial % 2 == 0 ? 70 : 3000);
        int first =
            trial % 3 == 0 ? written.length - count : random.nextInt(written.length - count);
        checkRun(codes, written, first, count, lanes);
        checkRows(codes, written, random.ints(count % 500, 0, written.length).sorted().toArray());
        if (codes.fitInts()) {
          checkFlags(
              codes,
              written,
              trial % 4 == 1 ? first / 8 * 8 : first / 64 * 64,
              count / 64 * 64,
              lanes,
              random);
        }
      }
    }
  }

  @Test
  void eachShapeGetsItsEncoding() {
    assertStored(Shape.RANDOM, 11, 11.1, ColumnEncoding.BIT_PACKED);
    assertStored(Shape.RANDOM, 15, 16.1, ColumnEncoding.BIT_PACKED);
    assertStored(Shape.SHORT_RUNS, 20, 7.2, ColumnEncoding.RUN_LENGTH, ColumnEncoding.BIT_PACKED);
    assertStored(Shape.RISING, 40, 7, ColumnEncoding.DELTA);
    assertStored(Shape.RISING_RUNS, 40, 4, ColumnEncoding.RUN_LENGTH, ColumnEncoding.DELTA);
    assertStored(Shape.FALLING_WITH_JUMPS, 40, 12, ColumnEncoding.DELTA);
  }

  private static void assertStored(
      Shape shape, int bits, double mostBitsEach, ColumnEncoding... encodings) {
    ArrowColumn column = store(codes(shape, bits, 100_000, new Random(1)), bits);
    assertThat(column.encodings()).containsExactly(encodings);
    assertThat(8.0 * Codes.of(column).bytes() / 100_000).isLessThan(mostBitsEach);
  }

  private static void checkRun(Codes codes, long[] written, int first, int count, Lanes lanes) {
    long[] expected = Arrays.copyOfRange(written, first, first + count);
    long[] read = new long[count];
    codes.read(first, count, -7, 10, read);
    assertThat(read).isEqualTo(Arrays.stream(expected).map(code -> (code - 7) * 10).toArray());
    if (codes instanceof BitPackedCodes packed) {
      assertThat(packed.sum(first, count)).isEqualTo(Arrays.stream(expected).sum());
    }
    if (codes.fitInts()) {
      int[] ints = new int[count];
      codes.read(first, count, lanes, ints);
      assertThat(Arrays.stream(ints).asLongStream().toArray()).isEqualTo(expected);
      PackedLongs copy = new PackedLongs(codes.copy(first, count, lanes), count, 0, 1);
      assertThat(new LongVector(DataType.BIGINT, copy, count, null, LongBounds.ALL).values())
          .isEqualTo(expected);
    }
  }

  private static void checkRows(Codes codes, long[] written, int[] rows) {
    long[] expected = Arrays.stream(rows).mapToLong(row -> written[row]).toArray();
    long[] read = new long[rows.length];
    codes.gather(rows, rows.length, 0, 1, read);
    assertThat(read).isEqualTo(expected);
    if (codes.fitInts()) {
      codes.gather(rows, rows.length, rows);
      assertThat(Arrays.stream(rows).asLongStream().toArray()).isEqualTo(expected);
    }
  }

  private static void checkFlags(
      Codes codes, long[] written, int first, int count, Lanes lanes, Random random) {
    int greatest = (int) Unpacking.mask(codes.bits());
    int one = (int) written[random.nextInt(written.length)];
    int other = (int) written[random.nextInt(written.length)];
    int low = Math.min(one, other);
    int high = Math.max(one, other);
    checkTest(
        codes,
        written,
        first,
        count,
        lanes,
        new CodeRange(codes, greatest, low, high),
        code -> code >= low && code <= high);
    if (codes.bits() <= 22) {
      long[] members =
          random
              .ints(1 + random.nextInt(5000), 0, written.length)
              .mapToLong(row -> written[row])
              .toArray();
      if (LongSet.of(members, members.length) instanceof BitRange near) {
        BitRange set = near.covering(new LongBounds(0, greatest)).orElseThrow();
        checkTest(
            codes,
            written,
            first,
            count,
            lanes,
            new CodeBitSet(greatest, set, (int) -set.least()),
            near::contains);
      }
    }
  }

  private static void checkTest(
      Codes codes,
      long[] written,
      int first,
      int count,
      Lanes lanes,
      CodeTest test,
      IntPredicate passes) {
    int[] expected =
        IntStream.range(0, count).filter(at -> passes.test((int) written[first + at])).toArray();
    byte[] flags = new byte[count / 8];
    codes.flag(test, first, count, lanes, flags);
    assertThat(BitSet.valueOf(flags).stream().toArray()).isEqualTo(expected);
    assertThat(codes.sum(first, count, lanes, flags))
        .isEqualTo(Arrays.stream(expected).mapToLong(at -> written[first + at]).sum());
  }

  private static ArrowColumn store(long[] codes, int bits) {
    CodeWriter writer = new CodeWriter(codes.length, Unpacking.mask(bits));
    writer.add(codes, 5);
    writer.add(Arrays.copyOfRange(codes, 5, codes.length), codes.length - 5);
    ArrowColumn.Builder column = new ArrowColumn.Builder();
    writer.finish().addTo(column);
    return column.build("C");
  }

  private static long[] codes(Shape shape, int bits, int count, Random random) {
    long[] codes = new long[count];
    long code = random.nextLong();
    for (int row = 0; row < count; row++) {
      code =
          switch (shape) {
            case RANDOM -> random.nextLong();
            case SHORT_RUNS -> random.nextInt(4) == 0 ? random.nextLong() : code;
            case LONG_RUNS -> random.nextInt(60) == 0 ? random.nextLong() : code;
            case RISING -> code + 1000 + random.nextInt(3);
            case RISING_RUNS -> code + (random.nextInt(4) == 0 ? 1 : 0);
            case FALLING_WITH_JUMPS ->
                random.nextInt(3000) == 0 ? random.nextLong() : code - random.nextInt(9);
          };
      codes[row] = code & Unpacking.mask(bits);
    }
    return codes;
  }
}
