package dev.coppice.engine.runtime.spill;

import com.google.common.collect.Lists;
import dev.coppice.engine.expression.BatchLayout;
import dev.coppice.engine.runtime.memory.MemoryAccount;
import dev.coppice.engine.runtime.pipeline.BatchStream;
import dev.coppice.engine.runtime.pipeline.Pipeline;
import dev.coppice.engine.runtime.pipeline.PipelineRunner;
import dev.coppice.engine.runtime.pipeline.Sink;
import dev.coppice.engine.runtime.pipeline.Stage;
import dev.coppice.storage.core.type.DataType;
import dev.coppice.storage.core.vector.Batch;
import dev.coppice.storage.core.vector.Vector;
import dev.coppice.storage.core.vector.Vectors;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.Iterator;
import java.util.List;
import java.util.Optional;
import java.util.function.Supplier;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/** All of a pipeline's rows, in order: in one batch if there is room, or else on disk. */
public final class MaterializedRows {
  /** What an operator will build for each row, such as a slot in a hash table. */
  private static final int BYTES_TO_INDEX_A_ROW = 12;

  private static final int BATCHES_PER_MORSEL = 64;

  private record Stored(int morsel, Supplier<Batch> rows) {}

  private record Collector(SpillStore store, List<Stored> batches) implements Sink {
    @Override
    public void accept(Batch batch, int morsel) {
      batches.add(new Stored(morsel, store.add(batch, (long) BYTES_TO_INDEX_A_ROW * batch.size())));
    }
  }

  private final BatchLayout layout;
  private final @Nullable Batch whole;
  private final List<Supplier<Batch>> onDisk;

  private MaterializedRows(
      BatchLayout layout, @Nullable Batch whole, List<Supplier<Batch>> onDisk) {
    this.layout = layout;
    this.whole = whole;
    this.onDisk = onDisk;
  }

  public static MaterializedRows of(BatchLayout layout, Batch rows) {
    return new MaterializedRows(layout, rows, List.of());
  }

  /** Runs the pipeline. What it stores belongs to the given account. */
  public static MaterializedRows of(
      Pipeline pipeline, PipelineRunner runner, MemoryAccount memory, String purpose) {
    MemoryAccount.Reservation held = memory.reserveFor(purpose);
    List<Collector> collectors =
        runner.drain(pipeline, () -> new Collector(new SpillStore(held), new ArrayList<>()));
    List<Supplier<Batch>> batches =
        collectors.stream()
            .flatMap(each -> each.batches.stream())
            .sorted(Comparator.comparingInt(Stored::morsel))
            .map(Stored::rows)
            .toList();
    if (collectors.stream().anyMatch(each -> each.store.isOnDisk())) {
      collectors.forEach(each -> each.store.moveToDisk());
      return new MaterializedRows(pipeline.layout(), null, batches);
    }
    Batch all =
        concat(pipeline.layout().types(), batches.stream().map(Supplier::get).toList(), runner);
    held.resize(all.bytes());
    return of(pipeline.layout(), all);
  }

  /** The columns of many rows are each copied by a thread of their own. */
  private static Batch concat(List<DataType> types, List<Batch> batches, PipelineRunner runner) {
    if (types.size() < 2 || batches.size() < BATCHES_PER_MORSEL) {
      return Batch.concat(types, batches);
    }
    List<Vector> columns =
        runner.inParallel(
            IntStream.range(0, types.size()).boxed().toList(),
            at -> Vectors.concat(types.get(at), Lists.transform(batches, each -> each.column(at))));
    return new Batch(columns, columns.get(0).size());
  }

  public BatchLayout layout() {
    return layout;
  }

  /** The rows, unless they are on disk. */
  public Optional<Batch> inMemory() {
    return Optional.ofNullable(whole);
  }

  /** The first rows: all of them, or at least two. */
  public Batch head() {
    return whole != null
        ? whole
        : Batch.concat(layout.types(), onDisk.stream().limit(2).map(Supplier::get).toList());
  }

  /** The rows, as often as they are wanted. */
  public Pipeline pipeline() {
    if (whole != null) {
      return new Pipeline(layout, Stage.of(whole));
    }
    List<List<Supplier<Batch>>> morsels = Lists.partition(onDisk, BATCHES_PER_MORSEL);
    return new Pipeline(
        layout, new Stage(morsels.size(), () -> morsel -> read(morsels.get(morsel).iterator())));
  }

  private static BatchStream read(Iterator<Supplier<Batch>> batches) {
    return () -> batches.hasNext() ? batches.next().get() : null;
  }
}
