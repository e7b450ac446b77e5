package dev.coppice.engine.file.parquet;

import dev.coppice.engine.file.CopyOption;
import dev.coppice.engine.file.CopyOptions;
import dev.coppice.engine.file.RowEncoder;
import dev.coppice.engine.file.typed.TypedFormat;
import dev.coppice.storage.catalog.table.Column;
import java.nio.file.Path;
import java.util.List;
import java.util.Set;

/** Apache Parquet. */
public final class ParquetFormat extends TypedFormat {
  static final String MAGIC = "PAR1";

  public ParquetFormat() {
    super("Parquet", ParquetFile::new);
  }

  @Override
  public Set<CopyOption> writeOptions() {
    return Set.of(CopyOption.COMPRESSION, CopyOption.TIMEZONE);
  }

  @Override
  public RowEncoder encoder(Path file, CopyOptions options, List<Column> columns) {
    return new ParquetEncoder(options, RowEncoder.storable(columns, "Parquet"));
  }
}
