package dev.coppice.planner.calcite.node;

import dev.coppice.planner.expression.Expression;
import dev.coppice.planner.plan.ValueRows;
import dev.coppice.planner.resolve.TableSource;
import dev.coppice.planner.typing.TypeChecker;
import dev.coppice.storage.catalog.table.Column;
import dev.coppice.storage.core.error.ErrorCode;
import dev.coppice.storage.core.error.ProductLimit;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.stream.IntStream;
import org.apache.calcite.sql.JoinConditionType;
import org.apache.calcite.sql.JoinType;
import org.apache.calcite.sql.SqlCall;
import org.apache.calcite.sql.SqlIdentifier;
import org.apache.calcite.sql.SqlJoin;
import org.apache.calcite.sql.SqlKind;
import org.apache.calcite.sql.SqlLiteral;
import org.apache.calcite.sql.SqlNode;
import org.apache.calcite.sql.SqlNodeList;
import org.apache.calcite.sql.SqlOrderBy;
import org.apache.calcite.sql.SqlSelect;
import org.apache.calcite.sql.SqlUtil;
import org.apache.calcite.sql.fun.SqlStdOperatorTable;
import org.apache.calcite.sql.parser.SqlParserPos;
import org.apache.calcite.sql.validate.SqlValidatorUtil;
import org.jspecify.annotations.Nullable;

/** Makes the queries that are not written as a SELECT. */
public final class QueryNodes {
  private static final String REPEAT = "\0";

  private QueryNodes() {}

  public static SqlSelect select(
      SqlParserPos position, List<SqlNode> items, @Nullable SqlNode from) {
    SqlNodeList list = new SqlNodeList(items, position);
    return new SqlSelect(
        position, null, list, from, null, null, null, null, null, null, null, null, null);
  }

  public static SqlSelect selectAll(SqlParserPos position, SqlNode from) {
    return select(position, List.of(SqlIdentifier.star(position)), from);
  }

  public static SqlNode as(SqlNode node, String alias) {
    return as(node, alias, List.of());
  }

  /** A table under another name, and its columns too unless the list is empty. */
  public static SqlNode as(SqlNode node, String alias, List<SqlNode> columns) {
    SqlParserPos position = node.getParserPosition();
    List<SqlNode> operands = new ArrayList<>(List.of(node, new SqlIdentifier(alias, position)));
    operands.addAll(columns);
    return SqlStdOperatorTable.AS.createCall(position, operands);
  }

  public static SqlNode product(SqlNode left, SqlNode right) {
    return join(left, false, JoinType.COMMA, right, null);
  }

  /** The condition is that of ON, the list of USING, or null. */
  public static SqlNode join(
      SqlNode left, boolean natural, JoinType type, SqlNode right, @Nullable SqlNode condition) {
    SqlParserPos position = right.getParserPosition();
    JoinConditionType clause =
        condition instanceof SqlNodeList ? JoinConditionType.USING : JoinConditionType.ON;
    return new SqlJoin(
        position,
        left,
        SqlLiteral.createBoolean(natural, position),
        type.symbol(position),
        right,
        (condition == null ? JoinConditionType.NONE : clause).symbol(position),
        condition);
  }

  /**
   * Calcite orders a set operation as SELECT * over it, and that fails on two columns of one name.
   */
  public static void makeNamesUnique(SqlNode query) {
    if (query.isA(SqlKind.SET_QUERY) || query instanceof SqlOrderBy) {
      makeNamesUnique(((SqlCall) query).operand(0));
    } else if (query instanceof SqlSelect select) {
      Set<String> taken = new HashSet<>();
      select.getSelectList().replaceAll(item -> withUniqueName(item, taken));
    }
  }

  private static SqlNode withUniqueName(SqlNode item, Set<String> taken) {
    String name = SqlValidatorUtil.alias(item, 0);
    if (name.isEmpty() || taken.add(name)) {
      return item;
    }
    String unique = name + REPEAT + taken.size();
    taken.add(unique);
    return as(SqlUtil.stripAs(item), unique);
  }

  /** A column's name as it was before {@link #makeNamesUnique}. */
  public static String originalName(String column) {
    return column.contains(REPEAT) ? column.substring(0, column.indexOf(REPEAT)) : column;
  }

  /** A balanced tree, so that a long UNION ALL is not a deep one. */
  public static SqlNode unionAll(List<SqlNode> queries) {
    if (queries.size() == 1) {
      return queries.get(0);
    }
    int half = queries.size() / 2;
    return SqlStdOperatorTable.UNION_ALL.createCall(
        queries.get(half).getParserPosition(),
        unionAll(queries.subList(0, half)),
        unionAll(queries.subList(half, queries.size())));
  }

  /** The rows of VALUES, if they are all constants. */
  public static Optional<List<List<Expression>>> constantRows(List<SqlNodeList> rows) {
    List<List<Expression>> constants =
        rows.stream()
            .map(row -> row.stream().map(SqlNodes::constantOf).flatMap(Optional::stream).toList())
            .toList();
    boolean complete =
        IntStream.range(0, rows.size())
            .allMatch(row -> constants.get(row).size() == rows.get(row).size());
    return complete ? Optional.of(constants) : Optional.empty();
  }

  /** VALUES, with the columns COLUMN1, COLUMN2 and so on. */
  public static SqlNode values(List<SqlNodeList> rows, SqlNodes nodes) {
    int width = rows.get(0).size();
    ProductLimit.COLUMNS.check(width);
    for (SqlNodeList row : rows) {
      if (row.size() != width) {
        throw Positions.of(row)
            .error(
                row.size() > width ? ErrorCode.TOO_MANY_VALUES : ErrorCode.TOO_FEW_VALUES,
                "this row has %s values, but the first has %s".formatted(row.size(), width));
      }
    }
    SqlParserPos position = rows.get(0).getParserPosition();
    Optional<List<List<Expression>>> constants = constantRows(rows);
    if (constants.isEmpty()) {
      ProductLimit.SET_BRANCHES.check(rows.size());
      return unionAll(rows.stream().map(QueryNodes::selectRow).toList());
    }
    SqlNode source = nodes.source(position, () -> sourceOf(constants.get(), nodes.typing()));
    return selectAll(position, as(source, "VALUES"));
  }

  private static SqlNode selectRow(SqlNodeList row) {
    List<SqlNode> items =
        IntStream.range(0, row.size()).mapToObj(at -> as(row.get(at), columnName(at))).toList();
    return select(row.getParserPosition(), items, null);
  }

  private static TableSource sourceOf(List<List<Expression>> rows, TypeChecker typing) {
    List<TypeChecker.Unified> unified =
        IntStream.range(0, rows.get(0).size())
            .mapToObj(column -> typing.unify(rows.stream().map(row -> row.get(column)).toList()))
            .toList();
    List<Column> columns =
        IntStream.range(0, unified.size())
            .mapToObj(column -> new Column(columnName(column), unified.get(column).type(), true))
            .toList();
    List<List<Expression>> unifiedRows =
        IntStream.range(0, rows.size())
            .mapToObj(row -> unified.stream().map(column -> column.operands().get(row)).toList())
            .toList();
    return new TableSource(columns, outputs -> new ValueRows(outputs, unifiedRows));
  }

  private static String columnName(int position) {
    return "COLUMN" + (position + 1);
  }
}
