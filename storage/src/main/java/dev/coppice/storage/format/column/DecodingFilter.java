package dev.coppice.storage.format.column;

import dev.coppice.storage.core.set.Overlap;
import dev.coppice.storage.core.set.ValueSet;
import dev.coppice.storage.core.type.DataType;
import dev.coppice.storage.core.vector.Vector;

/** Tests a column that has no codes, by reading its values and asking the set about each. */
record DecodingFilter(StoredColumn column, ValueSet set, DataType type) implements RowFilter {
  @Override
  public Overlap overlapOfBlockAt(int row) {
    return Overlap.SOME;
  }

  @Override
  public double cost() {
    return 10;
  }

  @Override
  public void narrow(SelectionVector rows) {
    Vector values = column.read(rows, type);
    rows.keepPositions(
        position -> values.isNull(position) ? set.containsNull() : set.contains(values, position));
  }
}
