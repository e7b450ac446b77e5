package dev.coppice.planner.view.definition;

import com.google.common.collect.Lists;
import dev.coppice.planner.expression.Call;
import dev.coppice.planner.expression.Case;
import dev.coppice.planner.expression.Comparison;
import dev.coppice.planner.expression.Expression;
import dev.coppice.planner.expression.Literal;
import dev.coppice.planner.expression.Variable;
import dev.coppice.planner.function.FunctionTrait;
import dev.coppice.planner.optimize.predicate.ColumnEquivalences;
import dev.coppice.planner.prune.ColumnConditions;
import dev.coppice.storage.core.set.RangeSet;
import dev.coppice.storage.core.type.DataType;
import dev.coppice.storage.core.type.TypeKind;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** Decides whether a condition is true in every row that meets some other conditions. */
public final class PredicateImplication {
  private final List<Expression> conjuncts;
  private final ColumnEquivalences equivalences = new ColumnEquivalences();
  private final Set<Expression> known;

  public PredicateImplication(List<Expression> conjuncts) {
    this.conjuncts = conjuncts;
    conjuncts.forEach(equivalences::add);
    known = conjuncts.stream().map(this::canonical).collect(Collectors.toSet());
  }

  /** The columns that have the value of this one, itself among them. */
  public List<Variable> equalTo(Variable column) {
    return equivalences.classOf(column);
  }

  /** One spelling for expressions that are sure to have the same value and type. */
  public Expression canonical(Expression expression) {
    return expression.rewrite(
        node -> {
          if (node instanceof Variable column) {
            return equivalentsOf(column).min(Comparator.comparingInt(Variable::id)).orElse(column);

          } else if (node instanceof Case choice) {
            return withPlainNull(choice);
          }
          List<Expression> operands = node.operands();
          if (operands.size() != 2 || operands.get(0).hashCode() <= operands.get(1).hashCode()) {
            return node;
          }
          return node instanceof Comparison comparison
              ? comparison.mirrored()
              : commutes(node) ? node.withOperands(Lists.reverse(operands)) : node;
        });
  }

  private static Expression withPlainNull(Case choice) {
    return choice.otherwise() instanceof Literal literal && literal.value() == null
        ? new Case(choice.branches(), new Literal(null, DataType.NULL), choice.type())
        : choice;
  }

  private static boolean commutes(Expression node) {
    return node instanceof Call call
        && call.type().isNumber()
        && call.function().is(FunctionTrait.COMMUTATIVE);
  }

  /** Equal doubles can still differ, as 0 and -0 do. */
  private Stream<Variable> equivalentsOf(Variable column) {
    return equalTo(column).stream()
        .filter(other -> other.type().equals(column.type()))
        .filter(other -> other.equals(column) || other.type().kind() != TypeKind.DOUBLE);
  }

  public boolean implies(Expression conjunct) {
    Optional<List<Variable>> pair = ColumnEquivalences.equatedBy(conjunct);
    if (pair.isPresent()) {
      return equalTo(pair.get().get(0)).contains(pair.get().get(1));
    }
    return known.contains(canonical(conjunct))
        || ColumnConditions.columnOf(conjunct)
            .filter(column -> holdsOnly(column, conjunct))
            .isPresent();
  }

  private boolean holdsOnly(Variable column, Expression condition) {
    RangeSet wanted = ColumnConditions.literalValuesOf(condition, column.type()).orElse(null);
    if (wanted == null) {
      return false;
    }
    List<Variable> equivalents = equivalentsOf(column).toList();
    List<RangeSet> sets = new ArrayList<>();
    sets.add(wanted.complement());
    sets.add(RangeSet.all(column.type()).withNull(equalTo(column).size() == 1));
    for (Expression conjunct : conjuncts) {
      if (ColumnConditions.columnOf(conjunct).filter(equivalents::contains).isPresent()) {
        ColumnConditions.literalValuesOf(conjunct, column.type()).ifPresent(sets::add);
      }
    }
    return RangeSet.intersection(column.type(), sets).isEmpty();
  }
}
