package dev.coppice.engine.file.copy;

import static java.util.Objects.requireNonNull;

import com.google.common.collect.Lists;
import com.google.common.math.LongMath;
import dev.coppice.engine.expression.BatchLayout;
import dev.coppice.engine.file.FileCounters;
import dev.coppice.engine.file.typed.RunLayout;
import dev.coppice.engine.file.typed.RunScan;
import dev.coppice.engine.kernel.ValueTest;
import dev.coppice.engine.runtime.pipeline.Pipeline;
import dev.coppice.engine.runtime.pipeline.Stage;
import dev.coppice.engine.runtime.schedule.StatementControl;
import dev.coppice.planner.expression.Variable;
import dev.coppice.planner.plan.FileScan;
import dev.coppice.planner.plan.scan.Restriction;
import dev.coppice.storage.core.set.ValueSet;
import dev.coppice.storage.core.work.YieldPoint;
import java.math.RoundingMode;
import java.util.ArrayList;
import java.util.List;
import java.util.function.Function;
import java.util.stream.IntStream;

/**
 * One run of a {@link FileScan}. It leaves out the files whose folders its sets rule out, and makes
 * morsels of the row groups of the others, which {@link RunScan} then reads. Text files are one
 * morsel, read by the statement's own thread, so that their readers can start tasks and wait.
 */
public final class FileTableScan {
  private final FileScan scan;
  private final FileTable table;
  private final List<FileOrder> orders;
  private final FileCounters counters;
  private final StatementControl control;
  private final List<SourceColumns.Allowed> sets = new ArrayList<>();

  public FileTableScan(
      FileScan scan,
      Function<Restriction, ValueSet> values,
      List<FileOrder> orders,
      FileCounters counters,
      StatementControl control) {
    this.orders = orders;
    this.control = control;
    this.scan = scan;
    this.table = (FileTable) scan.files();
    this.counters = counters;
    scan.positions().values().forEach(position -> table.announce(position, control::warn));
    scan.restrictions()
        .forEach(
            each ->
                sets.add(
                    new SourceColumns.Allowed(scan.positionOf(each.column()), values.apply(each))));
  }

  /** The rows, with some of the scan's columns. */
  public Pipeline pipeline(List<Variable> outputs, int threads) {
    List<Integer> positions = outputs.stream().map(scan::positionOf).toList();
    List<ChosenFile> files = chosen(positions);
    List<Stage> stages = new ArrayList<>();
    for (int from = 0, to = 0; from < files.size(); from = to) {
      boolean isText = files.get(from).runs() == null;
      while (to < files.size() && (files.get(to).runs() == null) == isText) {
        to++;
      }
      List<ChosenFile> alike = files.subList(from, to);
      stages.add(
          isText ? new Stage(1, () -> new TextReader(alike, control)) : ofRuns(alike, threads));
    }
    return new Pipeline(
        new BatchLayout(outputs, positions.stream().map(at -> table.columnAt(at).type()).toList()),
        stages);
  }

  private List<ChosenFile> chosen(List<Integer> positions) {
    List<ValueTest> tests = sets.stream().map(each -> new ValueTest(each.values())).toList();
    List<ChosenFile> chosen = new ArrayList<>();
    for (int at = 0; at < table.sources().size(); at++) {
      YieldPoint.pass();
      SourceFile source = table.sources().get(at);
      boolean matches =
          IntStream.range(0, sets.size())
              .allMatch(set -> table.admits(source, sets.get(set).position(), tests.get(set)));
      if (matches || !scan.prunes()) {
        int partition = table.partitionOf(at);
        chosen.add(
            new ChosenFile(
                source,
                matches,
                () -> SourceColumns.of(table, source, positions, sets, scan.prunes(), control),
                position -> table.constantOf(source, position),
                table.partitions().isEmpty()
                    ? counters::addRows
                    : counters.addPartition(table.partitions().get(partition).name(), partition)));
        control.progress().expect(source.schema().stamp().size());
      }
    }
    return chosen;
  }

  private Stage ofRuns(List<ChosenFile> files, int threads) {
    long heldBytes = files.stream().mapToLong(this::heldBytes).max().orElse(0);
    // Footers alone answer a scan that reads no column, sooner than other threads would wake.
    int readers =
        heldBytes == 0
            ? 1
            : (int) Math.min(threads, 1 + control.memory().budget().limit() / 4 / heldBytes);
    int runs = files.stream().mapToInt(file -> requireNonNull(file.runs()).runCount()).sum();
    counters.addRowGroups(runs);
    List<RunReader.Morsel> morsels = new ArrayList<>();
    for (ChosenFile file : files) {
      RunLayout layout = requireNonNull(file.runs());
      layout.warnings().forEach(control::warn);
      for (int run = 0; run < layout.runCount(); run++) {
        // Each piece of a run reads the dictionaries again, so runs are cut only if they are few.
        long rows = layout.rowsIn(run);
        long pieces = Math.max(1, Math.min(readers / runs, rows / Stage.MORSEL_ROWS));
        long step = LongMath.divide(rows, pieces, RoundingMode.CEILING);
        for (long from = 0; from < rows; from += Math.min(step, rows - from)) {
          morsels.add(new RunReader.Morsel(file, run, from, from + Math.min(step, rows - from)));
        }
      }
    }
    // A stage has no more threads than morsels, which is how wide rows keep within the memory.
    int together = readers < threads ? 1 + (morsels.size() - 1) / readers : 1;
    List<List<RunReader.Morsel>> shares = Lists.partition(morsels, Math.max(1, together));
    RunOrder order = together > 1 || morsels.size() < 2 ? RunOrder.NONE : orderOf(morsels);
    return new Stage(
        shares.size(),
        () -> new RunReader(shares, order, heldBytes, counters, control),
        order.waves());
  }

  private RunOrder orderOf(List<RunReader.Morsel> morsels) {
    try (RunReader footers = new RunReader(List.of(), RunOrder.NONE, 0, counters, control)) {
      return new RunOrder(
          orders,
          orders.isEmpty()
              ? List.of()
              : morsels.stream().map(morsel -> footers.extentsOf(morsel, orders)).toList());
    }
  }

  /** About what a thread holds of a file while it reads it. */
  private long heldBytes(ChosenFile file) {
    long bytes = 0;
    for (int position : scan.positions().values()) {
      int inFile = file.source().places().indexOf(table.placeOf(position));
      bytes += inFile < 0 ? 1 : 1 + requireNonNull(file.runs()).heldBytes(inFile);
    }
    return bytes;
  }
}
