package dev.coppice.storage.format.column;

import dev.coppice.storage.core.automaton.DfaMatcher;
import dev.coppice.storage.core.automaton.RangeDfa;
import dev.coppice.storage.core.set.RangeSet;
import dev.coppice.storage.core.set.ValueSet;
import dev.coppice.storage.core.type.DataType;
import dev.coppice.storage.core.vector.CompressedText;
import dev.coppice.storage.core.vector.SymbolTable;
import dev.coppice.storage.core.vector.TextArray;
import dev.coppice.storage.core.vector.TextVector;
import dev.coppice.storage.format.arrow.ArrowColumn;
import dev.coppice.storage.format.arrow.ColumnPart;
import dev.coppice.storage.format.arrow.FieldProperties;
import dev.coppice.storage.format.codes.Codes;
import dev.coppice.storage.format.fsst.FsstSymbol;
import java.nio.ByteBuffer;
import java.util.Arrays;

/**
 * Text that seldom repeats as a whole but often in its parts: each byte is the code of a {@link
 * FsstSymbol}. Rows are compressed one by one, so any of them can be read alone.
 */
final class FsstColumn extends StoredColumn {
  private static final int MOST_RANGES = 256;

  private final Codes offsets;
  private final ByteBuffer codes;
  private final long textBytes;
  private final SymbolTable symbols;

  FsstColumn(ArrowColumn arrow, int rowCount) {
    super(arrow, rowCount);
    offsets = Codes.of(arrow);
    codes = arrow.part(ColumnPart.VALUES);
    textBytes = Long.parseLong(arrow.property(FieldProperties.TEXT_BYTES));
    String[] written = arrow.property(FieldProperties.SYMBOLS).split(",", -1);
    long[] words = new long[written.length];
    int[] lengths = new int[written.length];
    for (int code = 0; code < written.length; code++) {
      FsstSymbol symbol = FsstSymbol.fromHex(written[code]);
      words[code] = symbol.word();
      lengths[code] = symbol.length();
    }
    symbols = new SymbolTable(words, lengths, (double) textBytes / Math.max(1, codes.limit()));
  }

  @Override
  public long textBytesPerRow() {
    return textBytes / rowCount();
  }

  @Override
  public TextVector read(SelectionVector rows, DataType type) {
    TextArray stored = PlainTextColumn.copy(offsets, codes, rows);
    boolean[] nulls = validity().nullsAt(rows);
    int[] entries = nulls == null ? TextVector.inOrder(rows.size()) : new int[rows.size()];
    TextArray kept = nulls == null ? stored : withOneEmptyEntry(stored, entries);
    return new TextVector(type, new CompressedText(kept, symbols), entries, rows.size(), nulls);
  }

  /** Lets the empty rows, as NULLs are, share an entry, so that kernels spend no time on them. */
  private static TextArray withOneEmptyEntry(TextArray rows, int[] entries) {
    int[] ends = new int[entries.length + 2];
    int last = 0;
    for (int row = 0; row < entries.length; row++) {
      int filled = -rows.length(row) >> 31;
      last -= filled;
      ends[last + 1] = rows.end(row);
      entries[row] = last & filled;
    }
    return new TextArray(rows.bytes(), ends, last + 1);
  }

  /** Ranges are tested on the codes, of which a row mostly needs only its first. */
  @Override
  public RowFilter test(ValueSet set, DataType type) {
    if (!(set instanceof RangeSet ranges) || ranges.ranges().size() > MOST_RANGES) {
      return super.test(set, type);
    }
    DfaMatcher matcher = new DfaMatcher(new RangeDfa(ranges.ranges()));
    return new RowFilter() {
      @Override
      public double cost() {
        return 5;
      }

      @Override
      public void narrow(SelectionVector rows) {
        TextVector texts = read(rows, type);
        long[] truths = matcher.test(texts, decoded -> members(set, decoded));
        boolean[] nulls = texts.nulls();
        int ofNull = set.containsNull() ? 1 : 0;
        int[] listed = rows.listed();
        int kept = 0;
        for (int at = 0; at < texts.size(); at++) {
          int truth = (int) truths[at];
          listed[kept] = listed[at];
          kept += nulls == null ? truth : truth + (ofNull - truth) * (nulls[at] ? 1 : 0);
        }
        rows.keepFirst(kept);
      }
    };
  }

  private static long[] members(ValueSet set, TextVector texts) {
    long[] truths = new long[texts.size()];
    Arrays.setAll(truths, row -> !texts.isNull(row) && set.contains(texts, row) ? 1 : 0);
    return truths;
  }
}
