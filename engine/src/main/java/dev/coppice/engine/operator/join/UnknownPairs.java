package dev.coppice.engine.operator.join;

import com.google.common.base.Suppliers;
import dev.coppice.engine.expression.BatchLayout;
import dev.coppice.engine.expression.ExpressionCompiler;
import dev.coppice.engine.expression.Selector;
import dev.coppice.engine.operator.join.table.BuildResources;
import dev.coppice.planner.expression.Comparison;
import dev.coppice.planner.expression.Expression;
import dev.coppice.planner.expression.IsNull;
import dev.coppice.planner.expression.Logical;
import dev.coppice.planner.expression.Not;
import dev.coppice.planner.plan.analysis.JoinLookup;
import dev.coppice.planner.plan.build.Plans;
import dev.coppice.planner.plan.join.JoinKey;
import dev.coppice.planner.plan.join.JoinKind;
import java.util.ArrayList;
import java.util.List;
import java.util.function.Supplier;

/**
 * Finds the pairs that make an IN unknown. For such a pair, some term is the first that is unknown,
 * and no later one is false. Each way for that to happen is a condition like any other, and is
 * searched like one; so a NULL does not cost a comparison with every row.
 */
final class UnknownPairs {
  /** The search is built only once some probe row passes the guard. */
  private record Way(Expression guard, Supplier<PairSearch> search) {}

  private final List<Way> ways = new ArrayList<>();
  private final ExpressionCompiler compiler;
  private final BatchLayout probe;

  UnknownPairs(
      List<JoinKey> keys,
      List<Expression> residual,
      BuildSide build,
      BatchLayout probe,
      BuildResources resources) {
    this.compiler = build.compiler();
    this.probe = probe;
    List<JoinKey> certain = keys.stream().filter(JoinKey::nullsMatch).toList();
    List<Expression> terms = new ArrayList<>();
    keys.stream().filter(key -> !key.nullsMatch()).map(JoinKey::asComparison).forEach(terms::add);
    terms.addAll(residual);
    for (int first = 0; first < terms.size(); first++) {
      for (Expression cause : causesOfUnknown(terms.get(first))) {
        List<Expression> way = new ArrayList<>(terms.subList(0, first));
        way.add(cause);
        terms.subList(first + 1, terms.size()).forEach(later -> way.add(notFalse(later)));
        Supplier<PairSearch> search =
            () ->
                new PairSearch(
                    certain, way, JoinKind.MARK_EXISTS, build, probe, resources.onOneThread());
        Expression guard = JoinLookup.of(way, build.layout()::contains).onLeft();
        ways.add(new Way(guard, Suppliers.memoize(search::get)));
      }
    }
  }

  private static List<Expression> causesOfUnknown(Expression term) {
    if (isNeverUnknown(term)) {
      return List.of();
    }
    List<Expression> operands = term instanceof Comparison ? term.operands() : List.of(term);
    return operands.stream().<Expression>map(IsNull::new).toList();
  }

  private static boolean isNeverUnknown(Expression term) {
    return term instanceof IsNull
        || (term instanceof Not not && isNeverUnknown(not.operand()))
        || (term instanceof Comparison test && test.operator() == Comparison.Operator.NOT_DISTINCT);
  }

  private static Expression notFalse(Expression term) {
    return Logical.or(Plans.concat(List.of(term), causesOfUnknown(term)));
  }

  Pairs.Finder forOneThread() {
    List<Pairs.Finder> finders = ways.stream().map(this::finderOf).toList();
    return batch -> finders.stream().flatMap(finder -> finder.find(batch).stream()).toList();
  }

  private Pairs.Finder finderOf(Way way) {
    Selector guard = compiler.selector(way.guard, probe);
    Supplier<Pairs.Finder> finder = Suppliers.memoize(() -> way.search.get().forOneThread());
    return batch ->
        guard.select(batch, new int[batch.size()]) == 0 ? List.of() : finder.get().find(batch);
  }
}
