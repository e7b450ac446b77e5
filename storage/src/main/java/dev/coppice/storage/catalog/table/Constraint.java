package dev.coppice.storage.catalog.table;

import java.util.List;
import java.util.Set;
import java.util.function.IntUnaryOperator;

/** A rule about a table's rows. Storage records it, and the engine enforces it. */
public sealed interface Constraint {
  /** Unique within the table. */
  String name();

  /** Positions in the table. */
  List<Integer> columns();

  /** If not, it is only recorded, and the rows may break it. */
  boolean enforced();

  Constraint withEnforced(boolean next);

  /** The same rule, after its table's columns have moved. */
  Constraint renumbered(IntUnaryOperator position);

  private static List<Integer> renumber(List<Integer> columns, IntUnaryOperator position) {
    return columns.stream().map(position::applyAsInt).toList();
  }

  /** PRIMARY KEY or UNIQUE. The columns of an enforced primary key are also NOT NULL. */
  record Key(String name, List<Integer> columns, boolean primary, boolean enforced)
      implements Constraint {
    @Override
    public Key withEnforced(boolean next) {
      return new Key(name, columns, primary, next);
    }

    @Override
    public Key renumbered(IntUnaryOperator position) {
      return new Key(name, renumber(columns, position), primary, enforced);
    }

    /** Whether it has just these columns, in any order. */
    public boolean isOn(List<Integer> others) {
      return Set.copyOf(columns).equals(Set.copyOf(others));
    }
  }

  /**
   * CHECK.
   *
   * @param columns those that the condition mentions
   * @param condition SQL text
   */
  record Check(String name, List<Integer> columns, String condition, boolean enforced)
      implements Constraint {
    @Override
    public Check withEnforced(boolean next) {
      return new Check(name, columns, condition, next);
    }

    @Override
    public Check renumbered(IntUnaryOperator position) {
      return new Check(name, renumber(columns, position), condition, enforced);
    }
  }

  /**
   * FOREIGN KEY.
   *
   * @param parent the key of the referenced table, which may be the constraint's own
   * @param parentColumns positions in the parent, one for each of the columns
   */
  record ForeignKey(
      String name,
      List<Integer> columns,
      String parent,
      List<Integer> parentColumns,
      OnDelete onDelete,
      boolean enforced)
      implements Constraint {
    @Override
    public ForeignKey withEnforced(boolean next) {
      return new ForeignKey(name, columns, parent, parentColumns, onDelete, next);
    }

    @Override
    public ForeignKey renumbered(IntUnaryOperator position) {
      return new ForeignKey(
          name, renumber(columns, position), parent, parentColumns, onDelete, enforced);
    }

    public ForeignKey withParent(String next, IntUnaryOperator position) {
      return new ForeignKey(
          name, columns, next, renumber(parentColumns, position), onDelete, enforced);
    }
  }

  /** What deleting a parent row does to its children. */
  enum OnDelete {
    NO_ACTION,
    CASCADE,
    SET_NULL
  }
}
