package dev.coppice.planner.bind;

import dev.coppice.planner.expression.Cast;
import dev.coppice.planner.expression.Comparison;
import dev.coppice.planner.expression.Expression;
import dev.coppice.planner.expression.IsNull;
import dev.coppice.planner.expression.Literal;
import dev.coppice.planner.expression.Logical;
import dev.coppice.planner.expression.Not;
import dev.coppice.planner.expression.Variable;
import dev.coppice.planner.tree.OpaqueOperator;
import dev.coppice.planner.tree.Types;
import dev.coppice.planner.typing.Form;
import dev.coppice.planner.typing.Typing;
import dev.coppice.storage.error.CoppiceException;
import dev.coppice.storage.error.ErrorCode;
import dev.coppice.storage.type.DataType;
import java.util.ArrayList;
import java.util.List;
import org.apache.calcite.rex.RexCall;
import org.apache.calcite.rex.RexInputRef;
import org.apache.calcite.rex.RexLiteral;
import org.apache.calcite.rex.RexNode;
import org.apache.calcite.rex.RexOver;
import org.apache.calcite.rex.RexSubQuery;

/** Turns a row expression back into one of ours. Calcite's own operators come from its rules. */
final class ExpressionTranslator {
  private final Typing typing;
  private final List<Variable> fields;

  ExpressionTranslator(Typing typing, List<Variable> fields) {
    this.typing = typing;
    this.fields = fields;
  }

  static CoppiceException unsupportedSubquery() {
    return new CoppiceException(
        ErrorCode.UNSUPPORTED,
        "a subquery that refers to its outer query in this way is not supported; write it as a join");
  }

  Expression translate(RexNode node) {
    if (node instanceof RexInputRef column) {
      return fields.get(column.getIndex());
    } else if (node instanceof RexLiteral literal) {
      DataType type = Types.fromCalcite(literal.getType());
      return new Literal(
          type.isInteger() ? literal.getValueAs(Long.class) : literal.getValue(), type);
    } else if (node instanceof RexOver) {
      throw new CoppiceException(
          ErrorCode.UNSUPPORTED,
          "ORDER BY or a row limit in a correlated subquery is not supported; use MIN or MAX");
    } else if (!(node instanceof RexCall) || node instanceof RexSubQuery) {
      throw unsupportedSubquery();
    }
    RexCall call = (RexCall) node;
    List<Expression> operands = new ArrayList<>();
    for (RexNode operand : call.getOperands()) {
      operands.add(translate(operand));
    }
    return call.getOperator() instanceof OpaqueOperator opaque
        ? opaque.over(operands)
        : standard(call, operands);
  }

  private Expression standard(RexCall call, List<Expression> operands) {
    Expression first = operands.get(0);
    return switch (call.getKind()) {
      case AND -> Logical.and(operands);
      case OR -> recognizeNotDistinct(Logical.or(operands));
      case NOT -> new Not(first);
      case IS_NULL -> new IsNull(first);
      case IS_NOT_NULL -> new Not(new IsNull(first));
      case IS_TRUE -> is(first, Literal.TRUE);
      case IS_NOT_TRUE -> new Not(is(first, Literal.TRUE));
      case IS_FALSE -> is(first, Literal.FALSE);
      case IS_NOT_FALSE -> new Not(is(first, Literal.FALSE));
      case EQUALS -> compare(Comparison.Operator.EQUAL, operands);
      case NOT_EQUALS -> compare(Comparison.Operator.NOT_EQUAL, operands);
      case LESS_THAN -> compare(Comparison.Operator.LESS, operands);
      case LESS_THAN_OR_EQUAL -> compare(Comparison.Operator.LESS_OR_EQUAL, operands);
      case GREATER_THAN -> compare(Comparison.Operator.GREATER, operands);
      case GREATER_THAN_OR_EQUAL -> compare(Comparison.Operator.GREATER_OR_EQUAL, operands);
      case IS_NOT_DISTINCT_FROM -> compare(Comparison.Operator.NOT_DISTINCT, operands);
      case IS_DISTINCT_FROM -> new Not(compare(Comparison.Operator.NOT_DISTINCT, operands));
      case CASE -> Form.Syntax.SEARCHED_CASE.apply(typing, operands);
      case CAST -> {
        DataType type = Types.fromCalcite(call.getType());
        yield type.equals(first.type()) ? first : new Cast(first, type, null);
      }
      default -> throw new IllegalStateException("unexpected operator: " + call.getOperator());
    };
  }

  private Expression compare(Comparison.Operator operator, List<Expression> operands) {
    return typing.compare(operator, operands.get(0), operands.get(1));
  }

  private static Expression is(Expression condition, Literal truth) {
    return new Comparison(Comparison.Operator.NOT_DISTINCT, condition, truth);
  }

  /** Calcite spells IS NOT DISTINCT FROM out, in a form that would not serve as a join key. */
  private static Expression recognizeNotDistinct(Expression either) {
    List<Expression> terms = Logical.disjuncts(either);
    if (terms.size() == 2
        && terms.get(1) instanceof Comparison isTrue
        && isTrue.left() instanceof Comparison equal
        && equal.operator() == Comparison.Operator.EQUAL
        && isTrue.equals(is(equal, Literal.TRUE))
        && terms
            .get(0)
            .equals(Logical.and(List.of(new IsNull(equal.left()), new IsNull(equal.right()))))) {
      return new Comparison(Comparison.Operator.NOT_DISTINCT, equal.left(), equal.right());
    }
    return either;
  }
}
