package dev.coppice.planner.calcite.translate;

import static java.util.Objects.requireNonNull;

import dev.coppice.planner.calcite.node.ConstantOperator;
import dev.coppice.planner.calcite.node.NonScalarUse;
import dev.coppice.planner.calcite.node.Positions;
import dev.coppice.planner.calcite.node.ScalarOperator;
import dev.coppice.planner.calcite.validate.OuterColumns;
import dev.coppice.planner.clause.ClausePlanner;
import dev.coppice.planner.clause.DeferredCall;
import dev.coppice.planner.clause.JoinPlanner;
import dev.coppice.planner.clause.NonScalarCall;
import dev.coppice.planner.expression.Expression;
import dev.coppice.planner.expression.Logical;
import dev.coppice.planner.expression.Variable;
import dev.coppice.planner.plan.Plan;
import dev.coppice.planner.plan.build.BoundRelation;
import dev.coppice.planner.plan.build.Plans;
import dev.coppice.storage.core.work.YieldPoint;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import org.apache.calcite.sql.SqlCall;
import org.apache.calcite.sql.SqlIdentifier;
import org.apache.calcite.sql.SqlKind;
import org.apache.calcite.sql.SqlNode;
import org.apache.calcite.sql.SqlUtil;
import org.apache.calcite.sql.validate.SqlValidatorScope;
import org.apache.calcite.sql.validate.SqlValidatorUtil;
import org.jspecify.annotations.Nullable;

/** Turns the expressions of one clause into ours, and adds the clause to a plan. */
final class ExpressionTranslator {
  private final PlanTranslator plans;
  private final SqlValidatorScope scope;
  private final ColumnScopes.@Nullable Groups groups;

  /** By operator and operands, as a call that is written twice is computed once. */
  private final Map<List<Object>, Variable> placeholders = new HashMap<>();

  private final Map<Variable, DeferredCall> deferred = new LinkedHashMap<>();

  ExpressionTranslator(PlanTranslator plans, SqlValidatorScope scope) {
    this.plans = plans;
    this.scope = scope;
    groups = plans.columns().groupsOf(scope);
  }

  /** What the variables stand for that are no columns yet. */
  Map<Variable, DeferredCall> deferred() {
    return deferred;
  }

  /** The rows with a field for each value, which may have an alias. */
  BoundRelation project(Plan input, List<SqlNode> items) {
    List<Expression> values = new ArrayList<>();
    for (SqlNode item : items) {
      values.add(translate(SqlUtil.stripAs(item)));
    }
    ClausePlanner clause = new ClausePlanner(input, deferred, plans.context());
    List<Variable> fields = new ArrayList<>();
    for (Expression value : deferred.isEmpty() ? values : clause.resolve(values)) {
      String name = SqlValidatorUtil.alias(items.get(fields.size()), fields.size());
      fields.add(clause.columns().of(value, name));
    }
    return new BoundRelation(clause.columns().plan(), fields);
  }

  List<Expression> conjuncts(SqlNode condition) {
    return Logical.conjuncts(translate(condition));
  }

  Plan filter(Plan input, List<Expression> terms) {
    return deferred.isEmpty()
        ? Plans.filter(input, terms)
        : new JoinPlanner(deferred, plans.context()).filter(input, terms);
  }

  Expression translate(SqlNode node) {
    YieldPoint.pass();
    Variable grouped = groups == null ? null : groups.find(node);
    if (grouped != null) {
      return grouped;
    } else if (node instanceof SqlIdentifier name) {
      return plans.columns().columnOf(name, scope);
    }
    SqlCall call = (SqlCall) node;
    if (call.getOperator() instanceof ConstantOperator constant) {
      return constant.value();
    } else if (call.getOperator() instanceof OuterColumns.Hidden hidden) {
      return plans.columns().columnOf(hidden.column(), scope);
    }
    List<Expression> operands = new ArrayList<>();
    BoundRelation subquery = null;
    for (SqlNode operand : call.getOperandList()) {
      if (operand.getKind() == SqlKind.SCALAR_QUERY) {
        subquery = plans.subquery(((SqlCall) operand).operand(0));
      } else {
        operands.add(translate(operand));
      }
    }
    if (call.getOperator() instanceof ScalarOperator scalar) {
      return scalar.apply(operands);
    }
    return subquery == null
        ? placeholders.computeIfAbsent(
            List.of(call.getOperator(), operands), absent -> defer(call, operands, null))
        : defer(call, operands, subquery);
  }

  private Variable defer(
      SqlCall call, List<Expression> operands, @Nullable BoundRelation subquery) {
    NonScalarCall nonScalar = requireNonNull(NonScalarUse.nonScalarOf(call));
    Variable placeholder =
        plans.context().variables().create(nameOf(nonScalar), plans.typeOf(call, scope));
    deferred.put(placeholder, new DeferredCall(nonScalar, operands, subquery, Positions.of(call)));
    return placeholder;
  }

  private static String nameOf(NonScalarCall call) {
    if (call instanceof NonScalarCall.Generated generated) {
      return generated.sequence() == null ? generated.source().name() : "NEXTVAL";
    }
    return call instanceof NonScalarCall.Over over
        ? over.function().call().function().sqlName()
        : "MARK";
  }
}
