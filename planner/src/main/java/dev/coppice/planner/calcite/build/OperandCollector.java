package dev.coppice.planner.calcite.build;

import dev.coppice.planner.expression.Variable;
import dev.coppice.planner.parse.grammar.CoppiceParser.OrderByContext;
import dev.coppice.planner.parse.grammar.CoppiceParser.SortKeyContext;
import dev.coppice.planner.plan.Sort;
import dev.coppice.storage.core.type.DataType;
import java.util.ArrayList;
import java.util.List;
import org.apache.calcite.sql.SqlNode;
import org.jspecify.annotations.Nullable;

/**
 * Collects the operands of a {@link NonScalarCall}, and gives out the variables that stand for
 * them.
 */
final class OperandCollector {
  private final ExpressionBuilder expressions;
  private final List<SqlNode> nodes = new ArrayList<>();

  OperandCollector(ExpressionBuilder expressions) {
    this.expressions = expressions;
  }

  List<SqlNode> nodes() {
    return nodes;
  }

  Variable add(SqlNode operand) {
    nodes.add(operand);
    return new Variable(nodes.size() - 1, "", DataType.NULL);
  }

  List<Variable> addAll(List<SqlNode> operands) {
    return operands.stream().map(this::add).toList();
  }

  List<Sort.Key> sortKeys(@Nullable OrderByContext order) {
    List<Sort.Key> keys = new ArrayList<>();
    for (SortKeyContext key : order == null ? List.<SortKeyContext>of() : order.sortKey()) {
      boolean descending = key.descending != null;
      boolean nullsFirst = key.first != null || (descending && key.last == null);
      keys.add(new Sort.Key(add(expressions.visit(key.expression())), descending, nullsFirst));
    }
    return keys;
  }
}
