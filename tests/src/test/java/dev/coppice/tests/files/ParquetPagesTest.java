package dev.coppice.tests.files;

import static org.assertj.core.api.Assertions.assertThat;

import dev.coppice.tests.support.Jdbc;
import java.io.ByteArrayOutputStream;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.sql.Connection;
import java.sql.DriverManager;
import java.util.HexFormat;
import java.util.List;
import org.apache.parquet.format.ColumnChunk;
import org.apache.parquet.format.ColumnMetaData;
import org.apache.parquet.format.CompressionCodec;
import org.apache.parquet.format.ConvertedType;
import org.apache.parquet.format.DataPageHeaderV2;
import org.apache.parquet.format.Encoding;
import org.apache.parquet.format.FieldRepetitionType;
import org.apache.parquet.format.FileMetaData;
import org.apache.parquet.format.PageHeader;
import org.apache.parquet.format.PageType;
import org.apache.parquet.format.RowGroup;
import org.apache.parquet.format.SchemaElement;
import org.apache.parquet.format.Type;
import org.apache.parquet.format.Util;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** Pages of the second version, in forms that DuckDB does not write but does read. */
class ParquetPagesTest {
  @TempDir Path folder;

  @Test
  void timestampsOfTwelveBytes() throws Exception {
    check(
        new SchemaElement("c").setType(Type.INT96),
        Encoding.PLAIN,
        "e803000000000000" + "8c3d2500" + "00ca9a3b00000000" + "8b3d2500",
        "1970-01-01 00:00:00.000001",
        "NULL",
        "1969-12-31 00:00:01");
  }

  @Test
  void truthsInRuns() throws Exception {
    check(
        new SchemaElement("c").setType(Type.BOOLEAN),
        Encoding.RLE,
        "02000000" + "0302",
        "false",
        "NULL",
        "true");
  }

  @Test
  void decimalsOfAnyLength() throws Exception {
    check(
        new SchemaElement("c")
            .setType(Type.BYTE_ARRAY)
            .setConverted_type(ConvertedType.DECIMAL)
            .setPrecision(20)
            .setScale(2),
        Encoding.PLAIN,
        "01000000" + "9c" + "03000000" + "010000",
        "-1.00",
        "NULL",
        "655.36");
  }

  @Test
  void decimalsOfMoreThanAWord() throws Exception {
    check(
        new SchemaElement("c")
            .setType(Type.FIXED_LEN_BYTE_ARRAY)
            .setType_length(9)
            .setConverted_type(ConvertedType.DECIMAL)
            .setPrecision(21)
            .setScale(0),
        Encoding.PLAIN,
        "fe0000000000000001" + "008000000000000002",
        "-36893488147419103231",
        "NULL",
        "9223372036854775810");
  }

  @Test
  void textsThatShareTheirStarts() throws Exception {
    // Blocks of 128 in 4 parts, and 2 values: 0 and 2 bytes are shared, and 3 and 1 follow.
    String prefixes = "8001" + "04" + "02" + "00" + "04" + "00000000";
    String suffixes = "8001" + "04" + "02" + "06" + "03" + "00000000";
    check(
        new SchemaElement("c").setType(Type.BYTE_ARRAY).setConverted_type(ConvertedType.UTF8),
        Encoding.DELTA_BYTE_ARRAY,
        prefixes + suffixes + "63617472",
        "cat",
        "NULL",
        "car");
  }

  /** The file has three rows, and the second is NULL. */
  private void check(SchemaElement column, Encoding encoding, String values, String... expected)
      throws Exception {
    byte[] page = HexFormat.of().parseHex("0305" + values);
    ByteArrayOutputStream out = new ByteArrayOutputStream();
    byte[] magic = "PAR1".getBytes(StandardCharsets.US_ASCII);
    out.write(magic);
    Util.writePageHeader(
        new PageHeader(PageType.DATA_PAGE_V2, page.length, page.length)
            .setData_page_header_v2(
                new DataPageHeaderV2(3, 1, 3, encoding, 2, 0).setIs_compressed(false)),
        out);
    out.write(page);
    int end = out.size();
    ColumnMetaData chunk =
        new ColumnMetaData(
            column.getType(),
            List.of(encoding),
            List.of("c"),
            CompressionCodec.SNAPPY,
            3,
            end - 4,
            end - 4,
            4);
    Util.writeFileMetaData(
        new FileMetaData(
            2,
            List.of(
                new SchemaElement("root").setNum_children(1),
                column.setRepetition_type(FieldRepetitionType.OPTIONAL)),
            3,
            List.of(new RowGroup(List.of(new ColumnChunk(0).setMeta_data(chunk)), end - 4, 3))),
        out);
    out.write(
        ByteBuffer.allocate(8)
            .order(ByteOrder.LITTLE_ENDIAN)
            .putInt(out.size() - end)
            .put(magic)
            .array());
    Path file = Files.write(folder.resolve("t.parquet"), out.toByteArray());
    for (String url : List.of("jdbc:coppice:", "jdbc:duckdb:")) {
      try (Connection database = DriverManager.getConnection(url)) {
        assertThat(Jdbc.query(database, "SELECT CAST(c AS VARCHAR) FROM '%s'".formatted(file)))
            .as(url)
            .containsExactly(expected);
      }
    }
  }
}
