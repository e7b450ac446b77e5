package dev.coppice.engine.operator.scan;

import static java.util.Objects.requireNonNull;

import com.google.common.collect.Lists;
import dev.coppice.engine.expression.BatchLayout;
import dev.coppice.engine.expression.ExpressionCompiler;
import dev.coppice.engine.operator.join.RuntimeFilterValues;
import dev.coppice.engine.runtime.pipeline.BatchStream;
import dev.coppice.engine.runtime.pipeline.MorselReader;
import dev.coppice.engine.runtime.pipeline.Pipeline;
import dev.coppice.engine.runtime.pipeline.Stage;
import dev.coppice.planner.expression.Variable;
import dev.coppice.planner.plan.Scan;
import dev.coppice.planner.prune.CandidatePartitions;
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
 * One run of a {@link Scan}. It prunes partitions by their bounds and segments by their zone maps,
 * both from the catalog alone, and cuts the segments that are left into morsels. {@link
 * SegmentScan} then reads each, skipping blocks and filtering rows.
 */
public final class TableScan {

  /** Some rows of a segment, and how many threads are likely to read others of it. */
  private record Morsel(CandidateSegment candidate, int from, int to, int threads) {}

  private final Scan scan;
  private final ScanOptions options;
  private final CandidatePartitions selector;
  private final Table table;
  private final DataFiles files;
  private final ScanCounters counters;
  private final List<ScanPredicate> predicates;
  private final BitSet chosen;

  /** Prepares a scan, given the runtime filters of the joins above it, by id. */
  public TableScan(
      Scan scan,
      Snapshot snapshot,
      Map<Integer, RuntimeFilterValues> runtimeFilters,
      ExpressionCompiler compiler,
      DataFiles files,
      ScanCounters counters) {
    this.scan = scan;
    this.options = scan.options();
    this.selector = CandidatePartitions.of(scan, snapshot);
    this.table = selector.table();
    this.files = files;
    this.counters = counters;
    this.predicates = new ScanPredicates(scan, table, compiler).given(runtimeFilters);
    this.chosen = leavesOf(scan, selector, predicates, compiler);
  }

  /** The positions of the leaves that a scan reads, which no join may restrict. */
  public static BitSet leavesOf(Scan scan, Snapshot snapshot, ExpressionCompiler compiler) {
    CandidatePartitions selector = CandidatePartitions.of(scan, snapshot);
    ScanPredicates predicates = new ScanPredicates(scan, selector.table(), compiler);
    return leavesOf(scan, selector, predicates.given(Map.of()), compiler);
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
   * The rows, with some of the scan's columns.
   *
   * @param summed the columns that are only summed or counted, which the scan may do itself
   */
  public Pipeline pipeline(List<Variable> outputs, Set<Variable> summed, int threads) {
    BitSet summedAt = new BitSet();
    for (int at = 0; at < outputs.size(); at++) {
      summedAt.set(at, summed.contains(outputs.get(at)));
    }
    List<CandidateSegment> candidates = candidates();
    int[] positions = outputs.stream().mapToInt(scan::positionOf).toArray();
    List<DataType> types =
        Arrays.stream(positions).mapToObj(position -> workingType(position, candidates)).toList();
    ScanOutput output = new ScanOutput(positions, types, summedAt);
    List<Morsel> morsels = morsels(candidates, threads);
    return new Pipeline(
        new BatchLayout(outputs, types),
        new Stage(
            morsels.size(), () -> new Reader(morsels, new SegmentScan.Workspace(options, output))));
  }

  private List<CandidateSegment> candidates() {
    List<CandidateSegment> candidates = new ArrayList<>();

    int filled = 0;
    for (int position : chosen.stream().toArray()) {
      int ordinal = table.firstSegmentOf(position);
      Partition partition = table.partitions().get(position);
      if (selector.isWorthReading(
          partition, each -> options.openIn(each, predicates).isPresent())) {
        filled++;
        LongAdder rowsRead = counters.addPartition(partition.name(), position);
        for (int at = 0; at < partition.segments().size(); at++) {
          Segment segment = partition.segments().get(at);
          Optional<List<ScanPredicate>> open = options.openIn(segment, predicates);
          if (open.isPresent()) {
            candidates.add(new CandidateSegment(segment, ordinal + at, open.get(), rowsRead));
          }
        }
      }
    }
    int leaves = table.partitions().size();
    counters.notePruning(
        table.isPartitioned() ? filled : 0,
        table.isPartitioned() ? leaves - filled : 0,
        table.firstSegmentOf(leaves) - candidates.size(),
        candidates.stream().mapToLong(candidate -> candidate.segment().rowCount()).sum());
    return candidates;
  }

  private DataType workingType(int position, List<CandidateSegment> candidates) {
    if (position == Scan.ROW_ID) {
      return DataType.BIGINT;
    }
    return table.workingType(position, Lists.transform(candidates, CandidateSegment::segment));
  }

  /**
   * Each thread that enters a segment looks its keys up in the index. So a segment that may be read
   * by bitmap is one morsel, except for the last few, which are cut so that the threads end
   * together.
   */
  private List<Morsel> morsels(List<CandidateSegment> candidates, int threads) {
    List<Morsel> morsels = new ArrayList<>();
    for (int at = 0; at < candidates.size(); at++) {
      CandidateSegment candidate = candidates.get(at);
      int rowCount = candidate.segment().rowCount();
      boolean whole =
          (at < candidates.size() - threads || scan.countsByIndex())
              && candidate.predicates().stream().anyMatch(ScanPredicate::indexed);
      int step = whole ? rowCount : Stage.MORSEL_ROWS;
      for (int from = 0; from < rowCount; from += step) {
        int to = Math.min(rowCount, from + step);
        morsels.add(new Morsel(candidate, from, to, step < rowCount ? threads : 1));
      }
    }
    return morsels;
  }

  /** Keeps its segment open from one morsel to the next. */
  private final class Reader implements MorselReader {
    private final List<Morsel> morsels;
    private final SegmentScan.Workspace workspace;
    private int ordinal;
    private @Nullable OpenSegment open;
    private @Nullable SegmentScan current;

    Reader(List<Morsel> morsels, SegmentScan.Workspace workspace) {
      this.morsels = morsels;
      this.workspace = workspace;
    }

    @Override
    public BatchStream read(int number) {
      Morsel morsel = morsels.get(number);
      CandidateSegment candidate = morsel.candidate();
      // Not by file: a constraint's check may read one file twice, with different rows alive.
      if (current == null || ordinal != candidate.ordinal()) {
        close();
        ordinal = candidate.ordinal();
        open = new OpenSegment(candidate.segment(), files);
        current = new SegmentScan(candidate, open, workspace, morsel.threads());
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
