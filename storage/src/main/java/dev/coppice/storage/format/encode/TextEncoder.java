package dev.coppice.storage.format.encode;

import dev.coppice.storage.catalog.segment.DistinctSketch;
import dev.coppice.storage.core.vector.RowNumbers;
import dev.coppice.storage.core.vector.TextArray;
import dev.coppice.storage.core.vector.TextBuilder;
import dev.coppice.storage.core.vector.TextVector;
import dev.coppice.storage.core.vector.Vector;
import dev.coppice.storage.core.work.YieldPoint;
import dev.coppice.storage.format.arrow.ArrowColumn;
import dev.coppice.storage.format.arrow.ColumnEncoding;
import dev.coppice.storage.format.arrow.ColumnPart;
import dev.coppice.storage.format.codes.CodeWriter;
import dev.coppice.storage.format.codes.Codes;
import dev.coppice.storage.format.column.RowFilter;
import java.nio.ByteBuffer;
import java.util.BitSet;
import java.util.IdentityHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/** Stores text as a dictionary if it repeats, else compressed if that repays, and else plain. */
final class TextEncoder {
  private static final int SMALL_DICTIONARY = 1 << 16;

  /** An entry of so many bytes is looked at only once, however many rows have it. */
  private static final int LONG_TEXT = 1024;

  private record Text(TextArray array, int entry) {}

  private final List<TextVector> pieces;
  private final int rowCount;
  private final DistinctSketch.Builder sketch;
  private final IdentityHashMap<TextArray, BitSet> longTextsUsed = new IdentityHashMap<>();
  private @Nullable Text least;
  private @Nullable Text greatest;
  private long textBytes;

  private TextEncoder(List<TextVector> pieces, int rowCount) {
    this.pieces = pieces;
    this.rowCount = rowCount;
    this.sketch = new DistinctSketch.Builder(rowCount);
  }

  static Encoding encode(List<TextVector> pieces, int rowCount) {
    return new TextEncoder(pieces, rowCount).encode();
  }

  private Encoding encode() {
    // NULLs are no repeats, but where nearly all rows are NULL, codes are smaller than offsets.
    int values =
        pieces.stream()
            .mapToInt(
                piece -> piece.nulls() == null ? piece.size() : RowNumbers.notNull(piece).length)
            .sum();
    int fewTexts = Math.min(SMALL_DICTIONARY, Math.max(values / 2, rowCount / 16));
    DictionaryEncoder dictionary = new DictionaryEncoder(pieces, rowCount);
    if (dictionary.findsAtMost(fewTexts)) {
      return dictionary.encode();
    }
    pieces.forEach(this::survey);
    DistinctSketch distinct = sketch.build();
    double estimate = distinct.estimate();
    // A few long values that repeat among many short ones must not swell the file.
    if (estimate > 0 && (estimate <= fewTexts || textBytes > 4 * bytesInMemory())) {
      return dictionary.encode();
    }
    ArrowColumn.Builder column = new ArrowColumn.Builder();
    Optional<TextArray> compressed =
        new TextCompression(pieces, rowCount, Math.toIntExact(textBytes)).compress(column);
    column.encoding(compressed.isPresent() ? ColumnEncoding.FSST : ColumnEncoding.UTF8);
    TextArray rows = compressed.orElseGet(this::textByRow);
    offsetsOf(rows).addTo(column.part(ColumnPart.VALUES, bytesOf(rows)));
    return new Encoding(column, extremes(), distinct);
  }

  private void survey(TextVector piece) {
    YieldPoint.pass();
    TextArray entries = piece.entries();
    int[] codes = piece.codes();
    long bytes = 0;
    for (int row = 0; row < piece.size(); row++) {
      if (piece.isNull(row)) {
        continue;
      }
      int entry = codes[row];
      bytes += entries.length(entry);
      if (entries.length(entry) >= LONG_TEXT && !isFirstUse(entries, entry)) {
        continue;
      }
      sketch.add(SketchHashes.ofText(entries, entry));
      if (greatest == null || entries.compare(entry, greatest.array(), greatest.entry()) > 0) {
        greatest = new Text(entries, entry);
      }
      if (least == null || entries.compare(entry, least.array(), least.entry()) < 0) {
        least = new Text(entries, entry);
      }
    }
    textBytes += bytes;
  }

  private boolean isFirstUse(TextArray entries, int entry) {
    BitSet used = longTextsUsed.computeIfAbsent(entries, unused -> new BitSet());
    boolean isFirst = !used.get(entry);
    used.set(entry);
    return isFirst;
  }

  private Vector extremes() {
    TextBuilder ends = new TextBuilder(2);
    if (least != null && greatest != null) {
      ends.add(least.array(), least.entry());
      ends.add(greatest.array(), greatest.entry());
    }
    return TextVector.plain(pieces.get(0).type(), ends.build(), null);
  }

  /** Counts the entries that several pieces share only once. */
  private long bytesInMemory() {
    IdentityHashMap<TextArray, Long> rowsUsing = new IdentityHashMap<>();
    pieces.forEach(piece -> rowsUsing.merge(piece.entries(), (long) piece.size(), Long::sum));
    long bytes = 5L * rowCount;
    for (Map.Entry<TextArray, Long> each : rowsUsing.entrySet()) {
      TextArray entries = each.getKey();
      long used = Math.min(entries.size(), each.getValue());
      bytes += 4 * used + used * entries.byteCount() / Math.max(1, entries.size());
    }
    return bytes;
  }

  /** An entry for each row, which is empty for NULL. */
  private TextArray textByRow() {
    TextBuilder text = new TextBuilder(rowCount, textBytes);
    for (TextVector piece : pieces) {
      YieldPoint.pass();
      for (int row = 0; row < piece.size(); row++) {
        if (piece.isNull(row)) {
          text.endEntry();
        } else {
          text.add(piece.entries(), piece.codes()[row]);
        }
      }
    }
    return text.build();
  }

  /** Where each row starts, and then where the last ends. */
  private static Codes offsetsOf(TextArray rows) {
    CodeWriter offsets = new CodeWriter(rows.size() + 1, rows.byteCount());
    long[] ends = new long[Math.min(rows.size(), RowFilter.BLOCK_ROWS) + 1];
    offsets.add(ends, 1);
    for (int first = 0; first < rows.size(); first += ends.length) {
      int count = Math.min(ends.length, rows.size() - first);
      for (int i = 0; i < count; i++) {
        ends[i] = rows.end(first + i);
      }
      offsets.add(ends, count);
    }
    return offsets.finish();
  }

  static ByteBuffer bytesOf(TextArray texts) {
    return ByteBuffer.wrap(texts.bytes()).slice(0, texts.byteCount());
  }
}
