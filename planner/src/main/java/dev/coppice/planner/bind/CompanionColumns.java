package dev.coppice.planner.bind;

import static java.util.Objects.requireNonNull;

import dev.coppice.planner.expression.Case;
import dev.coppice.planner.expression.Expression;
import dev.coppice.planner.expression.IsNull;
import dev.coppice.planner.expression.Literal;
import dev.coppice.planner.expression.Variable;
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
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/**
 * Carries a second form of some columns up through a plan, each in a column beside the first. The
 * plan's conditions, keys and orders go on reading the first form, so it gives the same rows. The
 * optimizer drops the companions that nothing reads.
 */
abstract class CompanionColumns {
  /** A node, and the companion of each of its outputs that has one. */
  record Widened(Plan plan, Map<Variable, Variable> companions) {}

  private final Variables variables;
  private final DataType type;

  /** For each WITH, the position of a column's companion by that of the column. */
  private final Map<Integer, Map<Integer, Integer>> shared = new HashMap<>();

  CompanionColumns(Variables variables, DataType type) {
    this.variables = variables;
    this.type = type;
  }

  /** The second form of a value, given the companions of its columns; or null if it has none. */
  abstract @Nullable Expression companionOf(Expression value, Map<Variable, Variable> companions);

  /** Serves as the companion of a value that has none, beside values that do. */
  abstract Expression standIn(Expression value);

  /** Returns a call as it is to run, and may add a call for the companion of its result. */
  abstract AggregateCall through(
      AggregateCall call,
      Map<Variable, Variable> below,
      Map<Variable, Variable> companions,
      Consumer<AggregateCall> added);

  /** An expression of a node, reading companions wherever it should. */
  Expression using(Map<Variable, Variable> companions, Expression expression) {
    return expression;
  }

  /** The position of a column's companion in a file, by that of the column. */
  Map<Integer, Integer> companionsIn(FileScan scan) {
    return Map.of();
  }

  final Variable newCompanion(Variable column) {
    return variables.create(column.name(), type);
  }

  final Widened carry(Plan plan) {
    if (plan instanceof With with) {
      return through(with);
    }
    List<Widened> inputs = plan.inputs().stream().map(this::carry).toList();
    Map<Variable, Variable> below = new LinkedHashMap<>();
    inputs.forEach(input -> below.putAll(input.companions()));
    Plan node = plan.withInputs(inputs.stream().map(Widened::plan).toList());
    Plan reading = below.isEmpty() ? node : node.mapExpressions(each -> using(below, each));
    return reading.accept(new Carrier(inputs, below));
  }

  /** Takes the companions of a node's inputs through it. */
  private final class Carrier implements PlanVisitor.LeavesAlike<Widened> {
    private final List<Widened> inputs;
    private final Map<Variable, Variable> below;

    Carrier(List<Widened> inputs, Map<Variable, Variable> below) {
      this.inputs = inputs;
      this.below = below;
    }

    private Widened passing(Plan node) {
      below.values().retainAll(node.outputs());
      return new Widened(node, below);
    }

    @Override
    public Widened visitLeaf(Plan.Leaf leaf) {
      return passing(leaf);
    }

    @Override
    public Widened visitFileScan(FileScan scan) {
      List<Variable> outputs = new ArrayList<>(scan.outputs());
      List<Integer> positions = new ArrayList<>(outputs.stream().map(scan::positionOf).toList());
      Map<Variable, Variable> companions = widen(outputs, positions, companionsIn(scan));
      return new Widened(FileScan.full(scan.files(), scan.alias(), outputs, positions), companions);
    }

    @Override
    public Widened visitSharedScan(SharedScan scan) {
      List<Variable> outputs = new ArrayList<>(scan.outputs());
      List<Integer> positions = new ArrayList<>(scan.positions());
      Map<Variable, Variable> companions =
          widen(outputs, positions, shared.getOrDefault(scan.id(), Map.of()));
      return new Widened(new SharedScan(scan.id(), scan.name(), outputs, positions), companions);
    }

    @Override
    public Widened visitFilter(Filter filter) {
      return passing(filter);
    }

    @Override
    public Widened visitSort(Sort sort) {
      return passing(sort);
    }

    @Override
    public Widened visitLimit(Limit limit) {
      return passing(limit);
    }

    @Override
    public Widened visitGenerate(Generate generate) {
      return passing(generate);
    }

    @Override
    public Widened visitRecursion(Recursion recursion) {
      return passing(recursion);
    }

    @Override
    public Widened visitWith(With with) {
      throw new IllegalStateException("a WITH is carried from the top down");
    }

    @Override
    public Widened visitProject(Project project) {
      Map<Variable, Expression> values = project.assignments();
      Map<Variable, Variable> companions = new LinkedHashMap<>();
      for (Variable output : project.outputs()) {
        Expression companion = companionOf(requireNonNull(values.get(output)), below);
        if (companion != null) {
          values.put(
              companions.computeIfAbsent(output, CompanionColumns.this::newCompanion), companion);
        }
      }
      return new Widened(Project.of(project.input(), values), companions);
    }

    @Override
    public Widened visitJoin(Join join) {
      below.keySet().retainAll(join.outputs());
      return new Widened(join.withOutputs(Plans.concat(join.outputs(), below.values())), below);
    }

    @Override
    public Widened visitAggregate(Aggregate aggregate) {
      List<AggregateCall> calls = new ArrayList<>(aggregate.calls());
      Map<Variable, Variable> companions = leastOfEach(aggregate.keys(), below, calls);
      for (int at = 0; at < aggregate.calls().size(); at++) {
        calls.set(at, through(calls.get(at), below, companions, calls::add));
      }
      return new Widened(aggregate.with(aggregate.input(), calls), companions);
    }

    @Override
    public Widened visitWindow(Window window) {
      Map<Variable, Variable> companions = new LinkedHashMap<>(below);
      List<WindowCall> calls = new ArrayList<>();
      Map<Variable, Expression> defaults = new LinkedHashMap<>();
      for (WindowCall each : window.calls()) {
        Consumer<AggregateCall> add =
            call -> calls.add(new WindowCall(call, each.frame(), each.ignoresNulls()));
        AggregateCall call = each.call();
        if (CallTypes.hasDefault(call.function(), call.arguments())
            && below.containsKey(call.arguments().get(0))
            && !below.containsKey(call.arguments().get(2))) {
          // The default needs a companion too.
          Variable fallback = call.arguments().get(2);
          defaults.put(
              below.computeIfAbsent(fallback, CompanionColumns.this::newCompanion),
              standIn(fallback));
        }
        add.accept(through(call, below, companions, add));
      }
      Plan input = Plans.extend(window.input(), defaults);
      return new Widened(
          new Window(input, window.partitionBy(), window.order(), calls), companions);
    }

    @Override
    public Widened visitGroupingSets(GroupingSets grouping) {
      List<AggregateCall> calls = new ArrayList<>(grouping.calls());
      Map<Variable, Variable> least = leastOfEach(grouping.keys(), below, calls);

      Map<Variable, Variable> companions = new LinkedHashMap<>();
      for (int at = 0; at < grouping.calls().size(); at++) {
        calls.set(at, through(calls.get(at), below, companions, calls::add));
      }
      Map<Variable, Expression> values = new LinkedHashMap<>();
      Plans.concat(grouping.outputs(), companions.values()).forEach(each -> values.put(each, each));
      least.forEach(
          (key, companion) -> {
            Variable shown = grouping.keyOutputs().get(grouping.keys().indexOf(key));
            values.put(
                companions.computeIfAbsent(shown, CompanionColumns.this::newCompanion),
                Case.of(new IsNull(shown), new Literal(null, type), companion, type));
          });
      return new Widened(Project.of(grouping.with(grouping.input(), calls), values), companions);
    }

    /** An input that has no companion for a column casts its value. */
    @Override
    public Widened visitUnion(Union union) {
      List<Variable> outputs = new ArrayList<>(union.outputs());
      Map<Variable, Variable> companions = new LinkedHashMap<>();
      List<Integer> carried = new ArrayList<>();
      for (int at = 0; at < union.outputs().size(); at++) {
        for (int input = 0; input < inputs.size() && !carried.contains(at); input++) {
          if (inputs.get(input).companions().containsKey(union.columns().get(input).get(at))) {
            carried.add(at);
            outputs.add(
                companions.computeIfAbsent(outputs.get(at), CompanionColumns.this::newCompanion));
          }
        }
      }
      List<BoundRelation> branches = new ArrayList<>();
      for (Widened input : inputs) {
        List<Variable> own = union.columns().get(branches.size());
        Map<Variable, Expression> added = new LinkedHashMap<>();
        for (int at : carried) {
          Variable given = input.companions().get(own.get(at));
          added.put(newCompanion(own.get(at)), given == null ? standIn(own.get(at)) : given);
        }
        Plan plan = Plans.extend(input.plan(), added);
        branches.add(new BoundRelation(plan, Plans.concat(own, added.keySet())));
      }
      return new Widened(BoundRelation.union(branches, outputs), companions);
    }
  }

  /** Adds to a scan the companions that its source has. */
  private Map<Variable, Variable> widen(
      List<Variable> outputs, List<Integer> positions, Map<Integer, Integer> available) {
    Map<Variable, Variable> companions = new LinkedHashMap<>();
    for (int at = 0, count = outputs.size(); at < count; at++) {
      Integer position = available.get(positions.get(at));
      if (position != null) {
        positions.add(position);
        outputs.add(companions.computeIfAbsent(outputs.get(at), this::newCompanion));
      }
    }
    return companions;
  }

  private Widened through(With with) {
    Widened definition = carry(with.definition());
    List<Variable> columns = new ArrayList<>(with.columns());
    Map<Integer, Integer> positions = new HashMap<>();
    for (int at = 0; at < with.columns().size(); at++) {
      Variable companion = definition.companions().get(columns.get(at));
      if (companion != null) {
        positions.put(at, columns.size());
        columns.add(companion);
      }
    }
    shared.put(with.id(), positions);
    Widened body = carry(with.body());
    return new Widened(
        new With(with.id(), with.name(), definition.plan(), columns, body.plan()),
        body.companions());
  }

  /** The rows of a group may have several companions of its key, any of which will do. */
  private Map<Variable, Variable> leastOfEach(
      List<Variable> keys, Map<Variable, Variable> below, List<AggregateCall> calls) {
    Map<Variable, Variable> companions = new LinkedHashMap<>();
    for (Variable key : keys) {
      Variable companion = below.get(key);
      if (companion != null) {
        Variable least = companions.computeIfAbsent(key, this::newCompanion);
        calls.add(AggregateCall.of(least, StandardFunction.MIN, List.of(companion)));
      }
    }
    return companions;
  }
}
