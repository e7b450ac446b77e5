package dev.coppice.planner.plan.analysis;

import static dev.coppice.planner.list.ShortLists.allMatch;
import static dev.coppice.planner.list.ShortLists.anyMatch;
import static dev.coppice.planner.list.ShortLists.mapList;

import dev.coppice.planner.expression.Call;
import dev.coppice.planner.expression.Case;
import dev.coppice.planner.expression.Cast;
import dev.coppice.planner.expression.Comparison;
import dev.coppice.planner.expression.Expression;
import dev.coppice.planner.expression.ExpressionVisitor;
import dev.coppice.planner.expression.InList;
import dev.coppice.planner.expression.IsNull;
import dev.coppice.planner.expression.Lenient;
import dev.coppice.planner.expression.Let;
import dev.coppice.planner.expression.Literal;
import dev.coppice.planner.expression.Logical;
import dev.coppice.planner.expression.Not;
import dev.coppice.planner.expression.Recheck;
import dev.coppice.planner.expression.SharedValue;
import dev.coppice.planner.function.FunctionTrait;
import dev.coppice.planner.function.ResolvedFunction;
import dev.coppice.planner.plan.Aggregate;
import dev.coppice.planner.plan.AggregateCall;
import dev.coppice.planner.plan.Filter;
import dev.coppice.planner.plan.Generate;
import dev.coppice.planner.plan.GroupingSets;
import dev.coppice.planner.plan.Join;
import dev.coppice.planner.plan.Limit;
import dev.coppice.planner.plan.Plan;
import dev.coppice.planner.plan.PlanVisitor;
import dev.coppice.planner.plan.Project;
import dev.coppice.planner.plan.Recursion;
import dev.coppice.planner.plan.SharedScan;
import dev.coppice.planner.plan.Sort;
import dev.coppice.planner.plan.Union;
import dev.coppice.planner.plan.Window;
import dev.coppice.planner.plan.WindowCall;
import dev.coppice.planner.plan.With;
import dev.coppice.planner.plan.join.JoinKey;
import dev.coppice.storage.core.error.CoppiceException;
import dev.coppice.storage.core.error.ProductLimit;
import dev.coppice.storage.core.type.DataType;
import dev.coppice.storage.core.type.TypeKind;
import java.util.List;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/**
 * Tells what can fail for some row, and so must stay behind its guards. Whatever is not known to be
 * safe can fail: that costs a second test, where the opposite mistake would add an error.
 */
public final class FailureAnalysis {
  private static final long SMALL_COUNT = 100_000;

  private static final NodeFails NODE_FAILS = new NodeFails();
  private static final ExpressionFails EXPRESSION_FAILS = new ExpressionFails();

  private FailureAnalysis() {}

  /** Whether some row, or some bind value, could make it fail. */
  public static boolean canFail(Expression expression) {
    if (expression instanceof Lenient) {
      return false;

    } else if (Magnitudes.isArithmetic(expression)) {
      return !Double.isFinite(Magnitudes.of(expression));
    } else if (expression.accept(EXPRESSION_FAILS)) {
      return true;
    }
    for (Expression operand : expression.operands()) {
      if (canFail(operand)) {
        return true;
      }
    }
    return false;
  }

  /** Whether this step or one below it can fail. A shared subquery fails where it is read. */
  public static boolean canFail(Plan plan) {
    return plan.flatten().anyMatch(step -> step instanceof SharedScan || failsByItself(step));
  }

  /** The terms of a condition, made fit to be tested ahead of their guards. */
  public static Expression lenient(Expression condition) {
    return Logical.and(
        mapList(Logical.conjuncts(condition), term -> canFail(term) ? new Lenient(term) : term));
  }

  /**
   * A join key is computed for every row, ahead of its guards. So one that can fail is {@link
   * Lenient}: a row on which it fails matches any other, and a {@link Recheck} raises the error.
   */
  public static boolean isLenient(JoinKey key) {
    return canFail(key.left()) || canFail(key.right());
  }

  /** Whether an error comes from the values of a row, and not from the statement or the system. */
  public static boolean isOfValue(CoppiceException failure) {
    String state = failure.code().sqlState();
    return state.startsWith("21")
        || state.startsWith("22")
        || failure.isPast(ProductLimit.TEXT_BYTES);
  }

  /** Whether a step can fail, whatever those below it do. */
  public static boolean failsByItself(Plan step) {
    return anyMatch(step.expressions(), FailureAnalysis::canFail) || step.accept(NODE_FAILS);
  }

  /** Whether a node can fail although its expressions do not. */
  private static final class NodeFails implements PlanVisitor.LeavesAlike<Boolean> {
    @Override
    public Boolean visitLeaf(Plan.Leaf leaf) {
      return false;
    }

    @Override
    public Boolean visitFilter(Filter filter) {
      return false;
    }

    @Override
    public Boolean visitProject(Project project) {
      return false;
    }

    @Override
    public Boolean visitJoin(Join join) {
      return false;
    }

    @Override
    public Boolean visitAggregate(Aggregate aggregate) {
      return anyFails(aggregate.calls().stream(), aggregate.input());
    }

    @Override
    public Boolean visitGroupingSets(GroupingSets grouping) {
      return anyFails(grouping.calls().stream(), grouping.input());
    }

    @Override
    public Boolean visitWindow(Window window) {
      return anyFails(window.calls().stream().map(WindowCall::call), window.input());
    }

    @Override
    public Boolean visitSort(Sort sort) {
      return false;
    }

    @Override
    public Boolean visitLimit(Limit limit) {
      return false;
    }

    @Override
    public Boolean visitGenerate(Generate generate) {
      return false;
    }

    @Override
    public Boolean visitUnion(Union union) {
      return anyMatch(
          union.columns(),
          columns ->
              IntStream.range(0, columns.size())
                  .anyMatch(at -> !holds(union.outputs().get(at).type(), columns.get(at).type())));
    }

    @Override
    public Boolean visitWith(With with) {
      return false;
    }

    @Override
    public Boolean visitRecursion(Recursion recursion) {
      return false;
    }
  }

  private static boolean anyFails(Stream<AggregateCall> calls, Plan input) {
    return calls.anyMatch(
        call ->
            call.function().is(FunctionTrait.FAILS_ON_OVERFLOW)
                ? !Magnitudes.hasRoom(call, input)
                : !call.function().is(FunctionTrait.NEVER_FAILS));
  }

  /** Whether an expression can fail although its operands do not. */
  private static final class ExpressionFails implements ExpressionVisitor.LeavesAlike<Boolean> {
    @Override
    public Boolean visitLeaf(Expression.Leaf leaf) {
      return false;
    }

    @Override
    public Boolean visitSharedValue(SharedValue value) {
      return value.canFail();
    }

    @Override
    public Boolean visitCall(Call call) {
      return !isSafe(call);
    }

    @Override
    public Boolean visitCast(Cast cast) {
      return !holds(cast.type(), cast.operand().type());
    }

    @Override
    public Boolean visitComparison(Comparison comparison) {
      return false;
    }

    @Override
    public Boolean visitInList(InList list) {
      return false;
    }

    @Override
    public Boolean visitIsNull(IsNull test) {
      return false;
    }

    @Override
    public Boolean visitNot(Not not) {
      return false;
    }

    @Override
    public Boolean visitLogical(Logical logical) {
      return false;
    }

    @Override
    public Boolean visitCase(Case choice) {
      return choice.type().isExactNumber()
          && anyMatch(choice.results(), result -> !holds(choice.type(), result.type()));
    }

    @Override
    public Boolean visitLet(Let let) {
      return false;
    }

    @Override
    public Boolean visitLenient(Lenient lenient) {
      return false;
    }

    @Override
    public Boolean visitRecheck(Recheck recheck) {
      return true;
    }
  }

  private static boolean isSafe(Call call) {
    List<Expression> operands = call.operands();
    ResolvedFunction function = call.function();
    if (function.is(FunctionTrait.FAILS_ON_COUNT)) {
      return operands.stream().skip(1).allMatch(each -> each.type().isText() || isSmallCount(each));
    } else if (function.is(FunctionTrait.FAILS_ON_INTERVAL)) {
      return allMatch(operands, each -> each.type().isDatetime() || each instanceof Literal);
    } else if (function.is(FunctionTrait.FAILS_ON_ESCAPE)) {
      return operands.size() == 2 || !canBeMalformed(operands);
    } else if (function.is(FunctionTrait.FAILS_ON_DIVISOR)) {
      return operands.get(0).type().isInteger() && isSmallCount(operands.get(1));
    }
    return function.is(FunctionTrait.NEVER_FAILS) || operands.isEmpty();
  }

  private static boolean canBeMalformed(List<Expression> like) {
    return !(like.get(1) instanceof Literal pattern
        && pattern.value() instanceof String text
        && like.get(2) instanceof Literal literal
        && literal.value() instanceof String escape
        && escape.length() == 1
        && !text.replace(escape + escape, "")
            .replace(escape + "%", "")
            .replace(escape + "_", "")
            .contains(escape));
  }

  private static boolean isSmallCount(Expression operand) {
    return operand instanceof Literal literal
        && literal.value() instanceof Long count
        && count > 0
        && count <= SMALL_COUNT;
  }

  /** Whether every value of one type converts to another. */
  private static boolean holds(DataType to, DataType from) {
    if (to.equals(from) || from.kind() == TypeKind.NULL || to.equals(DataType.TEXT)) {
      return true;
    } else if (to.isExactNumber() && from.isExactNumber()) {
      return to.scale() >= from.scale() && Magnitudes.limitOf(to) >= Magnitudes.limitOf(from);
    } else if (to.isText() && from.isText()) {
      return from.precision() > 0 && to.precision() >= from.precision();
    }
    return (to.kind() == TypeKind.DOUBLE && from.isNumber())
        || (to.kind() == TypeKind.TIMESTAMP && from.kind() == TypeKind.DATE);
  }
}
