package dev.coppice.planner.bind;

import dev.coppice.planner.expression.Expression;
import dev.coppice.planner.expression.Variable;
import dev.coppice.planner.tree.Positions;
import dev.coppice.planner.typing.Form;
import dev.coppice.planner.typing.Typing;
import dev.coppice.storage.error.CoppiceException;
import dev.coppice.storage.error.ErrorCode;
import dev.coppice.storage.type.DataType;
import java.util.List;
import org.apache.calcite.sql.parser.SqlParserPos;

/** What all the parts of one statement's translation share. */
record Context(Typing typing, Variables variables) {
  Expression call(String function, Expression... operands) {
    return new Form.Library(function).apply(typing, List.of(operands));
  }

  Variable counter(String name) {
    return variables.create(name, DataType.BIGINT);
  }

  static CoppiceException unsupported(SqlParserPos position, String feature) {
    return Positions.error(position, ErrorCode.UNSUPPORTED, feature + " is not supported");
  }
}
