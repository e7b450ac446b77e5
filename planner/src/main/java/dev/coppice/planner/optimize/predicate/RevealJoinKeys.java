package dev.coppice.planner.optimize.predicate;

import dev.coppice.planner.expression.Case;
import dev.coppice.planner.expression.Comparison;
import dev.coppice.planner.expression.Comparison.Operator;
import dev.coppice.planner.expression.Expression;
import dev.coppice.planner.expression.IsNull;
import dev.coppice.planner.expression.Literal;
import dev.coppice.planner.expression.Logical;
import dev.coppice.planner.expression.Not;
import dev.coppice.planner.plan.Join;
import dev.coppice.planner.plan.analysis.FailureAnalysis;
import dev.coppice.planner.plan.analysis.JoinLookup;
import dev.coppice.planner.plan.build.Expressions;
import dev.coppice.planner.plan.build.Plans;
import dev.coppice.planner.plan.join.JoinKind;
import dev.coppice.planner.prune.RuntimeFilterRoute;
import dev.coppice.storage.core.type.TypeKind;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Set;
import java.util.function.UnaryOperator;

/**
 * Restates the terms of a join's condition that hide an equality of its two sides, as generated SQL
 * often does. The new term is true for the same pairs, but may be false where the old is unknown.
 *
 * <pre>
 * a = b OR (a IS NULL AND b IS NULL)      becomes    a IS NOT DISTINCT FROM b
 * DECODE(a, b, 1, 0) = 1                  becomes    a IS NOT DISTINCT FROM b
 * a = COALESCE(b, a)                      becomes    a = b OR (b IS NULL AND a = a)
 * </pre>
 */
record RevealJoinKeys(Join join, FoldConstants folder) {
  /** Each branch of a CASE repeats the conditions before it. */
  private static final int LARGEST_TERM = 100;

  /** The conjuncts of the same condition. */
  List<Expression> apply(List<Expression> terms) {
    return join.kind() == JoinKind.MARK_IN
        ? terms
        : terms.stream().flatMap(term -> restated(term).stream()).toList();
  }

  private List<Expression> restated(Expression term) {
    if (!readsBoth(term)
        || ExtractJoinKeys.keyOf(term, join.left(), join.right()).isPresent()
        || term.flatten().count() > LARGEST_TERM) {
      return List.of(term);
    }
    Expression plain = whenTrue(term);
    if (plain.equals(term)) {
      return Plans.concat(
          new SolveDifferences(join, folder.functions()).impliedBy(term), List.of(term));
    }
    List<Expression> terms = Logical.conjuncts(folder.fold(plain));
    boolean hasKey =
        JoinLookup.alternatives(terms, join.right().outputs()::contains, false, false).stream()
            .anyMatch(lookup -> !lookup.keys().isEmpty());
    return hasKey ? terms : List.of(term);
  }

  private boolean readsBoth(Expression value) {
    return !Plans.covers(join.left(), value) && !Plans.covers(join.right(), value);
  }

  private Expression whenTrue(Expression term) {
    if (term instanceof Logical logical) {
      List<Expression> operands = logical.operands().stream().map(this::whenTrue).toList();
      return logical.connective() == Logical.Connective.AND ? all(operands) : any(operands);
    } else if (term instanceof Literal) {
      return term.equals(Literal.TRUE) ? term : Literal.FALSE;
    } else if (FailureAnalysis.canFail(term) || !readsBoth(term)) {
      return term;
    } else if (term instanceof Case choice) {
      return byBranch(choice, UnaryOperator.identity());
    } else if (term instanceof IsNull test && isStrict(test.operand())) {
      return Logical.or(test.operand().operands().stream().<Expression>map(IsNull::new).toList());
    }
    return term instanceof Comparison test ? whenTrue(test) : term;
  }

  private Expression whenTrue(Comparison written) {
    for (Comparison test : List.of(written, written.mirrored())) {
      if (test.right().equals(Literal.TRUE)
          && (test.operator() == Operator.EQUAL || test.operator() == Operator.NOT_DISTINCT)) {
        return whenTrue(test.left());
      } else if (test.left() instanceof Case choice && readsBoth(choice) && keepsValues(choice)) {
        return byBranch(
            choice, result -> folder.fold(new Comparison(test.operator(), result, test.right())));
      }
    }
    return written;
  }

  private static boolean keepsValues(Case choice) {
    return choice.results().stream()
        .allMatch(
            result ->
                result.type().kind() == TypeKind.NULL
                    || RuntimeFilterRoute.comparesExactly(result.type(), choice.type()));
  }

  /** Where some branch is taken, and its result passes a test. */
  private Expression byBranch(Case choice, UnaryOperator<Expression> test) {
    List<Expression> options = new ArrayList<>();
    List<Expression> passedOver = new ArrayList<>();
    Case.When otherwise = new Case.When(Literal.TRUE, choice.otherwise());
    for (Case.When branch : Plans.concat(choice.branches(), List.of(otherwise))) {
      Expression passes = whenTrue(test.apply(branch.result()));
      if (!passes.equals(Literal.FALSE)) {
        options.add(all(Plans.concat(passedOver, List.of(whenTrue(branch.condition()), passes))));
      }
      if (!passes.equals(Literal.TRUE)) {
        passedOver.add(
            branch.condition() instanceof Not not && not.operand() instanceof IsNull isNull
                ? whenTrue(isNull)
                : new Not(Expressions.same(branch.condition(), Literal.TRUE)));
      }
    }
    return any(options);
  }

  /** Their conjunction, without the tests for NULL that the others imply. */
  private static Expression all(List<Expression> operands) {
    List<Expression> terms = Logical.conjuncts(Logical.and(operands));
    return terms.stream().anyMatch(FailureAnalysis::canFail)
        ? Logical.and(terms)
        : Logical.and(terms.stream().filter(term -> !isImplied(term, terms)).toList());
  }

  private static boolean isImplied(Expression term, List<Expression> terms) {
    if (term instanceof Not not && not.operand() instanceof IsNull test) {
      return terms.stream()
          .anyMatch(
              other ->
                  other.equals(test.operand())
                      || (isStrict(other) && other.operands().contains(test.operand())));
    }
    return term instanceof Logical or && !Collections.disjoint(or.operands(), terms);
  }

  /** Their disjunction, in which an equality absorbs the case that both sides are NULL. */
  private static Expression any(List<Expression> operands) {
    List<Expression> options = new ArrayList<>(Logical.disjuncts(Logical.or(operands)));
    if (options.size() > 2 && options.stream().anyMatch(FailureAnalysis::canFail)) {
      return Logical.or(options);
    }
    for (Expression option : List.copyOf(options)) {
      if (option instanceof Comparison test && test.operator() == Operator.EQUAL) {
        Set<Expression> bothNull =
            Set.copyOf(List.of(new IsNull(test.left()), new IsNull(test.right())));
        if (options.removeIf(other -> bothNull.equals(Set.copyOf(Logical.conjuncts(other))))) {
          options.set(options.indexOf(option), Expressions.same(test.left(), test.right()));
        }
      }
    }
    return Logical.or(options);
  }

  private static boolean isStrict(Expression term) {
    return term instanceof Comparison test && test.operator() != Operator.NOT_DISTINCT;
  }
}
