package dev.coppice.planner.view.rewrite;

import static java.util.Objects.requireNonNull;

import com.google.common.collect.Sets;
import dev.coppice.planner.expression.Expression;
import dev.coppice.planner.expression.Logical;
import dev.coppice.planner.expression.Variable;
import dev.coppice.planner.optimize.aggregate.PartialAggregate;
import dev.coppice.planner.plan.Plan;
import dev.coppice.planner.plan.Scan;
import dev.coppice.planner.plan.build.Plans;
import dev.coppice.planner.plan.build.Renaming;
import dev.coppice.planner.plan.scan.ViewSplit;
import dev.coppice.planner.prune.ColumnConditions;
import dev.coppice.planner.view.definition.ColumnLabels;
import dev.coppice.planner.view.definition.DimensionJoin;
import dev.coppice.planner.view.definition.JoinBlock;
import dev.coppice.planner.view.definition.PredicateImplication;
import dev.coppice.planner.view.definition.Rollup;
import dev.coppice.planner.view.definition.ViewDefinition;
import dev.coppice.storage.catalog.Snapshot;
import dev.coppice.storage.catalog.ViewPartition;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Collectors;

/**
 * Decides whether a rollup's stored groups can stand for the rows below a query's aggregate.
 *
 * <p>The query must keep no row that the view leaves out, and ask nothing of the view's tables that
 * differs between the rows of a stored group. The rows of a group then all meet the same rows of
 * any further table, so no key need be unique: a group that matches twice counts twice.
 */
final class ViewMatcher {
  /**
   * What stands in for the query's rows.
   *
   * @param rest the stored groups as its first input, and what the query joins to them and asks
   * @param values over its columns: one for each column and each measure that was asked for
   * @param fact the query's scan of the fact table
   */
  record Match(JoinBlock rest, List<Expression> values, Scan fact, ViewSplit viewSplit) {}

  private final ViewDefinition view;
  private final Rollup rollup;
  private final JoinBlock query;
  private final TableMapping mapping;
  private final Snapshot snapshot;
  private final Renaming toRollup;
  private final PredicateImplication ofView;
  private final List<Variable> storedColumns;
  private final ColumnDerivation stored;

  ViewMatcher(ViewDefinition view, JoinBlock query, TableMapping mapping, RewriteContext context) {
    this.view = view;
    this.query = query;
    this.mapping = mapping;
    rollup = requireNonNull(view.rollup());
    snapshot = context.snapshot();
    toRollup = mapping.toRollup(snapshot);
    ofView = new PredicateImplication(rollup.block().conjuncts());
    storedColumns = context.variables().forColumns(view.layout().columns());
    stored = new ColumnDerivation(rollup, storedColumns, context.functions());
  }

  Match match(List<Variable> columns, List<PartialAggregate> measures, boolean isNamed)
      throws RewriteRefusal {
    List<Expression> conjuncts = restated(query.conjuncts());
    boolean needsLossless =
        mapping.scans().size() < rollup.tables().size()
            || mapping.scans().keySet().stream()
                .anyMatch(place -> rollup.isOptional(place) != outerJoinOf(place).isPresent());
    if (needsLossless) {
      requireSameRowsMet(new PredicateImplication(conjuncts));
    } else {
      requireImplied(rollup.block().conjuncts(), new PredicateImplication(conjuncts));
    }
    requireOuterJoinsAlike();

    List<Expression> filters = new ArrayList<>();
    Map<Integer, Expression> partitionFilters = new HashMap<>();
    for (Expression conjunct : conjuncts) {
      if (!isGiven(conjunct)
          && (stored.of(conjunct).isPresent() || !addPartitionFilter(conjunct, partitionFilters))) {
        filters.add(valueOf(conjunct));
      }
    }
    List<JoinBlock.Attachment> attachments = new ArrayList<>();
    for (JoinBlock.Attachment each : query.attachments()) {
      if (!mapping.has(each.input())) {
        attachments.add(
            new JoinBlock.Attachment(each.kind(), each.input(), valuesOf(each.on()), each.mark()));
      }
    }
    List<Expression> values = valuesOf(columns.stream().map(query::valueOf).toList());
    for (PartialAggregate measure : measures) {
      PartialAggregate wanted = measure.over(toRollup.of(measure.argument()));
      values.add(
          stored
              .of(wanted)
              .orElseThrow(
                  () -> new RewriteRefusal("does not store %s", ColumnLabels.inFull(wanted))));
    }

    boolean isAlone =
        partitionFilters.isEmpty()
            && snapshot.viewFreshnessOf(view.name()).servesAll(needsLossless);
    ViewSplit.Side side = isAlone ? ViewSplit.Side.VIEW_ALONE : ViewSplit.Side.VIEW;
    ViewSplit viewSplit =
        new ViewSplit(view.name(), side, needsLossless, Map.copyOf(partitionFilters), isNamed);
    List<Plan> inputs = new ArrayList<>();
    inputs.add(Scan.ofView(viewSplit, mapping.fact().source().partition(), storedColumns));
    query.inputs().stream().filter(input -> !mapping.has(input)).forEach(inputs::add);
    return new Match(
        new JoinBlock(inputs, attachments, filters, Map.of()), values, mapping.fact(), viewSplit);
  }

  /**
   * A {@linkplain ViewPartition#lossless lossless} view partition has each fact once, with its one
   * row of each dimension. The query need only meet no other rows of those that it joins.
   */
  private void requireSameRowsMet(PredicateImplication ofQuery) throws RewriteRefusal {
    Set<Integer> places = mapping.scans().keySet();
    for (int place : Sets.difference(places, Set.of(0))) {
      DimensionJoin join = view.joins().get(place);
      if (join == null || !places.contains(join.parent())) {
        throw new RewriteRefusal(
            "reaches %s in a way that the query does not", rollup.tables().get(place).table());
      }
      requireImplied(
          Plans.concat(Logical.conjuncts(join.condition()), rollup.filtersOf(place)),
          outerJoinOf(place).map(PredicateImplication::new).orElse(ofQuery));
    }
  }

  private static void requireImplied(List<Expression> conjuncts, PredicateImplication ofQuery)
      throws RewriteRefusal {
    for (Expression conjunct : conjuncts) {
      if (!ofQuery.implies(conjunct)) {
        throw new RewriteRefusal(
            "has a condition on %s that does not follow from the query's",
            conjunct.variables().stream()
                .map(Variable::name)
                .distinct()
                .collect(Collectors.joining(" and ")));
      }
    }
  }

  /**
   * A left join of the query must find the rows that the view's join did, and add the same NULLs.
   */
  private void requireOuterJoinsAlike() throws RewriteRefusal {
    for (int place : mapping.scans().keySet()) {
      List<Expression> asked = outerJoinOf(place).orElse(null);
      List<Expression> own = rollup.conditionsOf(place);
      if (asked != null
          && !(asked.stream().allMatch(new PredicateImplication(own)::implies)
              && (!rollup.isOptional(place)
                  || own.stream().allMatch(new PredicateImplication(asked)::implies)))) {
        throw new RewriteRefusal(
            "joins %s on another condition than the query's outer join",
            rollup.tables().get(place).table());
      }
    }
  }

  /** The condition by which the query left-joins one of the view's tables, if it does. */
  private Optional<List<Expression>> outerJoinOf(int place) {
    return query.optionalOn(requireNonNull(mapping.scans().get(place))).map(this::restated);
  }

  private boolean isGiven(Expression conjunct) {
    return conjunct.variables().stream().allMatch(Rollup::owns) && ofView.implies(conjunct);
  }

  /**
   * A condition on a partition key needs no stored column where it takes or leaves a whole leaf.
   */
  private boolean addPartitionFilter(
      Expression conjunct, Map<Integer, Expression> partitionFilters) {
    Variable column = ColumnConditions.columnOf(conjunct).filter(Rollup::owns).orElse(null);
    if (column == null) {
      return false;
    }
    List<Integer> keys = rollup.fact().tableIn(snapshot).partitionColumns();
    Optional<Integer> position =
        ofView.equalTo(column).stream()
            .filter(equal -> Rollup.placeOf(equal) == 0 && equal.type().equals(column.type()))
            .map(Rollup::positionOf)
            .filter(keys::contains)
            .findFirst();
    Expression partitionFilter = ofView.canonical(conjunct);
    position.ifPresent(key -> partitionFilters.merge(key, partitionFilter, Logical::and));
    return position.isPresent();
  }

  private List<Expression> restated(List<Expression> expressions) {
    return expressions.stream().map(toRollup::of).toList();
  }

  private List<Expression> valuesOf(List<Expression> expressions) throws RewriteRefusal {
    List<Expression> values = new ArrayList<>();
    for (Expression expression : restated(expressions)) {
      values.add(valueOf(expression));
    }
    return values;
  }

  private Expression valueOf(Expression expression) throws RewriteRefusal {
    return stored
        .of(expression)
        .orElseThrow(() -> new RewriteRefusal("does not group by %s", stored.lacking(expression)));
  }
}
