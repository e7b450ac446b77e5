package dev.coppice.engine.file.typed;

import com.google.common.cache.Cache;
import com.google.common.cache.CacheBuilder;
import com.google.common.primitives.Ints;
import dev.coppice.engine.file.FileFormat;
import java.util.Arrays;
import java.util.List;
import java.util.function.Supplier;

/** What dividing a file among threads takes. The rest of its footer is kept while there is room. */
public final class RunLayout implements FileFormat.Layout {
  private static final int MOST_REMEMBERED_CHUNKS = 100_000;

  /** About the most that a page and a dictionary take, however long their run is. */
  private static final long MOST_HELD_BYTES = 8 << 20;

  private static final Cache<RunLayout, TypedFile> FOOTERS =
      CacheBuilder.newBuilder()
          .concurrencyLevel(1)
          .maximumWeight(MOST_REMEMBERED_CHUNKS)
          .<RunLayout, TypedFile>weigher(
              (layout, file) ->
                  Ints.saturatedCast((1L + file.runs().size()) * file.columns().size()))
          .weakKeys()
          .softValues()
          .build();

  private final TypedFormat format;
  private final long[] rows;
  private final long[] heldBytes;
  private final List<String> warnings;

  RunLayout(TypedFormat format, TypedFile file) {
    this.format = format;
    rows = file.runs().stream().mapToLong(TypedFile.Run::rows).toArray();
    heldBytes = new long[file.columns().size()];
    for (TypedFile.Run run : file.runs()) {
      Arrays.setAll(
          heldBytes,
          at ->
              Math.max(
                  heldBytes[at], Math.min(MOST_HELD_BYTES, run.columnBytes().applyAsLong(at))));
    }
    warnings = file.warnings();
    FOOTERS.put(this, file);
  }

  public String formatName() {
    return format.name();
  }

  public int runCount() {
    return rows.length;
  }

  public long rowsIn(int run) {
    return rows[run];
  }

  /** About how much memory a thread needs to read a column. */
  public long heldBytes(int position) {
    return heldBytes[position];
  }

  public List<String> warnings() {
    return warnings;
  }

  /** The file is opened only if its footer has been forgotten. */
  TypedFile file(Supplier<InputFile> input) {
    TypedFile file = FOOTERS.getIfPresent(this);
    if (file == null) {
      file = format.parsed(input.get());
      FOOTERS.put(this, file);
    }
    return file;
  }
}
