package dev.coppice.storage.core.vector;

import dev.coppice.storage.core.type.DataType;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Some rows of several columns: the unit that operators pass on. It may have no columns. */
public record Batch(List<Vector> columns, int size) {
  /** How many rows a batch aims for, so that a few columns of it stay in the processor's cache. */
  public static final int TARGET_SIZE = BatchSizes.orTiny(2048, 2);

  /** No rows, of any columns. */
  public static final Batch EMPTY = new Batch(List.of(), 0);

  /** A batch from rows of single values, each of which is already a value of its column's type. */
  public static Batch ofRows(
      List<DataType> types, List<? extends List<? extends @Nullable Object>> rows) {
    List<Vector> columns = new ArrayList<>();
    for (int column = 0; column < types.size(); column++) {
      List<@Nullable Object> values = new ArrayList<>(rows.size());
      for (List<? extends @Nullable Object> row : rows) {
        values.add(row.get(column));
      }
      columns.add(Vectors.of(types.get(column), values));
    }
    return new Batch(columns, rows.size());
  }

  /** The rows of all the batches, in order. */
  public static Batch concat(List<DataType> types, List<Batch> batches) {
    List<Vector> columns = new ArrayList<>();
    for (int column = 0; column < types.size(); column++) {
      List<Vector> pieces = new ArrayList<>(batches.size());
      for (Batch batch : batches) {
        pieces.add(batch.column(column));
      }
      columns.add(Vectors.concat(types.get(column), pieces));
    }
    return new Batch(columns, Vectors.checkedSize(batches.stream().mapToLong(Batch::size).sum()));
  }

  public List<DataType> types() {
    return columns.stream().map(Vector::type).toList();
  }

  public Vector column(int position) {
    return columns.get(position);
  }

  public Batch take(int[] rows, int count) {
    List<Vector> taken = new ArrayList<>(columns.size());
    for (Vector column : columns) {
      taken.add(column.take(rows, count));
    }
    return new Batch(taken, count);
  }

  /** As {@link #take}, for a list that will not change. If it has many of the rows, it is kept. */
  public Batch filter(int[] rows, int count) {
    if (count < size / 4) {
      return take(rows, count);
    }
    List<Vector> kept = new ArrayList<>(columns.size());
    for (Vector column : columns) {
      kept.add(column.select(rows, count));
    }
    return new Batch(kept, count);
  }

  public Batch slice(int from, int count) {
    return from == 0 && count == size ? this : take(RowNumbers.range(from, count), count);
  }

  /** The given columns, in that order. */
  public Batch select(int[] positions) {
    List<Vector> selected = new ArrayList<>(positions.length);
    for (int position : positions) {
      selected.add(columns.get(position));
    }
    return new Batch(selected, size);
  }

  /** These columns, and then some more. */
  public Batch plus(List<Vector> more) {
    List<Vector> all = new ArrayList<>(columns);
    all.addAll(more);
    return new Batch(all, size);
  }

  /** The same rows, no longer holding on to data that they mostly do not use. */
  public Batch compacted() {
    return new Batch(columns.stream().map(Vector::compacted).toList(), size);
  }

  public long bytes() {
    long bytes = 0;
    for (Vector column : columns) {
      bytes += column.bytes();
    }
    return bytes;
  }
}
