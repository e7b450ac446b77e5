package dev.coppice.planner.optimize.predicate;

import dev.coppice.planner.expression.Comparison;
import dev.coppice.planner.expression.Expression;
import dev.coppice.planner.expression.Lenient;
import dev.coppice.planner.expression.Literal;
import dev.coppice.planner.expression.Logical;
import dev.coppice.planner.expression.Recheck;
import dev.coppice.planner.plan.Join;
import dev.coppice.planner.plan.Plan;
import dev.coppice.planner.plan.analysis.FailureAnalysis;
import dev.coppice.planner.plan.build.Plans;
import dev.coppice.planner.plan.join.Inequality;
import dev.coppice.planner.plan.join.JoinKey;
import dev.coppice.planner.plan.join.JoinKind;
import dev.coppice.storage.core.type.TypeKind;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.EnumSet;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.function.Predicate;
import java.util.stream.Stream;

/** Turns the equalities between a join's two sides into the keys of its hash table. */
public final class ExtractJoinKeys {
  private static final Set<Comparison.Operator> ORDERING =
      EnumSet.range(Comparison.Operator.LESS, Comparison.Operator.GREATER_OR_EQUAL);

  private ExtractJoinKeys() {}

  /** For a join whose whole condition is its residual. */
  public static Join apply(Join join) {
    List<JoinKey> keys = new ArrayList<>();
    List<Expression> residual = new ArrayList<>();
    for (Expression conjunct : Logical.conjuncts(join.residual())) {
      // The mark of IN tells false from unknown, which a lenient key could not.
      JoinKey key =
          keyOf(conjunct, join.left(), join.right())
              .filter(each -> join.kind() != JoinKind.MARK_IN || !FailureAnalysis.isLenient(each))
              .orElse(null);
      if (key == null) {
        residual.add(conjunct);
      } else {
        keys.add(key);
        if (FailureAnalysis.canFail(conjunct)) {
          residual.add(new Recheck(conjunct));
        }
      }
    }
    return join.withCondition(List.copyOf(keys), Logical.and(residual), join.inequalities());
  }

  public static Optional<JoinKey> keyOf(Expression conjunct, Plan left, Plan right) {
    JoinKey key = equalityOf(conjunct).orElse(null);
    if (key != null) {
      for (JoinKey facing : List.of(key, key.mirrored())) {
        if (Plans.covers(left, facing.left()) && Plans.covers(right, facing.right())) {
          return Optional.of(facing);
        }
      }
    }
    return Optional.empty();
  }

  /** The conjunct as a key, whichever inputs its two operands turn out to read. */
  public static Optional<JoinKey> equalityOf(Expression conjunct) {
    if (!(Lenient.conditionOf(conjunct) instanceof Comparison comparison)
        || !relatesColumns(comparison)) {
      return Optional.empty();
    }
    boolean nullsMatch = comparison.operator() == Comparison.Operator.NOT_DISTINCT;
    return nullsMatch || comparison.operator() == Comparison.Operator.EQUAL
        ? Optional.of(new JoinKey(comparison.left(), comparison.right(), nullsMatch, null))
        : Optional.empty();
  }

  /** The inequalities between a join's sides, with those that bound a value at both ends first. */
  public static List<Inequality> inequalitiesOf(Join join) {
    // A pair that fails a bound for want of a value still makes the mark of IN unknown.
    if (join.kind() == JoinKind.MARK_IN || join.residual().equals(Literal.TRUE)) {
      return List.of();
    }
    List<Inequality> all =
        Logical.conjuncts(join.residual()).stream()
            .flatMap(conjunct -> inequalityOf(conjunct, join.left(), join.right()).stream())
            .toList();
    Predicate<Inequality> isOneSided =
        one ->
            all.stream()
                .noneMatch(
                    other ->
                        other.left().equals(one.left())
                            && other.isLowerBound() != one.isLowerBound());
    return all.stream().sorted(Comparator.comparing(isOneSided::test)).toList();
  }

  public static Optional<Inequality> inequalityOf(Expression conjunct, Plan left, Plan right) {
    if (!(Lenient.conditionOf(conjunct) instanceof Comparison comparison)
        || !ORDERING.contains(comparison.operator())
        || !relatesColumns(comparison)) {
      return Optional.empty();
    }
    return Stream.of(comparison, comparison.mirrored())
        .filter(each -> Plans.covers(left, each.left()) && Plans.covers(right, each.right()))
        .map(each -> new Inequality(each.left(), each.operator(), each.right(), null))
        .findFirst();
  }

  private static boolean relatesColumns(Comparison comparison) {
    return readsColumn(comparison.left()) && readsColumn(comparison.right());
  }

  private static boolean readsColumn(Expression operand) {
    return !operand.isConstant() && operand.type().kind() != TypeKind.NULL;
  }
}
