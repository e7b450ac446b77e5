package dev.coppice.planner.tree;

import dev.coppice.planner.expression.Call;
import dev.coppice.planner.expression.Cast;
import dev.coppice.planner.expression.Comparison;
import dev.coppice.planner.expression.Expression;
import dev.coppice.planner.expression.InList;
import dev.coppice.planner.expression.Literal;
import dev.coppice.planner.expression.Parameter;
import dev.coppice.planner.expression.Variable;
import dev.coppice.storage.type.DataType;
import dev.coppice.storage.type.Kind;
import java.util.ArrayList;
import java.util.Iterator;
import java.util.List;
import java.util.function.Supplier;
import org.apache.calcite.plan.Strong;
import org.apache.calcite.rel.type.RelDataType;
import org.apache.calcite.sql.SqlCall;
import org.apache.calcite.sql.SqlCallBinding;
import org.apache.calcite.sql.SqlOperatorBinding;
import org.apache.calcite.sql.validate.SqlValidator;
import org.apache.calcite.sql.validate.SqlValidatorScope;

/**
 * One node of a typed expression, or a whole constant. Constant operands stay inside it, and a
 * variable stands for each of the others, which are the operands of its calls.
 */
public final class OpaqueOperator extends NumberedOperator {
  private final Expression shape;

  OpaqueOperator(int number, Expression shape) {
    super("OPAQUE", number);
    this.shape = shape;
  }

  /** The expression over these operands. */
  public Expression over(List<Expression> operands) {
    if (operands.isEmpty()) {
      return shape;
    }
    Iterator<Expression> next = operands.iterator();
    List<Expression> filled = new ArrayList<>();
    for (Expression operand : shape.operands()) {
      filled.add(operand instanceof Variable ? fit(next.next(), operand.type()) : operand);
    }
    return shape.withOperands(filled);
  }

  /** A filter that moves below a UNION meets narrower columns than it was typed for. */
  private Expression fit(Expression operand, DataType expected) {
    boolean dependsOnType = shape instanceof Call || shape instanceof Cast;
    return dependsOnType && !operand.type().equals(expected)
        ? new Cast(operand, expected, null)
        : operand;
  }

  @Override
  public RelDataType deriveType(SqlValidator validator, SqlValidatorScope scope, SqlCall call) {
    return inferReturnType(new SqlCallBinding(validator, scope, call));
  }

  @Override
  public RelDataType inferReturnType(SqlOperatorBinding binding) {
    return Types.toCalcite(shape.type());
  }

  /** Lets a comparison above an outer join make it an inner one. */
  @Override
  public Supplier<Strong.Policy> getStrongPolicyInference() {
    return () -> isNullExactlyWhenAnOperandIs() ? Strong.Policy.ANY : Strong.Policy.AS_IS;
  }

  private boolean isNullExactlyWhenAnOperandIs() {
    if (shape instanceof InList list) {
      return list.value() instanceof Variable
          && list.items().stream().allMatch(OpaqueOperator::isNeverNull);
    }
    return shape instanceof Comparison comparison
        && comparison.operator() != Comparison.Operator.NOT_DISTINCT
        && shape.operands().stream()
            .allMatch(each -> each instanceof Variable || isNeverNull(each));
  }

  private static boolean isNeverNull(Expression operand) {
    return operand instanceof Literal literal
        ? literal.value() != null
        : operand instanceof Parameter && operand.type().kind() != Kind.NULL;
  }
}
