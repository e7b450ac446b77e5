package dev.coppice.engine.file.parquet;

import static java.util.Objects.requireNonNull;

import com.google.common.base.Strings;
import dev.coppice.engine.file.CopyOption;
import dev.coppice.engine.file.codec.ByteSource;
import dev.coppice.engine.file.typed.InputFile;
import dev.coppice.engine.file.typed.TypedFile;
import dev.coppice.engine.file.typed.TypedFormat;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.util.ArrayList;
import java.util.Iterator;
import java.util.List;
import java.util.OptionalLong;
import java.util.Set;
import org.apache.parquet.format.ColumnChunk;
import org.apache.parquet.format.ColumnMetaData;
import org.apache.parquet.format.FileMetaData;
import org.apache.parquet.format.RowGroup;
import org.apache.parquet.format.SchemaElement;
import org.apache.parquet.format.Util;
import org.jspecify.annotations.Nullable;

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

  private final InputFile input;
  private final FileMetaData footer;
  private final List<Declared> columns = new ArrayList<>();
  private final List<Placed> placed = new ArrayList<>();
  private int chunkCount;
  private final Iterator<RowGroup> groups;

  ParquetFile(InputFile input) {
    this.input = input;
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
    groups = requireNonNull(footer.getRow_groups()).iterator();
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
  public OptionalLong rowCount() {
    return OptionalLong.of(footer.getNum_rows());
  }

  @Override
  public @Nullable Run nextRun() {
    if (!groups.hasNext()) {
      return null;
    }
    RowGroup group = groups.next();
    ByteSource.require(requireNonNull(group.getColumns()).size() == chunkCount);
    long storedBytes =
        (long) ((double) input.size() * group.getNum_rows() / Math.max(1, footer.getNum_rows()));
    return new Run(group.getNum_rows(), storedBytes, position -> open(group, position));
  }

  private ColumnReader open(RowGroup group, int position) {
    ColumnChunk chunk = requireNonNull(group.getColumns()).get(placed.get(position).chunk());
    ParquetColumn column =
        ParquetColumn.of(
            placed.get(position).element(), requireNonNull(columns.get(position).decoder()));
    if (chunk.isSetCrypto_metadata()) {
      throw input.unsupported(column.name(), "encryption");
    } else if (!Strings.isNullOrEmpty(chunk.getFile_path())) {
      throw input.unsupported(column.name(), "its data in another file");
    }
    ColumnMetaData about = requireNonNull(chunk.getMeta_data());
    ByteSource.require(
        about.getNum_values() == group.getNum_rows() && about.getType() == column.stored());
    return new ColumnChunkReader(input, column, about);
  }
}
