package dev.coppice.storage.format.segment;

import static org.assertj.core.api.Assertions.assertThat;

import dev.coppice.storage.catalog.segment.Segment;
import dev.coppice.storage.catalog.table.Column;
import dev.coppice.storage.catalog.table.Table;
import dev.coppice.storage.core.type.DataType;
import dev.coppice.storage.core.vector.Batch;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.math.BigDecimal;
import java.nio.charset.StandardCharsets;
import java.util.Arrays;
import java.util.HexFormat;
import java.util.List;
import java.util.stream.IntStream;
import org.apache.arrow.memory.RootAllocator;
import org.apache.arrow.vector.BaseIntVector;
import org.apache.arrow.vector.FieldVector;
import org.apache.arrow.vector.VarBinaryVector;
import org.apache.arrow.vector.VectorSchemaRoot;
import org.apache.arrow.vector.ipc.ArrowFileReader;
import org.apache.arrow.vector.util.ByteArrayReadableSeekableByteChannel;
import org.apache.arrow.vector.util.ValueVectorUtility;
import org.junit.jupiter.api.Test;

/** Decodes a segment with Arrow's own reader and the rules of docs/internals/format.md alone. */
class StockArrowReaderTest {
  @Test
  void opensASegment() throws IOException {
    BigDecimal huge = new BigDecimal("-123456789012345678901234567.5");
    Table table =
        SegmentTest.tableOf(
            DataType.decimal(10, 2),
            DataType.TEXT,
            DataType.TEXT,
            DataType.DOUBLE,
            DataType.NUMBER);
    List<List<Object>> rows =
        List.of(
            Arrays.asList(new BigDecimal("19.90"), "oak", "one", 0.5, huge),
            Arrays.asList(null, "oak", "two", null, BigDecimal.ONE),
            Arrays.asList(new BigDecimal("24.50"), null, "日本", 2.0, null),
            Arrays.asList(new BigDecimal("20.00"), "oak", "", -1.0, BigDecimal.ONE));
    MemoryFiles files = new MemoryFiles();
    Segment segment =
        SegmentWriter.write(
            table,
            List.of(Batch.ofRows(table.columns().stream().map(Column::type).toList(), rows)),
            files);

    try (RootAllocator allocator = new RootAllocator();
        ArrowFileReader reader =
            new ArrowFileReader(
                new ByteArrayReadableSeekableByteChannel(files.bytesOf(segment.file())),
                allocator)) {
      assertThat(reader.loadNextBatch()).isTrue();
      VectorSchemaRoot root = reader.getVectorSchemaRoot();
      ValueVectorUtility.validateFull(root);
      assertThat(root.getRowCount()).isEqualTo(4);

      FieldVector prices = root.getVector("C0");
      assertThat(prices.getField().getMetadata())
          .containsEntry("coppice.type", "DECIMAL(10,2)")
          .containsEntry("coppice.scale", "1")
          .containsEntry("coppice.base", "199");
      assertThat(((BaseIntVector) prices).getValueAsLong(2)).isEqualTo(245 - 199);
      assertThat(prices.isNull(1)).isTrue();

      FieldVector codes = root.getVector("C1");
      FieldVector dictionary =
          reader.getDictionaryVectors().get(codes.getField().getDictionary().getId()).getVector();
      assertThat(dictionary.getObject((int) ((BaseIntVector) codes).getValueAsLong(3)))
          .hasToString("oak");
      assertThat(root.getVector("C2").getObject(2)).hasToString("日本");
      assertThat(root.getVector("C3").getObject(3)).isEqualTo(-1.0);
      assertThat(root.getVector("C4").getField().getMetadata()).containsEntry("coppice.scale", "1");
      assertThat(root.getVector("C4").getObject(0)).isEqualTo(new BigDecimal(huge.unscaledValue()));
      assertThat(reader.loadNextBatch()).isFalse();
    }
  }

  @Test
  void opensCompressedText() throws IOException {
    List<String> values =
        IntStream.range(0, 20_000)
            .mapToObj(row -> row == 7 ? "日本" : "a stool of hazel, number " + row)
            .toList();
    MemoryFiles files = new MemoryFiles();
    Segment segment =
        SegmentWriter.write(
            SegmentTest.tableOf(DataType.TEXT),
            List.of(
                Batch.ofRows(
                    List.of(DataType.TEXT), values.stream().map(List::<Object>of).toList())),
            files);

    try (RootAllocator allocator = new RootAllocator();
        ArrowFileReader reader =
            new ArrowFileReader(
                new ByteArrayReadableSeekableByteChannel(files.bytesOf(segment.file())),
                allocator)) {
      assertThat(reader.loadNextBatch()).isTrue();
      ValueVectorUtility.validateFull(reader.getVectorSchemaRoot());
      VarBinaryVector codes = (VarBinaryVector) reader.getVectorSchemaRoot().getVector("C0");
      String[] symbols = codes.getField().getMetadata().get("coppice.symbols").split(",", -1);
      assertThat(IntStream.range(0, values.size()).mapToObj(row -> decode(codes.get(row), symbols)))
          .isEqualTo(values);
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
