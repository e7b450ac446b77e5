package dev.coppice.engine.file.copy;

import com.google.common.base.Enums;
import com.google.common.base.Joiner;
import com.google.common.collect.Sets;
import com.google.common.io.MoreFiles;
import dev.coppice.engine.file.CopyOption;
import dev.coppice.engine.file.CopyOptions;
import dev.coppice.engine.file.FileFormat;
import dev.coppice.engine.file.MagicBytes;
import dev.coppice.engine.file.arrow.ArrowFile;
import dev.coppice.engine.file.csv.CsvFormat;
import dev.coppice.engine.file.parquet.ParquetFile;
import java.nio.file.Path;
import java.util.EnumSet;
import java.util.Locale;
import java.util.Set;

/** The formats of files, and how one is chosen. */
public enum FileFormats {
  CSV,
  PARQUET,
  ARROW;

  private FileFormat format() {
    return switch (this) {
      case CSV -> new CsvFormat();
      case PARQUET -> ParquetFile.FORMAT;
      case ARROW -> ArrowFile.FORMAT;
    };
  }

  /** The format that the options name, or else that of the file's content or extension. */
  public static FileFormats ofExisting(Path file, CopyOptions options) {
    return options.text(CopyOption.FORMAT).isPresent()
        ? ofNew(file, options)
        : switch (MagicBytes.of(file)) {
          case PARQUET -> PARQUET;
          case ARROW -> ARROW;
          case UNKNOWN -> ofExtension(file);
          default -> CSV;
        };
  }

  /** The one that the options name, or else the one of the file's extension. */
  public static FileFormats ofNew(Path file, CopyOptions options) {
    String name = options.text(CopyOption.FORMAT).orElse(ofExtension(file).name());
    return Enums.getIfPresent(FileFormats.class, name.toUpperCase(Locale.ROOT))
        .toJavaUtil()
        .orElseThrow(() -> options.invalid(CopyOption.FORMAT, Joiner.on(" or ").join(values())));
  }

  private static FileFormats ofExtension(Path file) {
    return switch (MoreFiles.getFileExtension(file).toLowerCase(Locale.ROOT)) {
      case "parquet", "parq", "pq" -> PARQUET;
      case "arrow", "arrows", "feather", "ipc" -> ARROW;
      default -> CSV;
    };
  }

  /** It throws unless all options are the format's own or COPY TO's. */
  public FileFormat forWriting(CopyOptions options) {
    options.requireAmong(
        Sets.union(format().writeOptions(), EnumSet.of(CopyOption.FORMAT, CopyOption.OVERWRITE)),
        "writing " + this);
    return format();
  }

  /** It throws unless all options are the format's own or among the statement's. */
  public FileFormat forReading(CopyOptions options, Set<CopyOption> ofStatement) {
    options.requireAmong(Sets.union(format().readOptions(), ofStatement), "reading " + this);
    return format();
  }

  /** Where a row is, as an error says it. */
  public String placeOf(Path file, long line) {
    return "%s, %s %s".formatted(file, this == CSV ? "line" : "row", line);
  }
}
