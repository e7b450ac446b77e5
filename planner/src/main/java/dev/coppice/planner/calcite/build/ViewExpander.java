package dev.coppice.planner.calcite.build;

import dev.coppice.planner.budget.PlanningBudget;
import dev.coppice.planner.calcite.node.QueryNodes;
import dev.coppice.planner.calcite.translate.QueryBinder;
import dev.coppice.planner.parse.StatementParser;
import dev.coppice.planner.parse.grammar.ParsedQuery;
import dev.coppice.planner.plan.build.Plans;
import dev.coppice.planner.resolve.NameResolver;
import dev.coppice.planner.resolve.TableSource;
import dev.coppice.storage.catalog.View;
import dev.coppice.storage.catalog.table.Column;
import dev.coppice.storage.core.error.CoppiceException;
import dev.coppice.storage.core.error.ErrorCode;
import dev.coppice.storage.core.error.ProductLimit;
import java.util.Collections;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import org.apache.calcite.sql.SqlIdentifier;
import org.apache.calcite.sql.SqlNode;
import org.apache.calcite.sql.parser.SqlParserPos;

/**
 * Puts the query of a view in place of its name.
 *
 * @param open the views whose queries are being built
 * @param expanded by name, those that can be read again without being bound again
 */
record ViewExpander(
    QueryBinder binder,
    NameResolver catalog,
    List<String> open,
    Map<String, TableSource> expanded) {
  /** A view takes as much of the stack as so many parentheses. */
  private static final int LEVELS_PER_VIEW = 3;

  ViewExpander(QueryBinder binder) {
    this(binder, binder.catalog(), List.of(), new HashMap<>());
  }

  Optional<SqlNode> find(String name, SqlParserPos position) {
    return catalog.view(name).map(view -> binder.nodes().source(position, () -> rowsOf(view)));
  }

  private TableSource rowsOf(View view) {
    TableSource known = expanded.get(view.name());
    if (known != null) {
      return known;
    }
    ProductLimit.VIEW_DEPTH.check(open.size() + 1);
    PlanningBudget.descend(LEVELS_PER_VIEW * open.size());
    int withQueries = binder.nodes().withQueries();
    TableSource rows = catalog.storedRows(view).orElseGet(() -> expand(view));
    // Each mention gets WITH queries of its own, which its conditions can then go into.
    if (binder.nodes().withQueries() == withQueries) {
      expanded.put(view.name(), rows);
    }
    return rows;
  }

  private TableSource expand(View view) {
    if (open.contains(view.name())) {
      throw new CoppiceException(
          ErrorCode.INVALID_QUERY,
          "view %s uses itself; define it again without the cycle".formatted(view.name()));
    }
    List<String> path = Plans.concat(open, List.of(view.name()));
    ViewExpander inner = new ViewExpander(binder, catalog.asSeenBy(view), path, expanded);
    TableSource rows;
    SqlParserPos position = SqlParserPos.ZERO;
    try {
      ParsedQuery parsed = StatementParser.parseQuery(view.text(), view.schema());
      SqlNode query = new QueryBuilder(parsed.text(), inner).build(parsed.tree());
      rows = binder.inlined(query, List.of(), position);
    } catch (CoppiceException failure) {
      // A limit is the whole statement's, and the path to it may have a hundred views.
      throw failure.code() == ErrorCode.LIMIT_EXCEEDED
          ? failure
          : failure.at("in view " + view.name());
    }
    List<String> found = rows.columns().stream().map(Column::name).toList();
    List<String> wanted = view.sourceColumns().isEmpty() ? found : view.sourceColumns();
    List<String> names = view.columns().isEmpty() ? found : view.columns();
    if (names.size() != wanted.size()
        || (!found.equals(wanted)
            && wanted.stream().anyMatch(each -> Collections.frequency(found, each) != 1))) {
      throw new CoppiceException(
          ErrorCode.INVALID_QUERY,
          "view %s no longer fits its tables; create it again".formatted(view.name()));
    } else if (found.equals(wanted)) {
      return rows.withNames(names);
    }
    // A * has come to stand for more columns than it did.
    List<SqlNode> picked =
        wanted.stream().<SqlNode>map(each -> new SqlIdentifier(each, position)).toList();
    SqlNode from = QueryNodes.as(binder.nodes().source(rows, position), "VIEW");
    return binder.inlined(QueryNodes.select(position, picked, from), names, position);
  }
}
