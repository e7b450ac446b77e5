package dev.coppice.planner.calcite.build;

import static dev.coppice.planner.calcite.build.TokenNodes.positionOf;

import dev.coppice.planner.calcite.node.QueryNodes;
import dev.coppice.planner.calcite.node.SqlNodes;
import dev.coppice.planner.calcite.translate.QueryBinder;
import dev.coppice.planner.parse.grammar.CoppiceParser;
import dev.coppice.planner.parse.grammar.CoppiceParser.ChangedTableContext;
import dev.coppice.planner.parse.grammar.CoppiceParser.DeleteContext;
import dev.coppice.planner.parse.grammar.CoppiceParser.ExpressionContext;
import dev.coppice.planner.parse.grammar.CoppiceParser.InsertContext;
import dev.coppice.planner.parse.grammar.CoppiceParser.JoinedTableContext;
import dev.coppice.planner.parse.grammar.CoppiceParser.MergeContext;
import dev.coppice.planner.parse.grammar.CoppiceParser.UpdateContext;
import dev.coppice.planner.parse.grammar.CoppiceParser.ValuesContext;
import dev.coppice.planner.parse.grammar.ParsedQuery;
import dev.coppice.planner.parse.grammar.Tokens;
import dev.coppice.planner.resolve.NameResolver;
import dev.coppice.planner.resolve.TableSource;
import dev.coppice.storage.catalog.table.Table;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.function.Function;
import org.antlr.v4.runtime.ParserRuleContext;
import org.apache.calcite.sql.JoinType;
import org.apache.calcite.sql.SqlJoin;
import org.apache.calcite.sql.SqlNode;
import org.apache.calcite.sql.SqlNodeList;
import org.apache.calcite.sql.validate.SqlValidatorUtil;
import org.jspecify.annotations.Nullable;

/** Turns the parse tree of a statement that changes rows into Calcite's nodes. */
public final class DmlTreeBuilder {
  private final ParserRuleContext tree;
  private final SqlNodes nodes;
  private final QueryBuilder queries;

  public DmlTreeBuilder(ParsedQuery query, QueryBinder binder, NameResolver catalog) {
    this.tree = query.tree();
    this.nodes = binder.nodes();
    this.queries = new QueryBuilder(query.text(), new ViewExpander(binder, catalog));
  }

  /** The rows of an INSERT, if it has VALUES and nothing more. DEFAULT VALUES is one empty row. */
  public Optional<List<SqlNodeList>> insertedRows() {
    if (tree instanceof InsertContext) {
      return Optional.of(List.of(new SqlNodeList(positionOf(tree))));
    }
    ParserRuleContext only = tree;
    while (!(only instanceof ValuesContext values)) {
      if (only.getChildCount() != 1 || !(only.getChild(0) instanceof ParserRuleContext child)) {
        return Optional.empty();
      }
      only = child;
    }
    List<SqlNodeList> rows = new ArrayList<>();
    for (CoppiceParser.RowContext row : values.row()) {
      List<SqlNode> given = DmlClauseBuilder.values(row.expressions(), queries.expressions());
      rows.add(new SqlNodeList(given, positionOf(row)));
    }
    return Optional.of(rows);
  }

  /**
   * An UPDATE, a DELETE or a MERGE.
   *
   * @param target makes the table that it changes, with its row ids, given its alias
   */
  public DmlTree change(Table table, Function<String, TableSource> target) {
    ChangedTableContext changed = tree.getRuleContext(ChangedTableContext.class, 0);
    String alias = Tokens.name(changed.name() == null ? changed.objectName().last : changed.name());
    SqlNode rows = QueryNodes.as(nodes.source(target.apply(alias), positionOf(changed)), alias);
    DmlClauseBuilder clauses = new DmlClauseBuilder(table, alias, nodes, queries);
    if (tree instanceof UpdateContext update) {
      SqlNode from = beside(rows, update.joinedTable());
      return new DmlTree(
          alias, from, condition(update.where), List.of(clauses.update(update.assignments())));
    } else if (tree instanceof DeleteContext delete) {
      SqlNode from = beside(rows, delete.joinedTable());
      return new DmlTree(alias, from, condition(delete.where), List.of(clauses.delete(delete)));
    }
    MergeContext merge = (MergeContext) tree;
    SqlNode source = queries.from().visit(merge.joinedTable());
    String sourceAlias = source instanceof SqlJoin ? null : SqlValidatorUtil.alias(source);
    boolean inserts = merge.mergeClause().stream().anyMatch(clause -> clause.not != null);
    JoinType type = inserts ? JoinType.LEFT : JoinType.INNER;
    return new DmlTree(
        alias,
        QueryNodes.join(source, false, type, rows, condition(merge.on)),
        null,
        merge.mergeClause().stream()
            .flatMap(clause -> clauses.merge(clause, sourceAlias).stream())
            .toList());
  }

  private @Nullable SqlNode condition(@Nullable ExpressionContext condition) {
    return condition == null ? null : queries.expressions().condition(condition);
  }

  private SqlNode beside(SqlNode target, List<JoinedTableContext> others) {
    SqlNode from = target;
    for (JoinedTableContext other : others) {
      from = QueryNodes.product(from, queries.from().visit(other));
    }
    return from;
  }
}
