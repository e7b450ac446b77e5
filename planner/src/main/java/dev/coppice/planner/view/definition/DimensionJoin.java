package dev.coppice.planner.view.definition;

import dev.coppice.planner.expression.Comparison;
import dev.coppice.planner.expression.Expression;
import dev.coppice.planner.expression.Logical;
import dev.coppice.planner.expression.Variable;
import dev.coppice.planner.prune.RuntimeFilterRoute;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Deque;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.IntStream;

/**
 * The equalities that join a dimension to the fact table or, in a snowflake, to another dimension.
 *
 * @param parent that table's place in the rollup
 * @param parentValues over its columns
 * @param columns the dimension's own, one for each of those
 */
public record DimensionJoin(int parent, List<Expression> parentValues, List<Variable> columns) {

  /** By place, the joins of the dimensions that have one. They form a tree. */
  public static Map<Integer, DimensionJoin> of(Rollup rollup) {
    Map<Integer, DimensionJoin> joins = new HashMap<>();
    Deque<Integer> parents = new ArrayDeque<>(List.of(0));
    while (!parents.isEmpty()) {
      int parent = parents.remove();
      for (int place = 1; place < rollup.tables().size(); place++) {
        DimensionJoin join = between(parent, place, rollup);
        if (!join.columns.isEmpty() && joins.putIfAbsent(place, join) == null) {
          parents.add(place);
        }
      }
    }
    return joins;
  }

  private static DimensionJoin between(int parent, int place, Rollup rollup) {
    List<Expression> values = new ArrayList<>();
    List<Variable> columns = new ArrayList<>();
    for (Expression conjunct : rollup.conditionsOf(place)) {
      if (conjunct instanceof Comparison equality
          && equality.operator() == Comparison.Operator.EQUAL) {
        for (Comparison facing : List.of(equality, equality.mirrored())) {
          Expression value = facing.left();
          // COALESCE(d.k, 0) has a value also where a left join found no row of d.
          if (facing.right() instanceof Variable column
              && Rollup.placeOf(column) == place
              && Rollup.placesOf(value).equals(Set.of(parent))
              && (value instanceof Variable || !rollup.isOptional(parent))
              && RuntimeFilterRoute.comparesExactly(value.type(), column.type())) {
            values.add(value);
            columns.add(column);
          }
        }
      }
    }
    return new DimensionJoin(parent, values, columns);
  }

  public Expression condition() {
    return Logical.and(
        IntStream.range(0, columns.size())
            .<Expression>mapToObj(at -> Comparison.equal(parentValues.get(at), columns.get(at)))
            .toList());
  }
}
