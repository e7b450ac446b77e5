package dev.coppice.engine.operator.join;

import dev.coppice.engine.expression.BatchLayout;
import dev.coppice.engine.expression.ExpressionCompiler;
import dev.coppice.engine.operator.join.table.BuildResources;
import dev.coppice.engine.runtime.memory.MemoryAccount;
import dev.coppice.engine.runtime.pipeline.BatchStream;
import dev.coppice.engine.runtime.pipeline.Pipeline;
import dev.coppice.engine.runtime.pipeline.PipelineRunner;
import dev.coppice.engine.runtime.pipeline.Stage;
import dev.coppice.engine.runtime.spill.PartitionedBatch;
import dev.coppice.engine.runtime.spill.RowBuckets;
import dev.coppice.planner.expression.Literal;
import dev.coppice.planner.plan.Join;
import dev.coppice.planner.plan.analysis.FailureAnalysis;
import dev.coppice.planner.plan.analysis.JoinLookup;
import dev.coppice.planner.plan.join.Inequality;
import dev.coppice.planner.plan.join.JoinKey;
import dev.coppice.planner.plan.join.JoinKind;
import dev.coppice.storage.core.error.CoppiceException;
import dev.coppice.storage.core.set.RangeSet;
import dev.coppice.storage.core.vector.Batch;
import dev.coppice.storage.core.vector.RowNumbers;
import java.util.ArrayList;
import java.util.BitSet;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.concurrent.atomic.AtomicReference;
import java.util.function.Supplier;
import java.util.function.UnaryOperator;
import org.jspecify.annotations.Nullable;

/**
 * One run of a {@link Join} whose build side does not fit in memory.
 *
 * <p>Both sides are partitioned into buckets by key, and each pair of buckets is a morsel that one
 * thread joins. A bucket that is still too large, as when many rows share a key or there is no key,
 * is joined a part at a time, with its probe rows read again for each.
 */
public final class SpilledJoin {
  private static final String PURPOSE = "a join";

  /** What a build row takes in a hash table. */
  private static final int TABLE_BYTES_PER_ROW = 48;

  private final Join join;
  private final BatchLayout buildLayout;
  private final BatchLayout probeLayout;
  private final ExpressionCompiler compiler;
  private final MemoryAccount memory;
  private final List<RowBuckets> build;
  private final List<RowBuckets> probe;
  private final long tableBytesPerRow;

  /**
   * For an IN, a build row that every bucket is given: one whose key is NULL, if there is any. It
   * matches nothing new, and makes unknown what the rows of the other buckets would.
   */
  private final AtomicReference<@Nullable Batch> witness = new AtomicReference<>();

  /** Partitions both sides by these keys. */
  private SpilledJoin(
      Join join,
      List<JoinKey> by,
      Pipeline buildRows,
      Pipeline probeRows,
      ExpressionCompiler compiler,
      PipelineRunner runner) {
    this.join = join;
    this.buildLayout = buildRows.layout();
    this.probeLayout = probeRows.layout();
    this.compiler = compiler;
    this.memory = runner.memory();
    JoinKeys keys = new JoinKeys(by, probeLayout, buildLayout, compiler);
    tableBytesPerRow = (long) TABLE_BYTES_PER_ROW * tablesOf(join);
    boolean needsWitness = isSimpleIn(join);
    build =
        partition(
            buildRows,
            () -> rows -> needsWitness ? withWitness(keys.ofBuild(rows), rows) : keys.ofBuild(rows),
            runner);
    probe = partition(probeRows, keys::ofProbe, runner);
  }

  /** Whether rows that fit in memory leave too little for a table for each option of an OR. */
  public static boolean isNeededFor(Join join, Batch buildRows, MemoryAccount memory) {
    return (tablesOf(join) - 1L) * TABLE_BYTES_PER_ROW * buildRows.size() > 2 * memory.room();
  }

  private static int tablesOf(Join join) {
    return join.residual().equals(Literal.TRUE) ? 1 : JoinLookup.alternatives(join).size();
  }

  private static boolean isSimpleIn(Join join) {
    return join.kind() == JoinKind.MARK_IN
        && join.keys().size() == 1
        && join.residual().equals(Literal.TRUE);
  }

  /** Runtime filters that admit every value: so many keys would hardly narrow a scan. */
  public static Map<Integer, RuntimeFilterValues> runtimeFilters(Join join) {
    Map<Integer, RuntimeFilterValues> runtimeFilters = new HashMap<>();
    for (JoinKey key : join.keys()) {
      if (key.runtimeFilter() != null) {
        runtimeFilters.put(key.runtimeFilter().id(), RangeSet::all);
      }
    }
    for (Inequality each : join.inequalities()) {
      if (each.runtimeFilter() != null) {
        runtimeFilters.put(each.runtimeFilter(), RangeSet::all);
      }
    }
    return runtimeFilters;
  }

  /**
   * Runs both sides, and returns the joined rows.
   *
   * @param probe opens the probe side, and is asked again if a lenient key fails
   */
  public static Pipeline join(
      Join join,
      Pipeline build,
      Supplier<Pipeline> probe,
      ExpressionCompiler compiler,
      PipelineRunner runner) {
    // A row can make an IN unknown although its key is another, or NULL.
    List<JoinKey> keys =
        join.kind() == JoinKind.MARK_IN && !isSimpleIn(join)
            ? join.keys().stream().filter(JoinKey::nullsMatch).toList()
            : join.keys();
    List<JoinKey> safe = keys.stream().filter(key -> !FailureAnalysis.isLenient(key)).toList();
    try {
      return new SpilledJoin(join, keys, build, probe.get(), compiler, runner).pipeline();
    } catch (CoppiceException failure) {
      if (safe.size() == keys.size() || !FailureAnalysis.isOfValue(failure)) {
        throw failure;
      }
      // A row whose key fails must meet all that share its other keys.
      return new SpilledJoin(join, safe, build, probe.get(), compiler, runner).pipeline();
    }
  }

  private Pipeline pipeline() {
    BuildSide noRows =
        new BuildSide(buildLayout, Batch.concat(buildLayout.types(), List.of()), compiler, memory);
    return new Pipeline(
        new JoinOutput(join.outputs(), join.mark(), probeLayout, noRows).layout(),
        new Stage(PartitionedBatch.BUCKETS, () -> Bucket::new));
  }

  private static List<RowBuckets> partition(
      Pipeline rows, Supplier<UnaryOperator<Batch>> keys, PipelineRunner runner) {
    List<RowBuckets> buckets =
        runner.drain(
            rows,
            () -> new RowBuckets(rows.layout().types(), keys.get(), 0, runner.memory(), PURPOSE));
    buckets.forEach(RowBuckets::finish);
    return buckets;
  }

  private Batch withWitness(Batch keys, Batch rows) {
    boolean[] nulls = keys.column(0).nulls();
    int[] unknown = nulls == null ? new int[0] : RowNumbers.where(nulls, true, rows.size());
    if (unknown.length > 0) {
      witness.set(rows.take(unknown, 1).compacted());
    } else {
      witness.compareAndSet(null, rows.slice(0, 1).compacted());
    }
    return keys;
  }

  private final class Bucket implements BatchStream, OtherBuildRows {
    private final int number;
    private final BatchStream buildRows;
    private final List<Batch> part = new ArrayList<>();
    private long partBytes;
    private int partsStarted;
    private boolean isLastPart;
    private MemoryAccount partMemory = memory.part();
    private @Nullable BatchStream joined;

    /** What the parts so far have found for each probe row. */
    private final BitSet everMatched = new BitSet();

    private final BitSet everUnknown = new BitSet();
    private int probeRow;

    Bucket(int number) {
      this.number = number;
      this.buildRows = RowBuckets.read(build, number);
    }

    @Override
    public @Nullable Batch next() {
      if (joined == null) {
        readBuildRows();
        return Batch.EMPTY;
      }
      Batch batch = joined.next();
      if (batch != null) {
        return batch;
      }
      partMemory.close();
      if (isLastPart) {
        return null;
      }
      partMemory = memory.part();
      joined = null;
      return Batch.EMPTY;
    }

    private void readBuildRows() {
      Batch batch = buildRows.next();
      isLastPart = batch == null;
      if (batch != null && batch.size() > 0) {
        part.add(batch);
        partBytes += 2 * batch.bytes() + tableBytesPerRow * batch.size();
      }
      if (isLastPart || partBytes > memory.room()) {
        Optional.ofNullable(witness.get()).ifPresent(part::add);
        Batch rows = Batch.concat(buildLayout.types(), part);
        part.clear();
        partBytes = 0;
        partsStarted++;
        probeRow = 0;
        partMemory.reserveFor(PURPOSE).resize(Math.min(rows.bytes(), memory.room()));
        Pipeline probeRows =
            new Pipeline(probeLayout, new Stage(1, () -> only -> RowBuckets.read(probe, number)));
        BuildResources resources = new BuildResources(partMemory, null);
        joined =
            new HashJoin(join, join.outputs(), buildLayout, rows, compiler, resources)
                .probe(probeRows, this)
                .onOneThread();
      }
    }

    @Override
    public boolean shareProbeRows() {
      return partsStarted > 1 || !isLastPart;
    }

    @Override
    public boolean combine(boolean[] matched, boolean[] unknown) {
      if (shareProbeRows()) {
        combine(matched, everMatched);
        combine(unknown, everUnknown);
        probeRow = Math.addExact(probeRow, matched.length);
      }
      return isLastPart;
    }

    private void combine(boolean[] flags, BitSet ever) {
      for (int at = 0; at < flags.length; at++) {
        flags[at] |= ever.get(probeRow + at);
        ever.set(probeRow + at, flags[at]);
      }
    }
  }
}
