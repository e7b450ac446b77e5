package dev.coppice.engine.file.parquet;

import static java.util.Objects.requireNonNull;

import com.google.common.base.Strings;
import dev.coppice.engine.file.CopyOption;
import dev.coppice.engine.file.codec.ByteSource;
import dev.coppice.engine.file.typed.InputFile;
import dev.coppice.engine.file.typed.PageBuffer;
import dev.coppice.engine.file.typed.TypedFile;
import dev.coppice.engine.file.typed.TypedFormat;
import dev.coppice.engine.file.typed.Zone;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.util.ArrayList;
import java.util.List;
import java.util.Set;
import org.apache.parquet.format.ColumnChunk;
import org.apache.parquet.format.ColumnMetaData;
import org.apache.parquet.format.ColumnOrder;
import org.apache.parquet.format.FileMetaData;
import org.apache.parquet.format.RowGroup;
import org.apache.parquet.format.SchemaElement;
import org.apache.parquet.format.Util;

/** The footer of a file, which has its schema and the places of its row groups. */
public final class ParquetFile implements TypedFile {
  public static final TypedFormat FORMAT =
      new TypedFormat(
          "Parquet",
          ParquetFile::new,
          Set.of(CopyOption.COMPRESSION, CopyOption.TIMEZONE),
          (file, options, columns) -> new ParquetEncoder(options, columns));

  static final String MAGIC = "PAR1";
  private static final int TRAILER_BYTES = 8;

  /** A column, and the number of its first chunk in each row group. A nested one has several. */
  private record Placed(SchemaElement element, int chunk) {}

  private final FileMetaData footer;
  private final List<Run> runs = new ArrayList<>();
  private final List<Declared> columns = new ArrayList<>();
  private final List<Placed> placed = new ArrayList<>();
  private int chunkCount;

  ParquetFile(InputFile input) {

    footer = footerOf(input);
    List<SchemaElement> schema = requireNonNull(footer.getSchema());
    boolean isSparks =
        footer.getKey_value_metadata() != null
            && footer.getKey_value_metadata().stream()
                .anyMatch(entry -> requireNonNull(entry.getKey()).startsWith("org.apache.spark."));
    // The schema is a tree, written depth first.
    long descendants = 0;
    for (SchemaElement element : schema.subList(1, schema.size())) {
      if (descendants == 0) {
        columns.add(ParquetColumn.declared(element, isSparks));
        placed.add(new Placed(element, chunkCount));
      } else {
        descendants--;
      }
      descendants += element.getNum_children();
      chunkCount += element.getNum_children() == 0 && element.isSetType() ? 1 : 0;
    }
    ByteSource.require(descendants == 0 && schema.get(0).getNum_children() == columns.size());
    ByteSource.require(
        requireNonNull(footer.getRow_groups()).stream().mapToLong(RowGroup::getNum_rows).sum()
            == footer.getNum_rows());
    for (RowGroup group : requireNonNull(footer.getRow_groups())) {
      ByteSource.require(
          group.getNum_rows() >= 0 && requireNonNull(group.getColumns()).size() == chunkCount);
      int run = runs.size();
      long storedBytes =
          (long) ((double) input.size() * group.getNum_rows() / Math.max(1, footer.getNum_rows()));
      runs.add(new Run(group.getNum_rows(), storedBytes, position -> bytesOf(run, position)));
    }
  }

  private static FileMetaData footerOf(InputFile input) {
    long end = input.size() - TRAILER_BYTES;
    if (input.has(0, "PARE")) {
      throw input.invalid("is encrypted, and cannot be read");
    } else if (!input.has(0, MAGIC)) {
      throw input.invalid("is not a Parquet file; give its FORMAT");
    } else if (end < Integer.BYTES || !input.has(end + Integer.BYTES, MAGIC)) {
      throw input.invalid("is cut short: it lacks the footer that ends a Parquet file");
    }
    int length = input.read(end, Integer.BYTES).getInt();
    try {
      return Util.readFileMetaData(ByteSource.streamOf(input.read(end - length, length)), length);
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }

  @Override
  public List<Declared> columns() {
    return columns;
  }

  @Override
  public List<Run> runs() {
    return runs;
  }

  private ColumnChunk chunkOf(int run, int position) {
    return requireNonNull(requireNonNull(footer.getRow_groups()).get(run).getColumns())
        .get(placed.get(position).chunk());
  }

  private ParquetColumn columnAt(int position) {
    return ParquetColumn.of(
        placed.get(position).element(), requireNonNull(columns.get(position).decoder()));
  }

  private long bytesOf(int run, int position) {
    ColumnMetaData about =
        columns.get(position).decoder() == null ? null : chunkOf(run, position).getMeta_data();
    return about == null
        ? 0
        : about.getTotal_uncompressed_size() + about.getTotal_compressed_size();
  }

  @Override
  public Zone zoneOf(int run, int position) {
    return statisticsOf(position).ofChunk(chunkOf(run, position), runs.get(run).rows());
  }

  @Override
  public List<Zone> pagesOf(int run, int position, InputFile input) {
    return statisticsOf(position).ofPages(chunkOf(run, position), runs.get(run).rows(), input);
  }

  private ChunkStatistics statisticsOf(int position) {
    List<ColumnOrder> orders = footer.getColumn_orders();
    int chunk = placed.get(position).chunk();
    return new ChunkStatistics(
        columnAt(position),
        orders == null || orders.size() != chunkCount ? null : orders.get(chunk));
  }

  @Override
  public Reader open(InputFile input) {
    return (run, position, buffer) -> open(run, position, input, buffer);
  }

  private ColumnReader open(int run, int position, InputFile input, PageBuffer buffer) {
    ColumnChunk chunk = chunkOf(run, position);
    ParquetColumn column = columnAt(position);
    if (chunk.isSetCrypto_metadata()) {
      throw input.unsupported(column.name(), "encryption");
    } else if (!Strings.isNullOrEmpty(chunk.getFile_path())) {
      throw input.unsupported(column.name(), "its data in another file");
    }
    ColumnMetaData about = requireNonNull(chunk.getMeta_data());
    ByteSource.require(
        about.getNum_values() == runs.get(run).rows() && about.getType() == column.stored());
    return new ColumnChunkReader(input, column, about, buffer);
  }
}
