package dev.coppice.storage.format.encode;

import dev.coppice.storage.catalog.segment.DistinctSketch;
import dev.coppice.storage.core.type.DataType;
import dev.coppice.storage.core.vector.RowNumbers;
import dev.coppice.storage.core.vector.RowSorter;
import dev.coppice.storage.core.vector.TextArray;
import dev.coppice.storage.core.vector.TextInterner;
import dev.coppice.storage.core.vector.TextVector;
import dev.coppice.storage.core.vector.Vector;
import dev.coppice.storage.core.work.YieldPoint;
import dev.coppice.storage.format.arrow.ArrowColumn;
import dev.coppice.storage.format.arrow.ColumnEncoding;
import dev.coppice.storage.format.arrow.ColumnPart;
import dev.coppice.storage.format.arrow.FieldProperties;
import dev.coppice.storage.format.codes.CodeWriter;
import dev.coppice.storage.format.column.ZoneMapBuilder;
import java.nio.ByteBuffer;
import java.util.ArrayList;
import java.util.List;

/** Encodes text as a sorted dictionary and a code for each row. */
final class DictionaryEncoder {
  /** If nearly all of so many first values differ, the column is unlikely to repeat. */
  private static final int TRIAL_VALUES = 1 << 13;

  private final List<TextVector> pieces;
  private final int rowCount;
  private final TextInterner interner = new TextInterner();
  private final TextInterner.Translator translator = new TextInterner.Translator(interner);

  /** For each piece that has been looked at, its rows' ids. */
  private final List<int[]> ids = new ArrayList<>();

  DictionaryEncoder(List<TextVector> pieces, int rowCount) {
    this.pieces = pieces;
    this.rowCount = rowCount;
  }

  /**
   * Whether it finds some texts and at most so many. It gives up early where that seems hopeless.
   */
  boolean findsAtMost(int limit) {
    long values = 0;
    while (ids.size() < pieces.size()) {
      TextVector piece = internNext();
      values += piece.size() - ZoneMapBuilder.nullCount(piece);
      if (interner.size() > limit || (values >= TRIAL_VALUES && interner.size() > 0.95 * values)) {
        return false;
      }
    }
    return interner.size() > 0;
  }

  private TextVector internNext() {
    TextVector piece = pieces.get(ids.size());
    YieldPoint.pass();
    ids.add(translator.intern(piece));
    return piece;
  }

  /** At least one row must have a value. */
  Encoding encode() {
    while (ids.size() < pieces.size()) {
      internNext();
    }
    DataType type = pieces.get(0).type();
    TextArray found = interner.entries();
    int count = found.size();
    int[] order =
        RowSorter.ascending(TextVector.plain(type, found, null), RowNumbers.range(0, count));
    int[] rankOfId = new int[count];
    for (int rank = 0; rank < count; rank++) {
      rankOfId[order[rank]] = rank;
    }
    YieldPoint.pass();
    BlockBounds blocks = new BlockBounds(rowCount);
    CodeWriter codes = new CodeWriter(rowCount, count - 1);
    long[] ranks = new long[pieces.stream().mapToInt(Vector::size).max().orElseThrow()];
    for (int at = 0; at < pieces.size(); at++) {
      TextVector piece = pieces.get(at);
      toRanks(ids.get(at), piece, rankOfId, ranks);
      blocks.add(ranks, piece.nulls(), piece.size());
      codes.add(ranks, piece.size());
    }
    TextArray sorted = found.take(order, count);
    ByteBuffer offsets = ArrowColumn.allocate(Integer.BYTES * (count + 1));
    for (int rank = 0; rank < count; rank++) {
      offsets.putInt(Integer.BYTES * (rank + 1), sorted.end(rank));
    }
    ArrowColumn.Builder column =
        new ArrowColumn.Builder()
            .encoding(ColumnEncoding.DICTIONARY)
            .property(FieldProperties.BASE, 0)
            .part(ColumnPart.ZONE_MAP, blocks.toZoneMap(1))
            .part(ColumnPart.DICTIONARY_OFFSETS, offsets)
            .part(ColumnPart.VALUES, TextEncoder.bytesOf(sorted));
    codes.finish().addTo(column);
    return new Encoding(
        column,
        new TextVector(type, sorted, new int[] {0, count - 1}, 2, null),
        DistinctSketch.ofHashes(count, entry -> SketchHashes.ofText(sorted, entry), rowCount));
  }

  private static void toRanks(int[] ids, Vector piece, int[] rankOfId, long[] ranks) {
    for (int row = 0; row < piece.size(); row++) {
      ranks[row] = rankOfId[ids[row]];
    }
    boolean[] nulls = piece.nulls();
    for (int row = 0; nulls != null && row < piece.size(); row++) {
      ranks[row] &= nulls[row] ? 0 : -1L;
    }
  }
}
