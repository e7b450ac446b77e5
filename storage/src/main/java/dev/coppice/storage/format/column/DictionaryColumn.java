package dev.coppice.storage.format.column;

import dev.coppice.storage.core.set.LongSet;
import dev.coppice.storage.core.set.ValueSet;
import dev.coppice.storage.core.type.DataType;
import dev.coppice.storage.core.vector.TextArray;
import dev.coppice.storage.core.vector.TextVector;
import dev.coppice.storage.core.vector.Vector;
import dev.coppice.storage.format.arrow.ArrowColumn;
import dev.coppice.storage.format.arrow.ColumnPart;
import java.nio.IntBuffer;

/**
 * Repetitive text: a sorted dictionary, which is copied to the heap once, and a code for each row.
 */
final class DictionaryColumn extends CodedColumn {
  private final TextArray dictionary;

  DictionaryColumn(ArrowColumn arrow, int rowCount) {
    super(arrow, rowCount);
    IntBuffer storedOffsets = arrow.part(ColumnPart.DICTIONARY_OFFSETS).asIntBuffer();
    int[] offsets = new int[storedOffsets.remaining()];
    storedOffsets.get(offsets);
    byte[] bytes = new byte[offsets[offsets.length - 1]];
    arrow.part(ColumnPart.VALUES).get(0, bytes);
    dictionary = new TextArray(bytes, offsets, offsets.length - 1);
  }

  @Override
  public LongSet numbersOf(ValueSet set, DataType type) {
    return set.positionsIn(TextVector.plain(type, dictionary, null));
  }

  @Override
  public Vector read(SelectionVector rows, DataType type) {
    return new TextVector(
        type,
        dictionary,
        readCodes(rows, new int[rows.size()]),
        rows.size(),
        validity().nullsAt(rows));
  }
}
