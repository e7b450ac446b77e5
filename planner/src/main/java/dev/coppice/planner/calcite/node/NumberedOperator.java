package dev.coppice.planner.calcite.node;

import java.util.Arrays;
import org.apache.calcite.sql.SqlBasicCall;
import org.apache.calcite.sql.SqlCall;
import org.apache.calcite.sql.SqlKind;
import org.apache.calcite.sql.SqlLiteral;
import org.apache.calcite.sql.SqlNode;
import org.apache.calcite.sql.SqlOperator;
import org.apache.calcite.sql.SqlSyntax;
import org.apache.calcite.sql.parser.SqlParserPos;
import org.jspecify.annotations.Nullable;

/**
 * An operator that is made for one statement. Calcite tells operators apart by name, ignoring case,
 * so each distinct one is named by a number.
 */
abstract class NumberedOperator extends SqlOperator {
  NumberedOperator(String prefix, int number) {
    super(prefix + number, SqlKind.OTHER_FUNCTION, 100, true, null, null, null);
  }

  @Override
  public SqlSyntax getSyntax() {
    return SqlSyntax.FUNCTION;
  }

  /** A call stays where its own token is, which Calcite would widen to take in the operands. */
  @Override
  @SuppressWarnings("NullAway") // It reads Calcite's nullable elements as a nullable array.
  public SqlCall createCall(
      @Nullable SqlLiteral quantifier, SqlParserPos position, @Nullable SqlNode... operands) {
    return new SqlBasicCall(this, Arrays.asList(operands), position, quantifier);
  }
}
