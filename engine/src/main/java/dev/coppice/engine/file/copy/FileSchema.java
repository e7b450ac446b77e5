package dev.coppice.engine.file.copy;

import com.google.common.cache.Cache;
import com.google.common.cache.CacheBuilder;
import dev.coppice.engine.file.CopyOption;
import dev.coppice.engine.file.CopyOptions;
import dev.coppice.engine.file.FileColumn;
import dev.coppice.engine.file.FileFormat;
import dev.coppice.engine.file.RowReader;
import dev.coppice.engine.runtime.schedule.StatementControl;
import dev.coppice.storage.core.error.CoppiceException;
import dev.coppice.storage.core.error.ErrorCode;
import dev.coppice.storage.core.work.YieldPoint;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.attribute.BasicFileAttributes;
import java.nio.file.attribute.FileTime;
import java.util.List;
import java.util.Set;
import java.util.function.Consumer;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/** The columns of one file, with a stamp that shows whether it has changed since. */
record FileSchema(
    Path file, Stamp stamp, boolean wasSettled, FileFormats format, FileFormat.Contents contents) {
  /** Those of a file in FROM, whatever its format. */
  private static final Set<CopyOption> OWN_OPTIONS = Set.of(CopyOption.FORMAT, CopyOption.TYPES);

  private static final int MOST_REMEMBERED_COLUMNS = 100_000;

  /** What changes when a file does. */
  record Stamp(@Nullable Object identity, long size, FileTime modified, @Nullable Object changed) {
    static Stamp of(Path file) {
      try {
        BasicFileAttributes found = Files.readAttributes(file, BasicFileAttributes.class);
        // A copy or an archive can set the time of modification back, but not this one.
        Object changed =
            file.getFileSystem().supportedFileAttributeViews().contains("unix")
                ? Files.getAttribute(file, "unix:ctime")
                : null;
        return new Stamp(found.fileKey(), found.size(), found.lastModifiedTime(), changed);
      } catch (IOException e) {
        throw new CoppiceException(ErrorCode.IO, "cannot find %s any more".formatted(file), e);
      }
    }

    /** Clocks of file systems are coarse: a file that was just written may change unseen. */
    boolean isSettled() {
      FileTime last = changed instanceof FileTime time ? time : modified;
      long tickMillis = last.toMillis() % 1000 == 0 ? 2000 : 20;
      return System.currentTimeMillis() - last.toMillis() > tickMillis;
    }
  }

  private record Key(Path file, Stamp stamp, CopyOptions options) {}

  /** The types of a CSV file cost a reading of all of it. */
  private static final Cache<Key, FileSchema> REMEMBERED =
      CacheBuilder.newBuilder()
          .maximumWeight(MOST_REMEMBERED_COLUMNS)
          .<Key, FileSchema>weigher((key, schema) -> 1 + schema.columns().size())
          .softValues()
          .build();

  /** The caller has made sure that it may read the file. */
  static FileSchema of(Path file, CopyOptions options, StatementControl control) {
    YieldPoint.pass();
    Stamp stamp = Stamp.of(file);
    Key key = new Key(file, stamp, options);
    FileSchema schema = REMEMBERED.getIfPresent(key);
    if (schema == null) {
      boolean isSettled = stamp.isSettled();
      FileFormats format = FileFormats.ofExisting(file, options);
      FileFormat reader = format.forReading(options, OWN_OPTIONS);
      schema =
          new FileSchema(file, stamp, isSettled, format, reader.contentsOf(file, options, control));
      if (isSettled) {
        REMEMBERED.put(key, schema);
      }
    }
    return schema;
  }

  /** Whether a file is this one, and surely as it was. */
  boolean describes(Path other) {
    YieldPoint.pass();
    return wasSettled && file.equals(other) && Stamp.of(file).equals(stamp);
  }

  List<FileColumn> columns() {
    return contents.columns();
  }

  /** Opens the file, and makes sure that it is still the one that was looked at. */
  <T> T open(Supplier<T> opener, Consumer<T> closer) {
    requireUnchanged();
    T open = opener.get();
    try {
      requireUnchanged();
      return open;
    } catch (RuntimeException e) {
      closer.accept(open);
      throw e;
    }
  }

  RowReader scan(FileFormat.Request request) {
    return open(
        () -> format.forReading(request.options(), OWN_OPTIONS).open(request), RowReader::close);
  }

  /** Lest the file be read by the types that it had before. */
  private void requireUnchanged() {
    if (!Stamp.of(file).equals(stamp)) {
      throw new CoppiceException(
          ErrorCode.IO, file + " changed while the statement was running; run it again");
    }
  }
}
