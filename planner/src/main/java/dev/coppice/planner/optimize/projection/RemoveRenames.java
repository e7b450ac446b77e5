package dev.coppice.planner.optimize.projection;

import dev.coppice.planner.expression.Expression;
import dev.coppice.planner.expression.Variable;
import dev.coppice.planner.expression.WindowFrame;
import dev.coppice.planner.plan.Aggregate;
import dev.coppice.planner.plan.AggregateCall;
import dev.coppice.planner.plan.Filter;
import dev.coppice.planner.plan.GroupingSets;
import dev.coppice.planner.plan.Join;
import dev.coppice.planner.plan.Plan;
import dev.coppice.planner.plan.Project;
import dev.coppice.planner.plan.Recursion;
import dev.coppice.planner.plan.Sort;
import dev.coppice.planner.plan.Union;
import dev.coppice.planner.plan.Window;
import dev.coppice.planner.plan.WindowCall;
import dev.coppice.planner.plan.With;
import dev.coppice.planner.plan.build.Expressions;
import dev.coppice.planner.plan.build.Plans;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;

/**
 * Calls each column by the variable that first defines it, and drops the projections that then
 * compute nothing. Afterwards no projection stands between joins just to rename their columns.
 */
public final class RemoveRenames {
  private final Map<Variable, Variable> originals = new HashMap<>();

  /** The variable that stands for this one in the plan that {@link #apply} returned. */
  public Variable original(Variable variable) {
    return originals.getOrDefault(variable, variable);
  }

  public Plan apply(Plan step) {
    Plan plan = Plans.mapInputs(step, this::apply);
    if (plan instanceof Project project) {
      return withoutRenames(project);
    } else if (plan instanceof Filter filter) {
      return new Filter(filter.input(), renamed(filter.condition()));
    } else if (plan instanceof Join join) {
      return Plans.join(
          join.kind(), join.left(), join.right(), renamed(join.residual()), join.mark());
    } else if (plan instanceof Aggregate aggregate) {
      return new Aggregate(
          aggregate.input(),
          originals(aggregate.keys()).stream().distinct().toList(),
          aggregate.calls().stream().map(this::renamed).toList());
    } else if (plan instanceof GroupingSets grouping) {
      return renamed(grouping);
    } else if (plan instanceof Window window) {
      return new Window(
          window.input(),
          originals(window.partitionBy()),
          renamed(window.order()),
          window.calls().stream().map(this::renamed).toList());
    } else if (plan instanceof Sort sort) {
      return new Sort(sort.input(), renamed(sort.keys()));
    } else if (plan instanceof Union union) {
      return renamed(union);
    } else if (plan instanceof Recursion recursion) {
      return new Recursion(
          recursion.id(), recursion.name(), renamed(recursion.union()), recursion.distinct());
    } else if (plan instanceof With with) {
      return new With(
          with.id(), with.name(), with.definition(), originals(with.columns()), with.body());
    }
    return plan;
  }

  private Plan withoutRenames(Project project) {
    Map<Variable, Expression> columns = new LinkedHashMap<>();
    for (int at = 0; at < project.outputs().size(); at++) {
      Variable output = project.outputs().get(at);
      Expression expression = renamed(project.expressions().get(at));
      if (expression instanceof Variable source && source.type().equals(output.type())) {
        originals.put(output, source);
        columns.put(source, source);
      } else {
        columns.put(output, expression);
      }
    }
    List<Variable> outputs = List.copyOf(columns.keySet());
    List<Expression> expressions = List.copyOf(columns.values());
    return expressions.equals(outputs)
        ? project.input()
        : new Project(project.input(), outputs, expressions);
  }

  private AggregateCall renamed(AggregateCall call) {
    return new AggregateCall(
        call.output(),
        call.function(),
        originals(call.arguments()),
        call.distinct(),
        call.filter() == null ? null : original(call.filter()),
        renamed(call.order()));
  }

  /** The keys keep their names: two may be one column, and a set have one without the other. */
  private Plan renamed(GroupingSets grouping) {
    List<Variable> outputs = new ArrayList<>(grouping.input().outputs());
    List<Expression> values = new ArrayList<>(outputs);
    for (Variable key : grouping.keys()) {
      if (!outputs.contains(key)) {
        outputs.add(key);
        values.add(original(key));
      }
    }
    return new GroupingSets(
        new Project(grouping.input(), outputs, values),
        grouping.keys(),
        grouping.keyOutputs(),
        grouping.sets(),
        grouping.setNumber(),
        grouping.calls().stream().map(this::renamed).toList());
  }

  private Union renamed(Union union) {
    return new Union(
        union.inputs(), union.columns().stream().map(this::originals).toList(), union.outputs());
  }

  private List<Sort.Key> renamed(List<Sort.Key> order) {
    return order.stream()
        .map(key -> new Sort.Key(original(key.column()), key.descending(), key.nullsFirst()))
        .toList();
  }

  private WindowCall renamed(WindowCall call) {
    WindowFrame frame = call.frame();
    return new WindowCall(
        renamed(call.call()),
        new WindowFrame(
            frame.unit(), renamed(frame.start()), renamed(frame.end()), frame.exclusion()),
        call.ignoresNulls());
  }

  private WindowFrame.Edge renamed(WindowFrame.Edge edge) {
    return edge.offset() == null
        ? edge
        : new WindowFrame.Edge(edge.side(), original(edge.offset()));
  }

  private Expression renamed(Expression expression) {
    return Expressions.substitute(expression, originals);
  }

  private List<Variable> originals(List<Variable> variables) {
    return variables.stream().map(this::original).toList();
  }
}
