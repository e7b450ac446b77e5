package dev.coppice.storage.column;

import dev.coppice.storage.set.Overlap;
import dev.coppice.storage.set.ValueSet;
import dev.coppice.storage.type.DataType;
import dev.coppice.storage.vector.Vector;

/** Tests a column that has no codes, by reading its values and asking the set about each. */
record DecodingTest(StoredColumn column, ValueSet set, DataType type) implements RowTest {
  @Override
  public Overlap overlapOfBlockAt(int row) {
    return Overlap.SOME;
  }

  @Override
  public double cost() {
    return 10;
  }

  @Override
  public void narrow(RowList rows) {
    Vector values = column.read(rows, type);
    rows.keepPositions(
        position -> values.isNull(position) ? set.containsNull() : set.contains(values, position));
  }
}
