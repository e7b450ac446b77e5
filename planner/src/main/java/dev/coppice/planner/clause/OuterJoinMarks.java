package dev.coppice.planner.clause;

import static java.util.Objects.requireNonNull;

import com.google.common.collect.Iterables;
import dev.coppice.planner.expression.Expression;
import dev.coppice.planner.expression.Logical;
import dev.coppice.planner.expression.Variable;
import dev.coppice.planner.plan.Plan;
import dev.coppice.planner.plan.build.Expressions;
import dev.coppice.planner.plan.build.Plans;
import dev.coppice.planner.plan.join.JoinKind;
import dev.coppice.planner.statement.SourcePosition;
import dev.coppice.storage.core.error.ErrorCode;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.function.Predicate;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/**
 * Turns Oracle's {@code (+)} into left joins. The terms of WHERE that mark one table are the ON of
 * its join, which comes after those of the other tables that they read.
 */
public final class OuterJoinMarks {
  private final List<Plan> tables;
  private final Map<Variable, DeferredCall> deferred;
  private final Map<Integer, List<Expression>> conditions = new LinkedHashMap<>();
  private final List<Expression> rest = new ArrayList<>();
  private final SourcePosition position;

  public OuterJoinMarks(
      List<Plan> tables, List<Expression> terms, Map<Variable, DeferredCall> deferred) {
    this.tables = tables;
    this.deferred = deferred;
    position =
        deferred.values().stream()
            .filter(OuterJoinMarks::isMark)
            .findFirst()
            .orElseThrow()
            .position();
    terms.forEach(this::place);
    // With no condition that joins the table to another, Oracle ignores the marks.
    for (int table : List.copyOf(conditions.keySet())) {
      if (tablesBefore(table).isEmpty()) {
        rest.addAll(requireNonNull(conditions.remove(table)));
      }
    }
  }

  public static boolean isMark(DeferredCall value) {
    return value.kind() == NonScalarCall.Kind.OUTER_MARK;
  }

  /** The terms that are left for WHERE. */
  public List<Expression> rest() {
    return rest;
  }

  private void place(Expression term) {
    Map<Variable, Expression> marked = new HashMap<>();
    Set<Integer> unmarked = new HashSet<>();
    for (Variable variable : term.variables()) {
      DeferredCall each = deferred.get(variable);
      if (each != null && isMark(each)) {
        marked.put(variable, each.operands().get(0));
      } else {
        unmarked.add(tableOf(variable));
      }
    }
    List<DeferredCall> others =
        term.variables().stream()
            .flatMap(each -> Stream.ofNullable(deferred.get(each)))
            .filter(each -> !isMark(each))
            .toList();
    boolean marksOperand =
        others.stream()
            .flatMap(each -> each.operands().stream())
            .flatMap(operand -> operand.variables().stream())
            .flatMap(each -> Stream.ofNullable(deferred.get(each)))
            .anyMatch(OuterJoinMarks::isMark);
    require(
        !marksOperand && (marked.isEmpty() || others.isEmpty()),
        "(+) cannot share a condition with a subquery or ROWNUM");
    if (marked.isEmpty()) {
      rest.add(term);
      return;
    }
    Set<Integer> optional = marked.values().stream().map(this::tableOf).collect(Collectors.toSet());
    int table = optional.iterator().next();
    require(Logical.disjuncts(term).size() == 1, "(+) cannot be used with OR");
    require(optional.size() == 1, "one condition can mark only one table with (+)");
    require(table >= 0 && !unmarked.contains(-1), "(+) cannot join with a table of an outer query");
    require(!unmarked.contains(table), "in one condition, (+) must mark every column of its table");
    conditions
        .computeIfAbsent(table, absent -> new ArrayList<>())
        .add(Expressions.substitute(term, marked));
  }

  private int tableOf(Expression column) {
    return Iterables.indexOf(tables, table -> table.outputs().contains(column));
  }

  private List<Integer> tablesBefore(int table) {
    return Logical.and(requireNonNull(conditions.get(table))).variables().stream()
        .map(this::tableOf)
        .filter(each -> each != table)
        .toList();
  }

  /**
   * The join of all the tables. Each left join comes as soon as it can, so that the tables that it
   * does not read stay free to be joined in any order.
   */
  public Plan joined() {
    List<Integer> waiting = new ArrayList<>(IntStream.range(0, tables.size()).boxed().toList());
    Set<Integer> done = new HashSet<>();
    Predicate<Integer> canFollow = table -> done.containsAll(tablesBefore(table));
    Plan plan = null;
    while (!waiting.isEmpty()) {
      Optional<Integer> ready =
          waiting.stream()
              .filter(each -> !conditions.containsKey(each))
              .findFirst()
              .or(() -> waiting.stream().filter(canFollow).findFirst());
      require(ready.isPresent(), "two tables cannot be outer-joined to each other with (+)");
      Integer next = ready.orElseThrow();
      List<Expression> on = conditions.getOrDefault(next, List.of());
      JoinKind kind = on.isEmpty() ? JoinKind.INNER : JoinKind.LEFT;
      plan =
          plan == null
              ? tables.get(next)
              : Plans.join(kind, plan, tables.get(next), Logical.and(on), null);
      waiting.remove(next);
      done.add(next);
    }
    return requireNonNull(plan);
  }

  private void require(boolean holds, String message) {
    if (!holds) {
      throw position.error(ErrorCode.INVALID_QUERY, message + "; write the join with JOIN and ON");
    }
  }
}
