package dev.coppice.planner.tree;

import dev.coppice.planner.typing.Typing;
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

/** A {@link Special.Aggregation}. To Calcite its filter and its sort keys are just arguments. */
final class AggregateOperator extends SqlAggFunction implements SpecialUse.Operator {
  private final SpecialUse use;
  private final Typing typing;

  AggregateOperator(int number, SpecialUse use, Typing typing) {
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
  public SpecialUse use() {
    return use;
  }

  @Override
  public RelDataType deriveType(SqlValidator validator, SqlValidatorScope scope, SqlCall call) {
    List<RelDataType> types =
        call.getOperandList().stream().map(each -> validator.deriveType(scope, each)).toList();
    return Types.toCalcite(use.at(call).type(typing, types));
  }

  @Override
  public RelDataType inferReturnType(SqlOperatorBinding binding) {
    return Types.toCalcite(use.type(typing, binding.collectOperandTypes()));
  }
}
