package dev.coppice.planner.optimize;

import dev.coppice.planner.expression.Comparison;
import dev.coppice.planner.expression.Expression;
import dev.coppice.planner.expression.Logical;
import dev.coppice.planner.plan.Join;
import dev.coppice.planner.plan.JoinKey;
import dev.coppice.planner.plan.Plan;
import dev.coppice.storage.type.Kind;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.stream.Stream;

/** Turns the equalities between a join's two sides into the keys of its hash table. */
final class ExtractKeys {
  private ExtractKeys() {}

  /** For a join whose whole condition is its residual. */
  static Join apply(Join join) {
    List<JoinKey> keys = new ArrayList<>();
    List<Expression> residual = new ArrayList<>();
    for (Expression conjunct : Logical.conjuncts(join.residual())) {
      keyOf(conjunct, join.left(), join.right())
          .filter(key -> !isGuarded(key.left(), join.left(), residual))
          .filter(key -> !isGuarded(key.right(), join.right(), residual))
          .ifPresentOrElse(keys::add, () -> residual.add(conjunct));
    }
    return new Join(
        join.kind(),
        join.left(),
        join.right(),
        List.copyOf(keys),
        Logical.and(residual),
        join.mark(),
        join.outputs());
  }

  static Optional<JoinKey> keyOf(Expression conjunct, Plan left, Plan right) {
    return equalityOf(conjunct).stream()
        .flatMap(key -> Stream.of(key, key.mirrored()))
        .filter(key -> Plans.covers(left, key.left()) && Plans.covers(right, key.right()))
        .findFirst();
  }

  /** The conjunct as a key, whichever inputs its two operands turn out to read. */
  static Optional<JoinKey> equalityOf(Expression conjunct) {
    if (!(conjunct instanceof Comparison comparison)
        || comparison.operands().stream()
            .anyMatch(operand -> operand.isConstant() || operand.type().kind() == Kind.NULL)) {
      return Optional.empty();
    }
    boolean nullsMatch = comparison.operator() == Comparison.Operator.NOT_DISTINCT;
    return nullsMatch || comparison.operator() == Comparison.Operator.EQUAL
        ? Optional.of(new JoinKey(comparison.left(), comparison.right(), nullsMatch, null))
        : Optional.empty();
  }

  /** A key is computed for every row, but {@code LEFT JOIN ON n <> 0 AND 10 / n = m} is not. */
  private static boolean isGuarded(Expression operand, Plan side, List<Expression> earlier) {
    return Expressions.canFail(operand)
        && earlier.stream().anyMatch(guard -> Plans.covers(side, guard));
  }
}
