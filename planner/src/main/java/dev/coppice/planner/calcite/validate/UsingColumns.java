package dev.coppice.planner.calcite.validate;

import static java.util.Objects.requireNonNull;

import dev.coppice.planner.calcite.node.Positions;
import dev.coppice.planner.calcite.node.QueryNodes;
import dev.coppice.planner.calcite.node.SqlNodes;
import dev.coppice.planner.expression.Comparison;
import dev.coppice.planner.expression.Literal;
import dev.coppice.planner.typing.ScalarSyntax;
import dev.coppice.planner.typing.ScalarSyntax.SpecialForm;
import dev.coppice.storage.core.error.ErrorCode;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.IdentityHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Set;
import java.util.stream.Stream;
import org.apache.calcite.sql.JoinConditionType;
import org.apache.calcite.sql.SqlCall;
import org.apache.calcite.sql.SqlIdentifier;
import org.apache.calcite.sql.SqlJoin;
import org.apache.calcite.sql.SqlKind;
import org.apache.calcite.sql.SqlLiteral;
import org.apache.calcite.sql.SqlNode;
import org.apache.calcite.sql.SqlNodeList;
import org.apache.calcite.sql.SqlSelect;
import org.apache.calcite.sql.parser.SqlParserPos;
import org.apache.calcite.sql.util.SqlShuttle;
import org.apache.calcite.sql.validate.DelegatingScope;
import org.apache.calcite.sql.validate.SelectScope;
import org.apache.calcite.sql.validate.SqlValidatorImpl;
import org.apache.calcite.sql.validate.SqlValidatorScope;
import org.apache.calcite.sql.validate.SqlValidatorUtil;
import org.jspecify.annotations.Nullable;

/**
 * Expands USING and NATURAL: the join gets an ON, and each common column becomes the column of the
 * side that is kept. Calcite would know the name only in the select list and only for two tables,
 * and would hide it from pruning in a COALESCE, which only a FULL join needs.
 */
final class UsingColumns {
  /** A column of a table or a join, as {@code *} lists it. */
  private record Visible(String name, SqlNode value, boolean isCommon) {}

  private static final int NATURAL_OPERAND = 1;
  private static final int CONDITION_TYPE_OPERAND = 4;
  private static final int CONDITION_OPERAND = 5;

  private final SqlValidatorImpl validator;
  private final SqlNodes nodes;

  /** The columns of each query so far that has common ones. */
  private final IdentityHashMap<SqlNode, List<Visible>> columnsByQuery = new IdentityHashMap<>();

  UsingColumns(SqlValidatorImpl validator, SqlNodes nodes) {
    this.validator = validator;
    this.nodes = nodes;
  }

  void expand(SqlSelect select) {
    SqlNode from = select.getFrom();
    if (from != null && hasCommonColumns(from)) {
      columnsByQuery.put(select, columnsOf(from));
    }
    if (columnsByQuery.isEmpty()) {
      return;
    }
    List<Visible> own = columnsByQuery.getOrDefault(select, List.of());
    List<Visible> columns = Stream.concat(own.stream(), inherited(select).stream()).toList();
    List<SqlNode> items =
        select.getSelectList().stream().flatMap(item -> selected(item, own, columns)).toList();
    select.setQualify(select.getQualify() == null ? null : resolve(select.getQualify(), columns));
    select.setSelectList(new SqlNodeList(items, select.getParserPosition()));
    select.setWhere(select.getWhere() == null ? null : resolve(select.getWhere(), columns));
    select.setHaving(select.getHaving() == null ? null : resolve(select.getHaving(), columns));
    SqlNodeList groupKeys = select.getGroup();
    if (groupKeys != null) {
      groupKeys.replaceAll(key -> resolve(key, columns));
    }
    SqlNodeList sortKeys = select.getOrderList();
    if (sortKeys != null) {
      sortKeys.replaceAll(key -> isAlias(key, items) ? key : resolve(key, columns));
    }
  }

  /** The common columns of the queries around a subquery, but for those that it hides. */
  private List<Visible> inherited(SqlSelect select) {
    List<Visible> inherited = new ArrayList<>();
    Set<String> hidden = new HashSet<>();
    SqlValidatorScope scope = validator.getRawSelectScope(select);
    for (; scope instanceof DelegatingScope inner; scope = inner.getParent()) {
      if (scope instanceof SelectScope tables) {
        if (!tables.getNode().equals(select)) {
          columnsByQuery.getOrDefault(tables.getNode(), List.of()).stream()
              .filter(column -> column.isCommon() && !hidden.contains(column.name()))
              .forEach(inherited::add);
        }
        tables.getChildren().forEach(table -> hidden.addAll(table.getRowType().getFieldNames()));
      }
    }
    return inherited;
  }

  private static boolean hasCommonColumns(SqlNode from) {
    return from instanceof SqlJoin join
        && (isImplicit(join)
            || SemiJoin.isWritten(join)
            || hasCommonColumns(join.getLeft())
            || hasCommonColumns(join.getRight()));
  }

  private static boolean isImplicit(SqlJoin join) {
    return join.isNatural() || join.getConditionType() == JoinConditionType.USING;
  }

  private static boolean isAlias(SqlNode sortKey, List<SqlNode> items) {
    if (sortKey.isA(Validator.DIRECTIONS)) {
      return isAlias(((SqlCall) sortKey).operand(0), items);
    }
    return sortKey instanceof SqlIdentifier name
        && name.isSimple()
        && items.stream().anyMatch(item -> name.getSimple().equals(SqlValidatorUtil.alias(item)));
  }

  private static Stream<SqlNode> selected(SqlNode item, List<Visible> own, List<Visible> columns) {
    if (item instanceof SqlIdentifier name
        && name.names.size() == 1
        && !(name.isStar() && own.isEmpty())) {
      return name.isStar()
          ? own.stream().map(column -> QueryNodes.as(column.value(), column.name()))
          : Stream.of(QueryNodes.as(resolve(item, columns), name.getSimple()));
    }
    return Stream.of(resolve(item, columns));
  }

  private List<Visible> columnsOf(SqlNode from) {
    if (from instanceof SqlJoin join) {
      List<Visible> left = columnsOf(join.getLeft());
      List<Visible> both = columnsOf(join, left, columnsOf(join.getRight()));
      return SemiJoin.isWritten(join) ? left : both;
    }
    String table = SqlValidatorUtil.alias(from, 0);
    return requireNonNull(validator.getNamespace(from)).getRowType().getFieldNames().stream()
        .map(
            name ->
                new Visible(
                    name, new SqlIdentifier(List.of(table, name), from.getParserPosition()), false))
        .toList();
  }

  private List<Visible> columnsOf(SqlJoin join, List<Visible> left, List<Visible> right) {
    List<Visible> both = Stream.concat(left.stream(), right.stream()).toList();
    if (!isImplicit(join)) {
      SqlNode condition = join.getCondition();
      join.setOperand(CONDITION_OPERAND, condition == null ? null : resolve(condition, both));
      return both;
    }
    SqlParserPos position = join.getRight().getParserPosition();
    List<String> names =
        join.getCondition() instanceof SqlNodeList using
            ? SqlIdentifier.simpleNames(using)
            : left.stream()
                .map(Visible::name)
                .filter(name -> !named(name, right).isEmpty())
                .toList();
    List<SqlNode> terms = new ArrayList<>(List.of(nodes.constant(Literal.TRUE, position)));
    List<Visible> columns = new ArrayList<>();
    for (String name : new LinkedHashSet<>(names)) {
      SqlNode ofLeft = only(name, left, position);
      SqlNode ofRight = only(name, right, position);
      ScalarSyntax equal = new ScalarSyntax.CompareRows(Comparison.Operator.EQUAL, 1);
      terms.add(nodes.scalar(equal, position, ofLeft, ofRight));
      SqlNode value =
          switch (join.getJoinType()) {
            case FULL -> nodes.scalar(SpecialForm.COALESCE, position, ofLeft, ofRight);
            case RIGHT -> ofRight;
            default -> ofLeft;
          };
      columns.add(new Visible(name, value, true));
    }
    join.setOperand(NATURAL_OPERAND, SqlLiteral.createBoolean(false, position));
    join.setOperand(CONDITION_TYPE_OPERAND, JoinConditionType.ON.symbol(position));
    join.setOperand(CONDITION_OPERAND, nodes.scalar(SpecialForm.AND, position, terms));
    both.stream().filter(column -> !names.contains(column.name())).forEach(columns::add);
    return columns;
  }

  private static List<Visible> named(String name, List<Visible> columns) {
    return columns.stream().filter(column -> column.name().equals(name)).toList();
  }

  private static SqlNode only(String name, List<Visible> side, SqlParserPos position) {
    List<Visible> found = named(name, side);
    if (found.size() != 1) {
      throw Positions.of(position)
          .error(
              found.isEmpty() ? ErrorCode.NO_SUCH_COLUMN : ErrorCode.AMBIGUOUS_COLUMN,
              "each side of this join needs exactly one column %s; join with ON instead"
                  .formatted(name));
    }
    return found.get(0).value();
  }

  private static SqlNode resolve(SqlNode expression, List<Visible> columns) {
    SqlShuttle resolver =
        new SqlShuttle() {
          @Override
          public @Nullable SqlNode visit(SqlCall call) {
            if (call.getKind() == SqlKind.AS) {
              return QueryNodes.as(
                  resolve(call.operand(0), columns), SqlValidatorUtil.alias(call, 0));
            }
            return call.isA(SqlKind.QUERY) ? call : super.visit(call);
          }

          @Override
          public SqlNode visit(SqlIdentifier name) {
            List<Visible> found = name.isSimple() ? named(name.getSimple(), columns) : List.of();
            return found.size() == 1 && found.get(0).isCommon()
                ? found.get(0).value().clone(name.getParserPosition())
                : name;
          }
        };
    return requireNonNull(expression.accept(resolver));
  }
}
