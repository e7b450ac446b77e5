package dev.coppice.engine.file.arrow;

import com.google.common.io.MoreFiles;
import dev.coppice.engine.file.CopyOption;
import dev.coppice.engine.file.CopyOptions;
import dev.coppice.engine.file.RowEncoder;
import dev.coppice.engine.file.typed.TypedFormat;
import dev.coppice.storage.catalog.table.Column;
import java.nio.file.Path;
import java.util.List;
import java.util.Set;

/** Arrow IPC, which is Feather 2 as well. */
public final class ArrowFormat extends TypedFormat {
  public ArrowFormat() {
    super("Arrow", ArrowFile::new);
  }

  @Override
  public Set<CopyOption> writeOptions() {
    return Set.of(CopyOption.TIMEZONE);
  }

  @Override
  public RowEncoder encoder(Path file, CopyOptions options, List<Column> columns) {
    return new ArrowEncoder(
        RowEncoder.storable(columns, "Arrow"),
        RowEncoder.instantsIn(options),
        MoreFiles.getFileExtension(file).equalsIgnoreCase("arrows"));
  }
}
