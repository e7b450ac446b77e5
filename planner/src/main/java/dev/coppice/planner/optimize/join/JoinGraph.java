package dev.coppice.planner.optimize.join;

import static java.util.Objects.requireNonNull;

import dev.coppice.planner.estimate.Estimate;
import dev.coppice.planner.estimate.Estimator;
import dev.coppice.planner.estimate.Selectivity;
import dev.coppice.planner.expression.Expression;
import dev.coppice.planner.expression.Lenient;
import dev.coppice.planner.expression.Literal;
import dev.coppice.planner.expression.Logical;
import dev.coppice.planner.expression.Variable;
import dev.coppice.planner.optimize.predicate.ColumnEquivalences;
import dev.coppice.planner.optimize.predicate.ExtractJoinKeys;
import dev.coppice.planner.plan.Join;
import dev.coppice.planner.plan.Plan;
import dev.coppice.planner.plan.build.Plans;
import dev.coppice.planner.plan.join.Inequality;
import dev.coppice.planner.plan.join.JoinKey;
import dev.coppice.planner.plan.join.JoinKind;
import java.util.ArrayList;
import java.util.BitSet;
import java.util.Collections;
import java.util.Comparator;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.Function;
import java.util.stream.IntStream;

/** The inputs of a region of inner joins, and the conditions that link them. */
final class JoinGraph {
  private final List<Plan> relations;
  private final List<Expression> conjuncts;
  private final Estimator estimator;
  private final ColumnEquivalences equalColumns = new ColumnEquivalences();
  private final List<Edge> edges = new ArrayList<>();

  /** In each pair, the left relation should be the probe side where it meets the right one. */
  private final List<Pair> preferredOrders = new ArrayList<>();

  private final Map<Expression, Integer> predicateIds = new HashMap<>();

  /**
   * One condition, or all the keys between two relations.
   *
   * @param hashes whether it is an equality, or an OR of them
   * @param predicates what it says, by number. Equalities among one class of columns all say the
   *     same.
   */
  private record Edge(BitSet relations, double selectivity, boolean hashes, BitSet predicates) {}

  /**
   * Of the edges that say the same, the first counts: that of most keys, and then of fewest values.
   */
  private static final Comparator<Edge> PRECEDENCE =
      Comparator.comparingInt((Edge edge) -> edge.predicates.cardinality())
          .thenComparingDouble(Edge::selectivity)
          .reversed();

  private record Pair(int left, int right) {
    Pair mirrored() {
      return new Pair(/* left= */ right, /* right= */ left);
    }
  }

  JoinGraph(List<Plan> relations, List<Expression> stated, ProbeSidePreference.Rules preferences) {
    this.relations = relations;
    this.estimator = preferences.estimator();
    // From a.k = b.k and b.k = c.k, c can thin out a before either meets b.
    stated.forEach(equalColumns::add);
    conjuncts = new ArrayList<>(stated);
    for (Expression implied : equalColumns.impliedBeyond(stated)) {
      if (relationsOf(implied).cardinality() == 2) {
        conjuncts.add(implied);
      }
    }
    Map<Pair, List<JoinKey>> keys = new LinkedHashMap<>();
    Map<Pair, List<JoinKey>> ranges = new LinkedHashMap<>();
    for (Expression conjunct : conjuncts) {
      BitSet read = relationsOf(conjunct);
      if (read.cardinality() != 2) {
        connectByCondition(conjunct, read);
        continue;
      }
      Pair ends = new Pair(read.nextSetBit(0), read.length() - 1);
      Plan left = relations.get(ends.left);
      Plan right = relations.get(ends.right);
      ExtractJoinKeys.keyOf(conjunct, left, right)
          .ifPresentOrElse(
              key -> keys.computeIfAbsent(ends, unused -> new ArrayList<>()).add(key),
              () -> connectByCondition(conjunct, read));
      ExtractJoinKeys.inequalityOf(conjunct, left, right)
          .map(Inequality::asKey)
          .ifPresent(key -> ranges.computeIfAbsent(ends, unused -> new ArrayList<>()).add(key));
    }
    keys.forEach(this::connectByKeys);
    edges.sort(PRECEDENCE);
    ranges.forEach(keys::putIfAbsent);
    findPreferences(keys, preferences);
  }

  /** Each relation as a tree of its own. */
  List<JoinTree> leaves() {
    return IntStream.range(0, relations.size())
        .mapToObj(at -> JoinTree.leaf(at, JoinSide.of(relations.get(at), estimator)))
        .toList();
  }

  /** Prices the join that streams one tree past another. */
  JoinTree join(JoinTree streaming, JoinTree built) {
    BitSet outside = new BitSet();
    outside.set(0, relations.size());
    outside.andNot(streaming.relations());
    outside.andNot(built.relations());
    double pairs = streaming.side().rows() * built.side().rows();
    double rows = pairs;
    boolean linked = false;
    boolean hashes = false;
    BitSet counted = new BitSet();
    for (Edge edge : edges) {
      if (edge.relations.intersects(streaming.relations())
          && edge.relations.intersects(built.relations())
          && !edge.relations.intersects(outside)) {
        int before = counted.cardinality();
        counted.or(edge.predicates);
        rows *= counted.cardinality() > before ? edge.selectivity : 1;
        linked = true;
        hashes |= edge.hashes;
      }
    }
    int unmet = 0;
    for (Pair order : preferredOrders) {
      if (built.relations().get(order.left) && streaming.relations().get(order.right)) {
        unmet++;
      }
    }
    double work = streaming.side().costOfProbing(built.side(), rows) + (hashes ? rows : pairs);
    return JoinTree.of(streaming, built, rows, new JoinTree.Cost(linked ? 0 : 1, unmet, work));
  }

  /** The joins of a tree over all the relations, each condition in the lowest that can test it. */
  Plan toPlan(JoinTree tree) {
    return toPlan(tree, new ArrayList<>(conjuncts), new ColumnEquivalences());
  }

  private Plan toPlan(JoinTree tree, List<Expression> unplaced, ColumnEquivalences tested) {
    if (tree.inputs().isEmpty()) {
      return relations.get(tree.relations().nextSetBit(0));
    }
    Plan left = toPlan(tree.inputs().get(0), unplaced, tested);
    Plan right = toPlan(tree.inputs().get(1), unplaced, tested);
    Join join = Plans.join(JoinKind.INNER, left, right, Literal.TRUE, null);
    List<Expression> here = unplaced.stream().filter(each -> Plans.covers(join, each)).toList();
    unplaced.removeAll(here);
    List<Expression> needed = here.stream().filter(tested::add).toList();
    return ExtractJoinKeys.apply(join.withResidual(Logical.and(needed)));
  }

  private BitSet relationsOf(Expression conjunct) {
    Set<Variable> columns = conjunct.variables();
    BitSet read = new BitSet();
    for (int at = 0; at < relations.size(); at++) {
      read.set(at, !Collections.disjoint(columns, relations.get(at).outputs()));
    }
    return read;
  }

  private void connectByCondition(Expression conjunct, BitSet read) {
    Estimate rows =
        read.stream().mapToObj(this::estimate).reduce(Estimate::crossedWith).orElse(null);
    if (rows != null) {
      boolean hashes =
          Logical.disjuncts(Lenient.conditionOf(conjunct)).stream()
              .allMatch(option -> Logical.conjuncts(option).stream().anyMatch(this::isEquality));
      edges.add(
          new Edge(
              read, Selectivity.of(conjunct, rows), hashes, predicateIdsOf(List.of(conjunct))));
    }
  }

  private boolean isEquality(Expression term) {
    return ExtractJoinKeys.equalityOf(term).isPresent();
  }

  private BitSet predicateIdsOf(List<Expression> terms) {
    BitSet predicates = new BitSet();
    for (Expression term : terms) {
      Expression predicate =
          ColumnEquivalences.equatedBy(term)
              .<Expression>map(pair -> equalColumns.representativeOf(pair.get(0)))
              .orElse(term);
      predicates.set(predicateIds.computeIfAbsent(predicate, unused -> predicateIds.size()));
    }
    return predicates;
  }

  private void connectByKeys(Pair ends, List<JoinKey> keys) {
    BitSet both = new BitSet();
    both.set(ends.left);
    both.set(ends.right);
    double selectivity = Selectivity.ofKeys(keys, estimate(ends.left), estimate(ends.right));
    List<Expression> equalities = keys.stream().<Expression>map(JoinKey::asComparison).toList();
    edges.add(new Edge(both, selectivity, true, predicateIdsOf(equalities)));
  }

  private void findPreferences(
      Map<Pair, List<JoinKey>> keys, ProbeSidePreference.Rules preferences) {
    Map<Pair, List<JoinKey>> bothWays = new LinkedHashMap<>(keys);
    keys.forEach(
        (ends, between) ->
            bothWays.put(ends.mirrored(), between.stream().map(JoinKey::mirrored).toList()));
    int[] indexedJoins = new int[relations.size()];
    bothWays.forEach(
        (ends, between) -> {
          if (preferences.reachesIndex(between, relations.get(ends.left))) {
            indexedJoins[ends.left]++;
          }
        });
    Function<Pair, ProbeSidePreference> ofLeft =
        ends ->
            preferences.of(
                requireNonNull(bothWays.get(ends)),
                relations.get(ends.left),
                relations.get(ends.right),
                indexedJoins[ends.left] > 1);
    for (Pair ends : keys.keySet()) {
      int order = ofLeft.apply(ends).compareTo(ofLeft.apply(ends.mirrored()));
      if (order != 0) {
        preferredOrders.add(order > 0 ? ends : ends.mirrored());
      }
    }
  }

  private Estimate estimate(int relation) {
    return estimator.of(relations.get(relation));
  }
}
