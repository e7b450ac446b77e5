package dev.coppice.engine.file.typed;

import static java.util.stream.Collectors.joining;

import dev.coppice.engine.file.ColumnMapping;
import dev.coppice.engine.file.FileBatch;
import dev.coppice.engine.file.FileFormat;
import dev.coppice.engine.file.LoadTarget;
import dev.coppice.engine.file.RowReader;
import dev.coppice.engine.runtime.schedule.Scheduler;
import dev.coppice.engine.runtime.schedule.StatementControl;
import dev.coppice.storage.core.error.CoppiceException;
import dev.coppice.storage.core.vector.Batch;
import dev.coppice.storage.core.vector.Vector;
import dev.coppice.storage.core.work.Futures;
import dev.coppice.storage.core.work.YieldPoint;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.Executor;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * Reads a file for COPY, a slice of rows at a time, however long its runs are. The columns of a
 * slice are decoded side by side, while the caller is busy with the slice before.
 */
final class TypedReader implements RowReader {
  private static final int MOST_ROWS = 8 * Batch.TARGET_SIZE;
  private static final long MOST_BYTES = 1 << 23;

  /** About what a column holds at most of its file: a page, and a dictionary. */
  private static final long COLUMN_BYTES = 2 << 20;

  /** Fewer values than this do not repay the hand-over to other threads. */
  private static final int FEW_VALUES = 1 << 13;

  /** Some values of a column, as the file has them and as the target takes them. */
  private record Decoded(Vector found, Vector assigned, Map<Integer, FileBatch.Fault> faults) {}

  private record Slice(int size, List<CompletableFuture<Decoded>> columns) {}

  private final InputFile input;
  private final TypedFile file;
  private final List<ColumnMapping> mappings;
  private final LoadTarget target;
  private final StatementControl control;
  private final TypedFile.Reader values;
  private final List<String> warnings = new ArrayList<>();
  private final List<ValueConverter> converters = new ArrayList<>();
  private final List<PageBuffer> buffers = new ArrayList<>();
  private int nextRun;
  private List<TypedFile.ColumnReader> readers = List.of();
  private long leftInRun;
  private int sliceRows;
  private long rowsDone;
  private long heldBytes;
  private @Nullable Slice ahead;

  TypedReader(InputFile input, TypedFile file, FileFormat.Request request) {
    this.input = input;
    this.file = file;
    values = file.open(input);
    target = request.target();
    control = request.control();
    mappings = mappingsByName();
    for (ColumnMapping mapping : mappings) {
      converters.add(
          new ValueConverter(file.columns().get(mapping.position()), mapping.place(), request));
      buffers.add(new PageBuffer());
    }
  }

  private List<ColumnMapping> mappingsByName() {
    try {
      return target.mappingsOf(
          file.columns().stream().map(TypedFile.Declared::name).toList(),
          position -> file.columns().get(position).decoder() == null,
          name ->
              warnings.add(
                  "%s: left out column %s, which %s lacks"
                      .formatted(input.path(), name, target.table())));
    } catch (CoppiceException e) {
      throw e.at(input.path().toString());
    }
  }

  @Override
  public List<String> warnings() {
    return Stream.concat(warnings.stream(), file.warnings().stream()).toList();
  }

  @Override
  public List<Integer> givenColumns() {
    return mappings.stream().map(ColumnMapping::place).toList();
  }

  @Override
  public @Nullable FileBatch next() {
    YieldPoint.pass();
    Slice slice = ahead == null ? start() : ahead;
    ahead = null;
    if (slice == null) {
      return null;
    }
    await(slice);
    List<Decoded> columns = slice.columns().stream().map(Futures::resultOf).toList();
    Map<Integer, FileBatch.Fault> faults = new HashMap<>();
    columns.forEach(column -> column.faults().forEach(faults::putIfAbsent));
    List<Vector> found = columns.stream().map(Decoded::found).toList();
    long first = rowsDone + 1;
    rowsDone += slice.size();
    ahead = start();
    return new FileBatch(
        new Batch(columns.stream().map(Decoded::assigned).toList(), slice.size()),
        row -> first + row,
        row -> found.stream().map(each -> ValueCheck.shown(each, row)).collect(joining(", ")),
        faults,
        List.of());
  }

  private @Nullable Slice start() {
    while (leftInRun == 0) {
      YieldPoint.pass();
      if (!input.decoding("what follows row " + rowsDone, this::startRun)) {
        return null;
      }
    }
    int size = (int) Math.min(leftInRun, sliceRows);
    leftInRun -= size;
    Executor executor = Runnable::run;
    if (control.maxThreads() > 1 && size * mappings.size() >= FEW_VALUES) {
      control.noteParallel();
      executor = control;
    }
    List<CompletableFuture<Decoded>> columns = new ArrayList<>();
    for (TypedFile.ColumnReader reader : readers) {
      int at = columns.size();
      columns.add(CompletableFuture.supplyAsync(() -> decode(reader, at, size), executor));
    }
    return new Slice(size, columns);
  }

  private boolean startRun() {
    if (nextRun == file.runs().size()) {
      return false;
    }
    int number = nextRun++;
    TypedFile.Run run = file.runs().get(number);
    control.progress().advance(run.storedBytes());
    leftInRun = run.rows();
    if (leftInRun > 0) {
      readers =
          IntStream.range(0, mappings.size())
              .mapToObj(at -> values.column(number, mappings.get(at).position(), buffers.get(at)))
              .toList();
      long perRow =
          1
              + readers.stream()
                  .mapToLong(reader -> Long.BYTES + Math.max(0, reader.bytes() / run.rows()))
                  .sum();
      long bytes = Math.min(MOST_BYTES, control.memory().budget().limit() / 16);
      sliceRows = (int) Math.max(1, Math.min(MOST_ROWS, bytes / perRow));
      long ofFile = readers.stream().mapToLong(each -> Math.min(each.bytes(), COLUMN_BYTES)).sum();
      hold(ofFile + 2 * perRow * Math.min(sliceRows, leftInRun));
    }
    return true;
  }

  private void hold(long bytes) {
    control.memory().noteBuffered(bytes - heldBytes);
    heldBytes = bytes;
  }

  private Decoded decode(TypedFile.ColumnReader reader, int at, int size) {
    TypedFile.Declared column = file.columns().get(mappings.get(at).position());
    Vector found = input.decoding("column " + column.name(), () -> reader.next(size));
    Map<Integer, FileBatch.Fault> faults = new HashMap<>();
    Vector local = converters.get(at).local(found, faults);
    return new Decoded(local, converters.get(at).assigned(local, faults), faults);
  }

  private static void await(Slice slice) {
    Futures.awaitEnd(
        CompletableFuture.allOf(slice.columns().toArray(CompletableFuture<?>[]::new)),
        Scheduler::waitFor);
  }

  @Override
  public void close() {
    hold(0);
    try (input) {
      if (ahead != null) {
        await(ahead);
      }
    }
  }
}
