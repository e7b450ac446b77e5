package dev.coppice.planner.bind;

import dev.coppice.planner.expression.Case;
import dev.coppice.planner.expression.Expression;
import dev.coppice.planner.expression.Let;
import dev.coppice.planner.expression.Literal;
import dev.coppice.planner.expression.Logical;
import dev.coppice.planner.expression.Not;
import dev.coppice.planner.expression.Variable;
import dev.coppice.planner.tree.Special;
import java.util.ArrayList;
import java.util.Collections;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Predicate;
import org.apache.calcite.sql.parser.SqlParserPos;

/**
 * Finds the rows in which a clause reaches each of its subqueries. A subquery becomes a join, which
 * sees every row, so one that can fail has to be told what CASE, AND and OR would have spared it.
 */
final class Guards {
  private final Map<Variable, Deferred> deferred;

  /** For each subquery, the ways that lead to it. Each is the terms that must be true, in order. */
  private final Map<SqlParserPos, List<List<Expression>>> ways = new HashMap<>();

  Guards(Map<Variable, Deferred> deferred) {
    this.deferred = deferred;
  }

  /** Notes a select list. That of a MERGE has each WHEN, followed by its values. */
  void addValues(List<Expression> values) {
    List<Expression> untaken = List.of();
    List<Expression> way = List.of();
    for (Expression value : values) {
      Deferred each = deferred.get(value);
      if (each != null && each.special() == Special.Mark.WHEN) {
        Expression condition = each.operands().get(0);
        add(condition, untaken, true);
        way = then(untaken, condition);
        untaken = then(untaken, isNotTrue(condition));
      } else {
        add(value, way, false);
      }
    }
  }

  void addCondition(Expression condition) {
    add(condition, List.of(), true);
  }

  /**
   * A condition that is true for at least the rows that reach a subquery.
   *
   * @param isKnown whether a term can be computed before the subquery is
   */
  Expression of(Deferred subquery, Predicate<Expression> isKnown) {
    List<Expression> alternatives =
        ways.getOrDefault(subquery.position(), List.of(List.of())).stream()
            .map(way -> Logical.and(way.stream().takeWhile(isKnown).toList()))
            .toList();
    return alternatives.contains(Literal.TRUE) ? Literal.TRUE : Logical.or(alternatives);
  }

  /** {@code isTest}: whether only true counts, so that an unknown term of AND ends it. */
  private void add(Expression node, List<Expression> way, boolean isTest) {
    Deferred each = node instanceof Variable variable ? deferred.get(variable) : null;
    if (each != null) {
      addSpecial(each, way);
    } else if (!hasSpecial(node)) {
      return;
    } else if (node instanceof Logical logical) {
      List<Expression> open = way;
      for (Expression term : logical.operands()) {
        add(term, open, isTest);
        Expression goesOn =
            logical.connective() == Logical.Connective.OR
                ? isNotTrue(term)
                : isTest ? term : isNotTrue(new Not(term));
        open = then(open, goesOn);
      }
    } else if (node instanceof Case choice) {
      List<Expression> open = way;
      for (Case.When branch : choice.branches()) {
        add(branch.condition(), open, true);
        add(branch.result(), then(open, branch.condition()), false);
        open = then(open, isNotTrue(branch.condition()));
      }
      add(choice.otherwise(), open, false);
    } else if (node instanceof Let let) {
      addLet(let, way, isTest);
    } else {
      node.operands().forEach(operand -> add(operand, way, false));
    }
  }

  /** The value is spelled out only for a body with subqueries, or nested forms would double. */
  private void addLet(Let let, List<Expression> way, boolean isTest) {
    add(let.value(), way, false);
    if (hasSpecial(let.body())) {
      add(let.bodyOver(let.value()), way, isTest);
    }
  }

  private boolean hasSpecial(Expression node) {
    return node.contains(part -> part instanceof Variable && deferred.containsKey(part));
  }

  private void addSpecial(Deferred each, List<Expression> way) {
    // A window reads its operands in all the rows, whichever of them ask for its value.
    List<Expression> ofOperands = each.special() instanceof Special.Over ? List.of() : way;
    each.operands().forEach(operand -> add(operand, ofOperands, false));
    if (each.subquery() != null) {
      List<List<Expression>> known =
          ways.computeIfAbsent(each.position(), absent -> new ArrayList<>());
      if (known.stream().noneMatch(shorter -> Collections.indexOfSubList(way, shorter) == 0)) {
        known.add(way);
      }
    }
  }

  private static List<Expression> then(List<Expression> way, Expression term) {
    return Steps.concat(way, List.of(term));
  }

  private static Expression isNotTrue(Expression condition) {
    return new Not(Case.truthOf(condition));
  }
}
