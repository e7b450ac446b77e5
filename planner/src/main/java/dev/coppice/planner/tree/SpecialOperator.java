package dev.coppice.planner.tree;

import dev.coppice.planner.typing.Typing;
import java.util.ArrayList;
import java.util.List;
import org.apache.calcite.rel.type.RelDataType;
import org.apache.calcite.sql.SqlCall;
import org.apache.calcite.sql.SqlNode;
import org.apache.calcite.sql.validate.SqlValidator;
import org.apache.calcite.sql.validate.SqlValidatorScope;

/** A {@link Special} that Calcite takes for a scalar function. */
final class SpecialOperator extends NumberedOperator implements SpecialUse.Operator {
  private final SpecialUse use;
  private final Typing typing;

  SpecialOperator(int number, SpecialUse use, Typing typing) {
    super("SPECIAL", number);
    this.use = use;
    this.typing = typing;
  }

  @Override
  public SpecialUse use() {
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
    return Types.toCalcite(use.at(call).type(typing, types));
  }
}
