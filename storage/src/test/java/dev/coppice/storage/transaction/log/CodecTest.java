package dev.coppice.storage.transaction.log;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.coppice.storage.catalog.change.DropPartition;
import dev.coppice.storage.catalog.segment.DistinctSketch;
import dev.coppice.storage.catalog.segment.Segment;
import dev.coppice.storage.catalog.segment.SegmentColumn;
import dev.coppice.storage.catalog.segment.ZoneMap;
import dev.coppice.storage.core.set.Range;
import dev.coppice.storage.file.DataFile;
import dev.coppice.storage.format.codec.BinaryDecoder;
import dev.coppice.storage.format.codec.BinaryEncoder;
import dev.coppice.storage.format.codec.ValueCodec;
import java.math.BigDecimal;
import java.nio.ByteBuffer;
import java.time.LocalDate;
import java.time.LocalDateTime;
import java.util.HexFormat;
import java.util.List;
import java.util.Random;
import java.util.function.BiConsumer;
import java.util.function.Function;
import org.junit.jupiter.api.Test;

class CodecTest {
  private static <T> T roundTrip(
      T item, BiConsumer<BinaryEncoder, T> writer, Function<BinaryDecoder, T> reader) {
    BinaryEncoder out = new BinaryEncoder();
    writer.accept(out, item);
    ByteBuffer bytes = out.toBuffer();
    T copy = reader.apply(new BinaryDecoder(bytes));
    assertThat(bytes.remaining()).isZero();
    return copy;
  }

  @Test
  void valuesOfEveryStorableTypeComeBackExactly() {
    List<Object> values =
        List.of(
            true,
            false,
            0L,
            -1L,
            Long.MIN_VALUE,
            Long.MAX_VALUE,
            new BigDecimal("-9999999999999999999999999999.9999999999"),
            new BigDecimal("1.500"),
            new BigDecimal("0E-10"),
            new BigDecimal("1E+3"),
            -0.0,
            Double.NaN,
            Double.NEGATIVE_INFINITY,
            Double.MIN_VALUE,
            "",
            "żółć\0🌳",
            LocalDate.of(1, 1, 1),
            LocalDate.of(9999, 12, 31),
            LocalDateTime.parse("1969-12-31T23:59:59.999999"),
            LocalDateTime.parse("9999-12-31T23:59:59.000001"));
    assertThat(values.stream().map(value -> roundTrip(value, ValueCodec::write, ValueCodec::read)))
        .isEqualTo(values);
  }

  @Test
  void segmentsKeepOpenRangesAndDenseSketches() {
    Random random = new Random(1);
    List<SegmentColumn> columns =
        List.of(
            new SegmentColumn(
                1, new ZoneMap(null, 7, 0, DistinctSketch.ofHashes(0, row -> 0)), null),
            new SegmentColumn(
                0,
                new ZoneMap(
                    Range.atLeast("a"),
                    0,
                    2,
                    DistinctSketch.ofHashes(500, row -> random.nextLong())),
                new DataFile("index", 1L << 33, Integer.MIN_VALUE)));
    List<Segment> segments = List.of(new Segment(new DataFile("segment", 9, -1), 7, columns));
    assertThat(roundTrip(segments, CatalogCodec::writeSegments, CatalogCodec::readSegments))
        .isEqualTo(segments);
  }

  @Test
  void textThatWouldNotComeBackIsRefused() {
    assertThatThrownBy(() -> new BinaryEncoder().text("half \ud83c"))
        .hasMessageContaining("not valid Unicode");
  }

  /** The example in docs/internals/format.md. */
  @Test
  void aRecordHasTheDocumentedBytes() {
    ByteBuffer record =
        LogFrames.frame(
            300, new CommitRecord(5, List.of(new DropPartition("T", "P1"))).toPayload());
    String expected = "2c01000000000000 09000000 f42cf4af d269b240 43 0a 02 0e 0254 045031";
    assertThat(record)
        .isEqualTo(ByteBuffer.wrap(HexFormat.of().parseHex(expected.replace(" ", ""))));
  }
}
