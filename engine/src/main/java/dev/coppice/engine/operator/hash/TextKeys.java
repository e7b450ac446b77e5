package dev.coppice.engine.operator.hash;

import dev.coppice.storage.core.type.DataType;
import dev.coppice.storage.core.vector.RowNumbers;
import dev.coppice.storage.core.vector.TextInterner;
import dev.coppice.storage.core.vector.TextVector;
import dev.coppice.storage.core.vector.Vector;
import dev.coppice.storage.core.vector.Vectors;

/** Keys of one text column. Their ids are the interner's, but for the one that NULL takes. */
final class TextKeys {
  private static final int NO_NULL = Integer.MAX_VALUE;

  private final DataType type;
  private final TextInterner interner;
  private final TextInterner.Translator translator;

  /** The texts that came after NULL have an id one greater than the interner's. */
  private int idOfNull = NO_NULL;

  TextKeys(DataType type, TextInterner interner) {
    this.type = type;
    this.interner = interner;
    this.translator = new TextInterner.Translator(interner);
  }

  int size() {
    return interner.size() + (idOfNull == NO_NULL ? 0 : 1);
  }

  int[] insert(Vector texts) {
    int next = interner.size();
    int[] ids = translator.intern((TextVector) texts);
    for (int row = 0; texts.nulls() != null && idOfNull == NO_NULL && row < ids.length; row++) {
      idOfNull = texts.isNull(row) ? next : NO_NULL;
      next = Math.max(next, ids[row] + 1);
    }
    return withNull(texts, ids);
  }

  KeyTable.Finder finder() {
    TextInterner.Translator own = new TextInterner.Translator(interner);
    return keys -> withNull(keys.column(0), own.find((TextVector) keys.column(0)));
  }

  private int[] withNull(Vector texts, int[] ids) {
    for (int row = 0; idOfNull != NO_NULL && row < ids.length; row++) {
      ids[row] += (idOfNull - 1 - ids[row]) >>> 31;
    }
    boolean[] nulls = texts.nulls();
    int ofNull = idOfNull == NO_NULL ? KeyTable.ABSENT : idOfNull;
    for (int row = 0; nulls != null && row < ids.length; row++) {
      ids[row] ^= (ids[row] ^ ofNull) & -(nulls[row] ? 1 : 0);
    }
    return ids;
  }

  Vector keys(int from, int count) {
    if (interner.size() == 0) {
      return Vectors.repeat(type, null, count);
    }
    int[] codes = RowNumbers.range(from, count);
    int rowOfNull = idOfNull - from;
    for (int row = Math.max(0, rowOfNull); row < count; row++) {
      codes[row] = Math.max(0, codes[row] - 1);
    }
    boolean[] nulls = null;
    if (rowOfNull >= 0 && rowOfNull < count) {
      nulls = new boolean[count];
      nulls[rowOfNull] = true;
    }
    return new TextVector(type, interner.entries(), codes, count, nulls);
  }
}
