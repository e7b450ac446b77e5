package dev.coppice.engine.operator.hash;

import dev.coppice.storage.core.vector.LongBounds;
import dev.coppice.storage.core.vector.Vector;
import java.util.Arrays;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** The keys of some rows, column by column, as {@link KeyCoder} codes them. It can grow. */
final class CodedKeys {
  private static final class Column {
    private long[] codes;
    private boolean @Nullable [] nulls;

    Column(long[] codes, boolean @Nullable [] nulls) {
      this.codes = codes;
      this.nulls = nulls;
    }

    boolean isNull(int row) {
      return nulls != null && nulls[row];
    }

    void set(int row, Column source, int sourceRow) {
      if (row == codes.length) {
        codes = Arrays.copyOf(codes, 2 * row);
        nulls = nulls == null ? null : Arrays.copyOf(nulls, 2 * row);
      }
      if (source.isNull(sourceRow)) {
        nulls = nulls == null ? new boolean[codes.length] : nulls;
        nulls[row] = true;
      } else {
        codes[row] = source.codes[sourceRow];
      }
    }
  }

  private final Column[] columns;
  private int size;

  /** No rows yet. */
  CodedKeys(int columnCount) {
    columns = new Column[columnCount];
    Arrays.setAll(columns, column -> new Column(new long[16], null));
  }

  CodedKeys(List<KeyCoder> coders, List<Vector> keys, int size, boolean adding) {
    this.size = size;
    this.columns = new Column[keys.size()];
    Arrays.setAll(
        columns,
        at -> new Column(coders.get(at).encode(keys.get(at), adding), keys.get(at).nulls()));
  }

  int size() {
    return size;
  }

  int columns() {
    return columns.length;
  }

  long[] codes(int column) {
    return columns[column].codes;
  }

  boolean @Nullable [] nulls(int column) {
    return columns[column].nulls;
  }

  LongBounds extent(int column) {
    return LongBounds.of(codes(column), nulls(column), 0, size);
  }

  long bytes() {
    return columns.length == 0 ? 0 : 9L * columns.length * codes(0).length;
  }

  /** Adds a row of another, with code 0 where it is NULL, and returns its number. */
  int append(CodedKeys source, int row) {
    for (int at = 0; at < columns.length; at++) {
      columns[at].set(size, source.columns[at], row);
    }
    return size++;
  }

  /** Makes negative each guess of which key here equals a row of another, unless it is right. */
  void confirm(int[] guesses, CodedKeys other, int from, int count) {
    for (int column = 0; column < columns.length; column++) {
      Column ours = columns[column];
      Column theirs = other.columns[column];
      for (int at = 0; at < count; at++) {
        long difference = ours.codes[Math.max(0, guesses[at])] ^ theirs.codes[from + at];
        guesses[at] |= (int) ((difference | -difference) >> 63);
      }
      for (int at = 0; (ours.nulls != null || theirs.nulls != null) && at < count; at++) {
        guesses[at] |= ours.isNull(Math.max(0, guesses[at])) || theirs.isNull(from + at) ? -1 : 0;
      }
    }
  }

  boolean matches(int row, CodedKeys other, int otherRow) {
    for (int at = 0; at < columns.length; at++) {
      Column ours = columns[at];
      Column theirs = other.columns[at];
      boolean isNull = ours.isNull(row);
      if (isNull != theirs.isNull(otherRow)
          || (!isNull && ours.codes[row] != theirs.codes[otherRow])) {
        return false;
      }
    }
    return true;
  }
}
