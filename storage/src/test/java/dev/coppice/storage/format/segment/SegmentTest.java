package dev.coppice.storage.format.segment;

import static org.assertj.core.api.Assertions.assertThat;

import dev.coppice.storage.catalog.segment.Segment;
import dev.coppice.storage.catalog.table.Column;
import dev.coppice.storage.catalog.table.Index;
import dev.coppice.storage.catalog.table.Partition;
import dev.coppice.storage.catalog.table.Table;
import dev.coppice.storage.catalog.table.TableDefinition;
import dev.coppice.storage.core.error.CoppiceException;
import dev.coppice.storage.core.set.KeySet;
import dev.coppice.storage.core.set.Overlap;
import dev.coppice.storage.core.set.Range;
import dev.coppice.storage.core.set.RangeSet;
import dev.coppice.storage.core.set.ValueSet;
import dev.coppice.storage.core.type.DataType;
import dev.coppice.storage.core.type.Values;
import dev.coppice.storage.core.vector.Batch;
import dev.coppice.storage.core.vector.RandomColumn;
import dev.coppice.storage.core.vector.RowNumbers;
import dev.coppice.storage.core.vector.Vector;
import dev.coppice.storage.core.vector.Vectors;
import dev.coppice.storage.format.column.RowFilter;
import dev.coppice.storage.format.column.SelectionVector;
import dev.coppice.storage.format.column.StoredColumn;
import dev.coppice.storage.format.index.Postings;
import dev.coppice.storage.format.index.RowBits;
import dev.coppice.storage.partition.PartitionBound;
import java.math.BigDecimal;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Comparator;
import java.util.List;
import java.util.Objects;
import java.util.Random;
import java.util.Set;
import java.util.TreeSet;
import java.util.function.Predicate;
import java.util.stream.IntStream;
import java.util.stream.LongStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;

class SegmentTest {
  private final MemoryFiles files = new MemoryFiles();

  static IntStream seeds() {
    return IntStream.range(0, 150);
  }

  static Table tableOf(DataType... types) {
    List<Column> columns =
        IntStream.range(0, types.length)
            .mapToObj(at -> new Column("C" + at, types[at], true))
            .toList();
    return new Table(
        TableDefinition.of(1, "T", columns)
            .withVersion(1)
            .withIndexes(List.of(new Index("I", List.of(0)))),
        List.of(new Partition(2, "T", PartitionBound.MAXVALUE, 0, List.of())));
  }

  @ParameterizedTest
  @MethodSource("seeds")
  void statisticsTestsAndIndexAgreeWithTheValues(int seed) {
    Random random = new Random(seed);
    DataType type = RandomColumn.TYPES.get(seed % RandomColumn.TYPES.size());
    RandomColumn source = new RandomColumn(random, type);
    List<Object> values = source.values(1 + random.nextInt(random.nextBoolean() ? 200 : 20_000));
    Segment segment = write(type, values);

    try (OpenSegment open = new OpenSegment(segment, files)) {
      StoredColumn column = open.column(0);
      for (DataType working :
          List.of(type, type.narrowedToScale(segment.column(0).statistics().scale()))) {
        Vector read = column.read(SelectionVector.ofRun(0, values.size()), working);
        assertThat(
                IntStream.range(0, values.size())
                    .filter(
                        row ->
                            Objects.compare(
                                    read.get(row),
                                    values.get(row),
                                    Comparator.nullsLast(Values::compare))
                                != 0))
            .isEmpty();
      }
      for (int round = 0; round < 6; round++) {
        boolean withNull = random.nextBoolean();
        TreeSet<Object> keys = new TreeSet<>(Values::compare);
        Stream.generate(source::value)
            .limit(round % 2 == 0 ? 2 : 1 + random.nextInt(2000))
            .forEach(keys::add);
        List<Object> keyRows = new ArrayList<>(keys);
        keyRows.add(null);
        boolean isRange = round % 2 == 0;
        ValueSet set =
            isRange
                ? RangeSet.of(type, new Range(keys.first(), true, keys.last(), false))
                    .withNull(withNull)
                : KeySet.of(Vectors.of(type, keyRows), type, withNull);
        Predicate<Object> member =
            isRange
                ? value ->
                    Values.compare(value, keys.first()) >= 0
                        && Values.compare(value, keys.last()) < 0
                : keys::contains;
        int[] expected =
            IntStream.range(0, values.size())
                .filter(row -> values.get(row) == null ? withNull : member.test(values.get(row)))
                .toArray();

        assertThat(segment.overlap(0, set)).isIn(possibleAnswers(expected.length, values.size()));
        assertThat(tested(column.test(set, type), values.size())).isEqualTo(expected);
        Postings postings = open.index(0).find(column, set, type);
        assertThat(postings.rowCount()).isEqualTo(expected.length);
        assertThat(merged(postings, values.size())).isEqualTo(expected);
      }
    }
  }

  @Test
  void aColumnTakesTheNarrowestWidthAfterScaleAndBase() {
    List<Object> prices =
        LongStream.range(0, 100_000)
            .<Object>mapToObj(n -> BigDecimal.valueOf(7_000_000 + n % 256 * 1000))
            .toList();
    Segment segment = write(DataType.NUMBER, prices);
    assertThat(segment.file().length()).isBetween(100_000L, 103_000L);
    assertThat(segment.column(0).statistics().scale()).isZero();
    assertThat(segment.column(0).statistics().distinct().estimate()).isBetween(220.0, 290.0);
  }

  @Test
  void doublesComeBackBitForBitWhetherOrNotTheyAreDecimals() {
    for (double odd :
        new double[] {
          0.25,
          1e-18,
          1e14,
          1e15,
          -0.0,
          0.1 + 0.2,
          Double.NaN,
          Double.NEGATIVE_INFINITY,
          Double.MIN_VALUE
        }) {
      List<Object> values = Arrays.asList(100.0, null, -2500.0, odd, 0.0);
      try (OpenSegment open = new OpenSegment(write(DataType.DOUBLE, values), files)) {
        Vector read = open.column(0).read(SelectionVector.ofRun(0, values.size()), DataType.DOUBLE);
        assertThat(IntStream.range(0, read.size()).mapToObj(read::get))
            .containsExactlyElementsOf(values);
      }
    }
  }

  @Test
  void aRangeOfDoublesFindsTheSameRowsAmongDecimals() {
    Random random = new Random(1);
    for (double unit : new double[] {0.01, 1, 1000}) {
      List<Object> values = new ArrayList<>();
      random.ints(3000, -40, 40).forEach(n -> values.add(n == 7 ? null : (Object) (n / unit)));
      Segment segment = write(DataType.DOUBLE, values);
      assertThat(segment.file().length()).isLessThan(2 * 3000L);
      for (int trial = 0; trial < 60; trial++) {
        double low = random.nextInt(-90, 90) / unit / 2;
        double high = trial % 9 == 0 ? Double.NaN : low + random.nextInt(1, 90) / unit / 2;
        Range range =
            new Range(
                trial % 7 == 0 ? null : low,
                trial % 7 != 0 && random.nextBoolean(),
                high,
                random.nextBoolean());
        ValueSet set = RangeSet.of(DataType.DOUBLE, range).withNull(random.nextBoolean());
        Vector all = Vectors.of(DataType.DOUBLE, values);
        try (OpenSegment open = new OpenSegment(segment, files)) {
          assertThat(tested(open.column(0).test(set, DataType.DOUBLE), values.size()))
              .isEqualTo(
                  IntStream.range(0, values.size())
                      .filter(row -> all.isNull(row) ? set.containsNull() : set.contains(all, row))
                      .toArray());
        }
      }
    }
  }

  @Test
  void twoByteCodesOfALargeSegmentAreTestedAgainstScatteredKeys() {
    List<Object> values =
        LongStream.range(0, 70_000).<Object>mapToObj(n -> n * 7919 % 65_536 - 500).toList();
    List<Long> keys = LongStream.range(-400, 25_000).map(n -> 3 * n - 1).boxed().toList();
    ValueSet set = KeySet.of(Vectors.of(DataType.BIGINT, keys), DataType.BIGINT, false);
    Set<Long> members = Set.copyOf(keys);
    try (OpenSegment open = new OpenSegment(write(DataType.BIGINT, values), files)) {
      assertThat(tested(open.column(0).test(set, DataType.BIGINT), values.size()))
          .isEqualTo(
              IntStream.range(0, values.size())
                  .filter(row -> members.contains((Long) values.get(row)))
                  .toArray());
    }
  }

  @Test
  void anIndexGivesUpOnlyOnManyKeysThatWouldCostTooMuch() {
    Segment segment =
        write(DataType.BIGINT, LongStream.range(0, 10_000).<Object>mapToObj(n -> n).toList());
    ValueSet fewKeys = RangeSet.of(DataType.BIGINT, Range.lessThan(3L));
    List<Long> odd = LongStream.range(0, 5000).map(n -> 2 * n + 1).boxed().toList();
    ValueSet manyKeys = KeySet.of(Vectors.of(DataType.BIGINT, odd), DataType.BIGINT, false);
    try (OpenSegment open = new OpenSegment(segment, files)) {
      assertThat(Postings.mayPay(open.column(0), fewKeys, DataType.BIGINT, 0)).isTrue();
      assertThat(Postings.mayPay(open.column(0), manyKeys, DataType.BIGINT, 1e4)).isFalse();
      assertThat(Postings.mayPay(open.column(0), manyKeys, DataType.BIGINT, 1e6)).isTrue();
    }
  }

  /** Each width of code, with and without its top bit, after tests that leave masks or lists. */
  @ParameterizedTest
  @MethodSource("seeds")
  void testsInARowKeepTheRowsThatPassThemAll(int seed) {
    Random random = new Random(seed);
    int span = new int[] {2, 100, 256, 3000, 65_536, 1 << 20}[seed % 6];
    int rowCount = 4 * Math.min(span, 3000) + random.nextInt(9000);
    List<Object> values = new ArrayList<>();
    for (int row = 0; row < rowCount; row++) {
      values.add(seed % 5 == 0 && row % 7 == 0 ? null : (Object) (random.nextLong(span) - 40));
    }
    List<RowFilter> tests = new ArrayList<>();
    Predicate<Object> passesAll = Objects::nonNull;
    try (OpenSegment open = new OpenSegment(write(DataType.BIGINT, values), files)) {
      for (int test = 0; test < 3; test++) {
        double share = Math.sqrt(random.nextDouble());
        long low = (long) (random.nextDouble() * (1 - share) * span) - 40;
        long high = low + (long) (share * span);
        List<Long> keys =
            values.stream()
                .filter(value -> value != null && random.nextDouble() < share / 2)
                .map(Long.class::cast)
                .distinct()
                .filter(key -> random.nextDouble() < share)
                .toList();
        boolean isRange = random.nextBoolean();
        ValueSet set =
            isRange
                ? RangeSet.of(DataType.BIGINT, Range.closed(low, high))
                : KeySet.of(Vectors.of(DataType.BIGINT, keys), DataType.BIGINT, false);
        tests.add(open.column(0).test(set, DataType.BIGINT));
        passesAll =
            passesAll.and(
                isRange
                    ? value -> (Long) value >= low && (Long) value <= high
                    : Set.copyOf(keys)::contains);
      }
      IntStream.Builder kept = IntStream.builder();
      SelectionVector rows = new SelectionVector(2048);
      for (int first = 0; first < rowCount; first += 2048) {
        rows.setRun(first, Math.min(2048, rowCount - first));
        tests.forEach(test -> test.narrow(rows));
        IntStream.range(0, rows.size()).map(rows::row).forEach(kept);
      }
      Predicate<Object> expected = passesAll;
      assertThat(kept.build().toArray())
          .isEqualTo(
              IntStream.range(0, rowCount).filter(row -> expected.test(values.get(row))).toArray());
    }
  }

  private static int[] merged(Postings postings, int rowCount) {
    RowBits bits = new RowBits(rowCount);
    postings.addTo(bits);
    IntStream.Builder found = IntStream.builder();
    SelectionVector rows = new SelectionVector(256);
    for (int next = 0; next < rowCount; ) {
      next = bits.fill(rows, next, rowCount);
      IntStream.range(0, rows.size()).map(rows::row).forEach(found);
    }
    return found.build().toArray();
  }

  @Test
  void aFlippedByteIsAnErrorThatNamesTheFileOrDoesNoHarm() {
    List<Object> values = Arrays.asList("oak", null, "ash", "oak", "oak", "ash");
    Segment segment = write(DataType.TEXT, values);
    byte[] bytes = files.bytesOf(segment.file());
    int caught = 0;
    for (int at = 0; at < bytes.length; at++) {
      bytes[at] ^= 0x55;
      try (OpenSegment open = new OpenSegment(segment, files)) {
        Vector read = open.column(0).read(SelectionVector.ofRun(0, values.size()), DataType.TEXT);
        assertThat(IntStream.range(0, read.size()).mapToObj(read::get))
            .containsExactlyElementsOf(values);
      } catch (CoppiceException e) {
        assertThat(e).hasMessageContaining(segment.file().name());
        caught++;
      }
      bytes[at] ^= 0x55;
    }
    // What is left is padding, the offsets of the parts, and the markers at the end.
    assertThat(caught).isGreaterThan(bytes.length - 120);
  }

  private Segment write(DataType type, List<Object> values) {
    return SegmentWriter.write(
        tableOf(type), List.of(new Batch(List.of(Vectors.of(type, values)), values.size())), files);
  }

  private static List<Overlap> possibleAnswers(int matching, int rows) {
    return List.of(
        Overlap.SOME, matching == 0 ? Overlap.NONE : matching == rows ? Overlap.ALL : Overlap.SOME);
  }

  /** Tests each block as a run, and then again as a list, which must change nothing. */
  private static int[] tested(RowFilter test, int rowCount) {
    SelectionVector all = new SelectionVector(rowCount);
    for (int first = 0; first < rowCount; first += RowFilter.BLOCK_ROWS) {
      int count = Math.min(RowFilter.BLOCK_ROWS, rowCount - first);
      SelectionVector run = SelectionVector.ofRun(first, count);
      test.narrow(run);
      SelectionVector listed = new SelectionVector(count);
      listed.setListed(RowNumbers.range(first, count), 0, count);
      test.narrow(listed);
      assertThat(listed.size()).isEqualTo(run.size());
      assertThat(test.overlapOfBlockAt(first)).isIn(possibleAnswers(run.size(), count));
      all.addAll(run);
    }
    return IntStream.range(0, all.size()).map(all::row).toArray();
  }
}
