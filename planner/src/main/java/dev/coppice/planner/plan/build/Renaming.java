package dev.coppice.planner.plan.build;

import dev.coppice.planner.budget.PlanningBudget;
import dev.coppice.planner.expression.Expression;
import dev.coppice.planner.expression.Variable;
import dev.coppice.planner.expression.WindowFrame;
import dev.coppice.planner.plan.Aggregate;
import dev.coppice.planner.plan.AggregateCall;
import dev.coppice.planner.plan.FileScan;
import dev.coppice.planner.plan.Filter;
import dev.coppice.planner.plan.Generate;
import dev.coppice.planner.plan.GroupingSets;
import dev.coppice.planner.plan.Join;
import dev.coppice.planner.plan.Limit;
import dev.coppice.planner.plan.Plan;
import dev.coppice.planner.plan.Project;
import dev.coppice.planner.plan.Recursion;
import dev.coppice.planner.plan.Scan;
import dev.coppice.planner.plan.Series;
import dev.coppice.planner.plan.SharedScan;
import dev.coppice.planner.plan.Sort;
import dev.coppice.planner.plan.SystemScan;
import dev.coppice.planner.plan.Union;
import dev.coppice.planner.plan.ValueRows;
import dev.coppice.planner.plan.Window;
import dev.coppice.planner.plan.WindowCall;
import dev.coppice.planner.plan.With;
import dev.coppice.planner.plan.analysis.PlanSize;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.UnaryOperator;
import org.jspecify.annotations.Nullable;

/** Puts other variables in place of those of a plan that is not yet optimized. */
public final class Renaming {
  private final UnaryOperator<Variable> rename;
  private final Map<Integer, Integer> sharedIds = new HashMap<>();

  public Renaming(UnaryOperator<Variable> rename) {
    this.rename = rename;
  }

  /** The same query again. It defines new variables, and reads the same ones from outside. */
  public static BoundRelation copy(BoundRelation original, Variables variables) {
    PlanSize size = PlanSize.of(original.plan());
    PlanningBudget.descend(size.depth() / 6);
    PlanningBudget.add(size.steps(), size.parts());
    Map<Variable, Variable> copies = new HashMap<>();
    Renaming renaming = new Renaming(variable -> copies.getOrDefault(variable, variable));
    for (Plan step : original.plan().flatten().toList()) {
      step.outputs().forEach(column -> copies.computeIfAbsent(column, variables::copyOf));
      if (step instanceof With with) {
        renaming.sharedIds.put(with.id(), variables.newSharedId());
      } else if (step instanceof Recursion recursion) {
        renaming.sharedIds.put(recursion.id(), variables.newSharedId());
      }
    }
    return new BoundRelation(
        renaming.deep(original.plan()), renaming.of(original.fields()), original.names());
  }

  /** Every variable that this one step reads or defines. */
  public static Set<Variable> mentionsOf(Plan step) {
    Set<Variable> mentions = new LinkedHashSet<>();
    new Renaming(
            variable -> {
              mentions.add(variable);
              return variable;
            })
        .of(step);
    return mentions;
  }

  public Plan deep(Plan step) {
    return of(step.withInputs(step.inputs().stream().map(this::deep).toList()));
  }

  /** Renames one step, and leaves its inputs as they are. */
  public Plan of(Plan step) {
    if (step instanceof Filter filter) {
      return new Filter(filter.input(), of(filter.condition()));
    } else if (step instanceof Project project) {
      return new Project(project.input(), of(project.outputs()), values(project.expressions()));
    } else if (step instanceof Join join) {
      return Steps.join(
          join.kind(), join.left(), join.right(), of(join.residual()), orNull(join.mark()));
    } else if (step instanceof Aggregate group) {
      return new Aggregate(group.input(), of(group.keys()), calls(group.calls()));
    } else if (step instanceof GroupingSets group) {
      return new GroupingSets(
          group.input(),
          of(group.keys()),
          of(group.keyOutputs()),
          group.sets().stream().map(this::of).toList(),
          rename.apply(group.setNumber()),
          calls(group.calls()));
    } else if (step instanceof Window window) {
      return new Window(
          window.input(),
          of(window.partitionBy()),
          keys(window.order()),
          window.calls().stream()
              .map(each -> new WindowCall(of(each.call()), of(each.frame()), each.ignoresNulls()))
              .toList());
    } else if (step instanceof Sort sort) {
      return new Sort(sort.input(), keys(sort.keys()));
    } else if (step instanceof Union union) {
      return union(union);
    } else if (step instanceof Generate each) {
      return new Generate(
          each.input(), rename.apply(each.output()), each.source(), each.sequence());
    } else if (step instanceof With with) {
      return new With(
          idOf(with.id()), with.name(), with.definition(), of(with.columns()), with.body());
    } else if (step instanceof Recursion each) {
      return new Recursion(idOf(each.id()), each.name(), union(each.union()), each.distinct());
    }
    return step instanceof Limit ? step : leaf(step);
  }

  private Plan leaf(Plan step) {
    List<Variable> outputs = of(step.outputs());
    if (step instanceof Scan scan) {
      Map<Variable, Integer> positions = new LinkedHashMap<>();
      scan.positions().forEach((column, position) -> positions.put(rename.apply(column), position));
      return new Scan(
              scan.table(),
              scan.alias(),
              scan.partition(),
              positions,
              outputs,
              scan.restrictions(),
              scan.prunes(),
              scan.forcesBitmaps())
          .within(scan.viewSplit());
    } else if (step instanceof SharedScan scan) {
      return new SharedScan(idOf(scan.id()), scan.name(), outputs, scan.positions());
    } else if (step instanceof SystemScan scan) {
      return new SystemScan(scan.name(), scan.arguments(), outputs);
    } else if (step instanceof FileScan scan) {
      return new FileScan(scan.files(), scan.alias(), outputs, scan.positions());
    } else if (step instanceof Series series) {
      return new Series(outputs.get(0), series.first(), series.last(), series.step());
    }
    return new ValueRows(outputs, ((ValueRows) step).rows());
  }

  private int idOf(int id) {
    return sharedIds.getOrDefault(id, id);
  }

  private Union union(Union union) {
    return new Union(
        union.inputs(), union.columns().stream().map(this::of).toList(), of(union.outputs()));
  }

  public Expression of(Expression expression) {
    return expression.rewrite(
        each -> each instanceof Variable column ? rename.apply(column) : each);
  }

  public List<Variable> of(List<Variable> columns) {
    return columns.stream().map(rename).toList();
  }

  public AggregateCall of(AggregateCall call) {
    return new AggregateCall(
        rename.apply(call.output()),
        call.function(),
        of(call.arguments()),
        call.distinct(),
        orNull(call.filter()),
        keys(call.order()));
  }

  public WindowFrame of(WindowFrame frame) {
    return new WindowFrame(
        frame.unit(),
        new WindowFrame.Edge(frame.start().side(), orNull(frame.start().offset())),
        new WindowFrame.Edge(frame.end().side(), orNull(frame.end().offset())),
        frame.exclusion());
  }

  public List<Sort.Key> keys(List<Sort.Key> keys) {
    return keys.stream()
        .map(key -> new Sort.Key(rename.apply(key.column()), key.descending(), key.nullsFirst()))
        .toList();
  }

  private List<Expression> values(List<Expression> values) {
    return values.stream().map(this::of).toList();
  }

  private List<AggregateCall> calls(List<AggregateCall> calls) {
    return calls.stream().map(this::of).toList();
  }

  private @Nullable Variable orNull(@Nullable Variable column) {
    return column == null ? null : rename.apply(column);
  }
}
