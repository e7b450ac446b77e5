package dev.coppice.engine.file.parquet;

import dev.coppice.engine.file.codec.ByteSource;
import dev.coppice.engine.file.typed.InputFile;
import dev.coppice.storage.core.vector.TextBuilder;
import dev.coppice.storage.core.vector.Vector;
import java.nio.ByteBuffer;
import java.util.Arrays;
import org.jspecify.annotations.Nullable;

/** Strings whose lengths come first. Each may start with some of the one before it. */
final class DeltaStrings implements PageValues {
  private final ByteBuffer page;
  private final ParquetColumn column;
  private final InputFile file;
  private final @Nullable DeltaDecoder prefixes;
  private final DeltaDecoder suffixes;
  private byte[] last = new byte[0];
  private int lastLength;

  DeltaStrings(ByteBuffer page, boolean hasPrefixes, ParquetColumn column, InputFile file) {
    ByteSource.require(!column.hasNumbers());
    this.page = page;
    this.column = column;
    this.file = file;
    prefixes = hasPrefixes ? DeltaDecoder.takenFrom(page) : null;
    suffixes = DeltaDecoder.takenFrom(page);
  }

  @Override
  public Vector next(int count) {
    long[] shared = prefixes == null ? new long[count] : prefixes.next(count);
    long[] own = suffixes.next(count);
    TextBuilder texts = new TextBuilder(count);
    for (int at = 0; at < count; at++) {
      ByteSource.require(
          shared[at] >= 0
              && shared[at] <= lastLength
              && own[at] >= 0
              && own[at] <= page.remaining());
      lastLength = (int) (shared[at] + own[at]);
      file.requireRoom((long) texts.byteCount() + lastLength);
      last = lastLength > last.length ? Arrays.copyOf(last, 2 * lastLength) : last;
      page.get(last, (int) shared[at], (int) own[at]);
      texts.append(last, 0, lastLength);
      texts.endEntry();
    }
    return column.decoder().of(texts.build());
  }
}
