package dev.coppice.engine.session;

import static java.util.Objects.requireNonNull;

import dev.coppice.engine.schedule.MemoryAccount;
import dev.coppice.engine.schedule.StatementControl;
import dev.coppice.planner.expression.Literal;
import dev.coppice.planner.statement.ParsedStatement;
import dev.coppice.storage.file.ScratchFile;
import dev.coppice.storage.vector.Batch;
import java.util.AbstractList;
import java.util.ArrayList;
import java.util.List;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/**
 * The entries of a JDBC batch, for one thread. Their bound values go to disk, a page at a time,
 * when memory is short.
 */
public final class QueuedBatch implements AutoCloseable {
  /** As many as an INSERT evaluates together. */
  private static final int PAGE_ENTRIES = Batch.TARGET_SIZE;

  /** About what the objects of a bound value take, and those of an entry. */
  private static final int OBJECT_BYTES = 64;

  private record Stored(long offset, int length) {}

  private final MemoryAccount memory;
  private final MemoryAccount.Reservation held;
  private final Consumer<QueuedBatch> onClose;
  private final BindCodec codec = new BindCodec();
  private final List<ParsedStatement> statements = new ArrayList<>();

  /** The first pages; the values of all later entries are in memory. */
  private final List<Stored> stored = new ArrayList<>();

  private final List<List<Literal>> inMemory = new ArrayList<>();
  private long bytes;
  private @Nullable ScratchFile file;
  private List<List<Literal>> pageAtHand = List.of();
  private int numberAtHand = -1;

  QueuedBatch(StatementControl control, Consumer<QueuedBatch> onClose) {
    this.memory = new MemoryAccount(control, ScratchFile::temporary);
    this.held = memory.reserveFor("a batch");
    this.onClose = onClose;
  }

  public void add(Invocation invocation) {
    // First, so that an entry is either added whole or refused.
    if (!inMemory.isEmpty() && inMemory.size() % PAGE_ENTRIES == 0) {
      if (bytes > held.room()) {
        moveToDisk();
      }
      held.resizeAsFarAsFree(bytes);
    }
    statements.add(invocation.parsed());
    inMemory.add(invocation.binds());
    bytes += OBJECT_BYTES;
    for (Literal bind : invocation.binds()) {
      bytes += OBJECT_BYTES + (bind.value() instanceof String text ? 2L * text.length() : 0);
    }
  }

  private void moveToDisk() {
    file = file == null ? memory.newSpillFile() : file;
    List<Stored> pages = new ArrayList<>();
    for (int first = 0; first < inMemory.size(); first += PAGE_ENTRIES) {
      byte[] packed = codec.pack(inMemory.subList(first, first + PAGE_ENTRIES));
      pages.add(new Stored(file.append(packed), packed.length));
      memory.control().noteSpilled(packed.length);
    }
    stored.addAll(pages);
    inMemory.clear();
    bytes = 0;
  }

  List<ParsedStatement> statements() {
    return statements;
  }

  /** The values of each entry. Reading them is quick if it is done in order. */
  List<List<Literal>> binds() {
    return new AbstractList<>() {
      @Override
      public int size() {
        return statements.size();
      }

      @Override
      public List<Literal> get(int entry) {
        int page = entry / PAGE_ENTRIES;
        return page < stored.size()
            ? page(page).get(entry % PAGE_ENTRIES)
            : inMemory.get(entry - stored.size() * PAGE_ENTRIES);
      }
    };
  }

  private List<List<Literal>> page(int number) {
    if (number != numberAtHand) {
      Stored page = stored.get(number);
      byte[] packed = new byte[page.length()];
      requireNonNull(file).read(page.offset(), packed.length).get(packed);
      pageAtHand = codec.unpack(packed);
      numberAtHand = number;
    }
    return pageAtHand;
  }

  /** Any thread may call it. */
  @Override
  public void close() {
    memory.close();
    onClose.accept(this);
  }
}
