package dev.coppice.engine.operator.hash;

import dev.coppice.storage.core.vector.Batch;
import dev.coppice.storage.core.vector.LongBounds;
import dev.coppice.storage.core.vector.Vector;
import dev.coppice.storage.core.work.YieldPoint;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** The keys of some rows, column by column, as {@link KeyCoder} codes them. It can grow. */
final class CodedKeys {
  static final class Column {
    private long[] codes;
    private boolean @Nullable [] nulls;

    Column(long[] codes, boolean @Nullable [] nulls) {
      this.codes = codes;
      this.nulls = nulls;
    }

    private void append(int size, Column source, int[] rows, int count) {
      if (size + count > codes.length) {
        codes = Arrays.copyOf(codes, Math.max(size + count, 2 * codes.length));
        nulls = nulls == null ? null : Arrays.copyOf(nulls, codes.length);
      }
      for (int at = 0; at < count; at++) {
        codes[size + at] = source.codes[rows[at]];
      }
      for (int at = 0; source.nulls != null && at < count; at++) {
        if (source.nulls[rows[at]]) {
          nulls = nulls == null ? new boolean[codes.length] : nulls;
          nulls[size + at] = true;
          codes[size + at] = 0;
        }
      }
    }
  }

  private final List<Column> columns;
  private int size;

  CodedKeys(List<Column> columns, int size) {
    this.columns = columns;
    this.size = size;
  }

  static CodedKeys none(int columnCount) {
    List<Column> columns = new ArrayList<>();
    while (columns.size() < columnCount) {
      columns.add(new Column(new long[16], null));
    }
    return new CodedKeys(columns, 0);
  }

  static CodedKeys encode(List<KeyCoder> coders, Batch keys, boolean adding) {
    List<Column> columns = new ArrayList<>(coders.size());
    for (Vector values : keys.columns()) {
      columns.add(new Column(coders.get(columns.size()).encode(values, adding), values.nulls()));
    }
    return new CodedKeys(columns, keys.size());
  }

  Batch decode(List<KeyCoder> coders) {
    List<Vector> values = new ArrayList<>(coders.size());
    for (Column column : columns) {
      values.add(coders.get(values.size()).decode(column.codes, size, column.nulls));
    }
    return new Batch(values, size);
  }

  int size() {
    return size;
  }

  int columns() {
    return columns.size();
  }

  long[] codes(int column) {
    return columns.get(column).codes;
  }

  boolean @Nullable [] nulls(int column) {
    return columns.get(column).nulls;
  }

  LongBounds extent(int column) {
    YieldPoint.passBefore(size);
    return LongBounds.of(codes(column), nulls(column), 0, size);
  }

  long bytes() {
    return columns.isEmpty() ? 0 : 9L * columns.size() * codes(0).length;
  }

  CodedKeys slice(int from, int count) {
    if (from == 0 && count == size) {
      return this;
    }
    List<Column> slices = new ArrayList<>();
    for (Column column : columns) {
      slices.add(
          new Column(
              Arrays.copyOfRange(column.codes, from, from + count),
              column.nulls == null ? null : Arrays.copyOfRange(column.nulls, from, from + count)));
    }
    return new CodedKeys(slices, count);
  }

  /** Adds some rows of another, with code 0 where they are NULL. */
  void append(CodedKeys source, int[] rows, int count) {
    for (int at = 0; at < columns.size(); at++) {
      YieldPoint.passBefore(count);
      columns.get(at).append(size, source.columns.get(at), rows, count);
    }
    size += count;
  }
}
