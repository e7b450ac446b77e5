package dev.coppice.planner.calcite.build;

import java.util.List;
import org.apache.calcite.sql.SqlNode;
import org.apache.calcite.sql.parser.SqlParserPos;
import org.jspecify.annotations.Nullable;

/**
 * UPDATE, DELETE and MERGE in one shape: some rows, and clauses that say what becomes of each. The
 * first clause whose condition holds decides.
 *
 * @param alias what the table is called in {@code from}, where it also has the column {@link
 *     #ROW_ID}
 */
public record DmlTree(String alias, SqlNode from, @Nullable SqlNode where, List<Clause> clauses) {
  /** No unquoted name can be this one. */
  public static final String ROW_ID = "the id of the row";

  /** What a clause does. */
  public enum Action {
    INSERT,
    UPDATE,
    DELETE
  }

  /**
   * One thing to do with a row.
   *
   * @param columns empty for an INSERT that lists none
   * @param values each may be the word DEFAULT, of the kind {@code SqlKind.DEFAULT}
   */
  public record Clause(
      Action action,
      SqlNode condition,
      List<String> columns,
      List<SqlNode> values,
      SqlParserPos position) {}
}
