package dev.coppice.planner.calcite.node;

import dev.coppice.planner.clause.NonScalarCall;
import dev.coppice.planner.expression.Expression;
import dev.coppice.planner.expression.Variable;
import dev.coppice.planner.statement.SourcePosition;
import dev.coppice.planner.typing.TypeChecker;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import org.apache.calcite.rel.type.RelDataType;
import org.apache.calcite.rex.RexCall;
import org.apache.calcite.rex.RexNode;
import org.apache.calcite.sql.SqlAggFunction;
import org.apache.calcite.sql.SqlCall;
import org.apache.calcite.sql.SqlFunctionCategory;
import org.apache.calcite.sql.SqlKind;
import org.apache.calcite.sql.SqlNode;
import org.apache.calcite.sql.SqlOperator;
import org.apache.calcite.sql.SqlOperatorBinding;
import org.apache.calcite.sql.type.OperandTypes;
import org.apache.calcite.sql.validate.SqlValidator;
import org.apache.calcite.sql.validate.SqlValidatorScope;
import org.apache.calcite.util.Optionality;
import org.jspecify.annotations.Nullable;

/**
 * A {@link NonScalarCall} as it is called.
 *
 * @param constants for each operand, its value if it has one
 * @param position of the first such call, for errors
 */
public record NonScalarUse(
    NonScalarCall nonScalar,
    List<Optional<Expression>> constants,
    SourcePosition position,
    TypeChecker typing) {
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
    return new NonScalarUse(nonScalar, constants, Positions.of(call), typing);
  }

  public RelDataType type(List<RelDataType> operandTypes) {
    List<Expression> operands = new ArrayList<>();
    for (RelDataType type : operandTypes) {
      int at = operands.size();
      Optional<Expression> constant = at < constants.size() ? constants.get(at) : Optional.empty();
      operands.add(constant.orElseGet(() -> new Variable(at, "", CalciteTypes.fromCalcite(type))));
    }
    return CalciteTypes.toCalcite(position.locate(() -> nonScalar.type(typing, operands)));
  }

  /** An operator that stands for this call, with a number that no other has. */
  SqlOperator newOperator(int number) {
    return nonScalar instanceof NonScalarCall.Aggregation
        ? new AsAggregate(number)
        : new AsScalar(number);
  }

  /** To Calcite, the filter and the sort keys of an aggregate are just arguments. */
  private final class AsAggregate extends SqlAggFunction implements Operator {

    AsAggregate(int number) {
      super(
          "AGGREGATE" + number,
          null,
          SqlKind.OTHER_FUNCTION,
          null,
          null,
          OperandTypes.VARIADIC,
          SqlFunctionCategory.SYSTEM,
          false,
          false,
          Optionality.FORBIDDEN);
    }

    @Override
    public NonScalarUse use() {
      return NonScalarUse.this;
    }

    @Override
    public RelDataType deriveType(SqlValidator validator, SqlValidatorScope scope, SqlCall call) {
      return at(call).type(CalciteTypes.ofOperands(validator, scope, call));
    }

    @Override
    public RelDataType inferReturnType(SqlOperatorBinding binding) {
      return type(binding.collectOperandTypes());
    }
  }

  /** Calcite takes any other such call for a scalar function. */
  private final class AsScalar extends NumberedOperator implements Operator {

    AsScalar(int number) {
      super("NON_SCALAR", number);
    }

    @Override
    public NonScalarUse use() {
      return NonScalarUse.this;
    }

    @Override
    public RelDataType deriveType(SqlValidator validator, SqlValidatorScope scope, SqlCall call) {
      return at(call).type(CalciteTypes.ofOperands(validator, scope, call));
    }
  }
}
