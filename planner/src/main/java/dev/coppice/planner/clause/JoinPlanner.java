package dev.coppice.planner.clause;

import static java.util.Objects.requireNonNull;

import com.google.common.collect.Lists;
import dev.coppice.planner.decorrelate.Correlation;
import dev.coppice.planner.decorrelate.DependentJoin;
import dev.coppice.planner.decorrelate.OrderedPlan;
import dev.coppice.planner.expression.Expression;
import dev.coppice.planner.expression.Lenient;
import dev.coppice.planner.expression.Literal;
import dev.coppice.planner.expression.Logical;
import dev.coppice.planner.expression.Recheck;
import dev.coppice.planner.expression.Variable;
import dev.coppice.planner.plan.Plan;
import dev.coppice.planner.plan.Sort;
import dev.coppice.planner.plan.analysis.FailureAnalysis;
import dev.coppice.planner.plan.build.BoundRelation;
import dev.coppice.planner.plan.build.Expressions;
import dev.coppice.planner.plan.build.Plans;
import dev.coppice.planner.plan.join.JoinKind;
import dev.coppice.planner.statement.SourcePosition;
import dev.coppice.planner.typing.BindContext;
import dev.coppice.storage.core.error.ErrorCode;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.UnaryOperator;

/** Makes joins whose conditions may have subqueries, and whose right sides may be lateral. */
public record JoinPlanner(Map<Variable, DeferredCall> deferred, BindContext context) {

  public Plan join(JoinKind kind, Plan left, Plan right, Expression condition) {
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
    boolean canFail = !DeferredCall.find(subqueries, deferred, DeferredCall::needsGuard).isEmpty();
    if (kind == JoinKind.FULL && ofBoth.isPresent()) {
      throw positionOf(ofBoth.get())
          .unsupported("a subquery that reads both sides of a FULL JOIN in its ON");
    } else if (kind != JoinKind.FULL && (ofBoth.isPresent() || canFail)) {
      // The matches of each kept row are a lateral subquery over the other side.
      boolean keepsLeft = kind != JoinKind.RIGHT;
      Plan kept = keepsLeft ? left : right;
      Plan matches = filter(keepsLeft ? right : left, Logical.conjuncts(condition));
      return positionOf(ofBoth.orElse(subqueries.get(0)))
          .locate(() -> plain(keepsLeft ? kind : JoinKind.LEFT, kept, matches, Literal.TRUE));
    }
    List<UnaryOperator<Plan>> definitions = new ArrayList<>();
    ClausePlanner leftSide = new ClausePlanner(left, deferred, context);
    ClausePlanner rightSide = new ClausePlanner(right, deferred, context);
    leftSide.pairWith(rightSide, condition, definitions::add);
    rightSide.pairWith(leftSide, condition, definitions::add);
    Map<Variable, Expression> values = new HashMap<>();
    subqueries.forEach(
        each -> values.put(each, (reads(each, ofLeft) ? leftSide : rightSide).resolve(each)));
    Expression on = Expressions.substitute(condition, values);
    Plan joined = plain(kind, leftSide.columns().plan(), rightSide.columns().plan(), on);
    for (UnaryOperator<Plan> definition : Lists.reverse(definitions)) {
      joined = definition.apply(joined);
    }
    return joined;
  }

  private SourcePosition positionOf(Variable call) {
    return requireNonNull(deferred.get(call)).position();
  }

  private Plan plain(JoinKind kind, Plan left, Plan right, Expression condition) {
    return new DependentJoin(left, null, context).join(kind, right, condition, null);
  }

  private boolean reads(Variable variable, Correlation side) {
    DeferredCall each = deferred.get(variable);
    if (each == null) {
      return side.isOuter(variable);
    }
    BoundRelation subquery = each.subquery();
    return (subquery != null && side.isReadBy(subquery.plan()))
        || each.operands().stream()
            .flatMap(operand -> operand.variables().stream())
            .anyMatch(operand -> reads(operand, side));
  }

  /**
   * WHERE: the plain terms, then those with subqueries, and last those on ROWNUM. A plain term that
   * can fail keeps its place behind a subquery.
   */
  public Plan filter(Plan input, List<Expression> terms) {
    List<Expression> plain = new ArrayList<>();
    List<Expression> nonScalar = new ArrayList<>();
    List<Expression> counting = new ArrayList<>();
    for (Expression term : terms) {
      boolean isPlain = term.variables().stream().noneMatch(deferred::containsKey);
      if (isPlain && !nonScalar.isEmpty() && FailureAnalysis.canFail(term)) {
        plain.add(new Lenient(term));
        nonScalar.add(new Recheck(term));
      } else {
        (isPlain ? plain : rownumIn(term).isPresent() ? counting : nonScalar).add(term);
      }
    }
    Plan plan = Plans.filter(input, plain);
    if (!nonScalar.isEmpty()) {
      // ROWNUM counts an ordered subquery's rows in their order, which a join does not keep.
      OrderedPlan ordered = OrderedPlan.of(plan, context);
      ClausePlanner clause = new ClausePlanner(ordered.plan(), deferred, context);
      nonScalar.forEach(clause::addFilter);
      plan = clause.columns().plan();
      plan = ordered.keys().isEmpty() ? plan : new Sort(plan, ordered.keys());
    }
    for (Expression term : counting) {
      Variable rownum = rownumIn(term).orElseThrow();
      Optional<Plan> limited = new RowLimits(context).whileTrue(plan, term, rownum);
      if (limited.isEmpty()) {
        throw positionOf(rownum)
            .error(
                ErrorCode.UNSUPPORTED,
                "this condition on ROWNUM is not supported; compare it with a constant, or select it in a subquery and test it outside");
      }
      plan = limited.get();
    }
    return plan;
  }

  private Optional<Variable> rownumIn(Expression value) {
    return DeferredCall.find(
            List.of(value), deferred, each -> each.kind() == NonScalarCall.Kind.ROWNUM)
        .stream()
        .findFirst();
  }
}
