package dev.coppice.engine.statistics;

import static java.util.Objects.requireNonNull;

import dev.coppice.engine.expression.BatchLayout;
import dev.coppice.engine.runtime.memory.MemoryAccount;
import dev.coppice.engine.runtime.pipeline.BatchStream;
import dev.coppice.engine.runtime.pipeline.MorselReader;
import dev.coppice.engine.runtime.pipeline.Pipeline;
import dev.coppice.engine.runtime.pipeline.PipelineRunner;
import dev.coppice.engine.runtime.pipeline.Sink;
import dev.coppice.engine.runtime.pipeline.Stage;
import dev.coppice.engine.runtime.schedule.Progress;
import dev.coppice.engine.statistics.preference.MethodOpt;
import dev.coppice.storage.catalog.change.Change;
import dev.coppice.storage.catalog.change.StatisticsChange.SetStatistics;
import dev.coppice.storage.catalog.table.ColumnHistogram;
import dev.coppice.storage.catalog.table.Partition;
import dev.coppice.storage.catalog.table.PartitionStatistics;
import dev.coppice.storage.catalog.table.Table;
import dev.coppice.storage.core.vector.Batch;
import dev.coppice.storage.file.DataFiles;
import java.time.LocalDateTime;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.TreeMap;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Brings the histograms of a table's leaves up to date, reading no more leaves than it must. */
public final class StatisticsCollector {
  /**
   * What is asked of the leaves of one table.
   *
   * @param sizes by position, for the columns that are mentioned; the others stay as they are
   * @param percent of the rows to read; 0 to leave that open
   * @param isIncremental whether a leaf that has not changed may keep what it has
   */
  public record Request(
      List<Partition> leaves,
      Map<Integer, MethodOpt.Size> sizes,
      double percent,
      boolean isIncremental) {}

  private final Table table;
  private final Request request;
  private final Map<Integer, MethodOpt.Size> sizes;
  private final List<HistogramBuilder.Job> jobs = new ArrayList<>();

  /** By id, the leaves that get a new record, with its columns so far. */
  private final Map<Long, Map<Integer, ColumnHistogram>> renewed = new LinkedHashMap<>();

  private final Map<Long, Long> rowsRead = new HashMap<>();

  public StatisticsCollector(Table table, Request request) {
    this.table = table;
    this.request = request;
    sizes = new HashMap<>(request.sizes());
    sizes.replaceAll(
        (column, size) -> size.equals(MethodOpt.Size.REPEAT) ? presentSize(column) : size);
    request.leaves().forEach(this::plan);
  }

  private MethodOpt.Size presentSize(int column) {
    return table.partitions().stream()
        .flatMap(leaf -> Stream.ofNullable(columnsOf(leaf).get(column)))
        .max(Comparator.comparingInt(ColumnHistogram::size))
        .map(StatisticsCollector::sizeOf)
        .orElse(new MethodOpt.Size(1, false));
  }

  private static MethodOpt.Size sizeOf(ColumnHistogram column) {
    return new MethodOpt.Size(column.size(), column.onlyIfSkewed());
  }

  private static Map<Integer, ColumnHistogram> columnsOf(Partition leaf) {
    return leaf.gathered() == null ? Map.of() : leaf.gathered().columns();
  }

  private void plan(Partition leaf) {
    boolean isFresh =
        request.isIncremental()
            && leaf.gathered() != null
            && leaf.gathered().rowsMovedIn(leaf) == 0;
    Map<Integer, ColumnHistogram> old = columnsOf(leaf);
    Map<Integer, MethodOpt.Size> wanted = new TreeMap<>(sizes);
    old.forEach((column, had) -> wanted.putIfAbsent(column, sizeOf(had)));
    wanted.values().removeIf(size -> size.buckets() == 1 || leaf.segments().isEmpty());
    Map<Integer, ColumnHistogram> kept = new HashMap<>();
    wanted.forEach(
        (column, size) -> {
          ColumnHistogram had = old.get(column);
          if (isFresh && had != null && (!sizes.containsKey(column) || suffices(had, size, leaf))) {
            kept.put(
                column,
                new ColumnHistogram(
                    size.buckets(),
                    size.onlyIfSkewed(),
                    had.percent(),
                    had.sampleRows(),
                    had.histogram()));
          } else {
            jobs.add(new HistogramBuilder.Job(leaf, column, size, request.percent()));
          }
        });
    if (!isFresh || kept.size() < wanted.size() || !kept.equals(old)) {
      renewed.put(leaf.id(), kept);
    }
  }

  private boolean suffices(ColumnHistogram had, MethodOpt.Size size, Partition leaf) {
    boolean isComplete = had.sampleRows() == leaf.rowCount();
    boolean isSampledWell =
        isComplete
            || (request.percent() == 0 ? had.percent() == 0 : had.percent() >= request.percent());
    return isSampledWell
        && (had.size() >= size.buckets()
            || (isComplete && had.histogram().unpack(1).isFrequency()));
  }

  /** Reads the leaves, and returns the change that records what was found, if anything was. */
  public Optional<Change> run(PipelineRunner runner, DataFiles files, LocalDateTime now) {
    ColumnHistogram[] results = read(runner, files);
    for (int at = 0; at < results.length; at++) {
      HistogramBuilder.Job job = jobs.get(at);
      requireNonNull(renewed.get(job.leaf().id())).put(job.column(), results[at]);
      rowsRead.merge(job.leaf().id(), results[at].sampleRows(), Math::max);
    }
    Map<Long, Optional<PartitionStatistics>> leaves = new LinkedHashMap<>();
    renewed.forEach(
        (id, columns) ->
            leaves.put(
                id, Optional.of(PartitionStatistics.of(table.partitionWithId(id), now, columns))));
    return leaves.isEmpty() ? Optional.empty() : Optional.of(SetStatistics.of(table, leaves));
  }

  /** By the id of each leaf that was read, the most rows that any of its columns needed. */
  public Map<Long, Long> rowsRead() {
    return rowsRead;
  }

  private ColumnHistogram[] read(PipelineRunner runner, DataFiles files) {
    ColumnHistogram[] results = new ColumnHistogram[jobs.size()];
    long filledLeaves =
        table.partitions().stream().filter(leaf -> !leaf.segments().isEmpty()).count();
    Progress progress = runner.control().progress();
    progress.expect(jobs.stream().mapToLong(job -> job.leaf().rowCount()).sum());
    MemoryAccount.Reservation kept =
        runner.memory().reserveFor("the histograms of " + table.name());
    Stage stage =
        new Stage(
            jobs.size(),
            () ->
                new MorselReader() {
                  private final MemoryAccount.Reservation memory =
                      runner.memory().reserveFor("gathering statistics of " + table.name());
                  private @Nullable HistogramBuilder current;

                  @Override
                  public BatchStream read(int morsel) {
                    HistogramBuilder.Job job = jobs.get(morsel);
                    HistogramBuilder own = new HistogramBuilder(job, table, files, memory);
                    current = own;
                    return () -> {
                      if (own.step()) {
                        return Batch.EMPTY;
                      }
                      results[morsel] = own.finish(filledLeaves);
                      kept.grow(results[morsel].histogram().byteCount());
                      progress.advance(job.leaf().rowCount());
                      return null;
                    };
                  }

                  @Override
                  public void close() {
                    if (current != null) {
                      current.close();
                    }
                  }
                });
    runner.<Sink>drain(new Pipeline(BatchLayout.EMPTY, stage), () -> (batch, morsel) -> {});
    return results;
  }
}
