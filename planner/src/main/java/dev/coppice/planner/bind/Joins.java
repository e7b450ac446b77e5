package dev.coppice.planner.bind;

import static java.util.Objects.requireNonNull;

import com.google.common.collect.Lists;
import dev.coppice.planner.expression.Expression;
import dev.coppice.planner.expression.Lenient;
import dev.coppice.planner.expression.Literal;
import dev.coppice.planner.expression.Logical;
import dev.coppice.planner.expression.Recheck;
import dev.coppice.planner.expression.Variable;
import dev.coppice.planner.plan.Failures;
import dev.coppice.planner.plan.Generate;
import dev.coppice.planner.plan.JoinKind;
import dev.coppice.planner.plan.Plan;
import dev.coppice.planner.plan.Sort;
import dev.coppice.planner.tree.Positions;
import dev.coppice.planner.tree.Special;
import dev.coppice.storage.error.ErrorCode;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.UnaryOperator;

/** Makes joins whose conditions may have subqueries, and whose right sides may be lateral. */
final class Joins {
  private final Map<Variable, Deferred> deferred;
  private final Context context;

  Joins(Map<Variable, Deferred> deferred, Context context) {
    this.deferred = deferred;
    this.context = context;
  }

  Plan join(JoinKind kind, Plan left, Plan right, Expression condition) {
    List<Variable> subqueries =
        condition.variables().stream().filter(deferred::containsKey).toList();
    if (subqueries.isEmpty()) {
      return plain(kind, left, right, condition);
    } else if (kind == JoinKind.INNER) {
      return filter(plain(kind, left, right, Literal.TRUE), Logical.conjuncts(condition));
    }
    Correlation ofLeft = new Correlation(left);
    Correlation ofRight = new Correlation(right);
    Optional<Variable> ofBoth =
        subqueries.stream().filter(each -> reads(each, ofLeft) && reads(each, ofRight)).findFirst();
    if (kind == JoinKind.FULL && ofBoth.isPresent()) {
      throw Context.unsupported(
          requireNonNull(deferred.get(ofBoth.get())).position(),
          "a subquery that reads both sides of a FULL JOIN in its ON");
    } else if (kind != JoinKind.FULL
        && (ofBoth.isPresent() || subqueries.stream().anyMatch(this::needsGuard))) {
      // The matches of each kept row are a lateral subquery over the other side.
      boolean keepsLeft = kind != JoinKind.RIGHT;
      Plan matches = filter(keepsLeft ? right : left, Logical.conjuncts(condition));
      return Positions.at(
          requireNonNull(deferred.get(ofBoth.orElse(subqueries.get(0)))).position(),
          () ->
              plain(
                  keepsLeft ? kind : JoinKind.LEFT,
                  keepsLeft ? left : right,
                  matches,
                  Literal.TRUE));
    }
    List<UnaryOperator<Plan>> definitions = new ArrayList<>();
    Clause leftSide = new Clause(left, deferred, context);
    Clause rightSide = new Clause(right, deferred, context);
    leftSide.face(rightSide, condition, definitions::add);
    rightSide.face(leftSide, condition, definitions::add);
    Map<Variable, Expression> values = new HashMap<>();
    subqueries.forEach(
        each -> values.put(each, (reads(each, ofLeft) ? leftSide : rightSide).resolve(each)));
    Plan joined =
        plain(
            kind,
            leftSide.columns().plan(),
            rightSide.columns().plan(),
            Steps.substitute(condition, values));
    for (UnaryOperator<Plan> definition : Lists.reverse(definitions)) {
      joined = definition.apply(joined);
    }
    return joined;
  }

  private boolean needsGuard(Variable variable) {
    Deferred each = deferred.get(variable);
    return each != null
        && (each.needsGuard()
            || each.operands().stream()
                .flatMap(operand -> operand.variables().stream())
                .anyMatch(this::needsGuard));
  }

  private Plan plain(JoinKind kind, Plan left, Plan right, Expression condition) {
    return new DependentJoin(left, null, context).join(kind, right, condition, null);
  }

  private boolean reads(Variable variable, Correlation side) {
    Deferred each = deferred.get(variable);
    if (each == null) {
      return side.isOuter(variable);
    }
    Relation subquery = each.subquery();
    return (subquery != null && side.reaches(subquery.plan()))
        || each.operands().stream()
            .flatMap(operand -> operand.variables().stream())
            .anyMatch(operand -> reads(operand, side));
  }

  /**
   * WHERE: the plain terms, then those with subqueries, and last those on ROWNUM. A plain term that
   * can fail keeps its place behind a subquery.
   */
  Plan filter(Plan input, List<Expression> terms) {
    List<Expression> plain = new ArrayList<>();
    List<Expression> special = new ArrayList<>();
    List<Expression> counting = new ArrayList<>();
    for (Expression term : terms) {
      boolean isPlain = term.variables().stream().noneMatch(deferred::containsKey);
      if (isPlain && !special.isEmpty() && Failures.canFail(term)) {
        plain.add(new Lenient(term));
        special.add(new Recheck(term));
      } else {
        (isPlain ? plain : rownumIn(term).isPresent() ? counting : special).add(term);
      }
    }
    Plan plan = Steps.filter(input, plain);
    if (!special.isEmpty()) {
      // ROWNUM counts an ordered subquery's rows in their order, which a join does not keep.
      Ordered ordered = Ordered.of(plan, context);
      Clause clause = new Clause(ordered.plan(), deferred, context);
      special.forEach(clause::keep);
      plan = clause.columns().plan();
      plan = ordered.keys().isEmpty() ? plan : new Sort(plan, ordered.keys());
    }
    for (Expression term : counting) {
      Variable rownum = rownumIn(term).orElseThrow();
      plan =
          new RowLimits(context)
              .whileTrue(plan, term, rownum)
              .orElseThrow(
                  () ->
                      Positions.error(
                          requireNonNull(deferred.get(rownum)).position(),
                          ErrorCode.UNSUPPORTED,
                          "this condition on ROWNUM is not supported; compare it with a constant, or select it in a subquery and test it outside"));
    }
    return plan;
  }

  private Optional<Variable> rownumIn(Expression value) {
    for (Variable variable : value.variables()) {
      Deferred each = deferred.get(variable);
      if (each != null) {
        Optional<Variable> found =
            each.special() instanceof Special.Generated next
                    && next.source() == Generate.Source.ROWNUM
                ? Optional.of(variable)
                : each.operands().stream()
                    .flatMap(operand -> rownumIn(operand).stream())
                    .findFirst();
        if (found.isPresent()) {
          return found;
        }
      }
    }
    return Optional.empty();
  }
}
