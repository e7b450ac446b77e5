package dev.coppice.engine.file.copy;

import static java.util.Objects.requireNonNull;

import dev.coppice.engine.file.FileCounters;
import dev.coppice.engine.file.typed.Extent;
import dev.coppice.engine.file.typed.InputFile;
import dev.coppice.engine.file.typed.PageBuffer;
import dev.coppice.engine.file.typed.RunLayout;
import dev.coppice.engine.file.typed.RunScan;
import dev.coppice.engine.runtime.pipeline.BatchStream;
import dev.coppice.engine.runtime.pipeline.MorselReader;
import dev.coppice.engine.runtime.schedule.StatementControl;
import dev.coppice.storage.core.vector.Batch;
import dev.coppice.storage.core.work.YieldPoint;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/**
 * Reads Parquet and Arrow for one thread of a scan. It keeps its file open from one morsel to the
 * next, and its buffers from file to file.
 */
final class RunReader implements MorselReader {
  /** The rows {@code [from, to)} of one run. */
  record Morsel(ChosenFile file, int run, long from, long to) {}

  private record Open(ChosenFile file, SourceColumns columns, RunScan runs) {}

  private final List<List<Morsel>> shares;
  private final RunOrder order;
  private final FileCounters counters;
  private final StatementControl control;
  private final Map<Integer, PageBuffer> buffers = new HashMap<>();
  private long heldBytes;
  private @Nullable Open open;

  RunReader(
      List<List<Morsel>> shares,
      RunOrder order,
      long heldBytes,
      FileCounters counters,
      StatementControl control) {
    this.counters = counters;
    this.order = order;
    this.shares = shares;
    this.control = control;
    this.heldBytes = heldBytes;
    control.memory().noteBuffered(heldBytes);
  }

  @Override
  public BatchStream read(int number) {
    List<Morsel> share = shares.get(number);
    return order.wants(number)
        ? BatchStream.concat(share.size(), at -> rowsOf(share.get(at), number))
        : BatchStream.NONE;
  }

  /** For each order, what the statistics or the folder say of its column. */
  List<Extent> extentsOf(Morsel morsel, List<FileOrder> orders) {
    YieldPoint.pass();
    Open file = opened(morsel.file());
    List<Extent> extents = new ArrayList<>();
    for (FileOrder each : orders) {
      int slot = file.columns().read().indexOf(each.position());
      extents.add(
          slot >= 0
              ? file.runs().extentOf(morsel.run(), slot)
              : morsel
                  .file()
                  .constants()
                  .apply(each.position())
                  .map(Extent::of)
                  .orElse(Extent.UNKNOWN));
    }
    return extents;
  }

  /** A row must pass a threshold only if no other order may want it. */
  private List<RunScan.Allowed> thresholdIn(int number, SourceColumns columns) {
    List<FileOrder> orders = order.orders();
    int slot = orders.size() == 1 ? columns.read().indexOf(orders.get(0).position()) : -1;
    return slot < 0
        ? List.of()
        : orders
            .get(0)
            .wantedIn()
            .apply(number)
            .map(values -> new RunScan.Allowed(slot, values))
            .stream()
            .toList();
  }

  private Open opened(ChosenFile file) {
    if (open == null || !open.file().path().equals(file.path())) {
      closeFile();
      open = open(file);
    }
    return open;
  }

  private BatchStream rowsOf(Morsel morsel, int number) {
    ChosenFile file = morsel.file();
    Open current = opened(file);
    BatchStream rows =
        current
            .runs()
            .rows(morsel.run(), morsel.from(), morsel.to(), thresholdIn(number, current.columns()));
    if (rows == null) {
      return BatchStream.NONE;
    } else if (morsel.from() == 0) {
      counters.addRowGroupRead();
    }
    return rows.map(file.matches() ? current.columns()::outputsOf : batch -> Batch.EMPTY);
  }

  private Open open(ChosenFile file) {
    FileSchema schema = file.source().schema();
    RunLayout layout = requireNonNull(file.runs());
    SourceColumns columns = file.columns().get();
    Supplier<InputFile> opener =
        () ->
            schema.open(
                () -> new InputFile(schema.file(), layout.formatName(), control), InputFile::close);
    return new Open(
        file,
        columns,
        new RunScan(
            layout,
            columns.request(),
            columns.demand(),
            opener,
            slot -> buffers.computeIfAbsent(slot, unused -> new PageBuffer()),
            file.rowsRead()));
  }

  private void closeFile() {
    Open ending = open;
    open = null;
    if (ending != null) {
      ending.runs().close();
    }
  }

  @Override
  public void close() {
    control.memory().noteBuffered(-heldBytes);
    heldBytes = 0;
    buffers.clear();
    closeFile();
  }
}
