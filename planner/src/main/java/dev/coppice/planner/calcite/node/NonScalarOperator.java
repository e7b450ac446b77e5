package dev.coppice.planner.calcite.node;

import dev.coppice.planner.clause.NonScalarCall;
import dev.coppice.planner.typing.TypeChecker;
import java.util.ArrayList;
import java.util.List;
import org.apache.calcite.rel.type.RelDataType;
import org.apache.calcite.sql.SqlCall;
import org.apache.calcite.sql.SqlNode;
import org.apache.calcite.sql.validate.SqlValidator;
import org.apache.calcite.sql.validate.SqlValidatorScope;

/** A {@link NonScalarCall} that Calcite takes for a scalar function. */
final class NonScalarOperator extends NumberedOperator implements NonScalarUse.Operator {
  private final NonScalarUse use;
  private final TypeChecker typing;

  NonScalarOperator(int number, NonScalarUse use, TypeChecker typing) {
    super("SPECIAL", number);
    this.use = use;
    this.typing = typing;
  }

  @Override
  public NonScalarUse use() {
    return use;
  }

  @Override
  public RelDataType deriveType(SqlValidator validator, SqlValidatorScope scope, SqlCall call) {
    List<RelDataType> types = new ArrayList<>();
    for (SqlNode operand : call.getOperandList()) {
      RelDataType type = validator.deriveType(scope, operand);
      if (type.isStruct()) {
        type.getFieldList().forEach(column -> types.add(column.getType()));
      } else {
        types.add(type);
      }
    }
    return CalciteTypes.toCalcite(use.at(call).type(typing, types));
  }
}
