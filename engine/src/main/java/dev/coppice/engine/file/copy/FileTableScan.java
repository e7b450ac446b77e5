package dev.coppice.engine.file.copy;

import static java.util.Objects.requireNonNull;

import com.google.common.collect.Lists;
import com.google.common.math.LongMath;
import dev.coppice.engine.expression.BatchLayout;
import dev.coppice.engine.file.FileBatch;
import dev.coppice.engine.file.FileCounters;
import dev.coppice.engine.file.RowReader;
import dev.coppice.engine.file.ValueTest;
import dev.coppice.engine.file.typed.InputFile;
import dev.coppice.engine.file.typed.PageBuffer;
import dev.coppice.engine.file.typed.RunLayout;
import dev.coppice.engine.file.typed.RunScan;
import dev.coppice.engine.runtime.pipeline.BatchStream;
import dev.coppice.engine.runtime.pipeline.MorselReader;
import dev.coppice.engine.runtime.pipeline.Pipeline;
import dev.coppice.engine.runtime.pipeline.Stage;
import dev.coppice.planner.expression.Variable;
import dev.coppice.planner.plan.FileScan;
import dev.coppice.planner.plan.scan.Restriction;
import dev.coppice.storage.core.set.ValueSet;
import dev.coppice.storage.core.vector.Batch;
import dev.coppice.storage.core.work.YieldPoint;
import java.math.RoundingMode;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Function;
import java.util.function.LongConsumer;
import java.util.function.Supplier;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/**
 * One run of a {@link FileScan}. It leaves out the files whose folders its sets rule out, and makes
 * morsels of the row groups of the others, which {@link RunScan} then reads. Text files are one
 * morsel, read by the statement's own thread, so that their readers can start tasks and wait.
 */
public final class FileTableScan {
  /**
   * A file that is read.
   *
   * @param matches false if its folders rule its rows out, and only pruning is switched off
   */
  private record Chosen(SourceFile source, boolean matches, LongConsumer rowsRead) {
    Path path() {
      return source.schema().file();
    }

    @Nullable RunLayout runs() {
      return source.schema().contents().layout() instanceof RunLayout runs ? runs : null;
    }
  }

  /** The rows {@code [from, to)} of one run. */
  private record Morsel(Chosen file, int run, long from, long to) {}

  private final FileScan scan;
  private final FileTable table;
  private final FileCounters counters;
  private final List<SourceColumns.Allowed> sets = new ArrayList<>();

  public FileTableScan(
      FileScan scan, Function<Restriction, ValueSet> values, FileCounters counters) {
    this.scan = scan;
    this.table = (FileTable) scan.files();
    this.counters = counters;
    scan.positions().values().forEach(table::announce);
    scan.restrictions()
        .forEach(
            each ->
                sets.add(
                    new SourceColumns.Allowed(scan.positionOf(each.column()), values.apply(each))));
  }

  /** The rows, with some of the scan's columns. */
  public Pipeline pipeline(List<Variable> outputs, int threads) {
    List<Integer> positions = outputs.stream().map(scan::positionOf).toList();
    List<Chosen> files = chosen();
    List<Stage> stages = new ArrayList<>();
    for (int from = 0, to = 0; from < files.size(); from = to) {
      boolean isText = files.get(from).runs() == null;
      while (to < files.size() && (files.get(to).runs() == null) == isText) {
        to++;
      }
      List<Chosen> alike = files.subList(from, to);
      stages.add(
          isText
              ? new Stage(1, () -> new TextReader(alike, positions))
              : ofRuns(alike, positions, threads));
    }
    return new Pipeline(
        new BatchLayout(outputs, positions.stream().map(at -> table.columnAt(at).type()).toList()),
        stages);
  }

  private List<Chosen> chosen() {
    List<ValueTest> tests = sets.stream().map(each -> new ValueTest(each.values())).toList();
    List<Chosen> chosen = new ArrayList<>();
    for (int at = 0; at < table.sources().size(); at++) {
      YieldPoint.pass();
      SourceFile source = table.sources().get(at);
      boolean matches =
          IntStream.range(0, sets.size())
              .allMatch(set -> table.admits(source, sets.get(set).position(), tests.get(set)));
      if (matches || !scan.prunes()) {
        int partition = table.partitionOf(at);
        chosen.add(
            new Chosen(
                source,
                matches,
                table.partitions().isEmpty()
                    ? counters::addRows
                    : counters.addPartition(table.partitions().get(partition).name(), partition)));
        table.control().progress().expect(source.schema().stamp().size());
      }
    }
    return chosen;
  }

  private Stage ofRuns(List<Chosen> files, List<Integer> positions, int threads) {
    long heldBytes = files.stream().mapToLong(this::heldBytes).max().orElse(0);
    // Footers alone answer a scan that reads no column, sooner than other threads would wake.
    int readers =
        heldBytes == 0
            ? 1
            : (int)
                Math.min(threads, 1 + table.control().memory().budget().limit() / 4 / heldBytes);
    int runs = files.stream().mapToInt(file -> requireNonNull(file.runs()).runCount()).sum();
    counters.addRowGroups(runs);
    List<Morsel> morsels = new ArrayList<>();
    for (Chosen file : files) {
      RunLayout layout = requireNonNull(file.runs());
      layout.warnings().forEach(table::warn);
      for (int run = 0; run < layout.runCount(); run++) {
        // Each piece of a run reads the dictionaries again, so runs are cut only if they are few.
        long rows = layout.rowsIn(run);
        long pieces = Math.max(1, Math.min(readers / runs, rows / Stage.MORSEL_ROWS));
        long step = LongMath.divide(rows, pieces, RoundingMode.CEILING);
        for (long from = 0; from < rows; from += Math.min(step, rows - from)) {
          morsels.add(new Morsel(file, run, from, from + Math.min(step, rows - from)));
        }
      }
    }
    // A stage has no more threads than morsels, which is how wide rows keep within the memory.
    int together = readers < threads ? 1 + (morsels.size() - 1) / readers : 1;
    List<List<Morsel>> shares = Lists.partition(morsels, Math.max(1, together));
    return new Stage(shares.size(), () -> new RunReader(shares, positions, heldBytes));
  }

  /** About what a thread holds of a file while it reads it. */
  private long heldBytes(Chosen file) {
    long bytes = 0;
    for (int position : scan.positions().values()) {
      int inFile = file.source().places().indexOf(table.placeOf(position));
      bytes += inFile < 0 ? 1 : 1 + requireNonNull(file.runs()).heldBytes(inFile);
    }
    return bytes;
  }

  private SourceColumns columnsOf(Chosen file, List<Integer> positions) {
    return SourceColumns.of(table, file.source(), positions, sets, scan.prunes());
  }

  /** Keeps its file open from one morsel to the next, and its buffers from file to file. */
  private final class RunReader implements MorselReader {
    private record Open(Chosen file, SourceColumns columns, RunScan runs) {}

    private final List<List<Morsel>> shares;
    private final List<Integer> positions;
    private final Map<Integer, PageBuffer> buffers = new HashMap<>();
    private long heldBytes;
    private @Nullable Open open;

    RunReader(List<List<Morsel>> shares, List<Integer> positions, long heldBytes) {
      this.shares = shares;
      this.positions = positions;
      this.heldBytes = heldBytes;
      table.control().memory().noteBuffered(heldBytes);
    }

    @Override
    public BatchStream read(int number) {
      List<Morsel> share = shares.get(number);
      return BatchStream.concat(share.size(), at -> rowsOf(share.get(at)));
    }

    private BatchStream rowsOf(Morsel morsel) {
      Chosen file = morsel.file();
      if (open == null || !open.file().path().equals(file.path())) {
        closeFile();
        open = open(file);
      }
      BatchStream rows = open.runs().rows(morsel.run(), morsel.from(), morsel.to());
      if (rows == null) {
        return BatchStream.NONE;
      } else if (morsel.from() == 0) {
        counters.addRowGroupRead();
      }
      return rows.map(file.matches() ? open.columns()::outputsOf : batch -> Batch.EMPTY);
    }

    private Open open(Chosen file) {
      FileSchema schema = file.source().schema();
      RunLayout layout = requireNonNull(file.runs());
      SourceColumns columns = columnsOf(file, positions);
      Supplier<InputFile> opener =
          () ->
              schema.open(
                  () -> new InputFile(schema.file(), layout.formatName(), table.control()),
                  InputFile::close);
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
      table.control().memory().noteBuffered(-heldBytes);
      heldBytes = 0;
      buffers.clear();
      closeFile();
    }
  }

  private final class TextReader implements MorselReader {
    private final List<Chosen> files;
    private final List<Integer> positions;
    private @Nullable RowReader open;

    TextReader(List<Chosen> files, List<Integer> positions) {
      this.files = files;
      this.positions = positions;
    }

    @Override
    public BatchStream read(int morsel) {
      return BatchStream.concat(files.size(), at -> rowsOf(files.get(at)));
    }

    private BatchStream rowsOf(Chosen file) {
      SourceColumns columns = columnsOf(file, positions);
      RowReader reader = file.source().schema().scan(columns.request());
      open = reader;
      BatchStream batches = () -> next(reader, file);
      for (RunScan.Allowed each : columns.demand().sets()) {
        ValueTest test = new ValueTest(each.values());
        batches =
            batches.map(
                rows -> {
                  int[] passing = test.passing(rows.column(each.slot()));
                  return passing.length == rows.size() ? rows : rows.take(passing, passing.length);
                });
      }
      return batches
          .map(file.matches() ? columns::outputsOf : rows -> Batch.EMPTY)
          .flatMap(BatchStream::slicing);
    }

    private @Nullable Batch next(RowReader reader, Chosen file) {
      FileSchema schema = file.source().schema();
      FileBatch batch = reader.next();
      if (batch == null) {
        reader.warnings().forEach(table::warn);
        if (file.source().rowCount() == 0) {
          table.warn(schema.file() + " has a header and no rows");
        }
        close();
        return null;
      }
      List<FileBatch.Reject> bad = batch.rejects(batch.faults());
      if (!bad.isEmpty()) {
        throw bad.get(0)
            .fault()
            .cause()
            .at(schema.format().placeOf(schema.file(), bad.get(0).line()));
      }
      file.rowsRead().accept(batch.rows().size());
      return batch.rows();
    }

    @Override
    public void close() {
      RowReader ending = open;
      open = null;
      if (ending != null) {
        ending.close();
      }
    }
  }
}
