package dev.coppice.planner.calcite.node;

import dev.coppice.planner.clause.NonScalarCall;
import dev.coppice.planner.typing.TypeChecker;
import java.util.List;
import org.apache.calcite.rel.type.RelDataType;
import org.apache.calcite.sql.SqlCall;
import org.apache.calcite.sql.validate.SqlValidator;
import org.apache.calcite.sql.validate.SqlValidatorScope;

/** A {@link NonScalarCall} that Calcite takes for a scalar function. */
final class NonScalarOperator extends NumberedOperator implements NonScalarUse.Operator {
  private final NonScalarUse use;
  private final TypeChecker typing;

  NonScalarOperator(int number, NonScalarUse use, TypeChecker typing) {
    super("NON_SCALAR", number);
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
}
