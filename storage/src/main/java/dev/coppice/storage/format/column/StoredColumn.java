package dev.coppice.storage.format.column;

import dev.coppice.storage.core.set.ValueSet;
import dev.coppice.storage.core.type.DataType;
import dev.coppice.storage.core.vector.SumVector;
import dev.coppice.storage.core.vector.Vector;
import dev.coppice.storage.format.arrow.ArrowColumn;
import dev.coppice.storage.format.arrow.ColumnPart;
import org.jspecify.annotations.Nullable;

/**
 * A column of a segment, read where it lies. Any number of threads may read it while its file is
 * mapped. The vectors that it returns are copies, and outlive the mapping.
 */
public abstract sealed class StoredColumn
    permits CodedColumn,
        WideColumn,
        DoubleColumn,
        DecimalDoubleColumn,
        PlainTextColumn,
        FsstColumn {
  private final int rowCount;
  private final Validity validity;

  StoredColumn(ArrowColumn arrow, int rowCount) {
    this.rowCount = rowCount;
    this.validity = new Validity(arrow.part(ColumnPart.VALIDITY));
  }

  public static StoredColumn of(ArrowColumn arrow, int rowCount) {
    return switch (arrow.encodings().get(0)) {
      case FRAME_OF_REFERENCE -> new NumberColumn(arrow, rowCount);
      case DECIMAL128 -> new WideColumn(arrow, rowCount);
      case FLOAT64 -> new DoubleColumn(arrow, rowCount);
      case DECIMAL_DOUBLE -> new DecimalDoubleColumn(arrow, rowCount);
      case DICTIONARY -> new DictionaryColumn(arrow, rowCount);
      case FSST -> new FsstColumn(arrow, rowCount);
      case UTF8 -> new PlainTextColumn(arrow, rowCount);
      case RUN_LENGTH, DELTA, BIT_PACKED ->
          throw new IllegalArgumentException("codes without values");
    };
  }

  public final int rowCount() {
    return rowCount;
  }

  /** The text that reading a row copies, on average. */
  public long textBytesPerRow() {
    return 0;
  }

  final Validity validity() {
    return validity;
  }

  /**
   * The values of some rows.
   *
   * @param type the column's type, at a working scale that is enough for this segment
   */
  public abstract Vector read(SelectionVector rows, DataType type);

  /** Whether a run of it is read as packed longs. */
  public boolean isPacked(DataType type) {
    return false;
  }

  /** Whether {@link #sum} takes a run of any length, up to the whole segment. */
  public boolean sumsAnyRun(DataType type) {
    return false;
  }

  /** The sum of some rows, if the codes can be added up where they lie and that is quicker. */
  public @Nullable SumVector sum(SelectionVector rows, DataType type) {
    return null;
  }

  /** A filter for the rows whose value is in the set. Without codes, it must decode each value. */
  public RowFilter test(ValueSet set, DataType type) {
    return new RowFilter() {
      @Override
      public double cost() {
        return 10;
      }

      @Override
      public void narrow(SelectionVector rows) {
        Vector values = read(rows, type);
        rows.keepPositions(at -> values.isNull(at) ? set.containsNull() : set.contains(values, at));
      }
    };
  }
}
