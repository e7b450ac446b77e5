package dev.coppice.planner.plan;

import static java.util.Objects.requireNonNull;

import dev.coppice.planner.expression.Expression;
import dev.coppice.planner.expression.Variable;
import dev.coppice.planner.plan.scan.Restriction;
import dev.coppice.planner.plan.scan.ViewSplit;
import dev.coppice.storage.catalog.Snapshot;
import dev.coppice.storage.catalog.table.PartitionRef;
import dev.coppice.storage.catalog.table.QualifiedNames;
import dev.coppice.storage.catalog.table.Table;
import dev.coppice.storage.scan.ScanOptions;
import dev.coppice.storage.scan.ScanOutput;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * Reads a table. Partitions are chosen when it runs, so a cached plan stays right as they change.
 *
 * @param alias the name that the query, and so a hint, calls the table by
 * @param partition the one partition that the query names, if it does
 * @param positions where in the table each output and each restricted column is
 * @param restrictions what every row that comes out satisfies. The scan applies them exactly.
 * @param prunes whether restrictions may skip partitions, segments and blocks
 * @param forcesBitmaps whether a restriction that names an index must use it, whatever it costs
 * @param combinations further conditions that it applies exactly: ORs and ANDs of conditions on
 *     single columns, each of which has an index
 * @param viewSplit present if it reads a materialized view, or the leaves that one does not serve
 */
public record Scan(
    String table,
    String alias,
    @Nullable PartitionRef partition,
    Map<Variable, Integer> positions,
    List<Variable> outputs,
    List<Restriction> restrictions,
    boolean prunes,
    boolean forcesBitmaps,
    List<Expression> combinations,
    @Nullable ViewSplit viewSplit)
    implements Plan {
  /**
   * The position of a BIGINT that names each row within one snapshot: its segment's place in {@link
   * Table#segments} in the upper half, and its place in the segment in the lower. It cannot be
   * restricted.
   */
  public static final int ROW_ID = ScanOutput.ROW_ID;

  public Scan(
      String table,
      String alias,
      @Nullable PartitionRef partition,
      Map<Variable, Integer> positions,
      List<Variable> outputs,
      List<Restriction> restrictions,
      boolean prunes,
      boolean forcesBitmaps) {
    this(
        table,
        alias,
        partition,
        positions,
        outputs,
        restrictions,
        prunes,
        forcesBitmaps,
        List.of(),
        null);
  }

  /** Reads the first of a materialized view's stored columns. */
  public static Scan ofView(
      ViewSplit viewSplit, @Nullable PartitionRef partition, List<Variable> columns) {
    Map<Variable, Integer> positions = new LinkedHashMap<>();
    columns.forEach(column -> positions.put(column, positions.size()));
    String view = viewSplit.view();
    return new Scan(
            view,
            QualifiedNames.nameOf(view),
            partition,
            positions,
            columns,
            List.of(),
            true,
            false)
        .within(viewSplit);
  }

  public boolean readsView() {
    return viewSplit != null && viewSplit.side() != ViewSplit.Side.FACT;
  }

  /** What it reads: a table, or the current rows of a materialized view. */
  public Table tableIn(Snapshot snapshot) {
    return readsView() ? snapshot.viewFreshnessOf(table).rows() : snapshot.table(table);
  }

  public Scan within(@Nullable ViewSplit next) {
    return new Scan(
        table,
        alias,
        partition,
        positions,
        outputs,
        restrictions,
        prunes,
        forcesBitmaps,
        combinations,
        next);
  }

  /** The same scan of a table with the same columns. */
  public Scan reading(String other, String otherAlias) {
    return new Scan(
        other,
        otherAlias,
        partition,
        positions,
        outputs,
        restrictions,
        prunes,
        forcesBitmaps,
        combinations,
        viewSplit);
  }

  public Scan withRestrictions(List<Restriction> next) {
    return new Scan(
        table,
        alias,
        partition,
        positions,
        outputs,
        next,
        prunes,
        forcesBitmaps,
        combinations,
        viewSplit);
  }

  public Scan withCombinations(List<Expression> next) {
    return new Scan(
        table,
        alias,
        partition,
        positions,
        outputs,
        restrictions,
        prunes,
        forcesBitmaps,
        next,
        viewSplit);
  }

  public ScanOptions rules() {
    List<Integer> texts = new ArrayList<>();
    positions.forEach(
        (column, position) -> {
          if (column.type().isText()) {
            texts.add(position);
          }
        });
    return new ScanOptions(prunes, forcesBitmaps, countsByIndex(), texts);
  }

  public boolean offersIndexes() {
    return !combinations.isEmpty() || restrictions.stream().anyMatch(each -> each.index() != null);
  }

  /** Whether it gives no column, and indexes alone can tell how many rows. */
  public boolean countsByIndex() {
    return outputs.isEmpty()
        && offersIndexes()
        && restrictions.stream().allMatch(each -> each.index() != null);
  }

  /** Whether one of its columns is part of the table's partition or subpartition key. */
  public boolean isPartitionKey(Variable column, Table table) {
    return table.partitionColumns().contains(positionOf(column));
  }

  public int positionOf(Variable column) {
    return requireNonNull(positions.get(column));
  }
}
