package dev.coppice.planner.calcite.validate;

import static dev.coppice.planner.list.ShortLists.anyMatch;
import static java.util.Objects.requireNonNull;

import org.apache.calcite.sql.SqlCall;
import org.apache.calcite.sql.SqlIdentifier;
import org.apache.calcite.sql.SqlKind;
import org.apache.calcite.sql.SqlNode;
import org.apache.calcite.sql.SqlNodeList;
import org.apache.calcite.sql.SqlSelect;
import org.apache.calcite.sql.util.SqlShuttle;
import org.apache.calcite.sql.validate.SelectScope;
import org.apache.calcite.sql.validate.SqlValidatorImpl;
import org.apache.calcite.util.Litmus;
import org.jspecify.annotations.Nullable;

/**
 * Inside an expression of ORDER BY, a column wins over an alias of the same name, so {@code SELECT
 * -i AS i FROM t ORDER BY i + 1} sorts by the column. Calcite would take the alias, unless the name
 * is qualified; this qualifies it.
 */
final class ColumnsBeforeAliases extends SqlShuttle {
  private final SqlValidatorImpl validator;
  private final SqlSelect select;
  private final SelectScope scope;
  private int openAggregates;

  ColumnsBeforeAliases(SqlValidatorImpl validator, SqlSelect select) {
    this.validator = validator;
    this.select = select;
    scope = requireNonNull(validator.getRawSelectScope(select));
  }

  SqlNode inSortKey(SqlNode key) {
    return key instanceof SqlIdentifier ? key : requireNonNull(key.accept(this));
  }

  @Override
  public @Nullable SqlNode visit(SqlCall call) {
    if (call.isA(SqlKind.QUERY)) {
      return call;
    }
    int opened = call.getOperator().isAggregator() || call.getKind() == SqlKind.FILTER ? 1 : 0;
    openAggregates += opened;
    SqlNode visited = super.visit(call);
    openAggregates -= opened;
    return visited;
  }

  @Override
  public SqlNode visit(SqlIdentifier name) {
    if (!name.isSimple() || tablesWith(name.getSimple()) != 1) {
      return name;
    }
    SqlIdentifier column = scope.fullyQualify(name).identifier;
    return isAvailable(column) ? column : name;
  }

  private long tablesWith(String column) {
    return scope.getChildren().stream()
        .filter(table -> table.getRowType().getFieldNames().contains(column))
        .count();
  }

  /** After grouping, a column that is not a key is gone, and the alias is all that is left. */
  private boolean isAvailable(SqlIdentifier column) {
    SqlNodeList keys = select.getGroup();
    return openAggregates > 0
        || !validator.isAggregate(select)
        || (keys != null && anyMatch(keys, key -> key.equalsDeep(column, Litmus.IGNORE)));
  }
}
