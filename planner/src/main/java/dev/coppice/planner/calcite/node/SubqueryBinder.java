package dev.coppice.planner.calcite.node;

import dev.coppice.planner.resolve.TableSource;
import java.util.List;
import java.util.function.Function;
import org.apache.calcite.sql.SqlNode;
import org.apache.calcite.sql.parser.SqlParserPos;

/**
 * Binds queries that refer to nothing around them, so that FROM can read them like tables. A list
 * of column names may be empty, to keep those of the query.
 */
public interface SubqueryBinder {
  /** A query that is computed anew wherever it is read. */
  TableSource inlined(SqlNode query, List<String> columnNames, SqlParserPos position);

  /**
   * The same rows, computed once for all their readers.
   *
   * @param fewestReaders with fewer than these, it is inlined after all
   */
  TableSource shared(String name, TableSource rows, int fewestReaders);

  /** The anchor's rows and then the step's, which is made from the rows of the round before. */
  TableSource recursive(
      String name, TableSource anchor, Function<TableSource, SqlNode> step, boolean distinct);
}
