package dev.coppice.planner.calcite.node;

import dev.coppice.planner.clause.NonScalarCall;
import dev.coppice.planner.expression.Expression;
import dev.coppice.planner.expression.Variable;
import dev.coppice.planner.typing.TypeChecker;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import org.apache.calcite.rel.type.RelDataType;
import org.apache.calcite.sql.SqlAggFunction;
import org.apache.calcite.sql.SqlCall;
import org.apache.calcite.sql.SqlFunctionCategory;
import org.apache.calcite.sql.SqlKind;
import org.apache.calcite.sql.SqlNode;
import org.apache.calcite.sql.SqlOperator;
import org.apache.calcite.sql.type.OperandTypes;
import org.apache.calcite.sql.validate.SqlValidator;
import org.apache.calcite.sql.validate.SqlValidatorScope;
import org.apache.calcite.util.Optionality;
import org.jspecify.annotations.Nullable;

/**
 * A {@link NonScalarCall} as it is called.
 *
 * @param constants for each operand, its value if it has one
 */
public record NonScalarUse(
    NonScalarCall nonScalar, List<Optional<Expression>> constants, TypeChecker typing) {

  /** An operator that stands for one. */
  private interface Operator {
    NonScalarUse use();
  }

  public static @Nullable NonScalarCall nonScalarOf(SqlNode node) {
    return node instanceof SqlCall call && call.getOperator() instanceof Operator ours
        ? ours.use().nonScalar()
        : null;
  }

  /** For a call that Calcite takes for an aggregate. */
  public static NonScalarCall.Aggregation aggregationOf(SqlCall call) {
    return ((AsAggregate) call.getOperator()).aggregation;
  }

  private RelDataType typeOf(SqlValidator validator, SqlValidatorScope scope, SqlCall call) {
    List<Expression> operands = new ArrayList<>();
    for (RelDataType type : CalciteTypes.ofOperands(validator, scope, call)) {
      int at = operands.size();
      Optional<Expression> constant = at < constants.size() ? constants.get(at) : Optional.empty();
      operands.add(constant.orElseGet(() -> new Variable(at, "", CalciteTypes.fromCalcite(type))));
    }
    return CalciteTypes.toCalcite(
        Positions.of(call).locate(() -> nonScalar.type(typing, operands)));
  }

  /** An operator that stands for this call, with a number that no other has. */
  SqlOperator newOperator(int number) {
    return nonScalar instanceof NonScalarCall.Aggregation aggregation
        ? new AsAggregate(number, aggregation)
        : new AsScalar(number);
  }

  /** To Calcite, the filter and the sort keys of an aggregate are just arguments. */
  private final class AsAggregate extends SqlAggFunction implements Operator {

    private final NonScalarCall.Aggregation aggregation;

    AsAggregate(int number, NonScalarCall.Aggregation aggregation) {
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
      this.aggregation = aggregation;
    }

    @Override
    public NonScalarUse use() {
      return NonScalarUse.this;
    }

    @Override
    public RelDataType deriveType(SqlValidator validator, SqlValidatorScope scope, SqlCall call) {
      return typeOf(validator, scope, call);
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
      return typeOf(validator, scope, call);
    }
  }
}
