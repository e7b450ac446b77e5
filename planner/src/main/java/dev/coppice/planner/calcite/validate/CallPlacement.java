package dev.coppice.planner.calcite.validate;

import com.google.common.collect.Sets;
import dev.coppice.planner.calcite.node.NonScalarUse;
import dev.coppice.planner.calcite.node.Positions;
import dev.coppice.planner.clause.NonScalarCall;
import dev.coppice.storage.core.error.ErrorCode;
import java.util.EnumSet;
import java.util.List;
import java.util.Set;
import org.apache.calcite.sql.SqlCall;
import org.apache.calcite.sql.SqlIdentifier;
import org.apache.calcite.sql.SqlJoin;
import org.apache.calcite.sql.SqlKind;
import org.apache.calcite.sql.SqlNode;
import org.apache.calcite.sql.SqlNodeList;
import org.apache.calcite.sql.SqlSelect;
import org.apache.calcite.sql.SqlUtil;
import org.apache.calcite.sql.validate.SqlValidatorUtil;
import org.apache.calcite.util.Litmus;
import org.jspecify.annotations.Nullable;

/** Checks that each special value of a validated SELECT is in a clause where it has a meaning. */
final class CallPlacement {
  /** The values that not every clause can have. */
  private enum Value {
    AGGREGATE("an aggregate"),
    WINDOW("a window function"),
    ROWNUM("ROWNUM"),
    RANDOM("a random number"),
    SEQUENCE("NEXTVAL"),
    OUTER_MARK("(+)");

    final String words;

    Value(String words) {
      this.words = words;
    }
  }

  private final SqlSelect select;
  private final boolean isGrouped;
  private List<SqlNode> items = List.of();

  CallPlacement(SqlSelect select, boolean isGrouped) {
    this.select = select;
    this.isGrouped = isGrouped;
  }

  void check(List<SqlNode> items, boolean isSubquery) {
    this.items = items;
    Set<Value> late =
        EnumSet.of(Value.WINDOW, Value.RANDOM, isGrouped ? Value.AGGREGATE : Value.ROWNUM);
    Set<Value> selected = EnumSet.copyOf(late);
    if (!isSubquery) {
      selected.add(Value.SEQUENCE);
    }
    String list = isGrouped ? "the select list of a grouped query" : "the select list";
    items.forEach(
        item ->
            check(SqlUtil.stripAs(item), selected, isSubquery ? list + " in a subquery" : list));
    checkJoins(select.getFrom());
    check(select.getWhere(), EnumSet.of(Value.ROWNUM, Value.RANDOM, Value.OUTER_MARK), "WHERE");
    check(select.getGroup(), EnumSet.of(Value.ROWNUM, Value.RANDOM), "GROUP BY");
    check(select.getHaving(), EnumSet.of(Value.AGGREGATE, Value.RANDOM), "HAVING");
    check(select.getQualify(), late, "QUALIFY");
    check(select.getOrderList(), late, "ORDER BY");
  }

  private void checkJoins(@Nullable SqlNode from) {
    if (from instanceof SqlJoin join) {
      check(join.getCondition(), Set.of(), "ON");
      checkJoins(join.getLeft());
      checkJoins(join.getRight());
    }
  }

  private void check(@Nullable SqlNode node, Set<Value> allowed, String place) {
    if (node instanceof SqlNodeList list) {
      list.forEach(each -> check(each, allowed, place));
    } else if (node instanceof SqlIdentifier name && name.isSimple()) {
      // Columns are qualified by now, but Calcite leaves an alias within an aggregate for later.
      for (SqlNode item : items) {
        if (item.getKind() == SqlKind.AS
            && name.getSimple().equals(SqlValidatorUtil.alias(item))
            && SqlUtil.stripAs(item) instanceof SqlCall value) {
          check(value, allowed, place);
        }
      }
    }
    if (!(node instanceof SqlCall call)
        || call.getKind() == SqlKind.SCALAR_QUERY
        || (allowed.contains(Value.AGGREGATE) && isGroupKey(call))) {
      return;
    }
    Value value = valueOf(NonScalarUse.nonScalarOf(call));
    if (value != null && !allowed.contains(value)) {
      throw Positions.of(call)
          .error(ErrorCode.INVALID_QUERY, "%s cannot be used in %s".formatted(value.words, place));
    }
    for (SqlNode operand : call.getOperandList()) {
      if (value == Value.AGGREGATE) {
        check(operand, EnumSet.of(Value.ROWNUM, Value.RANDOM), "an aggregate");
      } else if (value == Value.WINDOW) {
        check(
            operand,
            Sets.difference(allowed, EnumSet.of(Value.WINDOW, Value.SEQUENCE)),
            "a window function");
      } else {
        check(operand, allowed, place);
      }
    }
  }

  private boolean isGroupKey(SqlNode value) {
    SqlNodeList keys = select.getGroup();
    return keys != null && keys.stream().anyMatch(key -> key.equalsDeep(value, Litmus.IGNORE));
  }

  private static @Nullable Value valueOf(@Nullable NonScalarCall nonScalar) {
    if (nonScalar instanceof NonScalarCall.Generated next) {
      return Value.valueOf(next.source().name());
    } else if (nonScalar instanceof NonScalarCall.Over) {
      return Value.WINDOW;
    } else if (nonScalar instanceof NonScalarCall.Aggregation) {
      return Value.AGGREGATE;
    }
    return nonScalar == NonScalarCall.Mark.OUTER ? Value.OUTER_MARK : null;
  }
}
