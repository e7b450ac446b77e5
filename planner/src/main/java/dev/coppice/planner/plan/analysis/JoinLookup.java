package dev.coppice.planner.plan.analysis;

import com.google.common.collect.Lists;
import dev.coppice.planner.expression.Comparison;
import dev.coppice.planner.expression.Comparison.Operator;
import dev.coppice.planner.expression.Expression;
import dev.coppice.planner.expression.IsNull;
import dev.coppice.planner.expression.Lenient;
import dev.coppice.planner.expression.Let;
import dev.coppice.planner.expression.Literal;
import dev.coppice.planner.expression.Logical;
import dev.coppice.planner.expression.Not;
import dev.coppice.planner.expression.Recheck;
import dev.coppice.planner.expression.Variable;
import dev.coppice.planner.plan.Join;
import dev.coppice.planner.plan.join.Inequality;
import dev.coppice.planner.plan.join.JoinKey;
import dev.coppice.storage.core.type.TypeKind;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.function.Predicate;
import java.util.stream.Stream;

/**
 * The terms of a join's condition, sorted by how they spare it pairs. A term with an OR, such as
 * {@code l.email = r.email OR l.phone = r.phone}, makes several {@linkplain #alternatives
 * alternative} lookups.
 *
 * <p>Keys and bounds are computed ahead of their guards. If one fails, the lookup is of no use.
 *
 * @param keys the equalities among the terms
 * @param bounds up to two inequalities, by which the rows of one key are searched
 * @param onLeft what a left row must satisfy to have any match; it never fails
 * @param onRight the same for a right row
 * @param rest what remains to be tested on each pair, if the bounds are not searched
 */
public record JoinLookup(
    List<JoinKey> keys,
    List<Bound> bounds,
    Expression onLeft,
    Expression onRight,
    List<Expression> rest) {
  /** Each alternative has a hash table of its own. */
  private static final int MOST_ALTERNATIVES = 16;

  /**
   * An inequality, which may also be satisfied by a NULL, as in {@code l.day < r.until OR r.until
   * IS NULL}.
   */
  public record Bound(
      Expression term, Inequality inequality, boolean admitsLeftNull, boolean admitsRightNull) {}

  /** Sorts the terms of a condition. The predicate tells the columns of the right input. */
  public static JoinLookup of(List<Expression> terms, Predicate<Variable> isRight) {
    Sides sides = new Sides(isRight);
    List<JoinKey> keys = new ArrayList<>();
    List<Bound> bounds = new ArrayList<>();
    List<Expression> onLeft = new ArrayList<>();
    List<Expression> onRight = new ArrayList<>();
    List<Expression> rest = new ArrayList<>();
    for (Expression term : sides.spelledOut(terms)) {
      Optional<JoinKey> key = sides.keyOf(term);
      key.ifPresent(keys::add);
      sides.boundOf(term).ifPresent(bounds::add);
      boolean isOneSided = !sides.readsBoth(term) && !(term instanceof Recheck);
      if (isOneSided) {
        (sides.readsRight(term) ? onRight : onLeft).add(FailureAnalysis.lenient(term));
      }
      if (key.isEmpty() && (!isOneSided || FailureAnalysis.canFail(term))) {
        rest.add(term);
      }
    }
    return new JoinLookup(keys, narrowest(bounds), Logical.and(onLeft), Logical.and(onRight), rest);
  }

  /**
   * Lookups that together find the pairs which satisfy the terms.
   *
   * @param hasKeys whether the join has keys beside these terms
   * @param once whether no pair may be found by two of them
   */
  public static List<JoinLookup> alternatives(
      List<Expression> terms, Predicate<Variable> isRight, boolean hasKeys, boolean once) {
    return new Splitter(new Sides(isRight), hasKeys, once)
        .split(terms, MOST_ALTERNATIVES).stream().map(each -> of(each, isRight)).toList();
  }

  /** The alternatives of a join's residual. */
  public static List<JoinLookup> alternatives(Join join) {
    return alternatives(
        Logical.conjuncts(join.residual()),
        Set.copyOf(join.right().outputs())::contains,
        !join.keys().isEmpty(),
        join.kind().returnsPairs());
  }

  /** A lookup by keys alone. */
  public static JoinLookup byKeys(List<JoinKey> keys) {
    return new JoinLookup(keys, List.of(), Literal.TRUE, Literal.TRUE, List.of());
  }

  /** What it finds its pairs by: its keys and bounds, or else its terms on one side. */
  public Expression access() {
    List<Expression> terms = new ArrayList<>();
    keys.forEach(key -> terms.add(key.asComparison()));
    bounds.forEach(bound -> terms.add(bound.inequality.asComparison()));
    return terms.isEmpty() ? Logical.and(onLeft, onRight) : Logical.and(terms);
  }

  /** What remains to be tested on the pairs that lie within the bounds. */
  public List<Expression> restWithinBounds() {
    List<Expression> searched = bounds.stream().map(Bound::term).toList();
    return rest.stream().filter(term -> !searched.contains(term)).toList();
  }

  /** The two ends of a range, if there are such; a lower bound comes first. */
  private static List<Bound> narrowest(List<Bound> bounds) {
    List<Bound> best = bounds.subList(0, Math.min(2, bounds.size()));
    for (Bound low : Lists.reverse(bounds)) {
      for (Bound high : Lists.reverse(bounds)) {
        if (low.inequality.isLowerBound()
            && !high.inequality.isLowerBound()
            && (low.inequality.left().equals(high.inequality.left())
                || low.inequality.right().equals(high.inequality.right()))) {
          best = List.of(low, high);
        }
      }
    }
    return best;
  }

  /** Recognizes the terms that relate the two inputs. */
  private record Sides(Predicate<Variable> isRight) {
    boolean readsRight(Expression value) {
      return value.contains(node -> node instanceof Variable column && isRight.test(column));
    }

    boolean readsLeft(Expression value) {
      return value.contains(node -> node instanceof Variable column && !isRight.test(column));
    }

    boolean readsBoth(Expression value) {
      return readsLeft(value) && readsRight(value);
    }

    /** The conjuncts, without an IS TRUE or a shared operand that would hide them. */
    List<Expression> spelledOut(List<Expression> terms) {
      List<Expression> plain = new ArrayList<>();
      for (Expression term : Logical.conjuncts(Logical.and(terms))) {
        if (term instanceof Let let && readsBoth(let) && !readsBoth(let.value())) {
          plain.addAll(Logical.conjuncts(let.bodyOver(let.value())));
        } else if (term instanceof Comparison test
            && test.operator() == Operator.NOT_DISTINCT
            && test.right().equals(Literal.TRUE)) {
          plain.addAll(spelledOut(List.of(test.left())));
        } else {
          plain.add(term);
        }
      }
      return plain;
    }

    /** A comparison of the left input with the right, in that order. */
    Optional<Comparison> facing(Expression term) {
      if (!(term instanceof Comparison test)
          || test.operands().stream()
              .anyMatch(each -> readsBoth(each) || each.type().kind() == TypeKind.NULL)) {
        return Optional.empty();
      }
      return Stream.of(test, test.mirrored())
          .filter(each -> readsLeft(each.left()) && readsRight(each.right()))
          .findFirst();
    }

    Optional<JoinKey> keyOf(Expression term) {
      return facing(Lenient.conditionOf(term))
          .filter(test -> Set.of(Operator.EQUAL, Operator.NOT_DISTINCT).contains(test.operator()))
          .map(
              test ->
                  new JoinKey(
                      test.left(), test.right(), test.operator() == Operator.NOT_DISTINCT, null));
    }

    Optional<Bound> boundOf(Expression term) {
      List<Expression> others = new ArrayList<>(Logical.disjuncts(Lenient.conditionOf(term)));
      Expression first = others.stream().filter(this::readsBoth).findFirst().orElse(term);
      Comparison test = facing(first).orElse(null);
      if (test == null || test.operator() == test.operator().mirrored()) {
        return Optional.empty();
      }
      others.remove(first);
      Bound bound =
          new Bound(
              term,
              new Inequality(test.left(), test.operator(), test.right(), null),
              others.remove(new IsNull(test.left())),
              others.remove(new IsNull(test.right())));
      return others.isEmpty() ? Optional.of(bound) : Optional.empty();
    }
  }

  /** Multiplies out those ORs of a condition that have something to look up in each option. */
  private record Splitter(Sides sides, boolean hasKeys, boolean once) {
    List<List<Expression>> split(List<Expression> given, int most) {
      List<Expression> terms = sides.spelledOut(given);
      boolean isKeyed = hasKeys || terms.stream().anyMatch(term -> sides.keyOf(term).isPresent());
      boolean isBounded = terms.stream().anyMatch(term -> sides.boundOf(term).isPresent());
      int chosen = -1;
      List<Expression> options = List.of();
      for (int at = 0; at < terms.size() && !relatesSides(options); at++) {
        List<Expression> own = optionsOf(terms.get(at), !once && !isBounded);
        if (own.size() > 1 && own.size() <= most && (relatesSides(own) || !isKeyed)) {
          chosen = at;
          options = own;
        }
      }
      if (chosen < 0) {
        return List.of(terms);
      }
      // An option takes the OR's place, after the tests that keep it from pairs found before.
      boolean excludes = once || options.stream().anyMatch(FailureAnalysis::canFail);
      List<Expression> before = new ArrayList<>(terms.subList(0, chosen));
      List<List<Expression>> alternatives = new ArrayList<>();
      for (Expression option : options) {
        List<Expression> alternative = new ArrayList<>(before);
        alternative.add(option);
        alternative.addAll(terms.subList(chosen + 1, terms.size()));
        alternatives.addAll(split(alternative, most / options.size()));
        if (excludes) {
          before.add(new Not(new Comparison(Operator.NOT_DISTINCT, option, Literal.TRUE)));
        }
      }
      return alternatives;
    }

    /**
     * The options of an OR, or none. A join that asks only whether there is a match also takes
     * {@code <>} for {@code <} or {@code >}.
     */
    private List<Expression> optionsOf(Expression term, boolean splitsUnequal) {
      if (!sides.readsBoth(term) || sides.boundOf(term).isPresent()) {
        return List.of();
      }
      Comparison test = sides.facing(term instanceof Not not ? not.operand() : term).orElse(null);
      if (test != null) {
        Operator unequal = term instanceof Not ? Operator.NOT_DISTINCT : Operator.NOT_EQUAL;
        return splitsUnequal && test.operator() == unequal ? waysToDiffer(test) : List.of();
      }
      List<Expression> options = Logical.disjuncts(Lenient.conditionOf(term));
      boolean suits =
          options.size() > 1
              && options.stream().allMatch(this::narrows)
              && (!(term instanceof Lenient) || options.stream().allMatch(this::failsOnlyInKeys));
      return suits ? options : List.of();
    }

    private static List<Expression> waysToDiffer(Comparison test) {
      List<Expression> ways = new ArrayList<>();
      ways.add(new Comparison(Operator.LESS, test.left(), test.right()));
      ways.add(new Comparison(Operator.GREATER, test.left(), test.right()));
      if (test.operator() == Operator.NOT_DISTINCT) {
        ways.add(Logical.and(new IsNull(test.left()), Not.isNull(test.right())));
        ways.add(Logical.and(Not.isNull(test.left()), new IsNull(test.right())));
      }
      return ways;
    }

    private boolean narrows(Expression option) {
      return sides.spelledOut(List.of(option)).stream()
          .anyMatch(
              term ->
                  !sides.readsBoth(term) || isSearched(term) || !optionsOf(term, !once).isEmpty());
    }

    /** Keys are computed for all rows first, and then cannot fail on a pair. */
    private boolean failsOnlyInKeys(Expression option) {
      return Logical.conjuncts(option).stream()
          .allMatch(term -> !FailureAnalysis.canFail(term) || sides.keyOf(term).isPresent());
    }

    private boolean relatesSides(List<Expression> options) {
      return sides.spelledOut(options).stream().anyMatch(this::isSearched);
    }

    private boolean isSearched(Expression term) {
      return sides.keyOf(term).isPresent() || sides.boundOf(term).isPresent();
    }
  }
}
