package dev.coppice.engine.session;

import static java.util.Objects.requireNonNull;

import com.google.common.primitives.ImmutableIntArray;
import dev.coppice.engine.command.BatchPage;
import dev.coppice.engine.runtime.memory.MemoryAccount;
import dev.coppice.engine.runtime.schedule.StatementControl;
import dev.coppice.engine.runtime.spill.SpillStore;
import dev.coppice.planner.expression.Literal;
import dev.coppice.planner.statement.ParsedStatement;
import dev.coppice.storage.core.type.DataType;
import dev.coppice.storage.core.vector.Batch;
import dev.coppice.storage.core.vector.Vector;
import dev.coppice.storage.file.ScratchFile;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * The entries of a JDBC batch, for one thread. Their bound values are turned into columns a page at
 * a time, and go to disk when memory is short.
 */
public final class QueuedBatch implements AutoCloseable {
  /** Long texts end a page early, as no budget counts the page that is being filled. */
  private static final int PAGE_CHARACTERS = 1 << 20;

  /** How many rows each entry changed, and the warnings of them all. */
  public record Result(List<Long> counts, List<String> warnings) {}

  private final MemoryAccount memory;
  private final SpillStore buffer;
  private final List<BatchPage> pages = new ArrayList<>();

  /** The entries of the page that is being filled, by the types of their values. */
  private final Map<List<DataType>, GroupBuilder> open = new LinkedHashMap<>();

  private @Nullable ParsedStatement statement;
  private GroupBuilder latest = new GroupBuilder(List.of());
  private int inPages;
  private int inOpenPage;
  private long characters;

  QueuedBatch(StatementControl control) {
    this.memory = new MemoryAccount(control.memory(), ScratchFile::temporary);
    this.buffer = new SpillStore(memory.reserveFor("a batch"));
  }

  public void add(Invocation invocation) {
    invocation.requireBinds();
    // First, so that an entry is either added whole or refused.
    if (!invocation.parsed().equals(statement)) {
      endPage();
      statement = invocation.parsed();
      latest = new GroupBuilder(List.of());
    } else if (inOpenPage == Batch.TARGET_SIZE || characters > PAGE_CHARACTERS) {
      endPage();
    }
    List<Literal> binds = invocation.binds();
    if (inOpenPage == 0 || !latest.takes(binds)) {
      latest = open.computeIfAbsent(latest.typesFor(binds), GroupBuilder::new);
    }
    characters += latest.add(inOpenPage++, binds);
  }

  private void endPage() {
    if (inOpenPage > 0) {
      List<BatchPage.Group> groups =
          open.values().stream().map(group -> group.keptIn(buffer)).toList();
      pages.add(new BatchPage(requireNonNull(statement), inPages, inOpenPage, groups));
      open.clear();
      inPages += inOpenPage;
      inOpenPage = 0;
      characters = 0;
    }
  }

  public int size() {
    return inPages + inOpenPage;
  }

  /** All the entries so far. */
  List<BatchPage> pages() {
    endPage();
    return pages;
  }

  /** Any thread may call it. */
  @Override
  public void close() {
    memory.close();
  }

  /** Entries whose values have the same types. */
  private static final class GroupBuilder {
    private final List<DataType> types;
    private final ImmutableIntArray.Builder entries = ImmutableIntArray.builder();
    private final BindColumn[] columns;

    GroupBuilder(List<DataType> types) {
      this.types = types;
      columns = types.stream().map(BindColumn::new).toArray(BindColumn[]::new);
    }

    boolean takes(List<Literal> binds) {
      boolean takes = binds.size() == types.size();
      for (int at = 0; takes && at < binds.size(); at++) {
        takes = binds.get(at).value() == null || binds.get(at).type().equals(types.get(at));
      }
      return takes;
    }

    /** A NULL keeps the type that it has here, or each pattern of NULLs would need a plan. */
    List<DataType> typesFor(List<Literal> binds) {
      List<DataType> next = new ArrayList<>(binds.size());
      for (int at = 0; at < binds.size(); at++) {
        Literal bind = binds.get(at);
        next.add(bind.value() == null && at < types.size() ? types.get(at) : bind.type());
      }
      return next;
    }

    /** Returns the length of the entry's texts. */
    long add(int entry, List<Literal> binds) {
      entries.add(entry);
      long characters = 0;
      for (int at = 0; at < binds.size(); at++) {
        Object value = binds.get(at).value();
        columns[at].add(value);
        characters += value instanceof String text ? text.length() : 0;
      }
      return characters;
    }

    BatchPage.Group keptIn(SpillStore buffer) {
      ImmutableIntArray places = entries.build().trimmed();
      List<Vector> vectors = Stream.of(columns).map(BindColumn::toVector).toList();
      return new BatchPage.Group(types, places, buffer.add(new Batch(vectors, places.length())));
    }
  }
}
