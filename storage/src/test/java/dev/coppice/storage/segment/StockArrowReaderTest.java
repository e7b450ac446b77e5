package dev.coppice.storage.segment;

import static org.assertj.core.api.Assertions.assertThat;

import dev.coppice.storage.catalog.Column;
import dev.coppice.storage.catalog.Segment;
import dev.coppice.storage.catalog.Table;
import dev.coppice.storage.type.DataType;
import dev.coppice.storage.vector.Batch;
import java.io.IOException;
import java.math.BigDecimal;
import java.util.Arrays;
import java.util.List;
import org.apache.arrow.memory.RootAllocator;
import org.apache.arrow.vector.BaseIntVector;
import org.apache.arrow.vector.FieldVector;
import org.apache.arrow.vector.VectorSchemaRoot;
import org.apache.arrow.vector.ipc.ArrowFileReader;
import org.apache.arrow.vector.util.ByteArrayReadableSeekableByteChannel;
import org.apache.arrow.vector.util.ValueVectorUtility;
import org.junit.jupiter.api.Test;

/** Decodes a segment with Arrow's own reader and the rules of docs/format.md alone. */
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
}
