package dev.coppice.planner.calcite.validate;

import static dev.coppice.planner.list.ShortLists.anyMatch;

import com.google.common.collect.Sets;
import dev.coppice.planner.calcite.node.NonScalarUse;
import dev.coppice.planner.calcite.node.Positions;
import dev.coppice.planner.clause.NonScalarCall;
import dev.coppice.planner.clause.NonScalarCall.Kind;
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

/**
 * Checks that each aggregate, window function, ROWNUM and the like is in a clause that allows it.
 */
record CallPlacement(SqlSelect select, List<SqlNode> items) {
  void check(boolean isGrouped, boolean isSubquery) {
    Set<Kind> late = EnumSet.of(Kind.WINDOW, Kind.RANDOM, isGrouped ? Kind.AGGREGATE : Kind.ROWNUM);
    Set<Kind> selected = EnumSet.copyOf(late);
    if (!isSubquery) {
      selected.add(Kind.SEQUENCE);
    }
    String list = isGrouped ? "the select list of a grouped query" : "the select list";
    items.forEach(
        item ->
            check(SqlUtil.stripAs(item), selected, isSubquery ? list + " in a subquery" : list));
    checkJoins(select.getFrom());
    check(select.getWhere(), EnumSet.of(Kind.ROWNUM, Kind.RANDOM, Kind.OUTER_MARK), "WHERE");
    check(select.getGroup(), EnumSet.of(Kind.ROWNUM, Kind.RANDOM), "GROUP BY");
    check(select.getHaving(), EnumSet.of(Kind.AGGREGATE, Kind.RANDOM), "HAVING");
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

  private void check(@Nullable SqlNode node, Set<Kind> allowed, String place) {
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
        || (allowed.contains(Kind.AGGREGATE) && isGroupKey(call))) {
      return;
    }
    NonScalarCall nonScalar = NonScalarUse.nonScalarOf(call);
    Kind kind = nonScalar == null ? null : nonScalar.kind();
    if (kind != null && restricted(kind) != null && !allowed.contains(kind)) {
      throw Positions.of(call)
          .error(
              ErrorCode.INVALID_QUERY,
              "%s cannot be used in %s".formatted(restricted(kind), place));
    }
    for (SqlNode operand : call.getOperandList()) {
      if (kind == Kind.AGGREGATE) {
        check(operand, EnumSet.of(Kind.ROWNUM, Kind.RANDOM), "an aggregate");
      } else if (kind == Kind.WINDOW) {
        Set<Kind> inWindow = Sets.difference(allowed, EnumSet.of(Kind.WINDOW, Kind.SEQUENCE));
        check(operand, inWindow, "a window function");
      } else {
        check(operand, allowed, place);
      }
    }
  }

  private boolean isGroupKey(SqlNode value) {
    SqlNodeList keys = select.getGroup();
    return keys != null && anyMatch(keys, key -> key.equalsDeep(value, Litmus.IGNORE));
  }

  /** The name of a kind for error messages, or null if every clause can have it. */
  private static @Nullable String restricted(Kind kind) {
    return switch (kind) {
      case AGGREGATE -> "an aggregate";
      case WINDOW -> "a window function";
      case ROWNUM -> "ROWNUM";
      case RANDOM -> "a random number";
      case SEQUENCE -> "NEXTVAL";
      case OUTER_MARK -> "(+)";
      case UNRESTRICTED -> null;
    };
  }
}
