package dev.coppice.planner.calcite.translate;

import static java.util.Objects.requireNonNull;

import dev.coppice.planner.calcite.node.Positions;
import dev.coppice.planner.calcite.validate.Validator;
import dev.coppice.planner.expression.Variable;
import dev.coppice.planner.plan.Plan;
import dev.coppice.planner.statement.SourcePosition;
import dev.coppice.storage.core.error.ErrorCode;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import org.apache.calcite.sql.SqlIdentifier;
import org.apache.calcite.sql.SqlNode;
import org.apache.calcite.sql.SqlUtil;
import org.apache.calcite.sql.validate.SqlValidatorNamespace;
import org.apache.calcite.sql.validate.SqlValidatorScope;
import org.apache.calcite.util.Litmus;
import org.jspecify.annotations.Nullable;

/** Finds the variable behind a column's name, once Calcite has found its table. */
final class ColumnScopes {
  /**
   * All that is left of a query's tables after GROUP BY or DISTINCT.
   *
   * @param columns one for each key
   * @param aggregates by the very node that calls each
   */
  record Groups(
      List<SqlNode> keys,
      List<Variable> columns,
      Map<SqlNode, Variable> aggregates,
      boolean isDistinct) {
    @Nullable Variable find(SqlNode value) {
      int key = SqlUtil.indexOfDeep(keys, value, Litmus.IGNORE);
      return key < 0 ? aggregates.get(value) : columns.get(key);
    }
  }

  private record Mention(SqlIdentifier name, Variable column) {}

  private final Validator validator;
  private final Map<SqlValidatorNamespace, List<Variable>> tables = new HashMap<>();
  private final Map<SqlValidatorScope, Groups> groups = new HashMap<>();
  private final List<Mention> mentions = new ArrayList<>();

  ColumnScopes(Validator validator) {
    this.validator = validator;
  }

  void addTable(SqlNode table, List<Variable> columns) {
    tables.put(requireNonNull(validator.getNamespace(table)), columns);
  }

  /** From now on a query, and each subquery in it, reads groups instead of rows. */
  void group(SqlValidatorScope query, Groups left) {
    groups.put(query, left);
  }

  /** A query that a WITH names may be translated again. */
  void close(SqlValidatorScope query) {
    groups.remove(query);
  }

  @Nullable Groups groupsOf(SqlValidatorScope query) {
    return groups.get(query);
  }

  /** The column may belong to a query further out. */
  Variable columnOf(SqlIdentifier name, SqlValidatorScope scope) {
    SqlIdentifier qualified = name.isSimple() ? scope.fullyQualify(name).identifier : name;
    SqlValidatorScope.Resolve table = validator.tableOf(qualified, scope).orElseThrow();
    Groups left = groups.get(table.scope);
    if (left == null) {
      int position = table.namespace.getRowType().getFieldNames().indexOf(qualified.names.get(1));
      Variable column = requireNonNull(tables.get(table.namespace)).get(position);
      mentions.add(new Mention(name, column));
      return column;
    }
    Variable key = left.find(qualified);
    if (key == null) {
      // Calcite does not check the outer columns of a subquery.
      throw left.isDistinct()
          ? Positions.of(name)
              .error(
                  ErrorCode.INVALID_QUERY,
                  "with SELECT DISTINCT, ORDER BY can use only what is selected")
          : Positions.of(name)
              .error(
                  ErrorCode.NOT_GROUPED,
                  "column %s must be in GROUP BY or inside an aggregate".formatted(qualified));
    }
    return key;
  }

  int mentionCount() {
    return mentions.size();
  }

  /** Where one of a plan's columns was first named, apart from so many earlier mentions. */
  Optional<SourcePosition> firstMentionOf(Plan table, int skipped) {
    Set<Variable> own = new HashSet<>(table.outputs());
    return mentions.subList(skipped, mentions.size()).stream()
        .filter(each -> own.contains(each.column()))
        .findFirst()
        .map(each -> Positions.of(each.name()));
  }
}
