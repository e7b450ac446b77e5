package dev.coppice.storage.format.segment;

import static org.assertj.core.api.Assertions.assertThat;

import dev.coppice.storage.catalog.segment.Segment;
import dev.coppice.storage.core.type.DataType;
import dev.coppice.storage.core.vector.Batch;
import dev.coppice.storage.core.vector.Vector;
import dev.coppice.storage.core.vector.Vectors;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.math.BigDecimal;
import java.math.BigInteger;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.nio.IntBuffer;
import java.nio.charset.StandardCharsets;
import java.util.Arrays;
import java.util.HashMap;
import java.util.HexFormat;
import java.util.List;
import java.util.Map;
import java.util.function.BiFunction;
import java.util.function.IntFunction;
import java.util.stream.IntStream;
import org.apache.arrow.memory.RootAllocator;
import org.apache.arrow.vector.FieldVector;
import org.apache.arrow.vector.VarBinaryVector;
import org.apache.arrow.vector.ipc.ArrowFileReader;
import org.apache.arrow.vector.util.ByteArrayReadableSeekableByteChannel;
import org.apache.arrow.vector.util.ValueVectorUtility;
import org.junit.jupiter.api.Test;

/** Decodes a segment with Arrow's own reader and the rules of docs/internals/format.md alone. */
class StockArrowReaderTest {
  private static final int ROWS = 20_000;

  /** A column as the stock reader gives it. */
  private record Stored(Map<String, String> metadata, Map<String, byte[]> parts) {
    String property(String name) {
      return metadata.get("coppice." + name);
    }

    ByteBuffer part(String name) {
      return ByteBuffer.wrap(parts.get(name)).order(ByteOrder.LITTLE_ENDIAN);
    }

    long code(int row) {
      int at = row;
      if (property("encoding").contains("run_length")) {
        long group = part("run_starts").getLong(row / 32 * 8);
        at = (int) (group >>> 32) + Long.bitCount(group & ((2L << row % 32) - 1)) - 1;
      }
      if (property("encoding").endsWith("delta")) {
        ByteBuffer frame = part("frames").position(at / 256 * 24);
        long line = frame.getLong() + at % 256 * frame.getLong();
        int first = frame.getInt();
        int width = frame.getInt();
        return line + bitsAt(first + at % 256 * width, width);
      }
      int bits = Integer.parseInt(property("bits"));
      int whole = IntStream.of(8, 16, 32, 64).filter(each -> each >= bits).min().orElseThrow();
      int width = 8 * bits >= 7 * whole ? whole : bits;
      return bitsAt(at * width, width);
    }

    private long bitsAt(int first, int width) {
      long number = 0;
      for (int bit = first + width - 1; bit >= first; bit--) {
        number = number << 1 | (parts.get("codes")[bit / 8] >> bit % 8 & 1);
      }
      return number;
    }

    BigDecimal number(int row) {
      return BigDecimal.valueOf(
          code(row) + Long.parseLong(property("base")), Integer.parseInt(property("scale")));
    }

    byte[] text(int row) {
      return Arrays.copyOfRange(parts.get("values"), (int) code(row), (int) code(row + 1));
    }
  }

  @Test
  void opensNumbers() throws IOException {
    IntFunction<Object> price =
        row -> row == 1 ? null : BigDecimal.valueOf(199 + row * 7919L % 1000, 1);
    check(
        DataType.decimal(10, 2),
        price,
        "frame_of_reference,bit_packed",
        (column, row) ->
            (column.part("validity").get(row / 8) >> row % 8 & 1) == 0 ? null : column.number(row));
    BiFunction<Stored, Integer, Object> whole =
        (column, row) -> column.number(row).longValueExact();
    check(
        DataType.BIGINT,
        row -> row / 5 * 7919L % 100_003,
        "frame_of_reference,run_length,bit_packed",
        whole);
    check(DataType.BIGINT, row -> row * 31L + row % 7, "frame_of_reference,delta", whole);
    check(DataType.BIGINT, row -> row / 4 * 1001L, "frame_of_reference,run_length,delta", whole);
    BigInteger huge = new BigInteger("1234567890123456789012345671");
    check(
        DataType.NUMBER,
        row -> new BigDecimal(huge.add(BigInteger.valueOf(row)), 1),
        "decimal128",
        (column, row) ->
            new BigDecimal(
                BigInteger.valueOf(column.part("values").getLong(16 * row + 8))
                    .shiftLeft(64)
                    .add(
                        new BigInteger(
                            Long.toUnsignedString(column.part("values").getLong(16 * row)))),
                Integer.parseInt(column.property("scale"))));
  }

  @Test
  void opensDoubles() throws IOException {
    check(
        DataType.DOUBLE,
        row -> row / 3.0,
        "float64",
        (column, row) -> column.part("values").getDouble(8 * row));
    check(
        DataType.DOUBLE,
        row -> (row * 7919 % 5000 - 77) / 100.0,
        "decimal_double,frame_of_reference,bit_packed",
        (column, row) ->
            column.number(row).doubleValue()
                / Math.pow(10, Integer.parseInt(column.property("places"))));
  }

  @Test
  void opensText() throws IOException {
    check(
        DataType.TEXT,
        row -> List.of("oak", "", "日本").get(row % 3),
        "dictionary,bit_packed",
        (column, row) -> {
          IntBuffer offsets = column.part("dictionary_offsets").asIntBuffer();
          int start = offsets.get((int) column.code(row));
          int length = offsets.get((int) column.code(row) + 1) - start;
          return new String(column.parts().get("values"), start, length, StandardCharsets.UTF_8);
        });
    check(
        DataType.TEXT,
        Integer::toString,
        "utf8,delta",
        (column, row) -> new String(column.text(row), StandardCharsets.UTF_8));
    check(
        DataType.TEXT,
        row -> row == 7 ? "日本" : "a stool of hazel, number " + row,
        "fsst,delta",
        (column, row) -> decode(column.text(row), column.property("symbols").split(",", -1)));
  }

  private static void check(
      DataType type,
      IntFunction<Object> valueAt,
      String encoding,
      BiFunction<Stored, Integer, Object> decoder)
      throws IOException {
    Stored column = store(type, IntStream.range(0, ROWS).mapToObj(valueAt).toList());
    assertThat(column.property("type")).isEqualTo(type.toString());
    assertThat(column.property("encoding")).isEqualTo(encoding);
    for (int row = 1; row < ROWS; row += 6) {
      assertThat(decoder.apply(column, row)).isEqualTo(valueAt.apply(row));
    }
  }

  private static Stored store(DataType type, List<Object> values) throws IOException {
    MemoryFiles files = new MemoryFiles();
    Vector vector = Vectors.of(type, values);
    Segment segment =
        SegmentWriter.write(
            SegmentTest.tableOf(type, type),
            List.of(new Batch(List.of(vector, vector), ROWS)),
            files);
    try (RootAllocator allocator = new RootAllocator();
        ArrowFileReader reader =
            new ArrowFileReader(
                new ByteArrayReadableSeekableByteChannel(files.bytesOf(segment.file())),
                allocator)) {
      assertThat(reader.loadNextBatch()).isTrue();
      ValueVectorUtility.validateFull(reader.getVectorSchemaRoot());
      FieldVector column = reader.getVectorSchemaRoot().getVector("C1");
      Map<String, byte[]> parts = new HashMap<>();
      column
          .getChildrenFromFields()
          .forEach(part -> parts.put(part.getName(), ((VarBinaryVector) part).get(0)));
      assertThat(reader.loadNextBatch()).isFalse();
      return new Stored(column.getField().getMetadata(), parts);
    }
  }

  private static String decode(byte[] codes, String[] symbols) {
    ByteArrayOutputStream text = new ByteArrayOutputStream();
    for (int at = 0; at < codes.length; at++) {
      int code = codes[at] & 0xFF;
      if (code == 255) {
        text.write(codes[++at]);
      } else {
        text.writeBytes(HexFormat.of().parseHex(symbols[code]));
      }
    }
    return text.toString(StandardCharsets.UTF_8);
  }
}
