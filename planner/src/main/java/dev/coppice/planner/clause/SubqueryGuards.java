package dev.coppice.planner.clause;

import dev.coppice.planner.expression.Case;
import dev.coppice.planner.expression.Comparison;
import dev.coppice.planner.expression.Expression;
import dev.coppice.planner.expression.InList;
import dev.coppice.planner.expression.Let;
import dev.coppice.planner.expression.Literal;
import dev.coppice.planner.expression.Logical;
import dev.coppice.planner.expression.Not;
import dev.coppice.planner.expression.Variable;
import dev.coppice.planner.statement.SourcePosition;
import java.util.ArrayList;
import java.util.Collections;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Predicate;
import org.jspecify.annotations.Nullable;

/**
 * Finds the rows in which a clause reaches each of its subqueries. A subquery becomes a join, which
 * sees every row, so one that can fail has to be told what CASE, AND and OR would have spared it.
 */
final class SubqueryGuards {
  /** The terms that must be true to get somewhere, linked from the last. Null has none. */
  private record Path(@Nullable Path before, Expression last) {
    static List<Expression> termsOf(@Nullable Path path) {
      List<Expression> terms = new ArrayList<>();
      for (Path at = path; at != null; at = at.before) {
        terms.add(at.last);
      }
      Collections.reverse(terms);
      return terms;
    }
  }

  private final Map<Variable, DeferredCall> deferred;

  /**
   * For each subquery, the paths that lead to it. Each is the terms that must be true, in order.
   */
  private final Map<SourcePosition, List<List<Expression>>> paths = new HashMap<>();

  SubqueryGuards(Map<Variable, DeferredCall> deferred) {
    this.deferred = deferred;
  }

  /** Notes a select list. That of a MERGE has each WHEN, followed by its values. */
  void addValues(List<Expression> values) {
    Path untaken = null;
    Path path = null;
    for (Expression value : values) {
      DeferredCall each = value instanceof Variable ? deferred.get(value) : null;
      if (each != null && each.nonScalar() == NonScalarCall.Mark.WHEN) {
        Expression condition = each.operands().get(0);
        add(condition, untaken, true);
        path = new Path(untaken, condition);
        untaken = new Path(untaken, isNotTrue(condition));
      } else {
        add(value, path, false);
      }
    }
  }

  void addCondition(Expression condition) {
    add(condition, null, true);
  }

  /**
   * A condition that is true for at least the rows that reach a subquery.
   *
   * @param isKnown whether a term can be computed before the subquery is
   */
  Expression of(DeferredCall subquery, Predicate<Expression> isKnown) {
    List<Expression> alternatives =
        paths.getOrDefault(subquery.position(), List.of(List.of())).stream()
            .map(path -> Logical.and(path.stream().takeWhile(isKnown).toList()))
            .toList();
    return alternatives.contains(Literal.TRUE) ? Literal.TRUE : Logical.or(alternatives);
  }

  /** {@code isTest}: whether only true counts, so that an unknown term of AND ends it. */
  private void add(Expression node, @Nullable Path path, boolean isTest) {
    DeferredCall each = node instanceof Variable variable ? deferred.get(variable) : null;
    if (each != null) {
      addNonScalar(each, path);
    } else if (!hasNonScalar(node)) {
      return;
    } else if (node instanceof Logical logical) {
      Path open = path;
      for (Expression term : logical.operands()) {
        add(term, open, isTest);
        Expression continues =
            logical.connective() == Logical.Connective.OR
                ? isNotTrue(term)
                : isTest ? term : isNotTrue(new Not(term));
        open = new Path(open, continues);
      }
    } else if (node instanceof Case choice) {
      Path open = path;
      for (Case.When branch : choice.branches()) {
        add(branch.condition(), open, true);
        add(branch.result(), new Path(open, branch.condition()), false);
        open = new Path(open, isNotTrue(branch.condition()));
      }
      add(choice.otherwise(), open, false);
    } else if (node instanceof InList list && list.items().stream().anyMatch(this::hasNonScalar)) {
      List<Expression> equalities =
          list.items().stream()
              .<Expression>map(item -> Comparison.equal(list.value(), item))
              .toList();
      add(Logical.or(equalities), path, isTest);
    } else if (node instanceof Let let) {
      add(let.value(), path, false);
      // The value is inlined only for a body with subqueries, or nested expressions would double.
      if (hasNonScalar(let.body())) {
        add(let.bodyOver(let.value()), path, isTest);
      }
    } else {
      node.operands().forEach(operand -> add(operand, path, false));
    }
  }

  private boolean hasNonScalar(Expression node) {
    return node.contains(part -> part instanceof Variable && deferred.containsKey(part));
  }

  private void addNonScalar(DeferredCall each, @Nullable Path path) {
    // A window reads its operands in all the rows, whichever of them ask for its value.
    Path ofOperands = each.nonScalar() instanceof NonScalarCall.Over ? null : path;
    each.operands().forEach(operand -> add(operand, ofOperands, false));
    if (each.subquery() != null) {
      List<Expression> terms = Path.termsOf(path);
      List<List<Expression>> known =
          paths.computeIfAbsent(each.position(), absent -> new ArrayList<>());
      if (known.stream().noneMatch(start -> startsWith(terms, start))) {
        known.add(terms);
      }
    }
  }

  private static boolean startsWith(List<Expression> terms, List<Expression> start) {
    return start.size() <= terms.size() && terms.subList(0, start.size()).equals(start);
  }

  private static Expression isNotTrue(Expression condition) {
    return new Not(Case.truthOf(condition));
  }
}
