package dev.coppice.planner.tree;

import dev.coppice.planner.expression.FunctionLibrary;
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

/** An aggregate function of the library. */
final class AggregateOperator extends SqlAggFunction {
  private final FunctionLibrary library;

  AggregateOperator(String name, FunctionLibrary library) {
    super(
        name,
        null,
        SqlKind.OTHER_FUNCTION,
        null,
        null,
        OperandTypes.VARIADIC,
        SqlFunctionCategory.SYSTEM,
        false,
        false,
        Optionality.FORBIDDEN);
    this.library = library;
  }

  @Override
  public RelDataType deriveType(SqlValidator validator, SqlValidatorScope scope, SqlCall call) {
    List<RelDataType> types =
        call.getOperandList().stream().map(each -> validator.deriveType(scope, each)).toList();
    return Positions.at(call.getParserPosition(), () -> resultType(types));
  }

  @Override
  public RelDataType inferReturnType(SqlOperatorBinding binding) {
    return resultType(binding.collectOperandTypes());
  }

  private RelDataType resultType(List<RelDataType> types) {
    List<FunctionLibrary.Argument> arguments =
        types.stream()
            .map(each -> new FunctionLibrary.Argument(Types.fromCalcite(each), null))
            .toList();
    return Types.toCalcite(library.resultType(getName(), arguments));
  }
}
