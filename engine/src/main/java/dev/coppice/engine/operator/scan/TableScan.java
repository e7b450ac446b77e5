package dev.coppice.engine.operator.scan;

import static java.util.Objects.requireNonNull;

import com.google.common.collect.Lists;
import dev.coppice.engine.expression.BatchLayout;
import dev.coppice.engine.expression.ExpressionCompiler;
import dev.coppice.engine.expression.Fusion;
import dev.coppice.engine.operator.join.RuntimeFilterValues;
import dev.coppice.engine.runtime.pipeline.BatchStream;
import dev.coppice.engine.runtime.pipeline.MorselReader;
import dev.coppice.engine.runtime.pipeline.Pipeline;
import dev.coppice.engine.runtime.pipeline.Stage;
import dev.coppice.planner.expression.Expression;
import dev.coppice.planner.expression.Logical;
import dev.coppice.planner.expression.Variable;
import dev.coppice.planner.plan.Scan;
import dev.coppice.planner.prune.CandidatePartitions;
import dev.coppice.storage.catalog.Snapshot;
import dev.coppice.storage.catalog.segment.Segment;
import dev.coppice.storage.catalog.table.Partition;
import dev.coppice.storage.catalog.table.Table;
import dev.coppice.storage.core.set.BinarySearch;
import dev.coppice.storage.core.type.DataType;
import dev.coppice.storage.file.DataFiles;
import dev.coppice.storage.format.column.RowFilter;
import dev.coppice.storage.format.segment.OpenSegment;
import dev.coppice.storage.scan.CandidateSegment;
import dev.coppice.storage.scan.RankSets;
import dev.coppice.storage.scan.ScanOptions;
import dev.coppice.storage.scan.ScanOutput;
import dev.coppice.storage.scan.ScanPredicate;
import dev.coppice.storage.scan.SegmentScan;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.BitSet;
import java.util.List;
import java.util.LongSummaryStatistics;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.concurrent.atomic.LongAdder;
import org.jspecify.annotations.Nullable;

/**
 * One run of a {@link Scan}. It prunes partitions by their bounds and segments by their zone maps,
 * both from the catalog alone, and cuts the segments that are left into morsels. {@link
 * SegmentScan} then reads each, skipping blocks and filtering rows. Under a top-N, a MIN or a MAX,
 * {@link OrderPruning} rules out more as the scan goes on.
 */
public final class TableScan {

  /** Some rows of a segment, and how many threads are likely to read others of it. */
  private record Morsel(CandidateSegment candidate, int from, int to, int threads) {}

  /**
   * Some of a scan's leaves, for one step of a partition-wise join or aggregate.
   *
   * @param types the working types by position, which all steps share
   */
  public record Part(BitSet leaves, Map<Integer, DataType> types) {}

  private final Scan scan;
  private @Nullable Part part;
  private final ScanOptions options;
  private final CandidatePartitions selector;
  private final Table table;
  private final DataFiles files;
  private final ScanCounters counters;
  private final List<ScanPredicate> predicates;
  private final ScanPredicates conditions;
  private final BitSet chosen;
  private final ExpressionCompiler compiler;
  private final ScanFeedback feedback;

  // What the counters have been told of: leaves, and segments by ordinal.
  private final BitSet listed = new BitSet();
  private final BitSet entered = new BitSet();
  private final BitSet opened = new BitSet();

  /** Prepares a scan, given the runtime filters of the joins above it, by id. */
  public TableScan(
      Scan scan,
      Snapshot snapshot,
      Map<Integer, RuntimeFilterValues> runtimeFilters,
      ScanFeedback feedback,
      ExpressionCompiler compiler,
      DataFiles files,
      ScanCounters counters) {
    this.scan = scan;
    this.options = scan.options();
    this.selector = CandidatePartitions.of(scan, snapshot);
    this.table = selector.table();
    this.files = files;
    this.compiler = compiler;
    this.feedback = feedback;
    this.counters = counters;
    this.conditions = new ScanPredicates(scan, table, compiler);
    this.predicates = conditions.given(runtimeFilters);
    this.chosen = leavesOf(scan, selector, predicates, compiler);
  }

  /** Reads only a part of the table. */
  public void keepTo(Part part) {
    this.part = part;
    chosen.and(part.leaves());
  }

  /** The positions of the leaves that a scan reads, unless joins restrict it. */
  public static BitSet leavesOf(Scan scan, Snapshot snapshot, ExpressionCompiler compiler) {
    return leavesOf(scan, snapshot, Map.of(), compiler);
  }

  /** The leaves that a scan may read, as far as its conditions and some runtime filters tell. */
  public static BitSet leavesOf(
      Scan planned,
      Snapshot snapshot,
      Map<Integer, RuntimeFilterValues> runtimeFilters,
      ExpressionCompiler compiler) {
    Scan scan =
        planned.withRestrictions(
            planned.restrictions().stream()
                .filter(
                    each ->
                        each.match(
                            by -> true, by -> runtimeFilters.containsKey(by.runtimeFilter())))
                .toList());
    CandidatePartitions selector = CandidatePartitions.of(scan, snapshot);
    ScanPredicates predicates = new ScanPredicates(scan, selector.table(), compiler);
    return leavesOf(scan, selector, predicates.given(runtimeFilters), compiler);
  }

  private static BitSet leavesOf(
      Scan scan,
      CandidatePartitions selector,
      List<ScanPredicate> predicates,
      ExpressionCompiler compiler) {
    BitSet leaves = scan.options().leavesOf(selector.table(), selector.named(), predicates);
    leaves.and(selector.actual(compiler::constant));
    return leaves;
  }

  /**
   * Takes over the terms of a filter that it can test on the stored codes, and returns the rest.
   */
  public Expression absorb(Expression condition) {
    List<Segment> segments = chosenSegments();
    if (segments.stream().mapToLong(Segment::rowCount).sum()
        < Fusion.rowsToWait(compiler.bindings())) {
      return condition;
    }
    List<Expression> rest = new ArrayList<>();
    for (Expression term : Logical.conjuncts(condition)) {
      ScanPredicate predicate = conditions.inPlaceOf(term, segments);
      if (predicate == null) {
        rest.add(term);
      } else {
        predicates.add(predicate);
      }
    }
    return Logical.and(rest);
  }

  private List<Segment> chosenSegments() {
    return chosen.stream()
        .boxed()
        .flatMap(leaf -> table.partitions().get(leaf).segments().stream())
        .toList();
  }

  /**
   * The rows, with some of the scan's columns.
   *
   * @param summed the columns that are only summed or counted, which the scan may do itself
   */
  public Pipeline pipeline(List<Variable> outputs, Set<Variable> summed, int threads) {
    BitSet summedAt = new BitSet();
    for (int at = 0; at < outputs.size(); at++) {
      summedAt.set(at, summed.contains(outputs.get(at)));
    }
    List<CandidateSegment> all = candidates();
    int[] positions = outputs.stream().mapToInt(scan::positionOf).toArray();
    List<DataType> types =
        Arrays.stream(positions).mapToObj(position -> workingType(position, all)).toList();
    ScanOutput output = new ScanOutput(positions, types, summedAt);
    return new Pipeline(new BatchLayout(outputs, types), stage(unanswered(all), output, threads));
  }

  private Stage stage(List<CandidateSegment> candidates, ScanOutput output, int threads) {
    OrderPruning pruning = OrderPruning.of(scan, candidates, feedback, compiler);
    if (pruning == null) {
      candidates.forEach(this::noteEntered);
    }
    int[] firstMorsels = new int[candidates.size() + 1];
    List<Morsel> morsels =
        morsels(
            candidates,
            pruning == null ? new BitSet() : pruning.leaders(),
            output,
            threads,
            firstMorsels);
    Stage stage =
        new Stage(
            morsels.size(),
            () -> new Reader(morsels, pruning, new SegmentScan.Workspace(options, output)),
            pruning == null ? null : () -> pruning.waves(firstMorsels));
    return pruning == null && isNearlyOne(morsels) ? stage.asOneMorsel() : stage;
  }

  /** A small table with a few changed rows leaves a second thread too little to be woken for. */
  private static boolean isNearlyOne(List<Morsel> morsels) {
    LongSummaryStatistics rows =
        morsels.stream().mapToLong(morsel -> morsel.to() - morsel.from()).summaryStatistics();
    return rows.getCount() > 1 && rows.getSum() - rows.getMax() <= rows.getMax() / 16;
  }

  private List<CandidateSegment> candidates() {
    if (part == null) {
      counters.startWith(table);
    }
    boolean isZoned = scan.usesZoneMap(table);
    if (isZoned) {
      List<Segment> segments = chosenSegments();
      predicates.replaceAll(each -> RankSets.addTo(each, segments, files));
    }
    List<CandidateSegment> candidates = new ArrayList<>();
    for (int position : chosen.stream().toArray()) {
      int ordinal = table.firstSegmentOf(position);
      Partition partition = table.partitions().get(position);
      if (selector.isWorthReading(
          partition, each -> options.openIn(each, predicates).isPresent())) {
        LongAdder rowsRead = counters.rowsReadIn(position);
        int before = candidates.size();
        for (int at = 0; at < partition.segments().size(); at++) {
          Segment segment = partition.segments().get(at);
          Optional<List<ScanPredicate>> open = options.openIn(segment, predicates);
          if (open.isPresent()) {
            candidates.add(new CandidateSegment(segment, ordinal + at, open.get(), rowsRead));
          }
          if (isZoned) {
            int blocks = RowFilter.blocksOf(segment.rowCount());
            counters.addBlocks(blocks, open.isPresent() ? 0 : blocks);
          }
        }
        if (scan.access().orders().isEmpty() && (!isZoned || candidates.size() > before)) {
          list(position);
        }
      }
    }
    return candidates;
  }

  /** Lets the aggregate above, if there is one, take what it can from the zone maps. */
  private List<CandidateSegment> unanswered(List<CandidateSegment> candidates) {
    AggregateShortcuts shortcuts = feedback.takeShortcutsOf(scan);
    if (shortcuts == null) {
      return candidates;
    }
    List<CandidateSegment> answered = new ArrayList<>();
    List<CandidateSegment> left = new ArrayList<>();
    candidates.forEach(each -> (shortcuts.answer(each, scan) ? answered : left).add(each));
    for (CandidateSegment each : answered) {
      counters.addAnswered(each.segment().liveRows());
      if (shortcuts.uses(each)) {
        list(leafOf(each));
      }
    }
    return left;
  }

  private int leafOf(CandidateSegment candidate) {
    return BinarySearch.first(
        table.partitions().size(), leaf -> table.firstSegmentOf(leaf + 1) > candidate.ordinal());
  }

  private synchronized void list(int leaf) {
    if (!listed.get(leaf)) {
      listed.set(leaf);
      counters.addPartition(table.partitions().get(leaf).name(), leaf);
      counters.noteUnpruned(table.isPartitioned() ? 1 : 0, 0, 0);
    }
  }

  private synchronized void noteEntered(CandidateSegment candidate) {
    if (!entered.get(candidate.ordinal())) {
      entered.set(candidate.ordinal());
      counters.noteUnpruned(0, 1, candidate.segment().rowCount());
      if (!scan.access().orders().isEmpty()) {
        list(leafOf(candidate));
      }
    }
  }

  /** Returns whether no thread has opened the segment before. */
  private synchronized boolean noteOpened(CandidateSegment candidate) {
    noteEntered(candidate);
    boolean isFirst = !opened.get(candidate.ordinal());
    opened.set(candidate.ordinal());
    return isFirst;
  }

  private DataType workingType(int position, List<CandidateSegment> candidates) {
    if (position == Scan.ROW_ID) {
      return DataType.BIGINT;
    } else if (part != null) {
      return part.types().computeIfAbsent(position, at -> table.workingType(at, table.segments()));
    }
    return table.workingType(position, Lists.transform(candidates, CandidateSegment::segment));
  }

  /**
   * Each thread that enters a segment looks its keys up in the index. So a segment that may be read
   * by bitmap is one morsel, except for the last few, which are cut so that the threads end
   * together. So is a segment that is only summed, which is quickly done.
   *
   * @param leaders the candidates that are cut into blocks, so that a threshold soon takes effect
   * @param firstMorsels receives that of each candidate, and then their count
   */
  private List<Morsel> morsels(
      List<CandidateSegment> candidates,
      BitSet leaders,
      ScanOutput output,
      int threads,
      int[] firstMorsels) {
    List<Morsel> morsels = new ArrayList<>();
    for (int at = 0; at < candidates.size(); at++) {
      CandidateSegment candidate = candidates.get(at);
      int rowCount = candidate.segment().rowCount();
      List<ScanPredicate> tests = candidate.predicates();
      boolean whole =
          tests.isEmpty()
              ? output.hasOnlySums() && at < candidates.size() - threads
              : (at < candidates.size() - threads || scan.countsByIndex())
                  && tests.stream().anyMatch(ScanPredicate::indexed);
      int step = leaders.get(at) ? RowFilter.BLOCK_ROWS : whole ? rowCount : Stage.MORSEL_ROWS;
      for (int from = 0; from < rowCount; from += step) {
        int to = Math.min(rowCount, from + step);
        morsels.add(new Morsel(candidate, from, to, step < rowCount ? threads : 1));
      }
      firstMorsels[at + 1] = morsels.size();
    }
    return morsels;
  }

  /** Keeps its segment open from one morsel to the next. */
  private final class Reader implements MorselReader {
    private final List<Morsel> morsels;
    private final @Nullable OrderPruning pruning;
    private final SegmentScan.Workspace workspace;
    private int ordinal;
    private @Nullable OpenSegment open;
    private @Nullable SegmentScan current;

    Reader(List<Morsel> morsels, @Nullable OrderPruning pruning, SegmentScan.Workspace workspace) {
      this.pruning = pruning;
      this.morsels = morsels;
      this.workspace = workspace;
    }

    @Override
    public BatchStream read(int number) {
      Morsel morsel = morsels.get(number);
      CandidateSegment candidate = morsel.candidate();
      List<ScanPredicate> threshold =
          pruning == null ? List.of() : pruning.openIn(candidate.segment(), number).orElse(null);
      if (threshold == null) {
        return BatchStream.NONE;
      }
      // Not by file: a constraint's check may read one file twice, with different rows alive.
      if (current == null || ordinal != candidate.ordinal()) {
        close();
        ordinal = candidate.ordinal();
        open = new OpenSegment(candidate.segment(), files);
        current = new SegmentScan(candidate, open, workspace, morsel.threads());
        if (noteOpened(candidate)) {
          counters.addSegment(current.bitmaps());
        }
      }
      current.setThreshold(threshold.isEmpty() ? null : threshold.get(0));
      counters.advance(morsel.to() - morsel.from());
      OpenSegment segment = requireNonNull(open);
      segment.requireUnchanged();
      var rows = current.rows(morsel.from(), morsel.to());
      return () -> {
        segment.requireUnchanged();
        return rows.next();
      };
    }

    @Override
    public void close() {
      if (current != null) {
        counters.addBlocks(0, current.blocksSkipped());
      }
      current = null;
      if (open != null) {
        open.close();
      }
    }
  }
}
