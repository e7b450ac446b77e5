package dev.coppice.planner.tree;

import dev.coppice.planner.expression.Expression;
import dev.coppice.planner.typing.Form;
import dev.coppice.planner.typing.Typing;
import java.util.ArrayList;
import java.util.Collections;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import org.apache.calcite.rex.RexDynamicParam;
import org.apache.calcite.rex.RexNode;
import org.apache.calcite.sql.SqlBasicCall;
import org.apache.calcite.sql.SqlCall;
import org.apache.calcite.sql.SqlDynamicParam;
import org.apache.calcite.sql.SqlIdentifier;
import org.apache.calcite.sql.SqlLiteral;
import org.apache.calcite.sql.SqlNode;
import org.apache.calcite.sql.SqlOperator;
import org.apache.calcite.sql.SqlSelectKeyword;
import org.apache.calcite.sql.fun.SqlStdOperatorTable;
import org.apache.calcite.sql.parser.SqlParserPos;

/** Makes the nodes of one statement's tree, and keeps what they stand for. */
public final class Nodes {
  private final Typing typing;
  private final Map<FormOperator.Key, FormOperator> forms = new HashMap<>();
  private final Map<Expression, OpaqueOperator> shapes = new HashMap<>();
  private final Map<String, Source> sources = new HashMap<>();
  private final List<Expression> rowCounts = new ArrayList<>();

  public Nodes(Typing typing) {
    this.typing = typing;
  }

  public Typing typing() {
    return typing;
  }

  /** An expression that reads no column. */
  public SqlNode constant(Expression value, SqlParserPos position) {
    return opaque(value).createCall(position);
  }

  /** The expression of a node that reads no column. */
  public static Optional<Expression> constantOf(SqlNode node) {
    return node instanceof SqlCall call && call.getOperator() instanceof OpaqueOperator operator
        ? Optional.of(operator.over(List.of()))
        : Optional.empty();
  }

  /** A scalar expression. Over constants alone it is typed at once, and is itself a constant. */
  public SqlNode scalar(Form form, SqlParserPos position, List<SqlNode> operands) {
    List<Optional<Expression>> constants = operands.stream().map(Nodes::constantOf).toList();
    List<SqlNode> others = operands.stream().filter(each -> constantOf(each).isEmpty()).toList();
    if (others.isEmpty()) {
      List<Expression> values = constants.stream().map(Optional::orElseThrow).toList();
      return constant(Positions.at(position, () -> form.apply(typing, values)), position);
    }
    FormOperator.Key key = new FormOperator.Key(form, constants);
    int number = forms.size();
    return forms
        .computeIfAbsent(key, absent -> new FormOperator(number, absent, typing))
        .createCall(position, others);
  }

  public SqlNode scalar(Form form, SqlParserPos position, SqlNode... operands) {
    return scalar(form, position, List.of(operands));
  }

  public SqlNode aggregate(
      String function, boolean distinct, SqlParserPos position, List<SqlNode> arguments) {
    // Subquery removal must recognize COUNT, whose value over no rows is not NULL.
    SqlOperator operator =
        function.equals("COUNT")
            ? SqlStdOperatorTable.COUNT
            : new AggregateOperator(function, typing.library());
    SqlLiteral quantifier = distinct ? SqlSelectKeyword.DISTINCT.symbol(position) : null;
    return new SqlBasicCall(operator, arguments, position, quantifier);
  }

  /** A LIMIT or an OFFSET. Calcite takes it for a bind variable, and so draws no conclusions. */
  public SqlNode rowCount(Expression count, SqlParserPos position) {
    rowCounts.add(count);
    return new SqlDynamicParam(rowCounts.size() - 1, position);
  }

  public Expression rowCountOf(RexNode node) {
    return rowCounts.get(((RexDynamicParam) node).getIndex());
  }

  /** A name of its own for this mention of a source. */
  public SqlIdentifier source(Source source, SqlParserPos position) {
    String name = "source " + sources.size();
    sources.put(name, source);
    return new SqlIdentifier(name, position);
  }

  public Map<String, Source> sources() {
    return Collections.unmodifiableMap(sources);
  }

  OpaqueOperator opaque(Expression shape) {
    int number = shapes.size();
    return shapes.computeIfAbsent(shape, absent -> new OpaqueOperator(number, absent));
  }
}
