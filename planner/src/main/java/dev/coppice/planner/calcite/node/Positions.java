package dev.coppice.planner.calcite.node;

import dev.coppice.planner.statement.SourcePosition;
import org.apache.calcite.sql.SqlNode;
import org.apache.calcite.sql.parser.SqlParserPos;

/** {@link SourcePosition} for the positions that Calcite's nodes carry. */
public final class Positions {
  private Positions() {}

  public static SourcePosition of(SqlParserPos position) {
    return new SourcePosition(position.getLineNum(), position.getColumnNum());
  }

  public static SourcePosition of(SqlNode node) {
    return of(node.getParserPosition());
  }

  public static SqlParserPos toCalcite(SourcePosition position) {
    return new SqlParserPos(position.line(), position.column());
  }
}
