package dev.coppice.planner.calcite.build;

import static dev.coppice.planner.calcite.build.TokenNodes.positionOf;
import static dev.coppice.planner.list.ShortLists.anyMatch;
import static dev.coppice.planner.list.ShortLists.mapList;

import dev.coppice.planner.calcite.node.SqlNodes;
import dev.coppice.planner.clause.NonScalarCall;
import dev.coppice.planner.parse.Lexicon;
import dev.coppice.planner.parse.grammar.CoppiceParser.NamedTableContext;
import dev.coppice.planner.parse.grammar.CoppiceParser.NestedJoinContext;
import dev.coppice.planner.parse.grammar.CoppiceParser.ObjectNameContext;
import dev.coppice.planner.parse.grammar.CoppiceParser.ReferenceContext;
import dev.coppice.planner.parse.grammar.CoppiceParser.SelectContext;
import dev.coppice.planner.parse.grammar.ParseTrees;
import dev.coppice.planner.parse.grammar.StatementText;
import dev.coppice.planner.parse.grammar.SyntaxErrors;
import dev.coppice.planner.parse.grammar.Tokens;
import dev.coppice.storage.catalog.table.QualifiedNames;
import dev.coppice.storage.core.error.ErrorCode;
import java.util.List;
import org.antlr.v4.runtime.tree.ParseTree;
import org.apache.calcite.sql.SqlIdentifier;
import org.apache.calcite.sql.SqlNode;

/** Builds what a dotted name stands for: a column, perhaps with {@code (+)}, or a next value. */
record ReferenceBuilder(StatementText text, SqlNodes nodes, CallBuilder calls) {
  SqlNode reference(ReferenceContext context) {
    List<String> names = mapList(context.name(), Tokens::name);
    int last = names.size() - 1;
    String word = names.get(last);
    if (last > 2) {
      throw SyntaxErrors.error(
          context.getStart(),
          ErrorCode.NO_SUCH_COLUMN,
          "there is no column " + String.join(".", names));
    } else if (last > 0 && String.join(".", names).equals(Lexicon.RANDOM_VALUE)) {
      return calls.random(context.getStart(), List.of());
    } else if (last > 0 && word.equals("NEXTVAL")) {
      return calls.nextValue(
          QualifiedNames.key(last == 2 ? names.get(0) : text.schema(), names.get(last - 1)),
          context.getStart());
    } else if (last > 0 && word.equals("CURRVAL")) {
      throw SyntaxErrors.unsupported(context.getStart(), "CURRVAL");
    } else if (last == 2) {
      checkTable(QualifiedNames.key(names.get(0), names.get(1)), context);
    }
    SqlNode column =
        new SqlIdentifier(names.subList(Math.max(0, last - 1), last + 1), positionOf(context));
    return context.outerMark == null ? column : marked(column, context);
  }

  /** Calcite is told only the table's own name, so that must be enough to find it. */
  private void checkTable(String table, ReferenceContext column) {
    ParseTree statement = ParseTrees.rootOf(column);
    String name = QualifiedNames.nameOf(table);
    if (ParseTrees.find(statement, ObjectNameContext.class).stream()
        .map(text::keyOf)
        .noneMatch(table::equals)) {
      throw SyntaxErrors.error(
          column.getStart(), ErrorCode.NO_SUCH_TABLE, "no table %s in FROM".formatted(table));
    }
    for (NamedTableContext other : ParseTrees.find(statement, NamedTableContext.class)) {
      String alias =
          Tokens.name(other.alias() == null ? other.objectName().last : other.alias().name());
      if (alias.equals(name) && !text.keyOf(other.objectName()).equals(table)) {
        throw SyntaxErrors.error(
            column.getStart(),
            ErrorCode.AMBIGUOUS_COLUMN,
            "the statement has two tables called %s; give each an alias".formatted(name));
      }
    }
  }

  private SqlNode marked(SqlNode column, ReferenceContext context) {
    boolean hasJoin =
        ParseTrees.around(context, SelectContext.class).stream()
            .flatMap(select -> select.joinedTable().stream())
            .anyMatch(
                table ->
                    table.table() instanceof NestedJoinContext
                        || anyMatch(table.join(), join -> join.table() != null));
    if (hasJoin) {
      throw SyntaxErrors.error(
          context.outerMark,
          ErrorCode.INVALID_QUERY,
          "(+) cannot be used in a query that has a JOIN; write LEFT JOIN");
    }
    return nodes.nonScalar(NonScalarCall.Mark.OUTER, positionOf(context), List.of(column));
  }
}
