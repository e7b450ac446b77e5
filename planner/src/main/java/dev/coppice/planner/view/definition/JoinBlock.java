package dev.coppice.planner.view.definition;

import dev.coppice.planner.expression.Expression;
import dev.coppice.planner.expression.Literal;
import dev.coppice.planner.expression.Logical;
import dev.coppice.planner.expression.Variable;
import dev.coppice.planner.plan.Filter;
import dev.coppice.planner.plan.Join;
import dev.coppice.planner.plan.Plan;
import dev.coppice.planner.plan.Project;
import dev.coppice.planner.plan.Scan;
import dev.coppice.planner.plan.build.Expressions;
import dev.coppice.planner.plan.build.Plans;
import dev.coppice.planner.plan.join.JoinKind;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * The joins, filters and projections below an aggregate, laid flat: the rows of the product of the
 * inputs, with each attachment applied in turn, for which all the conjuncts hold.
 *
 * @param inputs scans, and subplans that are not looked into
 * @param computed the columns that the projections made, in terms of those of the inputs
 */
public record JoinBlock(
    List<Plan> inputs,
    List<Attachment> attachments,
    List<Expression> conjuncts,
    Map<Variable, Expression> computed) {

  /** Nested subqueries could otherwise double an expression at each level. */
  private static final int LARGEST_INLINED = 4096;

  /**
   * A join that is not an inner one. It does something to each row, whatever the other rows are.
   */
  public record Attachment(
      JoinKind kind, Plan input, List<Expression> on, @Nullable Variable mark) {
    boolean isOptionalTable() {
      return kind == JoinKind.LEFT && input instanceof Scan;
    }
  }

  public static JoinBlock of(Plan plan) {
    if (plan instanceof Filter filter) {
      JoinBlock below = of(filter.input());
      return below.with(List.of(), below.conjunctsOf(filter.condition()), Map.of());
    } else if (plan instanceof Project project) {
      return of(project.input()).projected(project).orElseGet(() -> opaque(plan));
    } else if (plan instanceof Join join) {
      return switch (join.kind()) {
        case INNER -> of(join.left()).joined(of(join.right()), join.residual());
        case RIGHT -> of(join.right()).attached(JoinKind.LEFT, join.left(), join);
        case FULL, RIGHT_SEMI, RIGHT_ANTI -> opaque(plan);
        default -> of(join.left()).attached(join.kind(), join.right(), join);
      };
    }
    return opaque(plan);
  }

  private static JoinBlock opaque(Plan plan) {
    return new JoinBlock(List.of(plan), List.of(), List.of(), Map.of());
  }

  /** What a column that the plan gave is. */
  public Expression valueOf(Expression expression) {
    return Expressions.substitute(expression, computed);
  }

  /** The same rows as a plan again, with all the columns of the inputs. */
  public Plan toPlan() {
    Plan plan = inputs.get(0);
    for (Plan input : inputs.subList(1, inputs.size())) {
      plan = Plans.join(JoinKind.INNER, plan, input, Literal.TRUE, null);
    }
    for (Attachment each : attachments) {
      plan = Plans.join(each.kind(), plan, each.input(), Logical.and(each.on()), each.mark());
    }
    return Plans.filter(plan, conjuncts);
  }

  /** The tables of inner joins and then those of left joins. */
  public List<Scan> tables() {
    return Stream.concat(
            inputs.stream(),
            attachments.stream().filter(Attachment::isOptionalTable).map(Attachment::input))
        .filter(Scan.class::isInstance)
        .map(Scan.class::cast)
        .toList();
  }

  /** The condition of a table's left join; empty if its join is an inner one. */
  public Optional<List<Expression>> optionalOn(Scan table) {
    return attachments.stream()
        .filter(each -> each.input().equals(table))
        .map(Attachment::on)
        .findFirst();
  }

  private List<Expression> conjunctsOf(Expression condition) {
    return Logical.conjuncts(valueOf(condition));
  }

  private Optional<JoinBlock> projected(Project project) {
    Map<Variable, Expression> made = new HashMap<>();
    for (int at = 0; at < project.outputs().size(); at++) {
      Variable output = project.outputs().get(at);
      Expression value = Expressions.as(valueOf(project.expressions().get(at)), output.type());
      if (value.flatten().count() > LARGEST_INLINED) {
        return Optional.empty();
      }
      made.put(output, value);
    }
    return Optional.of(with(List.of(), List.of(), made));
  }

  private JoinBlock joined(JoinBlock other, Expression condition) {
    JoinBlock both =
        new JoinBlock(Plans.concat(inputs, other.inputs), attachments, conjuncts, computed)
            .with(other.attachments, other.conjuncts, other.computed);
    return both.with(List.of(), both.conjunctsOf(condition), Map.of());
  }

  private JoinBlock attached(JoinKind kind, Plan input, Join join) {
    JoinBlock right = of(input);
    // A filter of the table is part of the condition, but a computed column would escape the NULLs.
    boolean isTable =
        kind == JoinKind.LEFT
            && right.inputs.size() == 1
            && right.attachments.isEmpty()
            && right.computed.values().stream().allMatch(Variable.class::isInstance);
    JoinBlock table = isTable ? right : opaque(input);
    JoinBlock both = with(List.of(), List.of(), table.computed);
    List<Expression> on = Plans.concat(table.conjuncts, both.conjunctsOf(join.residual()));
    return both.with(
        List.of(new Attachment(kind, table.inputs.get(0), on, join.mark())), List.of(), Map.of());
  }

  private JoinBlock with(
      List<Attachment> moreAttachments,
      List<Expression> moreConjuncts,
      Map<Variable, Expression> moreComputed) {
    Map<Variable, Expression> all = new HashMap<>(computed);
    all.putAll(moreComputed);
    return new JoinBlock(
        inputs,
        Plans.concat(attachments, moreAttachments),
        Plans.concat(conjuncts, moreConjuncts),
        all);
  }
}
