package dev.coppice.engine.operator.scan;

import static java.util.Objects.requireNonNull;

import dev.coppice.engine.expression.BatchLayout;
import dev.coppice.engine.expression.ExpressionCompiler;
import dev.coppice.engine.operator.join.RuntimeFilterValues;
import dev.coppice.engine.runtime.pipeline.BatchStream;
import dev.coppice.engine.runtime.pipeline.MorselReader;
import dev.coppice.engine.runtime.pipeline.Pipeline;
import dev.coppice.engine.runtime.pipeline.Stage;
import dev.coppice.planner.expression.Variable;
import dev.coppice.planner.plan.Scan;
import dev.coppice.planner.prune.PartitionSelector;
import dev.coppice.storage.catalog.Snapshot;
import dev.coppice.storage.catalog.segment.Segment;
import dev.coppice.storage.catalog.table.Partition;
import dev.coppice.storage.catalog.table.Table;
import dev.coppice.storage.core.type.DataType;
import dev.coppice.storage.file.DataFiles;
import dev.coppice.storage.format.segment.OpenSegment;
import dev.coppice.storage.scan.CandidateSegment;
import dev.coppice.storage.scan.ScanOptions;
import dev.coppice.storage.scan.ScanOutput;
import dev.coppice.storage.scan.ScanPredicate;
import dev.coppice.storage.scan.SegmentScan;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.BitSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.concurrent.atomic.LongAdder;
import org.jspecify.annotations.Nullable;

/**
 * One run of a {@link Scan}.
 *
 * <p>Each restriction's set of values is asked about ever smaller pieces. Here, from the catalog
 * alone: the partitions' bounds, then each segment's least and greatest value. In {@link
 * SegmentScan}, with the file open: each block's, and then the index or the rows.
 */
public final class TableScan {

  /** Some rows of a segment, and how many threads are likely to read others of it. */
  private record Morsel(CandidateSegment target, int from, int to, int threads) {}

  private final Scan scan;
  private final ScanOptions rules;
  private final PartitionSelector selector;
  private final Table table;
  private final DataFiles files;
  private final ScanCounters counters;
  private final List<ScanPredicate> predicates;

  private final BitSet chosen;

  /** Prepares a scan, given the values of the joins above it by feed. */
  public TableScan(
      Scan scan,
      Snapshot snapshot,
      Map<Integer, RuntimeFilterValues> runtimeFilters,
      ExpressionCompiler compiler,
      DataFiles files,
      ScanCounters counters) {
    this.scan = scan;
    this.rules = scan.rules();
    this.selector = PartitionSelector.of(scan, snapshot);
    this.table = selector.table();

    this.files = files;
    this.counters = counters;
    this.predicates = ScanPredicates.of(scan, table, runtimeFilters, compiler);
    this.chosen = leavesOf(scan, selector, predicates, compiler);
  }

  /** The positions of the leaves that a scan reads, which no join may restrict. */
  public static BitSet leavesOf(Scan scan, Snapshot snapshot, ExpressionCompiler compiler) {
    PartitionSelector selector = PartitionSelector.of(scan, snapshot);
    return leavesOf(
        scan, selector, ScanPredicates.of(scan, selector.table(), Map.of(), compiler), compiler);
  }

  private static BitSet leavesOf(
      Scan scan,
      PartitionSelector selector,
      List<ScanPredicate> predicates,
      ExpressionCompiler compiler) {
    BitSet leaves = scan.rules().leavesOf(selector.table(), selector.named(), predicates);
    leaves.and(selector.actual(compiler::constant));
    return leaves;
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
    List<CandidateSegment> targets = targets();
    int[] positions = outputs.stream().mapToInt(scan::positionOf).toArray();
    List<DataType> types =
        Arrays.stream(positions).mapToObj(position -> workingType(position, targets)).toList();
    ScanOutput output = new ScanOutput(positions, types, summedAt);
    List<Morsel> morsels = morsels(targets, threads);
    return new Pipeline(
        new BatchLayout(outputs, types),
        new Stage(
            morsels.size(), () -> new Reader(morsels, new SegmentScan.Workspace(rules, output))));
  }

  private List<CandidateSegment> targets() {
    List<CandidateSegment> targets = new ArrayList<>();

    int filled = 0;
    for (int position : chosen.stream().toArray()) {
      int place = table.firstSegmentOf(position);
      Partition partition = table.partitions().get(position);
      if (selector.isWorthReading(partition, each -> rules.openIn(each, predicates).isPresent())) {
        filled++;
        LongAdder rowsRead = counters.addPartition(partition.name(), position);
        for (int at = 0; at < partition.segments().size(); at++) {
          Segment segment = partition.segments().get(at);
          Optional<List<ScanPredicate>> open = rules.openIn(segment, predicates);
          if (open.isPresent()) {
            targets.add(new CandidateSegment(segment, place + at, open.get(), rowsRead));
          }
        }
      }
    }
    int leaves = table.partitions().size();
    counters.notePruning(
        table.isPartitioned() ? filled : 0,
        table.isPartitioned() ? leaves - filled : 0,
        table.firstSegmentOf(leaves) - targets.size(),
        targets.stream().mapToLong(target -> target.segment().rowCount()).sum());
    return targets;
  }

  private DataType workingType(int position, List<CandidateSegment> targets) {
    if (position == Scan.ROW_ID) {
      return DataType.BIGINT;
    }
    int scale =
        targets.stream()
            .mapToInt(target -> target.segment().column(position).statistics().scale())
            .max()
            .orElse(0);
    return table.columns().get(position).type().narrowedToScale(scale);
  }

  /**
   * Each thread that enters a segment looks its keys up in the index. So a segment that may be read
   * by bitmap is one morsel, except for the last few, which are cut so that the threads end
   * together.
   */
  private List<Morsel> morsels(List<CandidateSegment> targets, int threads) {
    List<Morsel> morsels = new ArrayList<>();
    for (int at = 0; at < targets.size(); at++) {
      CandidateSegment target = targets.get(at);
      int rowCount = target.segment().rowCount();
      boolean whole =
          (at < targets.size() - threads || scan.countsByIndex())
              && target.predicates().stream().anyMatch(ScanPredicate::indexed);
      int step = whole ? rowCount : Stage.MORSEL_ROWS;
      for (int from = 0; from < rowCount; from += step) {
        morsels.add(
            new Morsel(
                target, from, Math.min(rowCount, from + step), step < rowCount ? threads : 1));
      }
    }
    return morsels;
  }

  /** Keeps its segment open from one morsel to the next. */
  private final class Reader implements MorselReader {
    private final List<Morsel> morsels;
    private final SegmentScan.Workspace workspace;
    private int place;
    private @Nullable OpenSegment open;
    private @Nullable SegmentScan current;

    Reader(List<Morsel> morsels, SegmentScan.Workspace workspace) {
      this.morsels = morsels;
      this.workspace = workspace;
    }

    @Override
    public BatchStream read(int number) {
      Morsel morsel = morsels.get(number);
      CandidateSegment target = morsel.target();
      // Not by file: a constraint's check may read one file twice, with different rows alive.
      if (current == null || place != target.place()) {
        close();
        place = target.place();
        open = new OpenSegment(target.segment(), files);
        current = new SegmentScan(target, open, workspace, morsel.threads());
      }
      if (morsel.from() == 0) {
        counters.addSegment(current.bitmaps());
      }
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
      current = null;
      if (open != null) {
        open.close();
      }
    }
  }
}
