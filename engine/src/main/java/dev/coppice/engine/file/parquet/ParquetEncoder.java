package dev.coppice.engine.file.parquet;

import static java.util.Objects.requireNonNull;

import dev.coppice.engine.file.CopyOption;
import dev.coppice.engine.file.CopyOptions;
import dev.coppice.engine.file.Instants;
import dev.coppice.engine.file.RowEncoder;
import dev.coppice.engine.file.codec.ByteSink;
import dev.coppice.storage.catalog.table.Column;
import dev.coppice.storage.core.vector.Batch;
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
import org.apache.parquet.format.OffsetIndex;
import org.apache.parquet.format.RowGroup;
import org.apache.parquet.format.SchemaElement;
import org.apache.parquet.format.TypeDefinedOrder;
import org.jspecify.annotations.Nullable;

/** Writes each group of rows as a row group, and then the footer that lists them. */
final class ParquetEncoder implements RowEncoder {
  private final List<Column> columns;
  private final List<SchemaElement> elements;
  private final CompressionCodec codec;
  private final @Nullable Instants instants;
  private final List<RowGroup> groups = new ArrayList<>();

  /**
   * The indexes of pages, which come just before the footer, and count their offsets from there.
   */
  private final ByteSink indexes = new ByteSink();

  private long end;

  /** One group is about as large as the last. */
  private volatile int usualBytes;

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
    ByteSink out = new ByteSink(usualBytes + usualBytes / 8);
    ColumnChunkWriter writer = new ColumnChunkWriter(codec, out);
    List<ColumnChunkWriter.Written> chunks = new ArrayList<>();
    for (int at = 0; at < columns.size(); at++) {
      chunks.add(
          writer.write(
              elements.get(at), RowEncoder.piecesOf(rows, at, columns.get(at).type(), instants)));
    }
    usualBytes = Math.min(out.size(), 1 << 26);
    return new Group(out.toBuffer(), offset -> place(chunks, offset, out.size()));
  }

  private void place(List<ColumnChunkWriter.Written> written, long offset, int length) {
    List<ColumnChunk> chunks = new ArrayList<>();
    for (ColumnChunkWriter.Written each : written) {
      ColumnMetaData about = each.chunk();
      about.setData_page_offset(offset + about.getData_page_offset());
      if (about.isSetDictionary_page_offset()) {
        about.setDictionary_page_offset(offset + about.getDictionary_page_offset());
      }
      ColumnChunk chunk = new ColumnChunk(0).setMeta_data(about);
      if (each.index() != null) {
        byte[] index = Thrift.bytesOf(each.index());
        chunk.setColumn_index_offset(indexes.size()).setColumn_index_length(index.length);
        indexes.put(index);
      }
      each.pages().forEach(page -> page.setOffset(offset + page.getOffset()));
      byte[] pages = Thrift.bytesOf(new OffsetIndex(each.pages()));
      chunks.add(chunk.setOffset_index_offset(indexes.size()).setOffset_index_length(pages.length));
      indexes.put(pages);
    }
    long plainBytes =
        written.stream().mapToLong(each -> each.chunk().getTotal_uncompressed_size()).sum();
    groups.add(new RowGroup(chunks, plainBytes, written.get(0).chunk().getNum_values()));
    end = offset + length;
  }

  @Override
  public byte[] tail() {
    for (RowGroup group : groups) {
      for (ColumnChunk chunk : requireNonNull(group.getColumns())) {
        chunk.setOffset_index_offset(end + chunk.getOffset_index_offset());
        if (chunk.isSetColumn_index_offset()) {
          chunk.setColumn_index_offset(end + chunk.getColumn_index_offset());
        }
      }
    }
    List<SchemaElement> schema = new ArrayList<>(elements);
    schema.add(0, new SchemaElement("schema").setNum_children(elements.size()));
    FileMetaData footer =
        new FileMetaData(1, schema, groups.stream().mapToLong(RowGroup::getNum_rows).sum(), groups)
            .setCreated_by("Coppice")
            .setColumn_orders(
                Collections.nCopies(
                    elements.size(), ColumnOrder.TYPE_ORDER(new TypeDefinedOrder())));
    byte[] bytes = Thrift.bytesOf(footer);
    return indexes.put(bytes).putLow(bytes.length, Integer.BYTES).put(head()).toArray();
  }
}
