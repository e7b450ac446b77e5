package dev.coppice.planner.calcite.node;

import dev.coppice.planner.expression.Expression;
import org.apache.calcite.rel.type.RelDataType;
import org.apache.calcite.sql.SqlCall;
import org.apache.calcite.sql.validate.SqlValidator;
import org.apache.calcite.sql.validate.SqlValidatorScope;

/** A typed expression that reads no column, as a call without operands. */
public final class ConstantOperator extends NumberedOperator {
  private final Expression value;

  ConstantOperator(int number, Expression value) {
    super("CONSTANT", number);
    this.value = value;
  }

  public Expression value() {
    return value;
  }

  @Override
  public RelDataType deriveType(SqlValidator validator, SqlValidatorScope scope, SqlCall call) {
    return CalciteTypes.typeOf(value);
  }
}
