package dev.coppice.engine.command;

import com.google.common.collect.Iterators;
import com.google.common.primitives.Ints;
import dev.coppice.engine.runtime.memory.MemoryAccount;
import dev.coppice.engine.runtime.spill.SpillStore;
import dev.coppice.planner.plan.Origin;
import dev.coppice.storage.catalog.table.Column;
import dev.coppice.storage.catalog.table.Table;
import dev.coppice.storage.core.vector.Batch;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.function.Consumer;
import java.util.function.Supplier;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/** Some columns of the rows that a statement inserts, kept for its caller until it is closed. */
public final class GeneratedKeys implements AutoCloseable {
  /** Keeps nothing. */
  public static final GeneratedKeys NONE = new GeneratedKeys(table -> List.of(), null);

  /** Which columns are wanted. */
  public interface Choice {
    List<Integer> positionsIn(Table table);
  }

  private final Choice choice;
  private final @Nullable MemoryAccount memory;
  private @Nullable Kept kept;

  private record Kept(
      String table,
      List<Column> columns,
      MemoryAccount memory,
      SpillStore store,
      List<Supplier<Batch>> rows) {}

  /** It takes over the account. */
  public GeneratedKeys(Choice choice, @Nullable MemoryAccount memory) {
    this.choice = choice;
    this.memory = memory;
  }

  /** Drops what was kept, for work that starts again after a conflict. */
  public void clear() {
    if (kept != null) {
      kept.memory().close();
      kept = null;
    }
  }

  /** What takes the rows that go into a table. All rows between two clearings go into the same. */
  public Consumer<Batch> keeperFor(Table table) {
    int[] positions = Ints.toArray(choice.positionsIn(table));
    if (memory == null || positions.length == 0) {
      return rows -> {};
    }
    if (kept == null) {
      MemoryAccount part = memory.part();
      kept =
          new Kept(
              table.name(),
              IntStream.of(positions).mapToObj(table.columns()::get).toList(),
              part,
              new SpillStore(part.reserveFor("generated keys")),
              new ArrayList<>());
    }
    Kept into = kept;
    return rows -> {
      if (rows.size() > 0) {
        into.rows().add(into.store().add(rows.select(positions).compacted()));
      }
    };
  }

  /** Empty if the statement inserted into no table that has such columns. */
  public Optional<ResultCursor> cursor() {
    return Optional.ofNullable(kept)
        .map(
            all ->
                ResultCursor.over(
                    all.columns(),
                    all.columns().stream().map(each -> Origin.of(all.table(), each)).toList(),
                    Iterators.transform(all.rows().iterator(), Supplier::get)));
  }

  /** Any thread may call it. */
  @Override
  public void close() {
    if (memory != null) {
      memory.close();
    }
  }
}
