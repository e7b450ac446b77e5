package dev.coppice.planner.bind;

import static dev.coppice.planner.list.ShortLists.anyMatch;
import static dev.coppice.planner.list.ShortLists.mapList;

import dev.coppice.planner.expression.Call;
import dev.coppice.planner.expression.Expression;
import dev.coppice.planner.expression.ProductChain;
import dev.coppice.planner.expression.Variable;
import dev.coppice.planner.plan.AggregateCall;
import dev.coppice.planner.plan.Plan;
import dev.coppice.planner.plan.Window;
import dev.coppice.planner.plan.build.BoundRelation;
import dev.coppice.planner.plan.build.Variables;
import dev.coppice.planner.typing.CallTypes;
import dev.coppice.planner.typing.NumberDigits;
import dev.coppice.planner.typing.TypeChecker;
import dev.coppice.storage.core.type.DataType;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/**
 * Gives a quotient that ends up in a NUMBER column the digits that a NUMBER keeps. Wherever else
 * the statement reads it, it has the 16 places that it has in a query.
 */
final class StoredQuotients extends CompanionColumns {
  private final TypeChecker typing;

  StoredQuotients(Variables variables, TypeChecker typing) {
    super(variables, DataType.NUMBER);
    this.typing = typing;
  }

  /** The same rows, for storing in columns of the fields' types. */
  BoundRelation keptIn(BoundRelation rows) {
    if (rows.plan().flatten().noneMatch(StoredQuotients::mayRound)) {
      return rows;
    }
    Widened widened = carry(rows.plan());
    List<Variable> fields =
        mapList(
            rows.fields(),
            each ->
                each.type().asColumn().isFloating()
                    ? widened.companions().getOrDefault(each, each)
                    : each);
    return fields.equals(rows.fields())
        ? rows
        : new BoundRelation(widened.plan(), fields, rows.names());
  }

  private static boolean mayRound(Plan node) {
    if (node instanceof Plan.Grouping || node instanceof Window) {
      return anyMatch(
          node.outputs(), each -> !each.type().isFloating() && each.type().asColumn().isFloating());
    }
    return anyMatch(
        node.expressions(),
        value ->
            value.contains(
                each -> each instanceof Call call && ProductChain.roundsAtFixedPlaces(call)));
  }

  @Override
  @Nullable Expression companionOf(Expression value, Map<Variable, Variable> companions) {
    Expression precise = new NumberDigits(typing).withAllDigits(value, companions);
    return precise.equals(value) ? null : precise.type().isFloating() ? precise : standIn(precise);
  }

  @Override
  Expression standIn(Expression value) {
    return typing.cast(value, DataType.NUMBER);
  }

  @Override
  AggregateCall through(
      AggregateCall call,
      Map<Variable, Variable> below,
      Map<Variable, Variable> companions,
      Consumer<AggregateCall> added) {
    List<Variable> arguments = new ArrayList<>(call.arguments());
    // Other arguments choose the row, and so does a DISTINCT one.
    if (!arguments.isEmpty() && !call.distinct()) {
      arguments.set(0, below.getOrDefault(arguments.get(0), arguments.get(0)));
    }
    if (CallTypes.hasDefault(call.function(), arguments)) {
      arguments.set(2, below.getOrDefault(arguments.get(2), arguments.get(2)));
    }
    DataType type = call.output().type();
    boolean gainsDigits =
        !arguments.equals(call.arguments())
            || (!type.isFloating()
                && ProductChain.roundsAtFixedPlaces(
                    new Call(call.function(), List.copyOf(arguments), type)));
    if (gainsDigits && type.asColumn().isFloating()) {
      Variable result = companions.computeIfAbsent(call.output(), this::newCompanion);
      added.accept(
          new AggregateCall(
              result, call.function(), arguments, call.distinct(), call.filter(), call.order()));
    }
    return call;
  }
}
