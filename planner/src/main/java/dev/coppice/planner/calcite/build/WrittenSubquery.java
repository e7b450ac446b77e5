package dev.coppice.planner.calcite.build;

import static dev.coppice.planner.list.ShortLists.mapList;

import com.google.common.base.Suppliers;
import dev.coppice.planner.parse.grammar.CoppiceLexer;
import dev.coppice.planner.parse.grammar.CoppiceParser.QueryContext;
import dev.coppice.planner.parse.grammar.ParseTrees;
import dev.coppice.planner.parse.grammar.Tokens;
import java.util.List;
import java.util.function.Supplier;
import org.antlr.v4.runtime.Token;
import org.antlr.v4.runtime.tree.TerminalNode;
import org.apache.calcite.sql.SqlBasicCall;
import org.apache.calcite.sql.SqlNode;
import org.apache.calcite.sql.fun.SqlStdOperatorTable;
import org.apache.calcite.sql.parser.SqlParserPos;
import org.apache.calcite.sql.util.SqlVisitor;
import org.apache.calcite.sql.validate.SqlScopedShuttle;
import org.apache.calcite.util.Litmus;
import org.jspecify.annotations.Nullable;

/**
 * A subquery in an expression. Calcite's passes over the expression stop here, however many columns
 * it has.
 *
 * <p>It equals another with the same tokens, so GROUP BY and ORDER BY can repeat it from the select
 * list. Their nodes would differ, as each mention of a table has a name of its own.
 */
final class WrittenSubquery extends SqlBasicCall {
  private final Supplier<List<Object>> tokens;

  WrittenSubquery(QueryContext written, SqlNode query, SqlParserPos position) {
    super(SqlStdOperatorTable.SCALAR_QUERY, List.of(query), position);
    tokens =
        Suppliers.memoize(
            () ->
                mapList(
                    ParseTrees.find(written, TerminalNode.class),
                    each -> meaningOf(each.getSymbol())));
  }

  /** A bind variable equals only itself, and case counts only within quotes. */
  private static Object meaningOf(Token token) {
    if (token.getType() == CoppiceLexer.PARAMETER) {
      return token;
    }
    String text = token.getText();
    return text.contains("'") || token.getType() == CoppiceLexer.QUOTED_NAME
        ? text
        : Tokens.word(token);
  }

  /** Expanding ORDER BY would go on into a WITH, and take its names for columns. */
  @Override
  @SuppressWarnings("unchecked") // A shuttle returns nodes.
  public <R> R accept(SqlVisitor<R> visitor) {
    return visitor instanceof SqlScopedShuttle ? (R) this : super.accept(visitor);
  }

  @Override
  public boolean equalsDeep(@Nullable SqlNode other, Litmus litmus) {
    return litmus.check(
        other instanceof WrittenSubquery subquery && tokens.get().equals(subquery.tokens.get()),
        "the subqueries differ");
  }
}
