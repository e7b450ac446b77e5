package dev.coppice.engine.runtime.spill;

import dev.coppice.engine.expression.BatchLayout;
import dev.coppice.engine.runtime.memory.MemoryAccount;
import dev.coppice.engine.runtime.pipeline.Pipeline;
import dev.coppice.engine.runtime.pipeline.PipelineRunner;
import dev.coppice.engine.runtime.pipeline.Sink;
import dev.coppice.engine.runtime.pipeline.Stage;
import dev.coppice.storage.core.type.DataType;
import dev.coppice.storage.core.vector.Batch;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.Iterator;
import java.util.List;
import java.util.Optional;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/**
 * All the rows of a pipeline, in order: in one batch if there is room for that, or else on disk.
 */
public final class MaterializedRows {
  /** What an operator will build for each row, such as a slot in a hash table. */
  private static final int BYTES_TO_INDEX_A_ROW = 12;

  private static final int PIECES_PER_MORSEL = 64;

  private record Piece(int morsel, Supplier<Batch> rows) {}

  private final BatchLayout layout;
  private final @Nullable Batch whole;
  private final List<Piece> pieces;

  private MaterializedRows(BatchLayout layout, @Nullable Batch whole, List<Piece> pieces) {
    this.layout = layout;
    this.whole = whole;
    this.pieces = pieces;
  }

  public static MaterializedRows of(BatchLayout layout, Batch rows) {
    return new MaterializedRows(layout, rows, List.of());
  }

  /** Runs the pipeline. What it stores belongs to the given account. */
  public static MaterializedRows of(
      Pipeline pipeline, PipelineRunner runner, MemoryAccount memory, String purpose) {
    List<DataType> types = pipeline.layout().types();
    MemoryAccount.Reservation held = memory.reserveFor(purpose);
    List<Collector> collectors =
        runner.drain(pipeline, () -> new Collector(types, held, memory.reserveFor(purpose)));
    boolean spilled = collectors.stream().anyMatch(each -> each.store != null);
    if (spilled) {
      collectors.forEach(Collector::spill);
    }
    List<Piece> pieces = new ArrayList<>();
    collectors.forEach(each -> pieces.addAll(each.pieces));
    pieces.sort(Comparator.comparingInt(Piece::morsel));
    if (spilled) {
      return new MaterializedRows(pipeline.layout(), null, pieces);
    }
    List<Batch> batches = pieces.stream().map(piece -> piece.rows.get()).toList();

    Batch all = Batch.concat(types, batches);
    held.resize(all.bytes());
    return of(pipeline.layout(), all);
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
        : Batch.concat(
            layout.types(), pieces.stream().limit(2).map(piece -> piece.rows.get()).toList());
  }

  /** The rows, as often as they are wanted. */
  public Pipeline pipeline() {
    if (whole != null) {
      return Pipeline.of(layout, whole);
    }
    return new Pipeline(
        layout,
        new Stage(
            (pieces.size() + PIECES_PER_MORSEL - 1) / PIECES_PER_MORSEL,
            () ->
                morsel -> {
                  int first = morsel * PIECES_PER_MORSEL;
                  Iterator<Piece> each =
                      pieces
                          .subList(first, Math.min(pieces.size(), first + PIECES_PER_MORSEL))
                          .iterator();
                  return () -> each.hasNext() ? each.next().rows.get() : null;
                }));
  }

  /** One thread's share of the rows. */
  private static final class Collector implements Sink {
    private final List<DataType> types;
    private final MemoryAccount.Reservation heldByAll;
    private final MemoryAccount.Reservation ofStore;
    private final List<Piece> pieces = new ArrayList<>();
    private long held;
    private int packed;
    private @Nullable SpillStore store;

    Collector(
        List<DataType> types,
        MemoryAccount.Reservation heldByAll,
        MemoryAccount.Reservation ofStore) {
      this.types = types;
      this.heldByAll = heldByAll;
      this.ofStore = ofStore;
    }

    @Override
    public void accept(Batch batch, int morsel) {
      pieces.add(new Piece(morsel, () -> batch));
      long bytes = batch.bytes() + (long) BYTES_TO_INDEX_A_ROW * batch.size();
      if (store != null || heldByAll.bytes() + bytes > heldByAll.account().room()) {
        spill();
      } else {
        held += bytes;
        heldByAll.grow(bytes);
      }
    }

    void spill() {
      if (store == null) {
        store = new SpillStore(types, ofStore);
        store.moveToDisk();
      }
      for (; packed < pieces.size(); packed++) {
        Piece piece = pieces.get(packed);
        SpillStore.Box box = store.add(1, only -> piece.rows.get());
        pieces.set(packed, new Piece(piece.morsel, () -> box.read(0)));
      }
      heldByAll.grow(-held);
      held = 0;
    }
  }
}
