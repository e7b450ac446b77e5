package dev.coppice.planner.optimize.predicate;

import static dev.coppice.planner.list.ShortLists.filterList;
import static dev.coppice.planner.list.ShortLists.mapList;

import dev.coppice.planner.expression.Case;
import dev.coppice.planner.expression.Cast;
import dev.coppice.planner.expression.Comparison;
import dev.coppice.planner.expression.Expression;
import dev.coppice.planner.expression.Lenient;
import dev.coppice.planner.expression.Literal;
import dev.coppice.planner.expression.Logical;
import dev.coppice.planner.expression.Logical.Connective;
import dev.coppice.planner.expression.Not;
import dev.coppice.planner.expression.Recheck;
import dev.coppice.planner.expression.Variable;
import dev.coppice.planner.plan.analysis.FailureAnalysis;
import dev.coppice.planner.plan.build.Plans;
import dev.coppice.storage.core.type.DataType;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Set;

/**
 * Simplifies one node whose operands are already simple. Every law used holds in three-valued
 * logic, so the result may stand anywhere, and not only where unknown is as good as false.
 */
final class SimplifyLogic {
  private SimplifyLogic() {}

  static Expression apply(Expression node) {
    if (node instanceof Logical logical) {
      return combine(logical.connective(), logical.operands());
    } else if (node instanceof Not not) {
      return negate(not.operand());
    } else if (node instanceof Case choice) {
      return withoutDeadBranches(choice);
    } else if (node instanceof Comparison comparison) {
      return isBackwards(comparison) ? comparison.mirrored() : comparison;
    } else if (node instanceof Lenient lenient) {
      return FailureAnalysis.lenient(lenient.condition());
    } else if (node instanceof Recheck recheck) {
      return FailureAnalysis.canFail(recheck.condition()) ? recheck : recheck.condition();
    } else if (node instanceof Cast cast && cast.column() == null) {
      return cast.operand().type().equals(cast.type()) ? cast.operand() : cast;
    }
    return node;
  }

  /** One spelling for each comparison lets equal terms be recognised. */
  private static boolean isBackwards(Comparison comparison) {
    if (comparison.left() instanceof Variable left
        && comparison.right() instanceof Variable right) {
      return left.id() > right.id();
    }
    return comparison.left().isConstant() && !comparison.right().isConstant();
  }

  private static Expression combine(Connective connective, List<Expression> operands) {
    if (connective == Connective.AND) {
      List<Expression> terms = Logical.conjuncts(Logical.and(operands));
      return terms.contains(Literal.FALSE) ? Literal.FALSE : Logical.and(Plans.distinct(terms));
    }
    List<Expression> terms = Logical.disjuncts(Logical.or(operands));
    return terms.contains(Literal.TRUE) ? Literal.TRUE : factor(Plans.distinct(terms));
  }

  /** {@code (a AND b) OR (a AND c)} becomes {@code a AND (b OR c)}, where a may be a join's key. */
  private static Expression factor(List<Expression> disjuncts) {
    if (disjuncts.size() < 2) {
      return Logical.or(disjuncts);
    }
    List<List<Expression>> alternatives = mapList(disjuncts, Logical::conjuncts);
    Set<Expression> common = new HashSet<>(alternatives.get(0));
    for (int at = 1; at < alternatives.size() && !common.isEmpty(); at++) {
      common.retainAll(new HashSet<>(alternatives.get(at)));
    }
    List<Expression> factors = new ArrayList<>();
    boolean guarded = false;
    for (Expression term : alternatives.get(0)) {
      // In (n = 1 AND 10 / n > x) OR (n = 2 AND 10 / n > x), the division never sees n = 0.
      if (common.contains(term) && !(guarded && FailureAnalysis.canFail(term))) {
        factors.add(term);
      } else {
        guarded = true;
      }
    }
    if (factors.isEmpty()) {
      return Logical.or(disjuncts);
    }
    Set<Expression> taken = new HashSet<>(factors);
    List<Expression> rests =
        mapList(alternatives, terms -> Logical.and(filterList(terms, t -> !taken.contains(t))));
    factors.add(rests.contains(Literal.TRUE) ? Literal.TRUE : Logical.or(rests));
    return Logical.and(factors);
  }

  private static Expression negate(Expression operand) {
    if (operand instanceof Not not) {
      return not.operand();
    } else if (operand instanceof Logical logical) {
      return combine(
          logical.connective() == Connective.AND ? Connective.OR : Connective.AND,
          mapList(logical.operands(), SimplifyLogic::negate));
    } else if (operand instanceof Comparison comparison) {
      return comparison
          .operator()
          .negated()
          .<Expression>map(other -> new Comparison(other, comparison.left(), comparison.right()))
          .orElseGet(() -> new Not(operand));
    } else if (operand instanceof Literal literal) {
      return new Literal(
          literal.value() instanceof Boolean truth ? !truth : null, DataType.BOOLEAN);
    }
    return new Not(operand);
  }

  private static Expression withoutDeadBranches(Case choice) {
    List<Case.When> open = new ArrayList<>();
    Expression otherwise = choice.otherwise();
    for (Case.When branch : choice.branches()) {
      if (branch.condition().equals(Literal.TRUE)) {
        otherwise = branch.result();
        break;
      } else if (!(branch.condition() instanceof Literal)) {
        open.add(branch);
      }
    }
    if (!open.isEmpty()) {
      return new Case(open, otherwise, choice.type());
    }
    // A CASE of one branch remains where it has the result to widen.
    return otherwise.type().equals(choice.type())
        ? otherwise
        : Case.of(Literal.TRUE, otherwise, Literal.of(null), choice.type());
  }
}
