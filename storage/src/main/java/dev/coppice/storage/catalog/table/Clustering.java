package dev.coppice.storage.catalog.table;

import dev.coppice.storage.core.error.ProductLimit;
import dev.coppice.storage.core.type.DataType;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.function.UnaryOperator;

/**
 * The order in which a table's rows are written. It names tables and columns, so a dimension may be
 * dropped and created again.
 *
 * @param groups none once the clustering is dropped
 * @param interleaved whether the groups count alike, or the first leads
 * @param onMovement whether MOVE, merges and partition maintenance sort the rows that they write
 */
public record Clustering(
    List<Group> groups, boolean interleaved, boolean onLoad, boolean onMovement, boolean zoneMaps) {

  public static final Clustering DROPPED = new Clustering(List.of(), false, false, false, false);

  /**
   * Columns of one table that are sorted together.
   *
   * @param keys what joins a dimension to the clustered table; none for that table's own columns
   */
  public record Group(String table, List<String> columns, List<KeyPair> keys) {}

  /** A column of the clustered table, and the dimension's column that it equals. */
  public record KeyPair(String fact, String dimension) {}

  /** The names of the columns of a table that the clustering of its owner uses. */
  public Set<String> columnsOf(String table, String owner) {
    Set<String> used = new HashSet<>();
    for (Group group : groups) {
      if (group.table.equals(table)) {
        used.addAll(group.columns);
        group.keys.forEach(key -> used.add(key.dimension));
      }
      if (owner.equals(table)) {
        group.keys.forEach(key -> used.add(key.fact));
      }
    }
    return used;
  }

  /** The same clustering of its owner, after a table or some of its columns were renamed. */
  public Clustering renamed(
      String owner, String table, String newName, UnaryOperator<String> newColumn) {
    UnaryOperator<String> ofFact = owner.equals(table) ? newColumn : name -> name;
    List<Group> next = new ArrayList<>();
    for (Group group : groups) {
      boolean isRenamed = group.table.equals(table);
      UnaryOperator<String> own = isRenamed ? newColumn : name -> name;
      next.add(
          new Group(
              isRenamed ? newName : group.table,
              group.columns.stream().map(own).toList(),
              group.keys.stream()
                  .map(key -> new KeyPair(ofFact.apply(key.fact), own.apply(key.dimension)))
                  .toList()));
    }
    return new Clustering(List.copyOf(next), interleaved, onLoad, onMovement, zoneMaps);
  }

  /** Why its owner's rows cannot be sorted with these tables, if they cannot. */
  public Optional<String> obstacle(Table owner, Map<String, Table> tables) {
    if (owner.columns().size() + 2 * groups.size() >= ProductLimit.COLUMNS.value()) {
      return Optional.of("the table has too many columns to sort it with so many groups");
    }
    for (Group group : groups) {
      Table table = tables.get(group.table);
      if (table == null) {
        return Optional.of("there is no table " + group.table);
      }
      for (String column : columnsOf(group.table, owner.name())) {
        if (table.findColumn(column).isEmpty()) {
          return Optional.of("table %s has no column %s".formatted(group.table, column));
        }
      }
      for (KeyPair key : group.keys) {
        DataType one = owner.columnNamed(key.fact).type();
        DataType other = table.columnNamed(key.dimension).type();
        if (one.kind() != other.kind()
            && !(one.isExactNumber() && other.isExactNumber())
            && !(one.isText() && other.isText())) {
          return Optional.of(
              "the key %s is %s, but %s.%s is %s"
                  .formatted(key.fact, one, group.table, key.dimension, other));
        }
      }
    }
    return Optional.empty();
  }
}
