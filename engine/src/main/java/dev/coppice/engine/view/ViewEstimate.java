package dev.coppice.engine.view;

import dev.coppice.planner.plan.QueryPlan;
import dev.coppice.planner.view.ViewEstimatePlans;
import dev.coppice.storage.catalog.Snapshot;
import dev.coppice.storage.catalog.table.Table;
import dev.coppice.storage.core.vector.Batch;
import dev.coppice.storage.core.vector.LongVector;
import java.util.ArrayList;
import java.util.BitSet;
import java.util.Comparator;
import java.util.List;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/**
 * What a materialized view of some query would hold, measured on the data. All but the bytes are
 * counted exactly.
 *
 * @param fact null if it would be kept whole
 * @param sourceRows those of the fact table, or else of all its tables
 * @param viewPartitions how many leaves would have rows in it
 * @param combinations of the keys' values, of which each is a row in every view partition that has
 *     it
 * @param keys in the order of the stored rows
 */
public record ViewEstimate(
    @Nullable Table fact,
    long sourceRows,
    int viewPartitions,
    long rows,
    long bytes,
    long combinations,
    List<Key> keys) {

  /**
   * A grouping column. NULL counts as a value.
   *
   * @param placements the sum, over the view partitions, of the values in each
   */
  public record Key(String name, long values, long placements) {}

  /** A row of {@link ViewEstimatePlans#combinations}. */
  private record Counts(Batch batch, int row) {
    long combinations() {
      return at(0);
    }

    long valuesOf(int key) {
      return at(1 + 2 * key) + (at(2 + 2 * key) < combinations() ? 1 : 0);
    }

    int leaf() {
      return (int) at(batch.columns().size() - 1);
    }

    private long at(int column) {
      return ((LongVector) batch.column(column)).values()[row];
    }
  }

  /** Measures a query whose unqualified names are in the given schema. */
  public static ViewEstimate of(
      String query, String schema, Snapshot snapshot, RefreshContext context) {
    ViewEstimatePlans plans = context.planner().estimateOf(query, schema, snapshot);
    String fact = plans.layout().fact();
    return fact == null
        ? ofWhole(plans, snapshot, context)
        : ofRollup(plans, snapshot.table(fact), snapshot, context);
  }

  private static ViewEstimate ofWhole(
      ViewEstimatePlans plans, Snapshot snapshot, RefreshContext context) {
    SizeSample size = new SizeSample(plans.layout().columns(), context);
    long rows = size.add(plans.maintenance().wholeRows(snapshot), snapshot);
    long sourceRows =
        plans.layout().tables().stream().mapToLong(name -> snapshot.table(name).rowCount()).sum();
    return new ViewEstimate(null, sourceRows, 1, rows, size.bytesOf(rows), rows, List.of());
  }

  private static ViewEstimate ofRollup(
      ViewEstimatePlans plans, Table fact, Snapshot snapshot, RefreshContext context) {
    Snapshot scratch = withLeaves(snapshot, fact, 0, fact.partitions().size());
    List<Counts> viewPartitions = countsOf(plans.combinationsByLeaf(scratch), scratch, context);
    if (viewPartitions.isEmpty()) {
      return new ViewEstimate(fact, fact.rowCount(), 0, 0, 0, 0, List.of());
    }
    Counts all =
        viewPartitions.size() == 1
            ? viewPartitions.get(0)
            : countsOf(plans.combinations(snapshot), snapshot, context).get(0);
    List<Key> keys = new ArrayList<>();
    for (int key : plans.maintenance().keyOrder(snapshot)) {
      long placements = viewPartitions.stream().mapToLong(each -> each.valuesOf(key)).sum();
      keys.add(new Key(plans.layout().columns().get(key).name(), all.valuesOf(key), placements));
    }

    SizeSample size = new SizeSample(ScratchTables.viewPartitionColumns(plans.layout()), context);
    for (int leaf : sampleOf(viewPartitions)) {
      Snapshot one = withLeaves(snapshot, fact, leaf, leaf + 1);
      size.add(plans.maintenance().viewPartitions(one), one);
    }
    return new ViewEstimate(
        fact,
        fact.rowCount(),
        viewPartitions.size(),
        viewPartitions.stream().mapToLong(Counts::combinations).sum(),
        viewPartitions.stream().mapToLong(each -> size.bytesOf(each.combinations())).sum(),
        all.combinations(),
        keys);
  }

  /** The leaves of the median view partition and of the largest. */
  private static int[] sampleOf(List<Counts> viewPartitions) {
    List<Counts> bySize =
        viewPartitions.stream()
            .sorted(Comparator.comparingLong(Counts::combinations).thenComparingInt(Counts::leaf))
            .toList();
    return IntStream.of((bySize.size() - 1) / 2, bySize.size() - 1)
        .distinct()
        .map(at -> bySize.get(at).leaf())
        .toArray();
  }

  private static Snapshot withLeaves(Snapshot snapshot, Table fact, int from, int to) {
    BitSet chosen = new BitSet();
    chosen.set(from, to);
    return snapshot.with(ScratchTables.leaves(fact, chosen));
  }

  private static List<Counts> countsOf(QueryPlan plan, Snapshot catalog, RefreshContext context) {
    List<Counts> counts = new ArrayList<>();
    context.run(
        plan,
        catalog,
        batch ->
            IntStream.range(0, batch.size()).forEach(row -> counts.add(new Counts(batch, row))));
    return counts;
  }

  /** The combinations that exist, as a fraction of those that the keys' values allow. */
  public double density() {
    double density = (double) combinations;
    for (Key key : keys) {
      density /= (double) key.values();
    }
    return density;
  }
}
