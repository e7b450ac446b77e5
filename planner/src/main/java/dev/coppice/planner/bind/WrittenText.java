package dev.coppice.planner.bind;

import static java.util.Objects.requireNonNull;

import dev.coppice.planner.expression.Call;
import dev.coppice.planner.expression.Case;
import dev.coppice.planner.expression.Cast;
import dev.coppice.planner.expression.Comparison;
import dev.coppice.planner.expression.Expression;
import dev.coppice.planner.expression.FunctionLibrary;
import dev.coppice.planner.expression.IsNull;
import dev.coppice.planner.expression.Literal;
import dev.coppice.planner.expression.Variable;
import dev.coppice.planner.function.FunctionTrait;
import dev.coppice.planner.function.ResolvedFunction;
import dev.coppice.planner.function.StandardFunction;
import dev.coppice.planner.plan.Aggregate;
import dev.coppice.planner.plan.AggregateCall;
import dev.coppice.planner.plan.FileScan;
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
import dev.coppice.planner.plan.build.BoundRelation;
import dev.coppice.planner.plan.build.Plans;
import dev.coppice.planner.plan.build.Variables;
import dev.coppice.planner.typing.CallTypes;
import dev.coppice.storage.core.type.DataType;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.function.Consumer;
import java.util.function.UnaryOperator;
import org.jspecify.annotations.Nullable;

/**
 * Makes a file's column whose type was guessed turn back into the text that the file has: {@code
 * 1.250,00} and not {@code 1250.00}. That text is carried beside the column, as far as the column
 * passes unchanged, and takes its place wherever it would be made text. The optimizer drops it
 * where none reads it.
 */
final class WrittenText {
  /** A node, and the output with the text of each of its outputs that has one. */
  private record WithTexts(Plan plan, Map<Variable, Variable> texts) {}

  private final Variables variables;
  private final FunctionLibrary functions;

  /** For each WITH, the position of a column's text by that of the column. */
  private final Map<Integer, Map<Integer, Integer>> shared = new HashMap<>();

  private boolean isRead;

  private WrittenText(Variables variables, FunctionLibrary functions) {
    this.variables = variables;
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

  private WithTexts carry(Plan plan) {
    if (plan instanceof With with) {
      return through(with);
    }
    List<WithTexts> inputs = plan.inputs().stream().map(this::carry).toList();
    Map<Variable, Variable> below = new LinkedHashMap<>();
    inputs.forEach(input -> below.putAll(input.texts()));
    Plan node = plan.withInputs(inputs.stream().map(WithTexts::plan).toList());
    if (below.isEmpty()) {
      return inputs.isEmpty()
          ? node.accept(new Carrier(inputs, below))
          : new WithTexts(node, below);
    }
    return node.mapExpressions(each -> using(below, each)).accept(new Carrier(inputs, below));
  }

  /** Takes the texts of a node's inputs through it. */
  private final class Carrier implements PlanVisitor.LeavesAlike<WithTexts> {
    private final List<WithTexts> inputs;
    private final Map<Variable, Variable> below;

    Carrier(List<WithTexts> inputs, Map<Variable, Variable> below) {
      this.inputs = inputs;
      this.below = below;
    }

    private WithTexts passing(Plan node) {
      below.values().retainAll(node.outputs());
      return new WithTexts(node, below);
    }

    @Override
    public WithTexts visitLeaf(Plan.Leaf leaf) {
      return passing(leaf);
    }

    @Override
    public WithTexts visitFileScan(FileScan scan) {
      List<Variable> outputs = new ArrayList<>(scan.outputs());
      List<Integer> positions = new ArrayList<>(scan.positions());
      Map<Variable, Variable> texts = widen(outputs, positions, scan.files().writtenTexts());
      return new WithTexts(new FileScan(scan.files(), scan.alias(), outputs, positions), texts);
    }

    @Override
    public WithTexts visitSharedScan(SharedScan scan) {
      List<Variable> outputs = new ArrayList<>(scan.outputs());
      List<Integer> positions = new ArrayList<>(scan.positions());
      Map<Variable, Variable> texts =
          widen(outputs, positions, shared.getOrDefault(scan.id(), Map.of()));
      return new WithTexts(new SharedScan(scan.id(), scan.name(), outputs, positions), texts);
    }

    @Override
    public WithTexts visitFilter(Filter filter) {
      return passing(filter);
    }

    @Override
    public WithTexts visitSort(Sort sort) {
      return passing(sort);
    }

    @Override
    public WithTexts visitLimit(Limit limit) {
      return passing(limit);
    }

    @Override
    public WithTexts visitGenerate(Generate generate) {
      return passing(generate);
    }

    @Override
    public WithTexts visitRecursion(Recursion recursion) {
      return passing(recursion);
    }

    @Override
    public WithTexts visitWith(With with) {
      throw new IllegalStateException("a WITH is carried from the top down");
    }

    @Override
    public WithTexts visitProject(Project project) {
      Map<Variable, Expression> values = project.assignments();
      Map<Variable, Variable> texts = new LinkedHashMap<>();
      for (Variable output : project.outputs()) {
        Expression text = textOf(requireNonNull(values.get(output)), below);
        if (text != null) {
          values.put(texts.computeIfAbsent(output, WrittenText.this::textFor), text);
        }
      }
      return new WithTexts(Project.of(project.input(), values), texts);
    }

    @Override
    public WithTexts visitJoin(Join join) {
      below.keySet().retainAll(join.outputs());
      return new WithTexts(join.withOutputs(Plans.concat(join.outputs(), below.values())), below);
    }

    @Override
    public WithTexts visitAggregate(Aggregate aggregate) {
      List<AggregateCall> calls = new ArrayList<>(aggregate.calls());
      Map<Variable, Variable> texts = leastOfEach(aggregate.keys(), below, calls);
      for (int at = 0; at < aggregate.calls().size(); at++) {
        calls.set(at, through(calls.get(at), below, texts, calls::add));
      }
      return new WithTexts(aggregate.with(aggregate.input(), calls), texts);
    }

    @Override
    public WithTexts visitWindow(Window window) {
      Map<Variable, Variable> texts = new LinkedHashMap<>(below);
      List<WindowCall> calls = new ArrayList<>();
      Map<Variable, Expression> defaults = new LinkedHashMap<>();
      for (WindowCall each : window.calls()) {
        Consumer<AggregateCall> add =
            call -> calls.add(new WindowCall(call, each.frame(), each.ignoresNulls()));
        AggregateCall call = each.call();
        if (CallTypes.hasDefault(call.function(), call.arguments())
            && below.containsKey(call.arguments().get(0))
            && !below.containsKey(call.arguments().get(2))) {
          // The default needs a text too.
          Variable fallback = call.arguments().get(2);
          defaults.put(
              below.computeIfAbsent(fallback, WrittenText.this::textFor), asText(fallback));
        }
        add.accept(through(call, below, texts, add));
      }
      Plan input = Plans.extend(window.input(), defaults);
      return new WithTexts(new Window(input, window.partitionBy(), window.order(), calls), texts);
    }

    @Override
    public WithTexts visitGroupingSets(GroupingSets grouping) {
      List<AggregateCall> calls = new ArrayList<>(grouping.calls());
      Map<Variable, Variable> least = leastOfEach(grouping.keys(), below, calls);

      Map<Variable, Variable> texts = new LinkedHashMap<>();
      for (int at = 0; at < grouping.calls().size(); at++) {
        calls.set(at, through(calls.get(at), below, texts, calls::add));
      }
      Map<Variable, Expression> values = new LinkedHashMap<>();
      Plans.concat(grouping.outputs(), texts.values()).forEach(each -> values.put(each, each));
      least.forEach(
          (key, text) -> {
            Variable shown = grouping.keyOutputs().get(grouping.keys().indexOf(key));
            values.put(
                texts.computeIfAbsent(shown, WrittenText.this::textFor),
                Case.of(new IsNull(shown), new Literal(null, DataType.TEXT), text, DataType.TEXT));
          });
      return new WithTexts(Project.of(grouping.with(grouping.input(), calls), values), texts);
    }

    /** An input that has no text for a column casts its value. */
    @Override
    public WithTexts visitUnion(Union union) {
      List<Variable> outputs = new ArrayList<>(union.outputs());
      Map<Variable, Variable> texts = new LinkedHashMap<>();
      List<Integer> carried = new ArrayList<>();
      for (int at = 0; at < union.outputs().size(); at++) {
        for (int input = 0; input < inputs.size() && !carried.contains(at); input++) {
          if (inputs.get(input).texts().containsKey(union.columns().get(input).get(at))) {
            carried.add(at);
            outputs.add(texts.computeIfAbsent(outputs.get(at), WrittenText.this::textFor));
          }
        }
      }
      List<BoundRelation> branches = new ArrayList<>();
      for (WithTexts input : inputs) {
        List<Variable> own = union.columns().get(branches.size());
        Map<Variable, Expression> added = new LinkedHashMap<>();
        for (int at : carried) {
          Variable written = input.texts().get(own.get(at));
          added.put(textFor(own.get(at)), written == null ? asText(own.get(at)) : written);
        }
        Plan plan = Plans.extend(input.plan(), added);
        branches.add(new BoundRelation(plan, Plans.concat(own, added.keySet())));
      }
      return new WithTexts(BoundRelation.union(branches, outputs), texts);
    }
  }

  private Variable textFor(Variable column) {
    return variables.create(column.name(), DataType.TEXT);
  }

  private static Expression asText(Expression value) {
    return new Cast(value, DataType.TEXT, null);
  }

  private Expression using(Map<Variable, Variable> texts, Expression expression) {
    return expression.rewrite(
        node -> {
          List<Expression> operands = new ArrayList<>(node.operands());
          for (int at = 0; at < operands.size(); at++) {
            Expression text = textOf(operands.get(at), texts);
            if (text != null && takesText(node, at)) {
              operands.set(at, text);
              isRead = true;
            }
          }
          return operands.isEmpty() ? node : node.withOperands(List.copyOf(operands));
        });
  }

  /** That of a column, or of a choice among columns and other values; or null. */
  private static @Nullable Expression textOf(Expression value, Map<Variable, Variable> texts) {
    if (value instanceof Call call && call.function().is(FunctionTrait.RETURNS_ARGUMENT)) {
      List<Case.When> branches =
          call.operands().stream()
              .map(each -> new Case.When(Comparison.equal(call, each), each))
              .toList();
      return textOf(new Case(branches, new Literal(null, call.type()), call.type()), texts);
    }
    if (!(value instanceof Case choice)) {
      return value instanceof Variable column ? texts.get(column) : null;
    }
    UnaryOperator<Expression> toText =
        result -> Objects.requireNonNullElse(textOf(result, texts), asText(result));
    boolean hasText =
        choice.results().stream()
            .anyMatch(result -> result instanceof Variable column && texts.containsKey(column));
    return hasText
        ? new Case(
            choice.branches().stream()
                .map(when -> new Case.When(when.condition(), toText.apply(when.result())))
                .toList(),
            toText.apply(choice.otherwise()),
            DataType.TEXT)
        : null;
  }

  private boolean takesText(Expression node, int operand) {
    return node instanceof Call call
        ? functions.takesText(call, operand)
        : node instanceof Cast && node.type().isText();
  }

  /** Adds to a scan the texts that its source has. */
  private Map<Variable, Variable> widen(
      List<Variable> outputs, List<Integer> positions, Map<Integer, Integer> available) {
    Map<Variable, Variable> texts = new LinkedHashMap<>();
    for (int at = 0, count = outputs.size(); at < count; at++) {
      Integer position = available.get(positions.get(at));
      if (position != null) {
        positions.add(position);
        outputs.add(texts.computeIfAbsent(outputs.get(at), this::textFor));
      }
    }
    return texts;
  }

  private WithTexts through(With with) {
    WithTexts definition = carry(with.definition());
    List<Variable> columns = new ArrayList<>(with.columns());
    Map<Integer, Integer> positions = new HashMap<>();
    for (int at = 0; at < with.columns().size(); at++) {
      Variable text = definition.texts().get(columns.get(at));
      if (text != null) {
        positions.put(at, columns.size());
        columns.add(text);
      }
    }
    shared.put(with.id(), positions);
    WithTexts body = carry(with.body());
    return new WithTexts(
        new With(with.id(), with.name(), definition.plan(), columns, body.plan()), body.texts());
  }

  /**
   * Returns a call as it is to run. If it picks a column's value, another picks that one's text.
   */
  private AggregateCall through(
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
    Variable text = texts.computeIfAbsent(call.output(), this::textFor);
    added.accept(new AggregateCall(text, function, arguments, false, call.filter(), order));
    return call;
  }

  /** The rows of a group may spell its key in several ways, any of which will do. */
  private Map<Variable, Variable> leastOfEach(
      List<Variable> keys, Map<Variable, Variable> below, List<AggregateCall> calls) {
    Map<Variable, Variable> texts = new LinkedHashMap<>();
    for (Variable key : keys) {
      Variable text = below.get(key);
      if (text != null) {
        Variable least = texts.computeIfAbsent(key, this::textFor);
        calls.add(AggregateCall.of(least, StandardFunction.MIN, List.of(text)));
      }
    }
    return texts;
  }
}
