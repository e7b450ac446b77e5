package dev.coppice.planner.calcite.translate;

import dev.coppice.planner.calcite.node.NonScalarUse;
import dev.coppice.planner.expression.Variable;
import java.util.List;
import org.apache.calcite.rel.RelNode;
import org.apache.calcite.sql.SqlKind;
import org.apache.calcite.sql.SqlSpecialOperator;

/**
 * A converted subquery, or the condition of a lateral join. The last operands of its call are the
 * columns that the subquery takes from this query.
 */
final class CorrelatedOperator extends SqlSpecialOperator {
  final NonScalarUse use;
  final RelNode query;
  final List<Variable> placeholders;

  /** The variables stand for those columns in the subquery. */
  CorrelatedOperator(int number, NonScalarUse use, RelNode query, List<Variable> placeholders) {
    super("CORRELATED" + number, SqlKind.OTHER_FUNCTION);
    this.use = use;
    this.query = query;
    this.placeholders = placeholders;
  }
}
