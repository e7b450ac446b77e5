package dev.coppice.storage.format.index;

import static org.assertj.core.api.Assertions.assertThat;

import dev.coppice.storage.catalog.table.Column;
import dev.coppice.storage.core.set.KeySet;
import dev.coppice.storage.core.set.Range;
import dev.coppice.storage.core.set.RangeSet;
import dev.coppice.storage.core.set.ValueSet;
import dev.coppice.storage.core.type.DataType;
import dev.coppice.storage.core.vector.LongVector;
import dev.coppice.storage.core.vector.Vectors;
import dev.coppice.storage.file.CheckedBytes;
import dev.coppice.storage.file.FileImage;
import dev.coppice.storage.format.arrow.ArrowColumn;
import dev.coppice.storage.format.column.CodedColumn;
import dev.coppice.storage.format.column.SelectionVector;
import dev.coppice.storage.format.column.StoredColumn;
import dev.coppice.storage.format.encode.EncodedColumn;
import java.nio.ByteBuffer;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collections;
import java.util.Comparator;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.Set;
import java.util.TreeMap;
import java.util.function.Predicate;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;
import org.roaringbitmap.RoaringBitmap;

class SegmentIndexTest {
  private static final DataType TYPE = DataType.BIGINT;

  static IntStream seeds() {
    return IntStream.rangeClosed(0, 64);
  }

  @ParameterizedTest
  @MethodSource("seeds")
  void numbersOfEveryWidthComeBack(int width) {
    Random random = new Random(width);
    boolean hasBases = width == 64 || random.nextBoolean();
    long base = hasBases ? random.nextInt() : 0;
    long[] numbers =
        random
            .longs(1 + random.nextInt(1000))
            .map(bits -> base + (width == 0 ? 0 : bits >>> (64 - width)))
            .toArray();
    ByteBuffer bytes =
        PackedSection.write(PackedSection.Source.of(numbers), numbers.length, hasBases);
    PackedSection section =
        PackedSection.read(ArrowColumn.allocate(bytes.limit() + Long.BYTES).put(bytes).clear());
    assertThat(IntStream.range(0, section.size()).mapToLong(section::get).toArray())
        .isEqualTo(numbers);
  }

  @ParameterizedTest
  @MethodSource("seeds")
  void bothFormatsGiveTheRowsOfAnySetOfKeys(int seed) {
    Random random = new Random(seed);
    List<Long> values = values(random);
    CodedColumn column = columnOf(values);
    List<Long> shifted = new ArrayList<>(values);
    Collections.rotate(shifted, 1);
    for (FileImage image : List.of(IndexWriter.write(column, TYPE), inFormat1(column))) {
      SegmentIndex index = new SegmentIndex("test", image.footerChecksum(), image.inMemory());
      assertThat(IndexCheck.agrees(index, column, TYPE)).isTrue();
      assertThat(IndexCheck.agrees(index, columnOf(shifted), TYPE))
          .isEqualTo(shifted.equals(values));
      for (double share : new double[] {0.0005, 0.02, 0.5}) {
        Set<Long> keys = new HashSet<>(List.of(random.nextLong(100)));
        values.stream().filter(unused -> random.nextDouble() < share).forEach(keys::add);
        ValueSet set = KeySet.of(Vectors.of(TYPE, new ArrayList<>(keys)), TYPE, true);
        assertFinds(index.find(column, set, TYPE), values, keys::contains);

        long low = keys.stream().filter(key -> key != null).findFirst().orElseThrow();
        assertFinds(
            index.find(column, RangeSet.of(TYPE, Range.atLeast(low)), TYPE),
            values,
            value -> value != null && value >= low);
      }
    }
  }

  @Test
  void rowsTakeTheirExactBitsAndARunOfThemOneEntry() {
    int rowCount = 1 << 16;
    Random random = new Random(1);
    List<Long> scattered = random.longs(rowCount, 0, 2000).boxed().toList();
    List<Long> inRuns = IntStream.range(0, rowCount).mapToObj(n -> scattered.get(n / 8)).toList();
    assertThat(IndexWriter.write(columnOf(scattered), TYPE).inMemory().limit())
        .isBetween(2 * rowCount, 2 * rowCount + 4500);
    assertThat(IndexWriter.write(columnOf(inRuns), TYPE).inMemory().limit())
        .isLessThan(rowCount / 2);
  }

  /** Keys that are dense, sparse or far apart; rising or not; in runs or not; and some frequent. */
  private static List<Long> values(Random random) {
    int rowCount = 1 + random.nextInt(random.nextInt(4) == 0 ? 130 : 12_000);
    long span = new long[] {3, 300, 5000, 30_000, 1L << 40, 0}[random.nextInt(6)];
    int longestRun = new int[] {1, 1, 7, 200}[random.nextInt(4)];
    double frequentShare = random.nextBoolean() ? 0 : random.nextDouble();
    Long[] frequent = {null, 0L, span / 2, span / 2 + 1};
    List<Long> values = new ArrayList<>();
    while (values.size() < rowCount) {
      Long rare = span == 0 ? random.nextLong() : random.nextLong(span) - 1;
      Long value = random.nextDouble() < frequentShare ? frequent[random.nextInt(4)] : rare;
      values.addAll(Collections.nCopies(1 + random.nextInt(longestRun), value));
    }
    if (random.nextInt(4) == 0) {
      values.sort(Comparator.nullsFirst(Comparator.naturalOrder()));
    }
    return values;
  }

  private static CodedColumn columnOf(List<Long> values) {
    EncodedColumn encoded =
        EncodedColumn.of(new Column("C", TYPE, true), List.of(Vectors.of(TYPE, values)));
    return (CodedColumn) StoredColumn.of(encoded.arrow(), values.size());
  }

  private static void assertFinds(Postings postings, List<Long> values, Predicate<Long> member) {
    int[] expected =
        IntStream.range(0, values.size()).filter(row -> member.test(values.get(row))).toArray();
    RowBits bits = new RowBits(values.size());
    assertThat(postings.rowCount()).isEqualTo(expected.length);
    assertThat(postings.addTo(bits)).isEqualTo(expected.length);
    IntStream.Builder found = IntStream.builder();
    SelectionVector rows = new SelectionVector(SelectionVector.CHUNK_ROWS);
    for (int next = 0; next < values.size(); ) {
      next = bits.fill(rows, next, values.size());
      IntStream.range(0, rows.size()).map(rows::row).forEach(found);
    }
    assertThat(Arrays.mismatch(found.build().toArray(), expected)).isEqualTo(-1);
  }

  /** The index as format 1 has it, with its keys listed. */
  private static FileImage inFormat1(CodedColumn column) {
    LongVector numbers = column.numbers(SelectionVector.ofRun(0, column.rowCount()));
    Map<Long, RoaringBitmap> byKey = new TreeMap<>(Comparator.nullsLast(Comparator.naturalOrder()));
    byKey.put(null, new RoaringBitmap());
    for (int row = 0; row < numbers.size(); row++) {
      Long key = numbers.isNull(row) ? null : numbers.values()[row];
      byKey.computeIfAbsent(key, unused -> new RoaringBitmap()).add(row);
    }
    List<ByteBuffer> pieces =
        new ArrayList<>(
            Stream.generate(() -> ArrowColumn.allocate(8 * numbers.size() + 8)).limit(5).toList());
    byKey.keySet().stream().filter(key -> key != null).forEach(pieces.get(0)::putLong);
    int slot = 0;
    int count = 0;
    for (RoaringBitmap rows : byKey.values()) {
      pieces.get(1).putInt(count);
      count += rows.getCardinality();
      if (rows.getCardinality() < 1024) {
        rows.stream().forEach(pieces.get(2)::putInt);
      } else {
        rows.serialize(pieces.get(4));
        pieces.get(3).putInt(slot).putInt(pieces.get(4).position());
      }
      slot++;
    }
    pieces.get(1).putInt(count);
    ByteBuffer footer = ArrowColumn.allocate(64);
    int offset = 0;
    for (ByteBuffer section : pieces) {
      footer.putInt(offset).putInt(section.flip().limit()).putInt(CheckedBytes.checksum(section));
      offset += section.limit();
    }
    pieces.add(footer.put(new byte[] {'C', 'I', 'X', '1'}).flip());
    return new FileImage(pieces, CheckedBytes.checksum(footer));
  }
}
