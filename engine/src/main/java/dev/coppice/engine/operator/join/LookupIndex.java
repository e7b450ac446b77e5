package dev.coppice.engine.operator.join;

import dev.coppice.engine.expression.BatchLayout;
import dev.coppice.engine.expression.Evaluator;
import dev.coppice.engine.expression.ExpressionCompiler;
import dev.coppice.engine.expression.Selector;
import dev.coppice.engine.kernel.Conversions;
import dev.coppice.engine.operator.join.table.BoundCodes;
import dev.coppice.engine.operator.join.table.BoundIndex;
import dev.coppice.engine.operator.join.table.BuildResources;
import dev.coppice.engine.operator.join.table.Candidates;
import dev.coppice.engine.operator.join.table.JoinTable;
import dev.coppice.planner.expression.Expression;
import dev.coppice.planner.expression.Literal;
import dev.coppice.planner.expression.Logical;
import dev.coppice.planner.plan.analysis.JoinLookup;
import dev.coppice.planner.plan.build.Plans;
import dev.coppice.planner.plan.join.JoinKey;
import dev.coppice.storage.core.type.DataType;
import dev.coppice.storage.core.vector.Batch;
import dev.coppice.storage.core.vector.BatchSizes;
import dev.coppice.storage.core.vector.Vector;
import java.util.ArrayList;
import java.util.List;
import java.util.function.Function;
import java.util.function.UnaryOperator;
import org.jspecify.annotations.Nullable;

/** The build rows, arranged for one {@link JoinLookup}: hashed by keys, and sorted by bounds. */
final class LookupIndex {
  /** So few rows of a key are tested sooner than searched. */
  private static final int FEW_ROWS = BatchSizes.orTiny(3, 1);

  private final JoinLookup lookup;
  private final BuildSide build;
  private final BatchLayout probe;
  private final boolean wantsAll;
  private final JoinKeys keys;
  private final JoinTable table;
  private final List<DataType> boundTypes = new ArrayList<>();
  private @Nullable BoundIndex bounds;
  private @Nullable PairFilter rest;

  /**
   * Hashes the rows by the join's keys and those of the lookup.
   *
   * @param wantsAll whether each match of a probe row counts, and not just the first
   */
  LookupIndex(
      List<JoinKey> joinKeys,
      JoinLookup lookup,
      BuildSide build,
      BatchLayout probe,
      boolean wantsAll,
      BuildResources resources) {
    this.lookup = lookup;
    this.build = build;
    this.probe = probe;
    this.wantsAll = wantsAll;
    List<JoinKey> all = Plans.concat(joinKeys, lookup.keys());
    keys = new JoinKeys(all, probe, build.layout(), build.compiler());
    table =
        keys.tableOf(
            keys.widen(build.rows().size(), at -> build.valuesOf(all.get(at).right())),
            build.rejectedBy(lookup.onRight(), resources),
            wantsAll || !lookup.rest().isEmpty(),
            resources);
    rest = filterOf(lookup.rest());
  }

  private @Nullable PairFilter filterOf(List<Expression> terms) {
    return terms.isEmpty() ? null : new PairFilter(Logical.and(terms), probe, build);
  }

  int mostRowsOfAKey() {
    return table.mostRowsOfAKey();
  }

  /** Sorts the rows of each key by the bounds, if there are enough of them. */
  LookupIndex withBounds(BuildResources resources) {
    if (lookup.bounds().isEmpty() || mostRowsOfAKey() <= FEW_ROWS) {
      return this;
    }
    List<BoundCodes> codes = new ArrayList<>();
    for (JoinLookup.Bound bound : lookup.bounds()) {
      Vector values = build.valuesOf(bound.inequality().right());
      DataType left = build.compiler().compile(bound.inequality().left(), probe).type();
      DataType type = left.commonWith(values.type()).orElseThrow();
      boundTypes.add(type);
      codes.add(new BoundCodes(bound, Conversions.widen(values, type)));
    }
    rest = filterOf(lookup.restWithinBounds());
    bounds = new BoundIndex(table, codes, wantsAll || rest != null, resources);
    return this;
  }

  /** Looks up probe batches, for one thread. */
  Function<Batch, Pairs> searcher() {
    ExpressionCompiler compiler = build.compiler();
    UnaryOperator<Batch> keysOf = keys.ofProbe();
    JoinTable.Lookup byKeys = table.new Lookup();
    Selector guard =
        lookup.onLeft().equals(Literal.TRUE) ? null : compiler.selector(lookup.onLeft(), probe);
    BoundIndex byBounds = bounds;
    List<Evaluator> values = new ArrayList<>();
    for (DataType type : boundTypes) {
      Expression value = lookup.bounds().get(values.size()).inequality().left();
      values.add(compiler.compile(value, probe, type));
    }
    PairFilter.Tester filter = rest == null ? null : rest.new Tester();
    return batch -> {
      Candidates found =
          byKeys.find(
              keysOf.apply(batch), guard == null ? null : BuildSide.rejectedBy(guard, batch));
      if (byBounds != null) {
        found = byBounds.narrow(found, values.stream().map(each -> each.evaluate(batch)).toList());
      }
      return new Pairs(found, filter);
    };
  }
}
