package dev.coppice.planner.calcite.node;

import static dev.coppice.planner.list.ShortLists.mapList;

import dev.coppice.planner.budget.PlanningBudget;
import dev.coppice.planner.clause.NonScalarCall;
import dev.coppice.planner.clause.RowLimits.RowCount;
import dev.coppice.planner.expression.Expression;
import dev.coppice.planner.expression.Literal;
import dev.coppice.planner.resolve.TableSource;
import dev.coppice.planner.typing.BindContext;
import dev.coppice.planner.typing.ScalarSyntax;
import dev.coppice.planner.typing.ScalarSyntax.SpecialForm;
import dev.coppice.planner.typing.TypeChecker;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.Supplier;
import org.apache.calcite.sql.SqlBasicCall;
import org.apache.calcite.sql.SqlCall;
import org.apache.calcite.sql.SqlDynamicParam;
import org.apache.calcite.sql.SqlIdentifier;
import org.apache.calcite.sql.SqlNode;
import org.apache.calcite.sql.SqlOperator;
import org.apache.calcite.sql.parser.SqlParserPos;
import org.jspecify.annotations.Nullable;

/** Makes the nodes of one statement's tree, and keeps what they stand for. */
public final class SqlNodes {
  private final BindContext context;
  private final Map<ScalarOperator.Key, ScalarOperator> scalars = new HashMap<>();
  private final Map<Expression, ConstantOperator> constants = new HashMap<>();
  private final Map<List<Object>, SqlOperator> nonScalars = new HashMap<>();
  private final Map<String, TableSource> sources = new HashMap<>();
  private final List<RowCount> rowCounts = new ArrayList<>();

  private int withQueries;

  public SqlNodes(BindContext context) {
    this.context = context;
  }

  public BindContext context() {
    return context;
  }

  public TypeChecker typing() {
    return context.typing();
  }

  /** An expression that reads no column. */
  public SqlNode constant(Expression value, SqlParserPos position) {
    return operatorOf(value).createCall(position);
  }

  /** The expression of a node that reads no column. */
  public static Optional<Expression> constantOf(SqlNode node) {
    return node instanceof SqlCall call && call.getOperator() instanceof ConstantOperator operator
        ? Optional.of(operator.value())
        : Optional.empty();
  }

  /** A scalar expression. Over constants alone it is typed at once, and is itself a constant. */
  public SqlNode scalar(ScalarSyntax syntax, SqlParserPos position, List<SqlNode> operands) {
    List<Optional<Expression>> constants = new ArrayList<>();
    List<SqlNode> others = new ArrayList<>();
    for (SqlNode operand : operands) {
      Optional<Expression> constant = constantOf(operand);
      constants.add(constant);
      if (constant.isEmpty()) {
        others.add(operand);
      }
    }
    if (others.isEmpty()) {
      List<Expression> values = mapList(constants, Optional::orElseThrow);
      return constant(
          Positions.of(position).locate(() -> syntax.apply(typing(), values)), position);
    }
    ScalarOperator.Key key = new ScalarOperator.Key(syntax, constants);
    int number = scalars.size();
    return scalars
        .computeIfAbsent(key, absent -> new ScalarOperator(number, absent, typing()))
        .createCall(position, others);
  }

  public SqlNode scalar(ScalarSyntax syntax, SqlParserPos position, SqlNode... operands) {
    return scalar(syntax, position, List.of(operands));
  }

  public SqlNode nonScalar(NonScalarCall nonScalar, SqlParserPos position, List<SqlNode> operands) {
    List<Optional<Expression>> known = mapList(operands, SqlNodes::constantOf);
    NonScalarUse use = new NonScalarUse(nonScalar, known, typing());
    int number = nonScalars.size();
    SqlOperator operator =
        nonScalars.computeIfAbsent(List.of(nonScalar, known), absent -> use.newOperator(number));
    return new SqlBasicCall(operator, operands, position);
  }

  /** The value where a condition holds. Elsewhere it is not computed, so it cannot fail there. */
  public SqlNode onlyWhere(Supplier<SqlNode> condition, SqlNode value) {
    if (value instanceof SqlIdentifier || constantOf(value).isPresent()) {
      return value;
    }
    SqlParserPos position = value.getParserPosition();
    SqlNode holds = condition.get();
    return scalar(
        SpecialForm.SEARCHED_CASE, position, holds, value, constant(Literal.of(null), position));
  }

  /** A LIMIT or an OFFSET. Calcite takes it for a bind variable, and so draws no conclusions. */
  public SqlNode rowCount(RowCount count, SqlParserPos position) {
    rowCounts.add(count);
    return new SqlDynamicParam(rowCounts.size() - 1, position);
  }

  public @Nullable RowCount rowCountOf(@Nullable SqlNode node) {
    return node == null ? null : rowCounts.get(((SqlDynamicParam) node).getIndex());
  }

  /** A name of its own for this mention of a source. */
  public SqlIdentifier source(TableSource source, SqlParserPos position) {
    // Each source can make the plan deeper, as a list of scalar subqueries does.
    PlanningBudget.descend(sources.size() / 4);
    String name = "source " + sources.size();
    sources.put(name, source);
    return new SqlIdentifier(name, position);
  }

  /** The same for a source that is yet to be found. Errors in finding it get the position. */
  public SqlIdentifier source(SqlParserPos position, Supplier<TableSource> find) {
    return source(Positions.of(position).locate(find), position);
  }

  public @Nullable TableSource sourceNamed(String name) {
    return sources.get(name);
  }

  /** Notes one more query that a WITH names, and returns how many there are. */
  public int countWithQuery() {
    return ++withQueries;
  }

  public int withQueries() {
    return withQueries;
  }

  private ConstantOperator operatorOf(Expression constant) {
    int number = constants.size();
    return constants.computeIfAbsent(constant, absent -> new ConstantOperator(number, absent));
  }
}
