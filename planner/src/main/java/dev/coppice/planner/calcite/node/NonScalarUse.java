package dev.coppice.planner.calcite.node;

import dev.coppice.planner.clause.NonScalarCall;
import dev.coppice.planner.expression.Expression;
import dev.coppice.planner.expression.Variable;
import dev.coppice.planner.statement.SourcePosition;
import dev.coppice.planner.typing.TypeChecker;
import dev.coppice.storage.core.type.DataType;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import org.apache.calcite.rel.type.RelDataType;
import org.apache.calcite.rex.RexCall;
import org.apache.calcite.rex.RexNode;
import org.apache.calcite.sql.SqlCall;
import org.apache.calcite.sql.SqlNode;
import org.apache.calcite.sql.SqlOperator;
import org.jspecify.annotations.Nullable;

/**
 * A {@link NonScalarCall} as it is called.
 *
 * @param constants for each operand, its value if it has one
 * @param position of the first such call, for errors
 */
public record NonScalarUse(
    NonScalarCall nonScalar, List<Optional<Expression>> constants, SourcePosition position) {
  /** An operator that stands for one. */
  public interface Operator {
    NonScalarUse use();
  }

  public static @Nullable NonScalarCall nonScalarOf(SqlNode node) {
    return node instanceof SqlCall call ? nonScalarOf(call.getOperator()) : null;
  }

  public static @Nullable NonScalarCall nonScalarOf(RexNode node) {
    return node instanceof RexCall call ? nonScalarOf(call.getOperator()) : null;
  }

  private static @Nullable NonScalarCall nonScalarOf(SqlOperator operator) {
    return operator instanceof Operator ours ? ours.use().nonScalar() : null;
  }

  /** The same, for a later call that shares its operator. */
  public NonScalarUse at(SqlCall call) {
    return new NonScalarUse(nonScalar, constants, Positions.of(call));
  }

  public DataType type(TypeChecker typing, List<RelDataType> operandTypes) {
    List<Expression> operands = new ArrayList<>();
    for (RelDataType type : operandTypes) {
      int at = operands.size();
      Optional<Expression> constant = at < constants.size() ? constants.get(at) : Optional.empty();
      operands.add(constant.orElseGet(() -> new Variable(at, "", CalciteTypes.fromCalcite(type))));
    }
    return position.locate(() -> nonScalar.type(typing, operands));
  }
}
