package dev.coppice.planner.calcite.dml;

import dev.coppice.planner.calcite.build.QueryBuilder;
import dev.coppice.planner.calcite.node.SqlNodes;
import dev.coppice.planner.calcite.translate.QueryBinder;
import dev.coppice.planner.parse.grammar.ParsedQuery;
import dev.coppice.planner.plan.build.Variables;
import dev.coppice.planner.resolve.NameResolver;
import dev.coppice.planner.typing.TypeChecker;
import org.apache.calcite.sql.SqlNode;

/** What the binders of INSERT, UPDATE, DELETE and MERGE share for one statement. */
public record DmlContext(QueryBinder queries, NameResolver catalog) {
  SqlNodes nodes() {
    return queries.nodes();
  }

  Variables variables() {
    return nodes().context().variables();
  }

  TypeChecker typing() {
    return nodes().typing();
  }

  public SqlNode nodeOf(ParsedQuery query) {
    return QueryBuilder.build(query, queries, catalog);
  }
}
