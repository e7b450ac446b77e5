package dev.coppice.storage.core.set;

import static org.assertj.core.api.Assertions.assertThat;

import dev.coppice.storage.core.type.DataType;
import dev.coppice.storage.core.vector.Vector;
import dev.coppice.storage.core.vector.Vectors;
import java.math.BigDecimal;
import java.time.LocalDate;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.BitSet;
import java.util.List;
import java.util.Random;
import org.junit.jupiter.api.Test;

class ValueSetTest {
  private static final DataType MONEY = DataType.decimal(10, 2);

  @Test
  void noIntegerLiesBetweenTwoNeighbours() {
    RangeSet above = RangeSet.of(DataType.INTEGER, Range.greaterThan(19L));
    assertThat(above.overlap(new Range(10L, true, 20L, false))).isEqualTo(Overlap.NONE);
    assertThat(above.overlap(new Range(20L, true, 30L, false))).isEqualTo(Overlap.ALL);
    assertThat(RangeSet.of(MONEY, Range.greaterThan(19L)).overlap(new Range(10L, true, 20L, false)))
        .isEqualTo(Overlap.SOME);
  }

  @Test
  void anEndIsNeverNarrowedToTheColumnsType() {
    assertThat(RangeSet.of(DataType.INTEGER, Range.point(new BigDecimal("1.5"))).isEmpty())
        .isTrue();
    assertThat(
            RangeSet.of(DataType.INTEGER, Range.atLeast(1e30)).atScale(0).contains(Long.MAX_VALUE))
        .isFalse();
    assertThat(RangeSet.of(MONEY, Range.point(0.1)).atScale(2).contains(10)).isTrue();
    LocalDate day = LocalDate.of(2024, 3, 1);
    RangeSet beforeNoon = RangeSet.of(DataType.DATE, Range.lessThan(day.atTime(12, 0)));
    assertThat(beforeNoon.overlap(Range.point(day))).isEqualTo(Overlap.ALL);
    assertThat(beforeNoon.overlap(Range.atLeast(day.plusDays(1)))).isEqualTo(Overlap.NONE);
  }

  @Test
  void keysAreExactWhateverTheySpan() {
    ValueSet keys =
        KeySet.of(Vectors.of(DataType.INTEGER, List.of(200606L, 200706L)), DataType.INTEGER, false);
    assertThat(keys.overlap(Range.closed(200607L, 200705L))).isEqualTo(Overlap.NONE);
    assertThat(keys.overlap(Range.closed(200606L, 200705L))).isEqualTo(Overlap.SOME);
  }

  @Test
  void wholeKeysDoNotCoverAColumnWithFractions() {
    Vector oneAndTwo = Vectors.of(DataType.INTEGER, List.of(1L, 2L));
    assertThat(KeySet.of(oneAndTwo, DataType.INTEGER, false).overlap(Range.closed(1L, 2L)))
        .isEqualTo(Overlap.ALL);
    assertThat(KeySet.of(oneAndTwo, MONEY, false).overlap(Range.closed(1L, 2L)))
        .isEqualTo(Overlap.SOME);
  }

  @Test
  void aNullKeyAdmitsNullOnlyWhereNullsMatch() {
    Vector keys = Vectors.of(DataType.TEXT, Arrays.asList("a", null));
    assertThat(KeySet.of(keys, DataType.TEXT, false).containsNull()).isFalse();
    assertThat(KeySet.of(keys, DataType.TEXT, true).containsNull()).isTrue();
  }

  @Test
  void theAlgebraAgreesWithBitSets() {
    Random random = new Random(1);
    for (int round = 0; round < 300; round++) {
      BitSet leftBits = new BitSet();
      BitSet rightBits = new BitSet();
      RangeSet left = draw(random, leftBits);
      RangeSet right = draw(random, rightBits);
      LongSet both = RangeSet.intersection(DataType.INTEGER, List.of(left, right)).atScale(0);
      LongSet either = RangeSet.union(DataType.INTEGER, List.of(left, right)).atScale(0);
      LongSet outside = left.complement().atScale(0);
      for (int value = 0; value < 70; value++) {
        assertThat(both.contains(value)).isEqualTo(leftBits.get(value) && rightBits.get(value));
        assertThat(either.contains(value)).isEqualTo(leftBits.get(value) || rightBits.get(value));
        assertThat(outside.contains(value)).isEqualTo(!leftBits.get(value));
      }
      int from = random.nextInt(60);
      assertThat(left.atScale(0).count(from, from + 9))
          .isEqualTo(leftBits.get(from, from + 10).cardinality());
    }
  }

  private static RangeSet draw(Random random, BitSet members) {
    List<Range> ranges = new ArrayList<>();
    for (int i = random.nextInt(5); i > 0; i--) {
      int low = random.nextInt(60);
      int high = low + random.nextInt(8);
      ranges.add(new Range((long) low, true, (long) high, false));
      members.set(low, high);
    }
    return RangeSet.of(DataType.INTEGER, ranges);
  }
}
