package dev.coppice.engine.operator.hash;

import dev.coppice.storage.core.type.DataType;
import dev.coppice.storage.core.vector.Batch;
import dev.coppice.storage.core.vector.BatchSizes;
import dev.coppice.storage.core.vector.RowNumbers;
import dev.coppice.storage.core.vector.TextArray;
import dev.coppice.storage.core.vector.TextBuilder;
import dev.coppice.storage.core.vector.TextVector;
import dev.coppice.storage.core.vector.Vector;
import dev.coppice.storage.core.work.YieldPoint;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.BitSet;
import java.util.List;
import java.util.Optional;
import java.util.stream.IntStream;

/**
 * Text columns of a key that seem to follow from its other columns, as a name does from an id. They
 * are not hashed, but kept by the id that those others have, and compared whenever it recurs.
 */
final class DependentTexts {
  /** Fewer rows do not show whether a column has many values. */
  private static final int LEAST_ROWS = BatchSizes.orTiny(64, 1);

  /** Longer texts may be a few that many keys share, and must not be copied for each. */
  private static final int MOST_BYTES_PER_ROW = 128;

  private record Column(int position, TextBuilder texts, BitSet nulls) {
    void add(TextVector values, TextArray entries, int row) {
      if (values.isNull(row)) {
        nulls.set(texts.size());
        texts.endEntry();
      } else {
        texts.add(entries, values.codes()[row]);
      }
    }

    boolean matches(int id, TextVector values, TextArray entries, int row) {
      return values.isNull(row)
          ? nulls.get(id)
          : !nulls.get(id) && texts.matches(id, entries, values.codes()[row]);
    }
  }

  private final List<DataType> types;
  private final int[] leading;
  private final List<Column> columns;

  private DependentTexts(List<DataType> types, List<Column> columns) {
    this.types = types;
    this.columns = columns;
    this.leading =
        IntStream.range(0, types.size())
            .filter(at -> columns.stream().noneMatch(column -> column.position == at))
            .toArray();
  }

  /** The columns of many texts, if there are any. One column always remains to lead them. */
  static Optional<DependentTexts> among(List<DataType> types, Batch keys) {
    List<Column> columns = new ArrayList<>();
    for (int at = types.size() - 1; at >= 0 && keys.size() >= LEAST_ROWS; at--) {
      if (columns.size() < types.size() - 1
          && keys.column(at) instanceof TextVector text
          && text.entryCount() > keys.size() / 2) {
        columns.add(0, new Column(at, new TextBuilder(keys.size()), new BitSet()));
      }
    }
    return columns.isEmpty() ? Optional.empty() : Optional.of(new DependentTexts(types, columns));
  }

  /** The same columns, empty, with room for about as many texts. */
  DependentTexts successor() {
    List<Column> empty = new ArrayList<>();
    for (Column column : columns) {
      TextBuilder texts =
          new TextBuilder(
              column.texts.size() + column.texts.size() / 8, column.texts.byteCount() * 9L / 8);
      empty.add(new Column(column.position, texts, new BitSet()));
    }
    return new DependentTexts(types, empty);
  }

  List<DataType> leadingTypes() {
    return Arrays.stream(leading).mapToObj(types::get).toList();
  }

  Batch leadingOf(Batch keys) {
    return keys.select(leading);
  }

  /**
   * Keeps the texts of new ids, which must come in order.
   *
   * @return false if an id recurs with another text, or the texts are too long
   */
  boolean add(Batch keys, int[] ids) {
    for (Column column : columns) {
      TextVector values = (TextVector) keys.column(column.position);
      TextArray entries = values.entries();
      long room = (long) MOST_BYTES_PER_ROW * ids.length;
      for (int row = 0; row < ids.length; row++) {
        YieldPoint.passAt(row);
        if (ids[row] == column.texts.size()) {
          column.add(values, entries, row);
          room -= entries.length(values.codes()[row]);
          if (room < 0) {
            return false;
          }
        } else if (!column.matches(ids[row], values, entries, row)) {
          return false;
        }
      }
    }
    return true;
  }

  /** Makes absent each id whose texts are not its row's. */
  void confirm(Batch keys, int[] ids) {
    for (Column column : columns) {
      TextVector values = (TextVector) keys.column(column.position);
      TextArray entries = values.entries();
      for (int row = 0; row < ids.length; row++) {
        if (ids[row] != KeyTable.ABSENT && !column.matches(ids[row], values, entries, row)) {
          ids[row] = KeyTable.ABSENT;
        }
      }
    }
  }

  /** The whole keys of a run of ids, given their leading columns. */
  Batch complete(Batch leadingKeys, int from) {
    int count = leadingKeys.size();
    int[] codes = RowNumbers.range(from, count);
    List<Vector> all = new ArrayList<>(leadingKeys.columns());
    for (Column column : columns) {
      BitSet own = column.nulls.get(from, from + count);
      boolean[] flags = new boolean[own.isEmpty() ? 0 : count];
      own.stream().forEach(row -> flags[row] = true);
      TextArray texts = column.texts.build();
      DataType type = types.get(column.position);
      all.add(
          column.position, new TextVector(type, texts, codes, count, own.isEmpty() ? null : flags));
    }
    return new Batch(all, count);
  }

  long bytes() {
    long bytes = 0;
    for (Column column : columns) {
      bytes += column.texts.bytes() + column.nulls.size() / Byte.SIZE;
    }
    return bytes;
  }
}
