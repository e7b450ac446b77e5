package dev.coppice.planner.explain;

import com.google.common.collect.Iterables;
import dev.coppice.planner.expression.Call;
import dev.coppice.planner.expression.Case;
import dev.coppice.planner.expression.Cast;
import dev.coppice.planner.expression.Comparison;
import dev.coppice.planner.expression.Expression;
import dev.coppice.planner.expression.Lenient;
import dev.coppice.planner.expression.Literal;
import dev.coppice.planner.expression.Logical;
import dev.coppice.planner.expression.Recheck;
import dev.coppice.planner.expression.Variable;
import dev.coppice.planner.plan.Aggregate;
import dev.coppice.planner.plan.Filter;
import dev.coppice.planner.plan.Generate;
import dev.coppice.planner.plan.GroupingSets;
import dev.coppice.planner.plan.Join;
import dev.coppice.planner.plan.Limit;
import dev.coppice.planner.plan.Plan;
import dev.coppice.planner.plan.PlanVisitor;
import dev.coppice.planner.plan.Project;
import dev.coppice.planner.plan.QueryPlan;
import dev.coppice.planner.plan.Recursion;
import dev.coppice.planner.plan.Scan;
import dev.coppice.planner.plan.SharedScan;
import dev.coppice.planner.plan.Sort;
import dev.coppice.planner.plan.Union;
import dev.coppice.planner.plan.Window;
import dev.coppice.planner.plan.With;
import dev.coppice.planner.plan.join.Inequality;
import dev.coppice.planner.plan.join.JoinKey;
import dev.coppice.planner.plan.scan.Restriction;
import dev.coppice.planner.prune.ColumnConditions;
import dev.coppice.planner.prune.LikePrefix;
import dev.coppice.planner.prune.MonotonicFunctions;
import dev.coppice.planner.prune.RuntimeFilterRoute;
import dev.coppice.storage.catalog.Snapshot;
import dev.coppice.storage.core.type.TypeKind;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Collections;
import java.util.Deque;
import java.util.HashSet;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.function.BiConsumer;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;

/**
 * Says why a predicate or a join that touches a partition key does not prune, by following each of
 * the key's columns from its scan up to the root.
 */
final class PruningNotes {
  private static final String FUNCTION =
      "it applies a function that is not known to keep the order of the partition key";
  private static final String TYPES = "it compares the partition key as a DOUBLE, which may round";
  private static final String KEPT = "the join also keeps the rows that have no match";

  private final Scan scan;
  private final PredicateText text;
  private final MonotonicFunctions monotonic;
  private final List<Restriction> onKey;
  private final List<String> notes = new ArrayList<>();

  /** The columns that hold the key, and those that are computed from it. */
  private final Set<Variable> key = new HashSet<>();

  private final Set<Variable> derived = new HashSet<>();

  /** Why nothing from here up can reach the scan, once a step on the way bars it. */
  private @Nullable String barrier;

  private PruningNotes(Scan scan, int position, PredicateText text, MonotonicFunctions monotonic) {
    this.scan = scan;
    this.text = text;
    this.monotonic = monotonic;
    this.onKey = PartitionKeyTerms.restrictionsOn(scan, position);
    scan.positions().keySet().stream()
        .filter(column -> scan.positionOf(column) == position)
        .forEach(key::add);
  }

  static List<String> of(
      QueryPlan query, Snapshot snapshot, PredicateText text, MonotonicFunctions monotonic) {
    Set<String> notes = new LinkedHashSet<>();
    forEachScan(
        query.root(),
        new ArrayDeque<>(),
        (scan, ancestors) -> {
          notes.addAll(ofOrders(scan, text));
          // A partition-wise join skips on each side what the other lacks.
          Iterable<Plan> others =
              Iterables.filter(
                  ancestors,
                  node ->
                      query.partitionWise().values().stream().noneMatch(part -> part.aligns(node)));
          for (int column : scan.tableIn(snapshot).partitionColumns()) {
            notes.addAll(new PruningNotes(scan, column, text, monotonic).climb(others));
          }
        });
    return List.copyOf(notes);
  }

  private static List<String> ofOrders(Scan scan, PredicateText text) {
    String orders =
        scan.access().orders().stream()
            .map(order -> (order.descending() ? "greatest " : "least ") + text.of(order.column()))
            .collect(Collectors.joining(" and the "));
    return orders.isEmpty()
        ? List.of()
        : List.of("%s is pruned by order: the %s first".formatted(scan.table(), orders));
  }

  private static void forEachScan(
      Plan node, Deque<Plan> ancestors, BiConsumer<Scan, Iterable<Plan>> action) {
    if (node instanceof Scan scan) {
      action.accept(scan, ancestors);
    }
    ancestors.push(node);
    node.inputs().forEach(input -> forEachScan(input, ancestors, action));
    ancestors.pop();
  }

  private List<String> climb(Iterable<Plan> ancestors) {
    if (!scan.access().prunes() && !onKey.isEmpty()) {
      return List.of(
          "%s is not pruned: partition_pruning_enabled is FALSE".formatted(scan.table()));
    }
    scan.combinations().stream().filter(this::touches).forEach(this::explainFilter);
    Ascent ascent = new Ascent();
    for (Plan step : ancestors) {
      String reason = step.accept(ascent);
      barrier = barrier == null ? reason : barrier;
    }
    return notes;
  }

  /**
   * Follows the key up through one node, and returns why no condition can pass that node, if none
   * can.
   */
  private final class Ascent implements PlanVisitor.LeavesAlike<@Nullable String> {
    @Override
    public @Nullable String visitLeaf(Plan.Leaf leaf) {
      throw new IllegalStateException("a leaf is above no scan");
    }

    @Override
    public @Nullable String visitFilter(Filter filter) {
      touching(filter.condition()).forEach(PruningNotes.this::explainFilter);
      return null;
    }

    @Override
    public @Nullable String visitProject(Project project) {
      follow(project.expressions(), project.outputs());
      return null;
    }

    @Override
    public @Nullable String visitJoin(Join join) {
      explainJoin(join);
      return null;
    }

    @Override
    public @Nullable String visitAggregate(Aggregate aggregate) {
      return null;
    }

    @Override
    public @Nullable String visitGroupingSets(GroupingSets grouping) {
      follow(grouping.keys(), grouping.keyOutputs());
      return Collections.disjoint(key, grouping.keysInEverySet().values())
          ? "a subtotal that leaves the key out must see all the rows"
          : null;
    }

    @Override
    public @Nullable String visitWindow(Window window) {
      return Collections.disjoint(key, window.partitionBy())
          ? "a window that is not partitioned by the key must see all the rows"
          : null;
    }

    @Override
    public @Nullable String visitSort(Sort sort) {
      return null;
    }

    @Override
    public @Nullable String visitLimit(Limit limit) {
      return "a row limit must choose its rows first";
    }

    @Override
    public @Nullable String visitGenerate(Generate generate) {
      return generate.source() == Generate.Source.RANDOM ? null : "the rows must be numbered first";
    }

    @Override
    public @Nullable String visitUnion(Union union) {
      union.columns().forEach(columns -> follow(columns, union.outputs()));
      return null;
    }

    @Override
    public @Nullable String visitWith(With with) {
      if (with.columns().stream().anyMatch(PruningNotes.this::touches)) {
        explainReaders(with);
      }
      return null;
    }

    @Override
    public @Nullable String visitRecursion(Recursion recursion) {
      visitUnion(recursion.union());
      return "a recursion builds on the rows that it would remove";
    }
  }

  private void explainReaders(With with) {
    for (Filter filter : with.body().nodesOf(Filter.class)) {
      if (onKey.isEmpty()
          && filter.input() instanceof SharedScan reader
          && reader.id() == with.id()) {
        follow(reader.positions().stream().map(with.columns()::get).toList(), reader.outputs());
        touching(filter.condition())
            .forEach(each -> note(each, with.name() + " is computed once, and has other readers"));
      }
    }
  }

  private void follow(List<? extends Expression> sources, List<Variable> outputs) {
    for (int at = 0; at < sources.size(); at++) {
      if (touches(sources.get(at))) {
        (key.contains(sources.get(at)) ? key : derived).add(outputs.get(at));
      }
    }
  }

  private void explainFilter(Expression conjunct) {
    if (barrier != null) {
      note(conjunct, barrier);
    } else if (!mayHavePruned(conjunct)) {
      note(conjunct, obstacle(conjunct));
    }
  }

  private String obstacle(Expression conjunct) {
    boolean hasOtherColumns = conjunct.variables().size() > 1;
    if (hasOtherColumns && conjunct instanceof Logical) {
      return "it ORs the partition key with another column";
    } else if (hidesKey(conjunct)) {
      return FUNCTION;
    } else if (hasOtherColumns) {
      return "it compares the partition key with another column, whose values are not known before the scan";
    } else if (conjunct.flatten().anyMatch(node -> node.type().kind() == TypeKind.DOUBLE)) {
      return TYPES;
    }
    return ColumnConditions.columnOf(conjunct).isPresent()
        ? "it has to be tested after the rows are read or joined"
        : "it is not a comparison with constants that rules out a range of keys";
  }

  /**
   * An OR, a LIKE and a function stay in their filter, but can give the scan a weaker condition.
   */
  private boolean mayHavePruned(Expression conjunct) {
    boolean impliesRange =
        conjunct instanceof Logical
            ? Logical.disjuncts(conjunct).stream().allMatch(this::touches)
            : LikePrefix.of(conjunct).filter(prefix -> !prefix.text().isEmpty()).isPresent();
    impliesRange |=
        key.stream().anyMatch(each -> !monotonic.impliedOn(each, conjunct).equals(Literal.TRUE));
    return impliesRange && onKey.stream().anyMatch(Restriction.ByCondition.class::isInstance);
  }

  private void explainJoin(Join join) {
    boolean streams = join.left().outputs().stream().anyMatch(this::touches);
    boolean isKept =
        !(streams ? join.kind().discardsUnmatchedLeft() : join.kind().discardsUnmatchedRight());
    for (JoinKey equality : join.keys()) {
      JoinKey facing = streams ? equality : equality.mirrored();
      if (touches(facing.left())
          && !(equality.runtimeFilter() != null && isRestrictedBy(equality.runtimeFilter().id()))) {
        (isKept ? Optional.of(KEPT) : obstacle(facing, streams))
            .ifPresent(reason -> note(equality.asComparison(), reason));
      }
    }
    for (Expression conjunct : touching(join.residual())) {
      if (isKept) {
        note(conjunct, KEPT);
      } else if (join.inequalities().stream().noneMatch(each -> prunesBy(each, conjunct))) {
        explainFilter(conjunct);
      }
    }
  }

  private Optional<String> obstacle(JoinKey facing, boolean streams) {
    if (monotonic.columnOf(facing.left()).filter(key::contains).isEmpty()) {
      return Optional.of(FUNCTION);
    } else if (!RuntimeFilterRoute.comparesExactly(facing.left().type(), facing.right().type())) {
      return Optional.of(TYPES);
    } else if (barrier != null) {
      return Optional.of(barrier);
    } else if (streams) {
      return Optional.of(
          facing.nullsMatch() ? "it would match the NULLs that an outer join adds" : TYPES);
    }
    return onKey.stream().anyMatch(Restriction.ByJoin.class::isInstance)
        ? Optional.empty()
        : Optional.of("the table is on the join's build side, which is read first");
  }

  private boolean prunesBy(Inequality bound, Expression conjunct) {
    Comparison comparison = bound.asComparison();
    return bound.runtimeFilter() != null
        && isRestrictedBy(bound.runtimeFilter())
        && (conjunct.equals(comparison) || conjunct.equals(comparison.mirrored()));
  }

  private boolean isRestrictedBy(int runtimeFilter) {
    return onKey.stream()
        .anyMatch(
            each -> each instanceof Restriction.ByJoin by && by.runtimeFilter() == runtimeFilter);
  }

  private boolean hidesKey(Expression conjunct) {
    return !Collections.disjoint(derived, conjunct.variables())
        || conjunct
            .flatten()
            .anyMatch(
                node ->
                    (node instanceof Call || node instanceof Cast || node instanceof Case)
                        && LikePrefix.of(node).isEmpty()
                        && monotonic.columnOf(node).isEmpty()
                        && touches(node));
  }

  private List<Expression> touching(Expression condition) {
    return Logical.conjuncts(condition).stream()
        .filter(term -> !(term instanceof Recheck) && touches(term))
        .map(Lenient::conditionOf)
        .toList();
  }

  private boolean touches(Expression expression) {
    return expression.variables().stream()
        .anyMatch(each -> key.contains(each) || derived.contains(each));
  }

  private void note(Expression condition, String reason) {
    notes.add("%s cannot prune %s: %s".formatted(text.of(condition), scan.table(), reason));
  }
}
