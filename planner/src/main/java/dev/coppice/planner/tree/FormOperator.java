package dev.coppice.planner.tree;

import dev.coppice.planner.expression.Expression;
import dev.coppice.planner.expression.Variable;
import dev.coppice.planner.typing.Form;
import dev.coppice.planner.typing.Typing;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import org.apache.calcite.rel.type.RelDataType;
import org.apache.calcite.sql.SqlCall;
import org.apache.calcite.sql.parser.SqlParserPos;
import org.apache.calcite.sql.validate.SqlValidator;
import org.apache.calcite.sql.validate.SqlValidatorScope;

/** A {@link Form} whose operands have no types yet. Those that are constants are kept inside it. */
final class FormOperator extends NumberedOperator {
  /**
   * What tells one such operator from another.
   *
   * @param constants for each operand, its value, or nothing if it is an operand of the call
   */
  record Key(Form form, List<Optional<Expression>> constants) {}

  private final Key key;
  private final Typing typing;

  FormOperator(int number, Key key, Typing typing) {
    super("FORM", number);
    this.key = key;
    this.typing = typing;
  }

  /** The typed expression, in which a variable's id is the position of an operand of the call. */
  Expression apply(List<RelDataType> operandTypes, SqlParserPos position) {
    List<Expression> operands = new ArrayList<>();
    int next = 0;
    for (Optional<Expression> constant : key.constants()) {
      if (constant.isPresent()) {
        operands.add(constant.get());
      } else {
        operands.add(new Variable(next, "", Types.fromCalcite(operandTypes.get(next))));
        next++;
      }
    }
    return Positions.at(position, () -> key.form().apply(typing, operands));
  }

  @Override
  public RelDataType deriveType(SqlValidator validator, SqlValidatorScope scope, SqlCall call) {
    List<RelDataType> types =
        call.getOperandList().stream().map(each -> validator.deriveType(scope, each)).toList();
    return Types.toCalcite(apply(types, call.getParserPosition()).type());
  }
}
