package dev.coppice.planner.plan;

import static dev.coppice.planner.list.ShortLists.allMatch;
import static dev.coppice.planner.list.ShortLists.anyMatch;
import static dev.coppice.planner.list.ShortLists.filterList;
import static dev.coppice.planner.list.ShortLists.mapList;

import dev.coppice.planner.expression.Expression;
import dev.coppice.planner.expression.Variable;
import dev.coppice.planner.plan.scan.AccessPath;
import dev.coppice.planner.plan.scan.Restriction;
import dev.coppice.planner.plan.scan.ScanSource;
import dev.coppice.planner.plan.scan.ViewSplit;
import dev.coppice.storage.catalog.Snapshot;
import dev.coppice.storage.catalog.table.PartitionRef;
import dev.coppice.storage.catalog.table.QualifiedNames;
import dev.coppice.storage.catalog.table.Table;
import dev.coppice.storage.scan.ScanOptions;
import dev.coppice.storage.scan.ScanOutput;
import java.util.ArrayList;
import java.util.Collections;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.function.IntUnaryOperator;
import java.util.function.UnaryOperator;
import org.jspecify.annotations.Nullable;

/**
 * Reads a table, or the stored rows of a materialized view.
 *
 * @param positions where in the table each output and each restricted column is
 */
public record Scan(
    ScanSource source, List<Variable> outputs, Map<Variable, Integer> positions, AccessPath access)
    implements Plan.RestrictedScan {
  /**
   * The position of a BIGINT that names each row within one snapshot: its segment's place in {@link
   * Table#segments} in the upper half, and its place in the segment in the lower. It cannot be
   * restricted.
   */
  public static final int ROW_ID = ScanOutput.ROW_ID;

  /** Reads all rows. The outputs are the map's keys, in its order. */
  public static Scan full(ScanSource source, Map<Variable, Integer> positions) {
    return new Scan(source, List.copyOf(positions.keySet()), positions, AccessPath.FULL);
  }

  /** The same for outputs whose positions follow from their indexes. */
  public static Scan full(ScanSource source, List<Variable> outputs, IntUnaryOperator position) {
    Map<Variable, Integer> positions = new LinkedHashMap<>();
    outputs.forEach(column -> positions.put(column, position.applyAsInt(positions.size())));
    return full(source, Collections.unmodifiableMap(positions));
  }

  /** Reads the first of a materialized view's stored columns. */
  public static Scan ofView(
      ViewSplit viewSplit, @Nullable PartitionRef partition, List<Variable> columns) {

    String view = viewSplit.view();
    ScanSource source = new ScanSource(view, QualifiedNames.nameOf(view), partition, viewSplit);
    return full(source, columns, at -> at);
  }

  public String table() {
    return source.table();
  }

  @Override
  public String alias() {
    return source.alias();
  }

  public Table tableIn(Snapshot snapshot) {
    return source.tableIn(snapshot);
  }

  @Override
  public List<Restriction> restrictions() {
    return access.restrictions();
  }

  public List<Expression> combinations() {
    return access.combinations();
  }

  public Scan within(ViewSplit viewSplit) {
    return new Scan(
        new ScanSource(table(), alias(), source.partition(), viewSplit),
        outputs,
        positions,
        access);
  }

  /** The same scan under another alias. */
  public Scan withAlias(String alias) {
    return new Scan(
        new ScanSource(table(), alias, source.partition(), source.viewSplit()),
        outputs,
        positions,
        access);
  }

  public Scan withAccess(AccessPath next) {
    return new Scan(source, outputs, positions, next);
  }

  @Override
  public Scan withRestrictions(List<Restriction> next) {
    return withAccess(access.withRestrictions(next));
  }

  public ScanOptions options() {
    List<Integer> texts =
        mapList(
            filterList(positions().keySet(), column -> column.type().isText()), this::positionOf);
    return new ScanOptions(access.prunes(), access.forcesBitmaps(), countsByIndex(), texts);
  }

  public boolean offersIndexes() {
    return !combinations().isEmpty() || anyMatch(restrictions(), each -> each.index() != null);
  }

  /** Whether one of its restrictions can skip blocks by the table's clustering. */
  public boolean usesZoneMap(Table table) {
    return access.prunes()
        && anyMatch(restrictions(), each -> table.hasZoneMapOn(positionOf(each.column())));
  }

  /** Whether it gives no column, and indexes alone can tell how many rows. */
  public boolean countsByIndex() {
    return outputs().isEmpty()
        && offersIndexes()
        && allMatch(restrictions(), each -> each.index() != null);
  }

  /** Whether one of its columns is part of the table's partition or subpartition key. */
  public boolean isPartitionKey(Variable column, Table table) {
    return table.partitionColumns().contains(positionOf(column));
  }

  @Override
  public List<Expression> expressions() {
    List<Expression> all = new ArrayList<>(combinations());
    for (Restriction restriction : restrictions()) {
      all.addAll(restriction.match(by -> List.of(by.condition()), join -> List.of()));
    }
    return all;
  }

  @Override
  public Scan mapExpressions(UnaryOperator<Expression> rewrite) {
    if (restrictions().isEmpty() && combinations().isEmpty()) {
      return this;
    }
    return withAccess(
        access
            .withRestrictions(mapList(restrictions(), each -> each.map(rewrite)))
            .withCombinations(mapList(combinations(), rewrite)));
  }

  @Override
  public <R extends @Nullable Object> R accept(PlanVisitor<R> visitor) {
    return visitor.visitScan(this);
  }
}
