package dev.coppice.planner.calcite.translate;

import dev.coppice.planner.calcite.node.CalciteTypes;
import dev.coppice.planner.calcite.node.ConstantOperator;
import dev.coppice.planner.calcite.node.NonScalarUse;
import dev.coppice.planner.calcite.node.ScalarOperator;
import dev.coppice.planner.calcite.translate.RelConverter.CorrelatedOperator;
import dev.coppice.planner.clause.DeferredCall;
import dev.coppice.planner.clause.NonScalarCall;
import dev.coppice.planner.expression.Expression;
import dev.coppice.planner.expression.Literal;
import dev.coppice.planner.expression.Variable;
import dev.coppice.planner.plan.build.Variables;
import dev.coppice.storage.core.type.DataType;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import org.apache.calcite.rex.RexCall;
import org.apache.calcite.rex.RexInputRef;
import org.apache.calcite.rex.RexLiteral;
import org.apache.calcite.rex.RexNode;

/** Turns the row expressions of one of Calcite's nodes back into our expressions. */
final class ExpressionTranslator {
  private final PlanTranslator plans;
  private final Variables variables;
  private final List<Variable> fields;
  private final Map<RexNode, Variable> placeholders = new HashMap<>();
  private final Map<Variable, DeferredCall> deferred = new LinkedHashMap<>();

  ExpressionTranslator(PlanTranslator plans, Variables variables, List<Variable> fields) {
    this.plans = plans;
    this.variables = variables;
    this.fields = fields;
  }

  /** What the variables stand for that are no columns yet. */
  Map<Variable, DeferredCall> deferred() {
    return deferred;
  }

  Expression translate(RexNode node) {
    if (node instanceof RexInputRef column) {
      return fields.get(column.getIndex());
    } else if (node instanceof RexLiteral literal) {
      DataType type = CalciteTypes.fromCalcite(literal.getType());
      return new Literal(
          type.isInteger() ? literal.getValueAs(Long.class) : literal.getValue(), type);
    }
    RexCall call = (RexCall) node;
    if (call.getOperator() instanceof ConstantOperator constant) {
      return constant.value() instanceof Variable outer
          ? plans.outerColumn(outer)
          : constant.value();
    }
    Variable known = call.getOperator() instanceof ScalarOperator ? null : placeholders.get(call);
    if (known != null) {
      return known;
    }
    List<Expression> operands = new ArrayList<>();
    for (RexNode operand : call.getOperands()) {
      operands.add(translate(operand));
    }
    return call.getOperator() instanceof ScalarOperator scalar
        ? scalar.apply(operands)
        : defer(call, operands);
  }

  private Variable defer(RexCall call, List<Expression> operands) {
    DeferredCall value;
    if (call.getOperator() instanceof CorrelatedOperator subquery) {
      List<Expression> values = plans.bindOuterColumns(subquery, operands);
      NonScalarUse use = subquery.use;
      value =
          new DeferredCall(use.nonScalar(), values, plans.subquery(subquery.query), use.position());
    } else {
      NonScalarUse use = ((NonScalarUse.Operator) call.getOperator()).use();
      value = new DeferredCall(use.nonScalar(), operands, null, use.position());
    }
    Variable placeholder =
        variables.create(nameOf(value.nonScalar()), CalciteTypes.fromCalcite(call.getType()));
    placeholders.put(call, placeholder);
    deferred.put(placeholder, value);
    return placeholder;
  }

  private static String nameOf(NonScalarCall call) {
    return switch (call.kind()) {
      case WINDOW -> ((NonScalarCall.Over) call).function().call().function().sqlName();
      case ROWNUM, RANDOM -> call.kind().name();
      case SEQUENCE -> "NEXTVAL";
      case AGGREGATE, SCALAR_SUBQUERY, EXISTS, ANY, SET_NUMBER, OUTER_MARK, OTHER_MARK -> "MARK";
    };
  }
}
