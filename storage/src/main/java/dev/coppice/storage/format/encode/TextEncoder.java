package dev.coppice.storage.format.encode;

import dev.coppice.storage.catalog.segment.DistinctSketch;
import dev.coppice.storage.core.vector.RowNumbers;
import dev.coppice.storage.core.vector.TextArray;
import dev.coppice.storage.core.vector.TextBuilder;
import dev.coppice.storage.core.vector.TextVector;
import dev.coppice.storage.core.vector.Vector;
import dev.coppice.storage.core.vector.Vectors;
import dev.coppice.storage.core.work.YieldPoint;
import dev.coppice.storage.format.arrow.ArrowColumn;
import dev.coppice.storage.format.arrow.ArrowType;
import java.nio.ByteBuffer;
import java.util.ArrayList;
import java.util.IdentityHashMap;
import java.util.List;
import java.util.Map;

/** Stores text as a dictionary if it repeats, else compressed if that repays, and else plain. */
final class TextEncoder {
  private static final int SMALL_DICTIONARY = 1 << 16;

  private final List<TextVector> pieces;
  private final int rowCount;
  private final DistinctSketch.Builder sketch;
  private final List<Vector> extremes = new ArrayList<>();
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
    Vector ends = Vectors.concat(pieces.get(0).type(), extremes);
    return new TextCompression(pieces, rowCount, Math.toIntExact(textBytes))
        .compress()
        .map(
            text ->
                new Encoding(
                    ArrowType.BINARY,
                    text.properties(),
                    buffersOf(text.codes()),
                    List.of(),
                    ends,
                    distinct))
        .orElseGet(
            () ->
                new Encoding(
                    ArrowType.UTF8, Map.of(), buffersOf(textByRow()), List.of(), ends, distinct));
  }

  private void survey(TextVector piece) {
    YieldPoint.pass();
    TextArray entries = piece.entries();
    int[] codes = piece.codes();
    int least = -1;
    int greatest = -1;
    long bytes = 0;
    for (int row = 0; row < piece.size(); row++) {
      if (piece.isNull(row)) {
        continue;
      }
      int entry = codes[row];
      bytes += entries.length(entry);
      sketch.add(SketchHashes.ofText(entries, entry));
      if (least < 0) {
        least = entry;
        greatest = entry;
      } else if (entries.compare(entry, entries, greatest) > 0) {
        greatest = entry;
      } else if (entries.compare(entry, entries, least) < 0) {
        least = entry;
      }
    }
    textBytes += bytes;
    extremes.add(
        TextVector.plain(
            piece.type(), entries.take(new int[] {least, greatest}, least < 0 ? 0 : 2), null));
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

  /** Arrow's offsets and data. */
  static List<ByteBuffer> buffersOf(TextArray rows) {
    ByteBuffer offsets = ArrowColumn.allocate(4 * (rows.size() + 1));
    for (int row = 0; row < rows.size(); row++) {
      offsets.putInt(4 * (row + 1), rows.end(row));
    }
    return List.of(offsets, ByteBuffer.wrap(rows.bytes()).slice(0, rows.byteCount()));
  }
}
