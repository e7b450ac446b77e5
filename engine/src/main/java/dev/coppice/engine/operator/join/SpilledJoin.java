package dev.coppice.engine.operator.join;

import dev.coppice.engine.expression.BatchLayout;
import dev.coppice.engine.expression.ExpressionCompiler;
import dev.coppice.engine.runtime.memory.MemoryAccount;
import dev.coppice.engine.runtime.pipeline.BatchStream;
import dev.coppice.engine.runtime.pipeline.Pipeline;
import dev.coppice.engine.runtime.pipeline.PipelineRunner;
import dev.coppice.engine.runtime.pipeline.Stage;
import dev.coppice.engine.runtime.spill.PartitionedBatch;
import dev.coppice.engine.runtime.spill.RowBuckets;
import dev.coppice.planner.plan.Join;
import dev.coppice.planner.plan.analysis.FailureAnalysis;
import dev.coppice.planner.plan.join.Inequality;
import dev.coppice.planner.plan.join.JoinKey;
import dev.coppice.storage.core.error.CoppiceException;
import dev.coppice.storage.core.set.RangeSet;
import dev.coppice.storage.core.vector.Batch;
import java.util.ArrayList;
import java.util.BitSet;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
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

  /** What a build row takes in the hash table. */
  private static final int TABLE_BYTES_PER_ROW = 48;

  private final Join join;
  private final BatchLayout buildLayout;
  private final BatchLayout probeLayout;
  private final ExpressionCompiler compiler;
  private final MemoryAccount memory;
  private final List<RowBuckets> build;
  private final List<RowBuckets> probe;
  private volatile boolean buildHasNullKey;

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
    build = partition(buildRows, () -> rows -> notingNulls(keys.ofBuild(rows)), runner);
    probe = partition(probeRows, keys::ofProbe, runner);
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
    List<JoinKey> keys = HashJoin.hashedKeys(join);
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
    Batch noRows = Batch.concat(buildLayout.types(), List.of());
    return new Pipeline(
        new JoinOutput(join.outputs(), join.mark(), probeLayout, buildLayout, noRows).layout(),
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

  private Batch notingNulls(Batch buildKeys) {
    if (JoinKeys.hasNull(buildKeys)) {
      buildHasNullKey = true;
    }
    return buildKeys;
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
        partBytes += 2 * batch.bytes() + (long) TABLE_BYTES_PER_ROW * batch.size();
      }
      if (isLastPart || partBytes > memory.room()) {
        Batch rows = Batch.concat(buildLayout.types(), part);
        part.clear();
        partBytes = 0;
        partsStarted++;
        probeRow = 0;
        partMemory.reserveFor(PURPOSE).resize(Math.min(rows.bytes(), memory.room()));
        Pipeline probeRows =
            new Pipeline(probeLayout, new Stage(1, () -> only -> RowBuckets.read(probe, number)));
        joined =
            new HashJoin(join, join.outputs(), buildLayout, rows, compiler, partMemory)
                .probe(probeRows, this)
                .onOneThread();
      }
    }

    @Override
    public boolean exist() {
      return true;
    }

    @Override
    public boolean haveNullKey() {
      return buildHasNullKey;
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
