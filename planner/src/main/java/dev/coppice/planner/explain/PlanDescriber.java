package dev.coppice.planner.explain;

import static java.util.Objects.requireNonNull;

import com.google.common.collect.Lists;
import dev.coppice.planner.estimate.Estimator;
import dev.coppice.planner.expression.Expression;
import dev.coppice.planner.expression.FunctionLibrary;
import dev.coppice.planner.expression.Literal;
import dev.coppice.planner.expression.Logical;
import dev.coppice.planner.expression.Variable;
import dev.coppice.planner.plan.Aggregate;
import dev.coppice.planner.plan.FileScan;
import dev.coppice.planner.plan.Filter;
import dev.coppice.planner.plan.Generate;
import dev.coppice.planner.plan.GroupingSets;
import dev.coppice.planner.plan.Join;
import dev.coppice.planner.plan.Limit;
import dev.coppice.planner.plan.Plan;
import dev.coppice.planner.plan.Plan.RestrictedScan;
import dev.coppice.planner.plan.PlanVisitor;
import dev.coppice.planner.plan.Project;
import dev.coppice.planner.plan.QueryPlan;
import dev.coppice.planner.plan.Recursion;
import dev.coppice.planner.plan.Scan;
import dev.coppice.planner.plan.Series;
import dev.coppice.planner.plan.SharedScan;
import dev.coppice.planner.plan.Sort;
import dev.coppice.planner.plan.SystemScan;
import dev.coppice.planner.plan.Union;
import dev.coppice.planner.plan.ValueRows;
import dev.coppice.planner.plan.Window;
import dev.coppice.planner.plan.With;
import dev.coppice.planner.plan.analysis.JoinLookup;
import dev.coppice.planner.plan.scan.Restriction;
import dev.coppice.storage.catalog.Snapshot;
import dev.coppice.storage.catalog.table.PartitionMap;
import dev.coppice.storage.catalog.table.Table;
import dev.coppice.storage.partition.Partitioner;
import java.time.Duration;
import java.util.ArrayList;
import java.util.IdentityHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeMap;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/** Turns each step of a plan into the operations that EXPLAIN lists for it. */
final class PlanDescriber {
  private static final String TEMPORARY = "SYS_TEMP_";
  private static final ExecutionProfile.ScanCounts NEVER_RAN =
      new ExecutionProfile.ScanCounts(List.of(), 0, 0, 0, List.of());

  private final QueryPlan query;
  private final Snapshot snapshot;
  private final @Nullable ExecutionProfile profile;
  private final Estimator estimator;
  private final PredicateText text;
  private final RuntimeFilterSources runtimeFilters;

  /** Where each scan and join is listed, apart from the repeats under bitmap branches. */
  private final IdentityHashMap<Plan, PlanOperation> listed = new IdentityHashMap<>();

  /** A build side is listed under its join, and again under each bitmap branch that it serves. */
  private enum Listing {
    FIRST,
    REPEAT,
    /** Under a branch that never ran. */
    IDLE_REPEAT
  }

  PlanDescriber(QueryPlan query, Snapshot snapshot, @Nullable ExecutionProfile profile) {
    this.query = query;
    this.snapshot = snapshot;
    this.profile = profile;
    this.estimator = new Estimator(snapshot);
    this.text = new PredicateText(query.root(), snapshot);
    this.runtimeFilters = new RuntimeFilterSources(query.root());
  }

  List<Explanation.Step> steps() {
    Plan root = query.root();
    // Estimating the root first makes every runtime filter known before a scan needs it.
    Operations first = new Operations(Listing.FIRST);
    return first.counted("SELECT STATEMENT", null, root).over(root.accept(first)).numbered();
  }

  Explanation describe(FunctionLibrary functions) {
    List<Explanation.Step> steps = steps();
    Map<Integer, Plan> byId = new TreeMap<>();
    listed.forEach((plan, operation) -> byId.put(operation.id(), plan));
    List<String> notes =
        new PlanNotes(snapshot, functions, text, runtimeFilters).of(query, byId.values());
    Explanation planned = new Explanation(steps, List.of(), notes);
    return profile == null ? planned : planned.withRun(byId, snapshot, profile);
  }

  /** Gives each kind of node the name that Oracle has for it. */
  private final class Operations implements PlanVisitor<PlanOperation> {
    private final Listing listing;

    Operations(Listing listing) {
      this.listing = listing;
    }

    @Override
    public PlanOperation visitScan(Scan scan) {
      Table table = scan.tableIn(snapshot);
      if (!table.isPartitioned()) {
        return listedAs(accessOf(scan, table, null), scan);
      }
      ScanPartitionRange choice =
          ScanPartitionRange.of(scan, table, runtimeFilters)
              .withinViewSplit(scan, snapshot)
              .withZoneMaps(scan, table);
      PartitionMap map = table.map();
      // Each partition step starts the one below it once for each partition that it reads.
      PlanOperation below =
          accessOf(scan, table, choice.leaves())
              .within(choice.leaves())
              .withActual(actual(run -> timed(run.ofScan(scan).partitions().size(), run.of(scan))));
      listedAs(below, scan);
      List<Integer> above = new ArrayList<>();
      query.partitionWise().values().forEach(part -> above.addAll(part.levelsOf(scan)));
      if (map.isComposite() && !above.contains(1)) {
        below =
            partitionStep(map.subpartitioner(0), choice.levels().get(1), scan)
                .withActual(actual(run -> timed(parentsRead(run.ofScan(scan), map), run.of(scan))))
                .over(below);
      }
      return above.contains(0)
          ? below
          : partitionStep(map.partitioner(), choice.levels().get(0), scan).over(below);
    }

    /** The partition steps of a partition-wise join or aggregate stand above it. */
    private PlanOperation withPartitionSteps(PlanOperation operation, Plan node) {
      QueryPlan.PartitionWise part = query.partitionWise().get(node);
      if (part == null) {
        return operation;
      }
      Table table = part.leader().tableIn(snapshot);
      ScanPartitionRange choice = ScanPartitionRange.of(part.leader(), table, runtimeFilters);
      PlanOperation below = operation;
      for (int level : Lists.reverse(part.levelsOf(part.leader()))) {
        PartitionMap map = table.map();
        below =
            partitionStep(
                    level == 0 ? map.partitioner() : map.subpartitioner(0),
                    choice.levels().get(level),
                    node)
                .withActual(actual(run -> timed(Math.min(1, run.of(node).starts()), run.of(node))))
                .over(below);
      }
      return below;
    }

    @Override
    public PlanOperation visitSharedScan(SharedScan scan) {
      return query.root().nodesOf(Recursion.class).stream().anyMatch(each -> each.id() == scan.id())
          ? operation(scan, "RECURSIVE WITH PUMP", null).on(scan.name(), null)
          : operation(scan, "TABLE ACCESS", "FULL").on(TEMPORARY + scan.name(), null);
    }

    @Override
    public PlanOperation visitFileScan(FileScan scan) {
      PlanOperation access =
          counted("EXTERNAL TABLE ACCESS", "FULL", scan)
              .on(scan.files().name(), scan.alias())
              .filtering(testsOf(scan));
      listedAs(access, scan);
      if (scan.files().partitions().isEmpty()) {
        return access;
      }
      PartitionStartStop choice = PartitionStartStop.of(scan, runtimeFilters);
      access
          .within(choice)
          .withActual(actual(run -> timed(run.ofFiles(scan).partitions().size(), run.of(scan))));
      return counted("PARTITION LIST", choice.option(), scan).within(choice).over(access);
    }

    @Override
    public PlanOperation visitSystemScan(SystemScan scan) {
      return operation(scan, "FIXED TABLE", "FULL").on(scan.name(), null);
    }

    @Override
    public PlanOperation visitSeries(Series series) {
      return operation(series, "COLLECTION ITERATOR", null).on("GENERATE_SERIES", null);
    }

    @Override
    public PlanOperation visitValueRows(ValueRows values) {
      boolean isDual = values.outputs().isEmpty() && values.rows().size() == 1;
      return operation(values, isDual ? "FAST DUAL" : "VALUES SCAN", null);
    }

    @Override
    public PlanOperation visitFilter(Filter filter) {
      return operation(filter, "FILTER", null).filtering(text.of(filter.condition()));
    }

    @Override
    public PlanOperation visitProject(Project project) {
      return project.input().accept(this);
    }

    @Override
    public PlanOperation visitJoin(Join join) {
      return withPartitionSteps(
          listedAs(ofJoin(join), join)
              .over(join.right().accept(this))
              .over(join.left().accept(this)),
          join);
    }

    @Override
    public PlanOperation visitAggregate(Aggregate aggregate) {
      return aggregate.keys().isEmpty()
          ? operation(aggregate, "SORT", "AGGREGATE")
          : withPartitionSteps(
              operation(aggregate, "HASH", aggregate.calls().isEmpty() ? "UNIQUE" : "GROUP BY"),
              aggregate);
    }

    @Override
    public PlanOperation visitGroupingSets(GroupingSets grouping) {
      return operation(grouping, "HASH", "GROUP BY " + shapeOf(grouping));
    }

    @Override
    public PlanOperation visitWindow(Window window) {
      String sort = window.rankLimit() == null ? "SORT" : "SORT PUSHED RANK";
      return operation(window, "WINDOW", window.order().isEmpty() ? "BUFFER" : sort);
    }

    @Override
    public PlanOperation visitSort(Sort sort) {
      return operation(sort, "SORT", "ORDER BY");
    }

    @Override
    public PlanOperation visitLimit(Limit limit) {
      if (limit.count() != null && limit.input() instanceof Sort sort) {
        PlanOperation rows =
            counted("COUNT", "STOPKEY", limit).over(operation(sort, "SORT", "ORDER BY STOPKEY"));
        for (Limit.Fetch fetch : limit.fetches()) {
          rows =
              counted("TABLE ACCESS", "BY USER ROWID", limit)
                  .on(fetch.scan().table(), fetch.scan().alias())
                  .over(rows);
        }
        return rows;
      }
      return operation(limit, "COUNT", limit.count() == null ? null : "STOPKEY");
    }

    @Override
    public PlanOperation visitGenerate(Generate generate) {
      return switch (generate.source()) {
        case ROWNUM -> operation(generate, "COUNT", null);
        case RANDOM -> operation(generate, "RANDOM", null);
        case SEQUENCE ->
            operation(generate, "SEQUENCE", null).on(requireNonNull(generate.sequence()), null);
      };
    }

    @Override
    public PlanOperation visitUnion(Union union) {
      return operation(union, "UNION-ALL", null);
    }

    /** Definitions that follow one another are listed side by side, and then their reader. */
    @Override
    public PlanOperation visitWith(With first) {
      PlanOperation all = counted("TEMP TABLE TRANSFORMATION", null, first);
      Plan plan = first;
      while (plan instanceof With with) {
        all.over(
            counted("LOAD AS SELECT", null, with.definition())
                .on(TEMPORARY + with.name(), null)
                .over(with.definition().accept(this)));
        plan = with.body();
      }
      return all.over(plan.accept(this));
    }

    @Override
    public PlanOperation visitRecursion(Recursion recursion) {
      return operation(recursion, recursion.distinct() ? "UNION" : "UNION ALL", "(RECURSIVE WITH)")
          .on(recursion.name(), null);
    }

    /** One operation for a node, over those of its inputs. */
    private PlanOperation operation(Plan node, String name, @Nullable String options) {
      PlanOperation operation = counted(name, options, node);
      for (Plan input : node.inputs()) {
        operation.over(input.accept(this));
      }
      return operation;
    }

    private PlanOperation ofJoin(Join join) {
      // The build side is listed first, so RIGHT says that it is the second input whose rows count.
      String options =
          switch (join.kind()) {
            case INNER -> null;
            case LEFT -> "RIGHT OUTER";
            case RIGHT -> "OUTER";
            case FULL -> "FULL OUTER";
            case LEFT_SEMI -> "RIGHT SEMI";
            case RIGHT_SEMI -> "SEMI";
            case LEFT_ANTI -> "RIGHT ANTI";
            case RIGHT_ANTI -> "ANTI";
            case MARK_EXISTS -> "RIGHT MARK";
            case MARK_IN -> "RIGHT MARK NA";
          };
      List<JoinLookup> lookups =
          join.keys().isEmpty()
              ? JoinLookup.alternatives(join)
              : List.of(JoinLookup.byKeys(join.keys()));
      Expression access = Logical.or(lookups.stream().map(JoinLookup::access).toList());
      boolean hashes = lookups.stream().anyMatch(lookup -> !lookup.keys().isEmpty());
      return counted(hashes ? "HASH JOIN" : "NESTED LOOPS", options, join)
          .accessing(access.isConstant() ? null : text.of(access))
          .filtering(join.residual().equals(Literal.TRUE) ? null : text.of(join.residual()));
    }

    private PlanOperation partitionStep(
        Partitioner partitioner, PartitionStartStop choice, Plan node) {
      return counted("PARTITION " + partitioner.scheme().method(), choice.option(), node)
          .within(choice);
    }

    private PlanOperation accessOf(
        Scan scan, Table table, @Nullable PartitionStartStop partitions) {
      if (!scan.offersIndexes()) {
        return tableAccess("FULL", scan);
      }
      ExecutionProfile.ScanCounts counts =
          profile == null
              ? null
              : listing == Listing.IDLE_REPEAT ? NEVER_RAN : profile.ofScan(scan);
      BitmapPath path = new BitmapPath(scan, table, partitions, runtimeFilters, text, counts);
      PlanOperation bitmap = path.bitmap(this::describeKeys);
      if (scan.countsByIndex()) {
        return counted("BITMAP CONVERSION", "COUNT", scan)
            .on(scan.table(), scan.alias())
            .over(bitmap);
      }
      return tableAccess(table.isPartitioned() ? "BY LOCAL INDEX ROWID" : "BY INDEX ROWID", scan)
          .over(
              new PlanOperation("BITMAP CONVERSION", "TO ROWIDS")
                  .withActual(path.overall())
                  .over(bitmap));
    }

    private PlanOperation tableAccess(String options, Scan scan) {
      String operation =
          !scan.source().readsView()
              ? "TABLE ACCESS"
              : requireNonNull(scan.source().viewSplit()).isNamed()
                  ? "MAT_VIEW ACCESS"
                  : "MAT_VIEW REWRITE ACCESS";
      return counted(
              operation,
              options + (scan.usesZoneMap(scan.tableIn(snapshot)) ? " WITH ZONEMAP" : ""),
              scan)
          .on(scan.table(), scan.alias())
          .filtering(testsOf(scan));
    }

    private PlanOperation describeKeys(Plan build, boolean isIdle) {
      Operations repeat = new Operations(isIdle ? Listing.IDLE_REPEAT : Listing.REPEAT);
      PlanOperation keys = repeat.counted("BUFFER", "SORT", build);
      // Repeats within repeats would double the plan at each level of a snowflake.
      return listing == Listing.FIRST ? keys.over(build.accept(repeat)) : keys;
    }

    private PlanOperation listedAs(PlanOperation operation, Plan plan) {
      if (listing == Listing.FIRST) {
        listed.put(plan, operation);
      }
      return operation;
    }

    private PlanOperation counted(String name, @Nullable String options, Plan plan) {
      return new PlanOperation(name, options)
          .withEstimate(estimator.of(plan).rows())
          .withActual(actual(run -> timed(run.of(plan).starts(), run.of(plan))));
    }

    private Explanation.@Nullable Actual actual(
        Function<ExecutionProfile, Explanation.Actual> counts) {
      if (profile == null) {
        return null;
      }
      return listing == Listing.IDLE_REPEAT
          ? new Explanation.Actual(0, 0L, null)
          : counts.apply(profile);
    }
  }

  private static String shapeOf(GroupingSets grouping) {
    List<Set<Variable>> sets = grouping.sets().stream().map(Set::copyOf).distinct().toList();
    boolean nested =
        sets.stream()
            .allMatch(one -> sets.stream().allMatch(o -> one.containsAll(o) || o.containsAll(one)));
    int optional = grouping.keys().size() - grouping.keysInEverySet().size();
    return nested ? "ROLLUP" : sets.size() == Math.pow(2, optional) ? "CUBE" : "GROUPING SETS";
  }

  private static long parentsRead(ExecutionProfile.ScanCounts counts, PartitionMap map) {
    return counts.partitions().stream()
        .mapToInt(leaf -> map.parentOf(leaf.position()))
        .distinct()
        .count();
  }

  /** The restrictions that no index answers, or null if there is none. */
  private @Nullable String testsOf(RestrictedScan scan) {
    List<String> tests =
        scan.restrictions().stream()
            .filter(each -> each.index() == null)
            .map(each -> predicateOf(each, scan.restrictions().size() > 1))
            .toList();
    return tests.isEmpty() ? null : String.join(" AND ", tests);
  }

  private String predicateOf(Restriction restriction, boolean amongOthers) {
    return restriction.match(
        by ->
            amongOthers && Logical.disjuncts(by.condition()).size() > 1
                ? "(" + text.of(by.condition()) + ")"
                : text.of(by.condition()),
        join -> runtimeFilters.describe(join, text));
  }

  private static Explanation.Actual timed(long starts, ExecutionProfile.StepCounts counts) {
    return new Explanation.Actual(starts, counts.rows(), Duration.ofNanos(counts.nanos()));
  }
}
