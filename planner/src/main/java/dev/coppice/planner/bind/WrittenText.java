package dev.coppice.planner.bind;

import static dev.coppice.planner.list.ShortLists.anyMatch;
import static dev.coppice.planner.list.ShortLists.mapList;
import static java.util.Objects.requireNonNull;

import dev.coppice.planner.expression.Call;
import dev.coppice.planner.expression.Case;
import dev.coppice.planner.expression.Cast;
import dev.coppice.planner.expression.Comparison;
import dev.coppice.planner.expression.Expression;
import dev.coppice.planner.expression.FunctionLibrary;
import dev.coppice.planner.expression.Literal;
import dev.coppice.planner.expression.Variable;
import dev.coppice.planner.function.FunctionTrait;
import dev.coppice.planner.function.ResolvedFunction;
import dev.coppice.planner.function.StandardFunction;
import dev.coppice.planner.plan.AggregateCall;
import dev.coppice.planner.plan.FileScan;
import dev.coppice.planner.plan.Plan;
import dev.coppice.planner.plan.Sort;
import dev.coppice.planner.plan.build.Variables;
import dev.coppice.planner.typing.CallTypes;
import dev.coppice.storage.core.type.DataType;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.function.Consumer;
import java.util.function.UnaryOperator;
import org.jspecify.annotations.Nullable;

/**
 * Gives a file's column whose type was guessed the text that the file has, wherever the column is
 * made text: {@code 1.250,00} and not {@code 1250.00}.
 */
final class WrittenText extends CompanionColumns {
  private final FunctionLibrary functions;
  private boolean isRead;

  private WrittenText(Variables variables, FunctionLibrary functions) {
    super(variables, DataType.TEXT);
    this.functions = functions;
  }

  static Plan keptIn(Plan plan, Variables variables, FunctionLibrary functions) {
    if (plan.flatten().noneMatch(node -> node instanceof FileScan)) {
      return plan;
    }
    WrittenText texts = new WrittenText(variables, functions);
    Plan carrying = texts.carry(plan).plan();
    return texts.isRead ? carrying : plan;
  }

  @Override
  Map<Integer, Integer> companionsIn(FileScan scan) {
    return scan.files().writtenTexts();
  }

  @Override
  Expression standIn(Expression value) {
    return new Cast(value, DataType.TEXT, null);
  }

  @Override
  Expression using(Map<Variable, Variable> texts, Expression expression) {
    return expression.rewrite(
        node -> {
          List<Expression> operands = new ArrayList<>(node.operands());
          for (int at = 0; at < operands.size(); at++) {
            Expression text = companionOf(operands.get(at), texts);
            if (text != null && takesText(node, at)) {
              operands.set(at, text);
              isRead = true;
            }
          }
          return operands.isEmpty() ? node : node.withOperands(List.copyOf(operands));
        });
  }

  /** That of a column, or of a choice among columns and other values; or null. */
  @Override
  @Nullable Expression companionOf(Expression value, Map<Variable, Variable> texts) {
    if (value instanceof Call call && call.function().is(FunctionTrait.RETURNS_ARGUMENT)) {
      List<Case.When> branches =
          mapList(call.operands(), each -> new Case.When(Comparison.equal(call, each), each));
      return companionOf(new Case(branches, new Literal(null, call.type()), call.type()), texts);
    }
    if (!(value instanceof Case choice)) {
      return value instanceof Variable column ? texts.get(column) : null;
    }
    UnaryOperator<Expression> toText =
        result -> Objects.requireNonNullElse(companionOf(result, texts), standIn(result));
    boolean hasText =
        anyMatch(
            choice.results(),
            result -> result instanceof Variable column && texts.containsKey(column));
    return hasText
        ? new Case(
            mapList(
                choice.branches(),
                when -> new Case.When(when.condition(), toText.apply(when.result()))),
            toText.apply(choice.otherwise()),
            DataType.TEXT)
        : null;
  }

  private boolean takesText(Expression node, int operand) {
    return node instanceof Call call
        ? functions.takesText(call, operand)
        : node instanceof Cast && node.type().isText();
  }

  /** If a call picks a column's value, another picks that one's text. */
  @Override
  AggregateCall through(
      AggregateCall call,
      Map<Variable, Variable> below,
      Map<Variable, Variable> texts,
      Consumer<AggregateCall> added) {
    ResolvedFunction function = call.function();
    List<Variable> arguments = new ArrayList<>(call.arguments());
    if (arguments.isEmpty() || !below.containsKey(arguments.get(0))) {
      return call;
    }
    Variable value = arguments.set(0, requireNonNull(below.get(arguments.get(0))));
    if (call.output().type().isText() && !call.distinct()) {
      isRead = true;
      return new AggregateCall(
          call.output(), function, arguments, false, call.filter(), call.order());
    }
    List<Sort.Key> order = call.order();
    if (!function.is(FunctionTrait.RETURNS_ARGUMENT)) {
      return call;
    } else if (function.is(FunctionTrait.SELF_COMBINING)) {
      // MIN, MAX and ANY_VALUE choose by the value, which is not the order of its text.
      function =
          function == StandardFunction.MAX ? StandardFunction.MAX_BY : StandardFunction.MIN_BY;
      arguments.add(value);
      order = List.of();
    } else if (CallTypes.hasDefault(function, arguments)) {
      arguments.set(2, requireNonNull(below.get(arguments.get(2))));
    }
    Variable text = texts.computeIfAbsent(call.output(), this::newCompanion);
    added.accept(new AggregateCall(text, function, arguments, false, call.filter(), order));
    return call;
  }
}
