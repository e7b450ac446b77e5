package dev.coppice.storage.transaction.conflict;

import dev.coppice.storage.catalog.ForeignKeyReference;
import dev.coppice.storage.catalog.Snapshot;
import dev.coppice.storage.catalog.segment.Segment;
import dev.coppice.storage.catalog.table.Constraint;
import dev.coppice.storage.catalog.table.Table;
import dev.coppice.storage.core.set.Overlap;
import dev.coppice.storage.core.set.RangeSet;
import dev.coppice.storage.core.type.DataType;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.Predicate;
import java.util.stream.Stream;

/**
 * Finds what could break a constraint when a transaction's changes join those of others.
 *
 * <p>The constraints hold on either side. So two rows with one key must be new rows of different
 * sides, and an orphan must be a new child of one side whose parent the other has removed. Only
 * those rows are compared, and only where the ranges of their keys overlap. A constraint that one
 * side has added is checked for all that the other did.
 */
public final class ConstraintRechecks {
  /** What one side has not seen of the joined snapshot. */
  private static final class Side {
    private final Snapshot seen;
    private final Map<Long, RowDifference> unseen = new HashMap<>();

    Side(Snapshot seen) {
      this.seen = seen;
    }

    RowDifference unseenIn(Table table) {
      return unseen.computeIfAbsent(
          table.id(), id -> RowDifference.between(seen.findTableWithId(id).orElse(null), table));
    }

    boolean saw(Table table, Predicate<Table> quality) {
      return seen.findTableWithId(table.id()).filter(quality).isPresent();
    }
  }

  private final Snapshot joined;
  private final Side own;
  private final Side others;
  private final List<ConstraintRecheck> found = new ArrayList<>();

  private ConstraintRechecks(Snapshot checked, Snapshot newest, Snapshot joined) {
    this.joined = joined;
    own = new Side(checked);
    others = new Side(newest);
  }

  /**
   * The checks that are due.
   *
   * @param checked the last snapshot with the transaction's changes that is known to be sound
   * @param newest what others have committed
   * @param joined the same, with the transaction's changes
   * @param changed the ids of the tables that the transaction changes
   */
  public static List<ConstraintRecheck> of(
      Snapshot checked, Snapshot newest, Snapshot joined, Set<Long> changed) {
    ConstraintRechecks rechecks = new ConstraintRechecks(checked, newest, joined);
    for (Table table : joined.tables().values()) {
      boolean isChanged = changed.contains(table.id());
      if (isChanged) {
        rechecks.checkNulls(table, rechecks.own, rechecks.others);
        rechecks.checkNulls(table, rechecks.others, rechecks.own);
      }
      for (Constraint constraint : table.constraints()) {
        if (constraint.enforced()
            && (isChanged
                || (constraint instanceof Constraint.ForeignKey key
                    && changed.contains(joined.table(key.parent()).id())))) {
          rechecks.check(table, constraint);
        }
      }
    }
    return rechecks.found;
  }

  private void checkNulls(Table table, Side writer, Side definer) {
    if (writer.saw(table, old -> old.columns().equals(table.columns()))) {
      return;
    }
    for (int at = 0; at < table.columns().size(); at++) {
      int column = at;
      List<Segment> rows =
          definer.unseenIn(table).arrived().stream()
              .filter(segment -> segment.column(column).statistics().nullCount() > 0)
              .toList();
      if (!table.columns().get(column).nullable() && !rows.isEmpty()) {
        found.add(new ConstraintRecheck.NotNull(table, column, rows));
      }
    }
  }

  private void check(Table table, Constraint constraint) {
    Predicate<Table> hasIt = old -> old.constraints().contains(constraint);
    boolean ownHas = own.saw(table, hasIt);
    boolean othersHave = others.saw(table, hasIt);
    if (!ownHas && !othersHave) {
      checkRows(table, constraint, table.segments());
    } else if (!ownHas || !othersHave) {
      Side definer = ownHas ? own : others;
      checkRows(table, constraint, definer.unseenIn(table).arrived());
      if (constraint instanceof Constraint.ForeignKey key) {
        checkOrphans(table, key, table.segments(), definer);
      }
    } else if (constraint instanceof Constraint.Key key) {
      checkDuplicates(table, key);
    } else if (constraint instanceof Constraint.ForeignKey key) {
      checkOrphans(table, key, others.unseenIn(table).arrived(), own);
      checkOrphans(table, key, own.unseenIn(table).arrived(), others);
    }
  }

  private void checkRows(Table table, Constraint constraint, List<Segment> rows) {
    if (!rows.isEmpty()) {
      found.add(new ConstraintRecheck.Rows(table, constraint, rows));
    }
  }

  private void checkDuplicates(Table table, Constraint.Key key) {
    Keys all = new Keys(table, key.columns(), others.unseenIn(table).arrived());
    Keys theirs = new Keys(table, key.columns(), own.unseenIn(table).arrived()).overlapping(all);
    Keys mine = all.overlapping(theirs);
    checkRows(
        table.holding(Stream.concat(mine.rows().stream(), theirs.rows().stream()).toList()),
        key,
        (mine.count() < theirs.count() ? mine : theirs).rows());
  }

  /** Compares children with the parents that a side saw and that have gone, from the fewer. */
  private void checkOrphans(Table table, Constraint.ForeignKey key, List<Segment> rows, Side side) {
    Table parent = joined.table(key.parent());
    if (rows.isEmpty() || side.unseenIn(parent).left().isEmpty()) {
      return;
    } else if (!side.saw(parent, old -> old.definitionVersion() == parent.definitionVersion())) {
      // The rows that have gone may have other columns.
      checkRows(table, key, rows);
      return;
    }
    Keys all = new Keys(table, key.columns(), rows);
    Keys lost =
        new Keys(parent, key.parentColumns(), side.unseenIn(parent).left()).overlapping(all);
    Keys children = all.overlapping(lost);
    if (children.count() <= lost.count()) {
      checkRows(table, key, children.rows());
    } else {
      found.add(
          new ConstraintRecheck.Children(
              new ForeignKeyReference(table.holding(children.rows()), key), lost.rows()));
    }
  }

  /** The values that some rows have in the columns of a key. */
  private record Keys(Table table, List<Integer> columns, List<Segment> rows) {
    long count() {
      return rows.stream().mapToLong(Segment::liveRows).sum();
    }

    /** Leaves out the segments whose statistics rule out each of the other keys. */
    Keys overlapping(Keys other) {
      List<Segment> kept = new ArrayList<>(other.rows.isEmpty() ? List.of() : rows);
      for (int at = 0; at < columns.size() && !kept.isEmpty(); at++) {
        int column = columns.get(at);
        if (typeAt(at).equals(other.typeAt(at))) {
          RangeSet values = other.table.valuesOf(other.columns.get(at), other.rows);
          kept.removeIf(segment -> segment.overlap(column, values) == Overlap.NONE);
        }
      }
      return new Keys(table, columns, kept);
    }

    private DataType typeAt(int at) {
      return table.columns().get(columns.get(at)).type();
    }
  }
}
