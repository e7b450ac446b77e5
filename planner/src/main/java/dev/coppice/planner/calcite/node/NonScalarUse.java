package dev.coppice.planner.calcite.node;

import dev.coppice.planner.bind.scope.NonScalarCall;
import dev.coppice.planner.expression.Expression;
import dev.coppice.planner.expression.Variable;
import dev.coppice.planner.parse.grammar.Positions;
import dev.coppice.planner.typing.TypeChecker;
import dev.coppice.storage.core.type.DataType;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import org.apache.calcite.rel.type.RelDataType;
import org.apache.calcite.sql.SqlCall;
import org.apache.calcite.sql.SqlNode;
import org.apache.calcite.sql.parser.SqlParserPos;

/**
 * A {@link NonScalarCall} as it is called.
 *
 * @param constants for each operand, its value if it has one
 * @param position of the first such call, for errors
 */
public record NonScalarUse(
    NonScalarCall nonScalar, List<Optional<Expression>> constants, SqlParserPos position) {
  /** An operator that stands for one. */
  public interface Operator {
    NonScalarUse use();
  }

  public static Optional<NonScalarCall> nonScalarOf(SqlNode node) {
    return node instanceof SqlCall call && call.getOperator() instanceof Operator operator
        ? Optional.of(operator.use().nonScalar())
        : Optional.empty();
  }

  /** The same, for a later call that shares its operator. */
  public NonScalarUse at(SqlCall call) {
    return new NonScalarUse(nonScalar, constants, call.getParserPosition());
  }

  public DataType type(TypeChecker typing, List<RelDataType> operandTypes) {
    List<Expression> operands = new ArrayList<>();
    for (RelDataType type : operandTypes) {
      int at = operands.size();
      Optional<Expression> constant = at < constants.size() ? constants.get(at) : Optional.empty();
      operands.add(constant.orElseGet(() -> new Variable(at, "", CalciteTypes.fromCalcite(type))));
    }
    return Positions.at(position, () -> nonScalar.type(typing, operands));
  }
}
