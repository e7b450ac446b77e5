package dev.coppice.planner.calcite.node;

import dev.coppice.planner.expression.Expression;
import dev.coppice.planner.expression.Variable;
import dev.coppice.planner.typing.ScalarSyntax;
import dev.coppice.planner.typing.TypeChecker;
import java.util.ArrayList;
import java.util.Iterator;
import java.util.List;
import java.util.Optional;
import org.apache.calcite.rel.type.RelDataType;
import org.apache.calcite.sql.SqlCall;
import org.apache.calcite.sql.validate.SqlValidator;
import org.apache.calcite.sql.validate.SqlValidatorScope;

/**
 * A {@link ScalarSyntax} whose operands have no types yet. Those that are constants are kept inside
 * it.
 */
public final class ScalarOperator extends NumberedOperator {
  /**
   * What tells one such operator from another.
   *
   * @param constants for each operand, its value, or nothing if it is an operand of the call
   */
  record Key(ScalarSyntax syntax, List<Optional<Expression>> constants) {}

  private final Key key;
  private final TypeChecker typing;

  ScalarOperator(int number, Key key, TypeChecker typing) {
    super("SCALAR", number);
    this.key = key;
    this.typing = typing;
  }

  /** The typed expression over the operands of a call. */
  public Expression apply(List<Expression> operands) {
    Iterator<Expression> next = operands.iterator();
    List<Expression> all = new ArrayList<>();
    for (Optional<Expression> constant : key.constants()) {
      all.add(constant.isPresent() ? constant.get() : next.next());
    }
    return key.syntax().apply(typing, all);
  }

  @Override
  public RelDataType deriveType(SqlValidator validator, SqlValidatorScope scope, SqlCall call) {
    List<Expression> operands = new ArrayList<>();
    for (RelDataType type : CalciteTypes.ofOperands(validator, scope, call)) {
      operands.add(new Variable(operands.size(), "", CalciteTypes.fromCalcite(type)));
    }
    return CalciteTypes.toCalcite(Positions.of(call).locate(() -> apply(operands)).type());
  }
}
