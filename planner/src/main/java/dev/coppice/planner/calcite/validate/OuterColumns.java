package dev.coppice.planner.calcite.validate;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Objects.requireNonNull;

import dev.coppice.planner.calcite.node.Positions;
import dev.coppice.planner.calcite.node.QueryNodes;
import dev.coppice.storage.core.error.ErrorCode;
import java.util.Arrays;
import java.util.HexFormat;
import java.util.Set;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.apache.calcite.rel.type.RelDataType;
import org.apache.calcite.sql.SqlCall;
import org.apache.calcite.sql.SqlIdentifier;
import org.apache.calcite.sql.SqlKind;
import org.apache.calcite.sql.SqlNode;
import org.apache.calcite.sql.SqlNodeList;
import org.apache.calcite.sql.SqlSelect;
import org.apache.calcite.sql.SqlSpecialOperator;
import org.apache.calcite.sql.SqlSyntax;
import org.apache.calcite.sql.SqlUtil;
import org.apache.calcite.sql.util.SqlShuttle;
import org.apache.calcite.sql.validate.SelectScope;
import org.apache.calcite.sql.validate.SqlValidator;
import org.apache.calcite.sql.validate.SqlValidatorScope;
import org.apache.calcite.sql.validate.SqlValidatorUtil;
import org.jspecify.annotations.Nullable;

/**
 * In a subquery that groups, hides the columns of outer queries from Calcite. They are constants
 * there, but it would ask for them in GROUP BY.
 */
public final class OuterColumns extends SqlShuttle {
  /** An outer column, as a call without operands. */
  public static final class Hidden extends SqlSpecialOperator {
    private final SqlIdentifier column;

    Hidden(SqlIdentifier column) {
      // Calcite tells operators apart by name, ignoring case.
      super(HexFormat.of().formatHex(column.toString().getBytes(UTF_8)), SqlKind.OTHER_FUNCTION);
      this.column = column;
    }

    public SqlIdentifier column() {
      return column;
    }

    @Override
    public SqlSyntax getSyntax() {
      return SqlSyntax.FUNCTION;
    }

    @Override
    public RelDataType deriveType(SqlValidator validator, SqlValidatorScope scope, SqlCall call) {
      return validator.deriveType(scope, column);
    }
  }

  private final Validator validator;
  private final SqlSelect select;
  private final SelectScope scope;
  private Set<String> aliases = Set.of();
  private int outerCount;
  private int innerCount;

  OuterColumns(Validator validator, SqlSelect select) {
    this.validator = validator;
    this.select = select;
    scope = requireNonNull(validator.getRawSelectScope(select));
  }

  void hide() {
    select.getSelectList().replaceAll(this::inItem);
    aliases =
        select.getSelectList().stream()
            .flatMap(item -> Stream.ofNullable(SqlValidatorUtil.alias(item)))
            .collect(Collectors.toSet());
    select.setHaving(select.getHaving() == null ? null : select.getHaving().accept(this));
    for (SqlNodeList keys : Arrays.asList(select.getGroup(), select.getOrderList())) {
      if (keys != null) {
        keys.replaceAll(key -> requireNonNull(key.accept(this)));
      }
    }
  }

  private SqlNode inItem(SqlNode item) {
    SqlNode value = SqlUtil.stripAs(item);
    SqlNode hidden = requireNonNull(value.accept(this));
    return hidden.equals(value) ? item : QueryNodes.as(hidden, SqlValidatorUtil.alias(item, 0));
  }

  @Override
  public @Nullable SqlNode visit(SqlCall call) {
    if (call.getKind() == SqlKind.SCALAR_QUERY) {
      innerCount++;
      return call;
    }
    int outerBefore = outerCount;
    int innerBefore = innerCount;
    SqlNode visited = super.visit(call);
    // By the standard such a call belongs to the outer query, but Calcite would leave it here.
    if (call.getOperator().isAggregator()
        && outerCount > outerBefore
        && innerCount == innerBefore) {
      throw Positions.of(call)
          .error(
              ErrorCode.UNSUPPORTED,
              "an aggregate of the outer query's columns is not supported in a subquery; compute it outside");
    }
    return visited;
  }

  @Override
  public SqlNode visit(SqlIdentifier name) {
    if (!name.isStar() && !(name.isSimple() && aliases.contains(name.getSimple()))) {
      SqlIdentifier column = scope.fullyQualify(name).identifier;
      if (!validator.tableOf(column, scope).orElseThrow().scope.equals(scope)) {
        outerCount++;
        return new Hidden(column).createCall(name.getParserPosition());
      }
    }
    innerCount++;
    return name;
  }
}
