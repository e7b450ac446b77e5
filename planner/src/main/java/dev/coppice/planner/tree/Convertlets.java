package dev.coppice.planner.tree;

import dev.coppice.planner.expression.Cast;
import dev.coppice.planner.expression.Comparison;
import dev.coppice.planner.expression.Expression;
import dev.coppice.planner.expression.IsNull;
import dev.coppice.planner.expression.Logical;
import dev.coppice.planner.expression.Not;
import dev.coppice.planner.expression.Variable;
import dev.coppice.storage.type.DataType;
import java.util.ArrayList;
import java.util.List;
import org.apache.calcite.rex.RexBuilder;
import org.apache.calcite.rex.RexCall;
import org.apache.calcite.rex.RexNode;
import org.apache.calcite.rex.RexUtil;
import org.apache.calcite.sql.SqlCall;
import org.apache.calcite.sql.SqlKind;
import org.apache.calcite.sql.SqlOperator;
import org.apache.calcite.sql.fun.SqlStdOperatorTable;
import org.apache.calcite.sql2rel.SqlRexConvertlet;
import org.apache.calcite.sql2rel.SqlRexConvertletTable;
import org.apache.calcite.sql2rel.StandardConvertletTable;
import org.jspecify.annotations.Nullable;

/** Turns our operators in a validated query into row expressions. */
public final class Convertlets implements SqlRexConvertletTable {
  private final Nodes nodes;
  private final RexBuilder builder;

  public Convertlets(Nodes nodes, RexBuilder builder) {
    this.nodes = nodes;
    this.builder = builder;
  }

  @Override
  public @Nullable SqlRexConvertlet get(SqlCall call) {
    if (call.getOperator() instanceof OpaqueOperator constant) {
      return (context, same) -> builder.makeCall(constant);
    } else if (call.getOperator() instanceof FormOperator form) {
      return (context, same) -> {
        List<RexNode> operands =
            call.getOperandList().stream().map(context::convertExpression).toList();
        return convert(form.apply(RexUtil.types(operands), call.getParserPosition()), operands);
      };
    }
    return StandardConvertletTable.INSTANCE.get(call);
  }

  /** The same equality, in a form that Calcite does not recognize. */
  public RexNode hideEquality(RexCall equality) {
    Comparison.Operator operator =
        equality.isA(SqlKind.EQUALS) ? Comparison.Operator.EQUAL : Comparison.Operator.NOT_DISTINCT;
    List<RexNode> operands = equality.getOperands();
    return opaque(new Comparison(operator, standIn(0, operands), standIn(1, operands)), operands);
  }

  /** The same value, which for all Calcite knows is not NULL when the operand is. */
  public RexNode hideValue(RexNode value) {
    Variable operand = standIn(0, List.of(value));
    return opaque(new Cast(operand, operand.type(), null), List.of(value));
  }

  private static Variable standIn(int position, List<RexNode> operands) {
    return new Variable(position, "", Types.fromCalcite(operands.get(position).getType()));
  }

  /** Converts an expression whose variables stand for the operands, by position. */
  private RexNode convert(Expression expression, List<RexNode> operands) {
    if (expression instanceof Variable variable) {
      return operands.get(variable.id());
    } else if (isConstant(expression)) {
      return builder.makeCall(nodes.opaque(expression));
    }
    SqlOperator known = knownOperator(expression);
    if (known == null) {
      return opaque(expression, operands);
    }
    List<RexNode> converted =
        expression.operands().stream().map(each -> convert(each, operands)).toList();
    return builder.makeCall(
        known, expression instanceof Logical ? RexUtil.flatten(converted, known) : converted);
  }

  private RexNode opaque(Expression expression, List<RexNode> operands) {
    List<Expression> shape = new ArrayList<>();
    List<RexNode> converted = new ArrayList<>();
    for (Expression operand : expression.operands()) {
      if (isConstant(operand)) {
        shape.add(operand);
      } else {
        shape.add(new Variable(0, "", operand.type()));
        converted.add(convert(operand, operands));
      }
    }
    return builder.makeCall(nodes.opaque(expression.withOperands(shape)), converted);
  }

  private static boolean isConstant(Expression expression) {
    return !(expression instanceof Variable)
        && expression.operands().stream().allMatch(Convertlets::isConstant);
  }

  private static @Nullable SqlOperator knownOperator(Expression expression) {
    if (expression instanceof Logical logical) {
      return logical.connective() == Logical.Connective.AND
          ? SqlStdOperatorTable.AND
          : SqlStdOperatorTable.OR;
    } else if (expression instanceof Not) {
      return SqlStdOperatorTable.NOT;
    } else if (expression instanceof IsNull) {
      return SqlStdOperatorTable.IS_NULL;
    }
    // Calcite lets one side of an equality stand for the other, which needs like types.
    return expression instanceof Comparison comparison
            && comparison.operator() == Comparison.Operator.EQUAL
            && areAlike(comparison.left().type(), comparison.right().type())
        ? SqlStdOperatorTable.EQUALS
        : null;
  }

  private static boolean areAlike(DataType one, DataType other) {
    return one.equals(other) || (one.isText() && other.isText());
  }
}
