package dev.coppice.tests.concurrent;

import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Objects;
import java.util.Set;
import java.util.function.Predicate;
import java.util.function.UnaryOperator;

/** A model of two tables, parents and children, as one snapshot has them. */
final class Family {
  /**
   * One version of a row, which an update replaces.
   *
   * @param parent a child's, or null
   * @param boss the key of another child, or null
   * @param tag unique among the children, or null
   */
  record Row(
      Object version, boolean child, int key, Integer parent, Integer boss, Integer tag, int n) {
    static Row ofParent(int key, int n) {
      return new Row(new Object(), false, key, null, null, null, n);
    }

    static Row ofChild(int key, Integer parent, Integer boss, Integer tag, int n) {
      return new Row(new Object(), true, key, parent, boss, tag, n);
    }

    Row plus(int more) {
      return new Row(new Object(), child, key, parent, boss, tag, n + more);
    }

    Row under(Integer next) {
      return ofChild(key, next, boss, tag, n);
    }

    String text() {
      String text =
          child ? "%s | %s | %s | %s | %s".formatted(key, parent, boss, tag, n) : key + " | " + n;
      return text.replace("null", "NULL");
    }
  }

  private final Set<Row> rows;

  Family(Set<Row> rows) {
    this.rows = new HashSet<>(rows);
  }

  Family copy() {
    return new Family(rows);
  }

  void add(Row row) {
    rows.add(row);
  }

  /** Returns whether there was such a row. */
  boolean update(Predicate<Row> which, UnaryOperator<Row> edit) {
    List<Row> old = delete(which);
    old.forEach(row -> rows.add(edit.apply(row)));
    return !old.isEmpty();
  }

  List<Row> delete(Predicate<Row> which) {
    List<Row> gone = rows.stream().filter(which).toList();
    gone.forEach(rows::remove);
    return gone;
  }

  /** This state with what a transaction did, or null if one of its rows has gone meanwhile. */
  Family joinedWith(Family began, Family ended) {
    Family joined = copy();
    for (Row row : began.rows) {
      if (!ended.rows.contains(row) && !joined.rows.remove(row)) {
        return null;
      }
    }
    ended.rows.stream().filter(row -> !began.rows.contains(row)).forEach(joined::add);
    return joined;
  }

  boolean obeysConstraints() {
    Set<Integer> parents = new HashSet<>();
    Set<Integer> children = new HashSet<>();
    Set<Integer> tags = new HashSet<>();
    for (Row row : rows) {
      if (!(row.child() ? children : parents).add(row.key())
          || (row.tag() != null && !tags.add(row.tag()))) {
        return false;
      }
    }
    return rows.stream().map(Row::parent).filter(Objects::nonNull).allMatch(parents::contains)
        && rows.stream().map(Row::boss).filter(Objects::nonNull).allMatch(children::contains);
  }

  List<String> texts(boolean children) {
    List<String> texts = new ArrayList<>();
    rows.stream().filter(row -> row.child() == children).forEach(row -> texts.add(row.text()));
    return texts;
  }
}
