package dev.coppice.planner.optimize.predicate;

import dev.coppice.planner.expression.Comparison;
import dev.coppice.planner.expression.Expression;
import dev.coppice.planner.expression.Variable;
import dev.coppice.planner.plan.build.Plans;
import dev.coppice.planner.prune.RuntimeFilterRoute;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;

/** Sorts columns into classes whose members are all equal to each other. */
public final class ColumnEquivalences {
  /** The pairs of a larger class would cost more to plan with than they could save. */
  private static final int LARGEST_PAIRED = 12;

  /** For each column, all the members of its class. */
  private final Map<Variable, List<Variable>> classes = new LinkedHashMap<>();

  /** The two columns of {@code a = b}, unless rounding may hide a difference between them. */
  public static Optional<List<Variable>> equatedBy(Expression conjunct) {
    return conjunct instanceof Comparison comparison
            && comparison.operator() == Comparison.Operator.EQUAL
            && comparison.left() instanceof Variable left
            && comparison.right() instanceof Variable right
            && !left.equals(right)
            && RuntimeFilterRoute.comparesExactly(left.type(), right.type())
        ? Optional.of(List.of(left, right))
        : Optional.empty();
  }

  /** Takes note of a conjunct, and tells whether it says more than those before it. */
  public boolean add(Expression conjunct) {
    List<Variable> pair = equatedBy(conjunct).orElse(null);
    if (pair == null) {
      return true;
    } else if (classOf(pair.get(0)).contains(pair.get(1))) {
      return false;
    }
    List<Variable> united = Plans.concat(classOf(pair.get(0)), classOf(pair.get(1)));
    for (Variable member : united) {
      classes.put(member, united);
    }
    return true;
  }

  /** One column that stands for all of this one's class. */
  public Variable representativeOf(Variable column) {
    return classOf(column).get(0);
  }

  public List<Variable> classOf(Variable column) {
    return classes.getOrDefault(column, List.of(column));
  }

  /** An equality for each two members of a small class, but for those that are stated. */
  public List<Expression> impliedBeyond(List<Expression> stated) {
    List<Expression> implied = new ArrayList<>();
    classes.forEach(
        (column, members) -> {
          for (Variable other : members) {
            if (members.size() > 2
                && members.size() <= LARGEST_PAIRED
                && column.id() < other.id()) {
              Comparison equality = Comparison.equal(column, other);
              if (!stated.contains(equality) && !stated.contains(equality.mirrored())) {
                implied.add(equality);
              }
            }
          }
        });
    return implied;
  }
}
