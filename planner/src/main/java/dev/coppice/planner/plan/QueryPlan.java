package dev.coppice.planner.plan;

import static dev.coppice.planner.list.ShortLists.anyMatch;
import static dev.coppice.planner.list.ShortLists.mapList;

import dev.coppice.planner.expression.Variable;
import java.util.IdentityHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.OptionalInt;
import java.util.Set;
import java.util.stream.Stream;

/**
 * A planned query. It holds no data, and can run any number of times, on any snapshot in which its
 * tables have the same definitions.
 *
 * @param columns the result's columns; a variable may stand in several
 * @param maxThreads what a PARALLEL hint asked for
 * @param notes for the last section of EXPLAIN
 * @param partitionWise the parts of the plan that run partition by partition, by their top nodes
 */
public record QueryPlan(
    Plan root,
    List<ResultColumn> columns,
    OptionalInt maxThreads,
    List<String> notes,
    Map<Plan, PartitionWise> partitionWise) {
  public QueryPlan(Plan root, List<ResultColumn> columns) {
    this(root, columns, OptionalInt.empty(), List.of(), new IdentityHashMap<>());
  }

  /** For a plan that is built by hand, whose columns have the names of their variables. */
  public static QueryPlan of(Plan root, List<Variable> outputs) {
    return new QueryPlan(root, mapList(outputs, each -> new ResultColumn(each.name(), each)));
  }

  public QueryPlan withNotes(List<String> more) {
    return new QueryPlan(
        root,
        columns,
        maxThreads,
        more.isEmpty() ? notes : Stream.concat(notes.stream(), more.stream()).toList(),
        partitionWise);
  }

  public List<Origin> origins() {
    return mapList(columns, ResultColumn::origin);
  }

  /**
   * Joins and aggregates whose keys include the partition keys of their tables, so that rows of
   * different partitions never meet in them. Nodes are told apart by identity.
   *
   * @param keys for each such key, the scans and the level that it partitions in their tables: 0,
   *     or 1 for subpartitions. All have the same scans.
   * @param leader the scan whose pruning best stands for that of all
   * @param joins those that have these scans on both sides
   * @param sharedJoins those among them whose build side is read once, for all partitions
   * @param hashedRows an estimate of the most rows or groups in one hash table, were it not divided
   */
  public record PartitionWise(
      List<Map<Scan, Integer>> keys,
      Scan leader,
      List<Join> joins,
      List<Join> sharedJoins,
      double hashedRows) {
    public Set<Scan> scans() {
      return keys.get(0).keySet();
    }

    /** The levels of a scan's table that are gone through above the top node, in order. */
    public List<Integer> levelsOf(Scan scan) {
      return keys.stream()
          .map(key -> key.get(scan))
          .filter(Objects::nonNull)
          .distinct()
          .sorted()
          .toList();
    }

    @SuppressWarnings("ReferenceEquality")
    public boolean aligns(Plan node) {
      return anyMatch(joins, join -> join == node);
    }
  }

  /** A column of the result, under the name that users see. */
  public record ResultColumn(String name, Variable variable, Origin origin) {
    public ResultColumn(String name, Variable variable) {
      this(name, variable, Origin.UNKNOWN);
    }
  }
}
