package dev.coppice.engine.file.parquet;

import dev.coppice.engine.file.CopyOption;
import dev.coppice.engine.file.CopyOptions;
import dev.coppice.engine.file.Instants;
import dev.coppice.engine.file.RowEncoder;
import dev.coppice.engine.file.codec.ByteSink;
import dev.coppice.storage.catalog.table.Column;
import dev.coppice.storage.core.vector.Batch;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.charset.StandardCharsets;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Locale;
import org.apache.parquet.format.ColumnChunk;
import org.apache.parquet.format.ColumnMetaData;
import org.apache.parquet.format.ColumnOrder;
import org.apache.parquet.format.CompressionCodec;
import org.apache.parquet.format.FileMetaData;
import org.apache.parquet.format.RowGroup;
import org.apache.parquet.format.SchemaElement;
import org.apache.parquet.format.TypeDefinedOrder;
import org.apache.parquet.format.Util;
import org.jspecify.annotations.Nullable;

/** Writes each group of rows as a row group, and then the footer that lists them. */
final class ParquetEncoder implements RowEncoder {
  private final List<Column> columns;
  private final List<SchemaElement> elements;
  private final CompressionCodec codec;
  private final @Nullable Instants instants;
  private final List<RowGroup> groups = new ArrayList<>();

  ParquetEncoder(CopyOptions options, List<Column> columns) {
    this.columns = columns;
    instants = RowEncoder.instantsIn(options);
    elements = columns.stream().map(column -> SchemaElements.of(column, instants != null)).toList();
    codec =
        switch (options.text(CopyOption.COMPRESSION).orElse("SNAPPY").toUpperCase(Locale.ROOT)) {
          case "SNAPPY" -> CompressionCodec.SNAPPY;
          case "GZIP" -> CompressionCodec.GZIP;
          case "NONE", "UNCOMPRESSED" -> CompressionCodec.UNCOMPRESSED;
          default -> throw options.invalid(CopyOption.COMPRESSION, "SNAPPY, GZIP or NONE");
        };
  }

  @Override
  public int groupRows() {
    return 60 * Batch.TARGET_SIZE;
  }

  @Override
  public byte[] head() {
    return ParquetFile.MAGIC.getBytes(StandardCharsets.US_ASCII);
  }

  @Override
  public Group encode(List<Batch> rows) {
    ByteSink out = new ByteSink();
    List<ColumnMetaData> chunks = new ArrayList<>();
    for (int at = 0; at < columns.size(); at++) {
      chunks.add(
          new ColumnChunkWriter(elements.get(at), codec, out)
              .write(RowEncoder.columnOf(rows, at, columns.get(at).type(), instants)));
    }
    return new Group(out.toBuffer(), offset -> place(chunks, offset));
  }

  private void place(List<ColumnMetaData> chunks, long offset) {
    for (ColumnMetaData chunk : chunks) {
      chunk.setData_page_offset(offset + chunk.getData_page_offset());
      if (chunk.isSetDictionary_page_offset()) {
        chunk.setDictionary_page_offset(offset + chunk.getDictionary_page_offset());
      }
    }
    groups.add(
        new RowGroup(
            chunks.stream().map(chunk -> new ColumnChunk(0).setMeta_data(chunk)).toList(),
            chunks.stream().mapToLong(ColumnMetaData::getTotal_uncompressed_size).sum(),
            chunks.get(0).getNum_values()));
  }

  @Override
  public byte[] tail() {
    List<SchemaElement> schema = new ArrayList<>(elements);
    schema.add(0, new SchemaElement("schema").setNum_children(elements.size()));
    FileMetaData footer =
        new FileMetaData(1, schema, groups.stream().mapToLong(RowGroup::getNum_rows).sum(), groups)
            .setCreated_by("Coppice")
            .setColumn_orders(
                Collections.nCopies(
                    elements.size(), ColumnOrder.TYPE_ORDER(new TypeDefinedOrder())));
    ByteArrayOutputStream bytes = new ByteArrayOutputStream();
    try {
      Util.writeFileMetaData(footer, bytes);
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
    return new ByteSink()
        .put(bytes.toByteArray())
        .putLow(bytes.size(), Integer.BYTES)
        .put(head())
        .toArray();
  }
}
