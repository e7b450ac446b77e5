package dev.coppice.tests.files;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.coppice.tests.support.Jdbc;
import java.math.BigDecimal;
import java.nio.channels.FileChannel;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardOpenOption;
import java.sql.Connection;
import java.sql.DriverManager;
import java.time.LocalDate;
import java.util.ArrayList;
import java.util.Collections;
import java.util.HexFormat;
import java.util.List;
import java.util.Map;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.apache.arrow.compression.CommonsCompressionFactory;
import org.apache.arrow.memory.BufferAllocator;
import org.apache.arrow.memory.RootAllocator;
import org.apache.arrow.vector.BitVector;
import org.apache.arrow.vector.DateMilliVector;
import org.apache.arrow.vector.Decimal256Vector;
import org.apache.arrow.vector.FieldVector;
import org.apache.arrow.vector.FixedSizeBinaryVector;
import org.apache.arrow.vector.Float2Vector;
import org.apache.arrow.vector.Float4Vector;
import org.apache.arrow.vector.LargeVarCharVector;
import org.apache.arrow.vector.SmallIntVector;
import org.apache.arrow.vector.TimeStampSecTZVector;
import org.apache.arrow.vector.UInt4Vector;
import org.apache.arrow.vector.VarCharVector;
import org.apache.arrow.vector.VectorSchemaRoot;
import org.apache.arrow.vector.ViewVarCharVector;
import org.apache.arrow.vector.complex.ListVector;
import org.apache.arrow.vector.compression.CompressionCodec;
import org.apache.arrow.vector.compression.CompressionUtil.CodecType;
import org.apache.arrow.vector.compression.NoCompressionCodec;
import org.apache.arrow.vector.dictionary.Dictionary;
import org.apache.arrow.vector.dictionary.DictionaryProvider;
import org.apache.arrow.vector.ipc.ArrowFileReader;
import org.apache.arrow.vector.ipc.ArrowFileWriter;
import org.apache.arrow.vector.ipc.ArrowReader;
import org.apache.arrow.vector.ipc.ArrowStreamReader;
import org.apache.arrow.vector.ipc.ArrowStreamWriter;
import org.apache.arrow.vector.ipc.ArrowWriter;
import org.apache.arrow.vector.ipc.message.IpcOption;
import org.apache.arrow.vector.types.FloatingPointPrecision;
import org.apache.arrow.vector.types.TimeUnit;
import org.apache.arrow.vector.types.pojo.ArrowType;
import org.apache.arrow.vector.types.pojo.DictionaryEncoding;
import org.apache.arrow.vector.types.pojo.Field;
import org.apache.arrow.vector.types.pojo.FieldType;
import org.apache.arrow.vector.types.pojo.Schema;
import org.apache.arrow.vector.util.ValueVectorUtility;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** Arrow's own library reads what Coppice writes, and writes what it reads. */
class ArrowLibraryTest {
  @TempDir Path folder;

  @ParameterizedTest
  @CsvSource({"t.arrow", "t.arrows"})
  void theLibraryReadsOurs(String name) throws Exception {
    Path file = folder.resolve(name);
    List<List<Object>> rows = new ArrayList<>();
    try (Connection coppice = DriverManager.getConnection("jdbc:coppice:;memory_limit=16MB");
        BufferAllocator memory = new RootAllocator()) {
      Sample.fill(coppice, "t", 2, 6000);
      Jdbc.execute(coppice, "COPY (SELECT * FROM t ORDER BY id) TO '%s'".formatted(file));
      try (FileChannel channel = FileChannel.open(file);
          ArrowReader reader =
              name.endsWith("s")
                  ? new ArrowStreamReader(channel, memory)
                  : new ArrowFileReader(channel, memory)) {
        VectorSchemaRoot batch = reader.getVectorSchemaRoot();
        assertThat(batch.getSchema().getFields().stream().map(field -> field.getType().toString()))
            .containsExactly(
                "Int(32, true)",
                "Bool",
                "Int(16, true)",
                "Int(64, true)",
                "Decimal(4, 2, 128)",
                "Decimal(18, 3, 128)",
                "Decimal(38, 10, 128)",
                "FloatingPoint(DOUBLE)",
                "Utf8",
                "Utf8",
                "Date(DAY)",
                "Timestamp(MICROSECOND, null)");
        while (reader.loadNextBatch()) {
          ValueVectorUtility.validate(batch);
          // The library's full check refuses a decimal that uses all the digits of its type.
          batch.getFieldVectors().stream()
              .filter(column -> !(column.getField().getType() instanceof ArrowType.Decimal))
              .forEach(ValueVectorUtility::validateFull);
          IntStream.range(0, batch.getRowCount())
              .forEach(
                  row ->
                      rows.add(
                          batch.getFieldVectors().stream()
                              .map(column -> valueOf(column, row))
                              .toList()));
        }
      }
      assertThat(rows).hasSize(6000).isEqualTo(Sample.rows(coppice, "SELECT * FROM t ORDER BY id"));
    }
  }

  private static Object valueOf(FieldVector column, int row) {
    Object value = column.getObject(row);
    if (value == null || value instanceof Double) {
      return value;
    } else if (column.getField().getType() instanceof ArrowType.Date) {
      return LocalDate.ofEpochDay((Integer) value);
    }
    return value instanceof Number
        ? new BigDecimal(value.toString()).stripTrailingZeros()
        : column instanceof VarCharVector ? value.toString() : value;
  }

  @ParameterizedTest
  @CsvSource({"t.feather, NO_COMPRESSION, 17000", "t.arrows, ZSTD, 17000", "t.ipc, LZ4_FRAME, 300"})
  void readsTheLibrarys(String name, CodecType codec, int rows) throws Exception {
    Path file = folder.resolve(name);
    CompressionCodec.Factory codecs =
        codec == CodecType.NO_COMPRESSION
            ? NoCompressionCodec.Factory.INSTANCE
            : CommonsCompressionFactory.INSTANCE;
    List<String> expected = new ArrayList<>();
    DictionaryEncoding encoding = new DictionaryEncoding(5, false, new ArrowType.Int(16, true));
    try (BufferAllocator memory = new RootAllocator();
        VarCharVector words = new VarCharVector("words", memory);
        SmallIntVector coded =
            new SmallIntVector(
                "coded", new FieldType(true, encoding.getIndexType(), encoding), memory);
        ViewVarCharVector view = new ViewVarCharVector("view", memory);
        LargeVarCharVector large = new LargeVarCharVector("large", memory);
        BitVector truth = new BitVector("truth", memory);
        UInt4Vector unsigned = new UInt4Vector("unsigned", memory);
        Float4Vector single = new Float4Vector("single", memory);
        Decimal256Vector wide = new Decimal256Vector("wide", memory, 30, 2);
        DateMilliVector day = new DateMilliVector("day", memory);
        TimeStampSecTZVector time = new TimeStampSecTZVector("time", memory, "Asia/Tokyo");
        VectorSchemaRoot batch =
            VectorSchemaRoot.of(coded, view, large, truth, unsigned, single, wide, day, time)) {
      words.setSafe(0, "é".getBytes(UTF_8));
      words.setValueCount(2);
      DictionaryProvider dictionaries =
          new DictionaryProvider.MapDictionaryProvider(new Dictionary(words, encoding));
      try (FileChannel channel =
              FileChannel.open(file, StandardOpenOption.CREATE, StandardOpenOption.WRITE);
          ArrowWriter writer =
              name.endsWith("s")
                  ? new ArrowStreamWriter(
                      batch, dictionaries, channel, IpcOption.DEFAULT, codecs, codec)
                  : new ArrowFileWriter(
                      batch, dictionaries, channel, Map.of(), IpcOption.DEFAULT, codecs, codec)) {
        for (int count : new int[] {rows, 3}) {
          batch.allocateNew();
          for (int row = 0; row < count; row++) {
            if (row % 7 == 2) {
              expected.add(String.join(" | ", Collections.nCopies(9, "NULL")));
              continue;
            }
            String text = row + "x".repeat(row % 20);
            BigDecimal number =
                new BigDecimal("-123456789012345678901.25").multiply(BigDecimal.valueOf(row));
            coded.setSafe(row, row % 2);
            view.setSafe(row, text.getBytes(UTF_8));
            large.setSafe(row, text.getBytes(UTF_8));
            truth.setSafe(row, row % 3 == 0 ? 1 : 0);
            unsigned.setSafe(row, -1 - row);
            single.setSafe(row, row + 0.5f);
            wide.setSafe(row, number);
            day.setSafe(row, -86_400_000L * row);
            time.setSafe(row, 86_400L * row + 1);
            expected.add(
                Stream.of(
                        row % 2 == 0 ? "é" : "NULL",
                        text,
                        text,
                        row % 3 == 0,
                        4_294_967_295L - row,
                        row + 0.5,
                        number.toPlainString(),
                        LocalDate.ofEpochDay(-row),
                        LocalDate.ofEpochDay(row) + " 00:00:01")
                    .map(Object::toString)
                    .collect(Collectors.joining(" | ")));
          }
          batch.setRowCount(count);
          writer.writeBatch();
        }
      }
    }
    try (Connection coppice = DriverManager.getConnection("jdbc:coppice:")) {
      assertThat(Jdbc.query(coppice, "SELECT * FROM '%s' (TIMEZONE 'UTC')".formatted(file)))
          .isEqualTo(expected);
      assertThat(
              Jdbc.query(
                  coppice, "SELECT MIN(time) FROM '%s' (TIMEZONE 'Asia/Kolkata')".formatted(file)))
          .containsExactly("1970-01-01 05:30:01");
    }
  }

  /** Each column's buffers are found by counting those of the columns before it. */
  @Test
  void readsPastColumnsOfOtherTypes() throws Exception {
    Path file = folder.resolve("t.arrows");
    Field text = Field.nullable("text", ArrowType.Utf8View.INSTANCE);
    Field list = new Field("list", FieldType.nullable(ArrowType.List.INSTANCE), List.of(text));
    List<Field> fields =
        List.of(
            new Field("struct", FieldType.nullable(ArrowType.Struct.INSTANCE), List.of(list, text)),
            new Field(
                "pair",
                FieldType.nullable(new ArrowType.FixedSizeList(2)),
                List.of(Field.nullable("x", ArrowType.Utf8.INSTANCE))),
            Field.nullable("span", new ArrowType.Duration(TimeUnit.SECOND)),
            new Field(
                "id",
                new FieldType(
                    true,
                    new ArrowType.FixedSizeBinary(16),
                    null,
                    Map.of("ARROW:extension:name", "arrow.uuid")),
                List.of()),
            Field.nullable("half", new ArrowType.FloatingPoint(FloatingPointPrecision.HALF)),
            text);
    try (BufferAllocator memory = new RootAllocator();
        VectorSchemaRoot batch = VectorSchemaRoot.create(new Schema(fields), memory);
        ArrowWriter writer = new ArrowStreamWriter(batch, null, Files.newOutputStream(file))) {
      batch.allocateNew();
      float[] halves = {-1.5f, 65504, 0x1p-24f};
      for (int row = 0; row < halves.length; row++) {
        ((Float2Vector) batch.getVector("half")).setSafeWithPossibleTruncate(row, halves[row]);
        ((ViewVarCharVector) batch.getVector("text"))
            .setSafe(row, ("longer than a view " + row).getBytes(UTF_8));
      }
      ((FixedSizeBinaryVector) batch.getVector("id"))
          .setSafe(0, HexFormat.of().parseHex("ab".repeat(16)));
      batch.setRowCount(halves.length);
      writer.writeBatch();
    }
    try (Connection coppice = DriverManager.getConnection("jdbc:coppice:")) {
      assertThat(
              Jdbc.query(
                  coppice,
                  "SELECT id, CAST(half * 16777216 AS BIGINT), text FROM '%s'".formatted(file)))
          .containsExactly(
              "abababab-abab-abab-abab-abababababab | -25165824 | longer than a view 0",
              "NULL | 1098974756864 | longer than a view 1",
              "NULL | 1 | longer than a view 2");
    }
  }

  @Test
  void refusesANestedColumnByName() throws Exception {
    Path file = folder.resolve("t.arrows");
    try (BufferAllocator memory = new RootAllocator();
        ListVector tags = ListVector.empty("tags", memory);
        Connection coppice = DriverManager.getConnection("jdbc:coppice:")) {
      tags.addOrGetVector(FieldType.nullable(ArrowType.Utf8.INSTANCE));
      try (ArrowWriter writer =
          new ArrowStreamWriter(VectorSchemaRoot.of(tags), null, Files.newOutputStream(file))) {
        writer.start();
      }
      assertThatThrownBy(() -> Jdbc.query(coppice, "SELECT * FROM '%s'".formatted(file)))
          .hasMessageContaining("t.arrows: column tags has the nested type List");
    }
  }
}
