package dev.coppice.planner.calcite.node;

import dev.coppice.planner.clause.NonScalarCall;
import dev.coppice.planner.typing.TypeChecker;
import java.util.List;
import org.apache.calcite.rel.type.RelDataType;
import org.apache.calcite.sql.SqlAggFunction;
import org.apache.calcite.sql.SqlCall;
import org.apache.calcite.sql.SqlFunctionCategory;
import org.apache.calcite.sql.SqlKind;
import org.apache.calcite.sql.SqlOperatorBinding;
import org.apache.calcite.sql.type.OperandTypes;
import org.apache.calcite.sql.validate.SqlValidator;
import org.apache.calcite.sql.validate.SqlValidatorScope;
import org.apache.calcite.util.Optionality;

/**
 * A {@link NonScalarCall.Aggregation}. To Calcite its filter and its sort keys are just arguments.
 */
final class AggregateOperator extends SqlAggFunction implements NonScalarUse.Operator {
  private final NonScalarUse use;
  private final TypeChecker typing;

  AggregateOperator(int number, NonScalarUse use, TypeChecker typing) {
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
    this.use = use;
    this.typing = typing;
  }

  @Override
  public NonScalarUse use() {
    return use;
  }

  @Override
  public RelDataType deriveType(SqlValidator validator, SqlValidatorScope scope, SqlCall call) {
    List<RelDataType> types = CalciteTypes.ofOperands(validator, scope, call);
    return CalciteTypes.toCalcite(use.at(call).type(typing, types));
  }

  @Override
  public RelDataType inferReturnType(SqlOperatorBinding binding) {
    return CalciteTypes.toCalcite(use.type(typing, binding.collectOperandTypes()));
  }
}
