package dev.coppice.engine.file.copy;

import dev.coppice.engine.expression.BatchLayout;
import dev.coppice.engine.file.ColumnMapping;
import dev.coppice.engine.file.CopyOptions;
import dev.coppice.engine.file.FileBatch;
import dev.coppice.engine.file.FileColumn;
import dev.coppice.engine.file.FileFormat;
import dev.coppice.engine.file.LoadTarget;
import dev.coppice.engine.file.RowReader;
import dev.coppice.engine.runtime.pipeline.BatchStream;
import dev.coppice.engine.runtime.pipeline.MorselReader;
import dev.coppice.engine.runtime.pipeline.Pipeline;
import dev.coppice.engine.runtime.pipeline.Stage;
import dev.coppice.engine.runtime.schedule.StatementControl;
import dev.coppice.planner.expression.Variable;
import dev.coppice.planner.plan.scan.FileRows;
import dev.coppice.storage.catalog.table.Column;
import dev.coppice.storage.core.error.CoppiceException;
import dev.coppice.storage.core.type.DataType;
import dev.coppice.storage.core.vector.Batch;
import dev.coppice.storage.core.vector.Vector;
import dev.coppice.storage.core.vector.Vectors;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.function.Consumer;
import java.util.function.Function;
import java.util.function.IntFunction;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/** The rows of the files that a name in FROM stands for. */
public final class FileTable implements FileRows {

  private final String name;
  private final List<MergedColumn> columns;
  private final List<SourceFile> sources;
  private final CopyOptions options;
  private final StatementControl control;
  private final Consumer<String> warnings;

  FileTable(
      String name,
      List<MergedColumn> columns,
      List<SourceFile> sources,
      CopyOptions options,
      StatementControl control,
      Consumer<String> warnings) {
    this.name = name;
    this.columns = columns;
    this.sources = sources;
    this.options = options;
    this.control = control;
    this.warnings = warnings;
  }

  @Override
  public String name() {
    return name;
  }

  @Override
  public List<Column> columns() {
    return columns.stream().map(MergedColumn::column).toList();
  }

  @Override
  public Map<Integer, Integer> writtenTexts() {
    return IntStream.range(0, columns.size())
        .filter(place -> columns.get(place).isGuessed())
        .boxed()
        .collect(Collectors.toMap(place -> place, place -> columns.size() + place));
  }

  /** The column at a position, or its text. */
  private Column columnAt(int position) {
    Column column = columns.get(position % columns.size()).column();
    return position < columns.size() ? column : column.withType(DataType.TEXT);
  }

  @Override
  public List<String> leftAsText() {
    return columns.stream()
        .filter(MergedColumn::isLeftAsText)
        .map(each -> each.column().name())
        .toList();
  }

  @Override
  public long estimatedCount() {
    return sources.stream().mapToLong(source -> source.schema().estimatedRows()).sum();
  }

  /**
   * Some columns of all the rows. They are one morsel, which the statement's own thread reads, so
   * that the readers of the files can start tasks and wait for them.
   */
  public Pipeline scan(List<Variable> outputs, List<Integer> positions) {
    for (int position : positions) {
      CoppiceException refusal = columns.get(position % columns.size()).refusal();
      if (refusal != null) {
        throw refusal;
      }
    }
    BatchLayout layout =
        new BatchLayout(outputs, positions.stream().map(at -> columnAt(at).type()).toList());
    return new Pipeline(layout, new Stage(1, () -> new Scanner(positions)));
  }

  private final class Scanner implements MorselReader {
    private final List<Integer> positions;
    private @Nullable RowReader open;
    private boolean fileHasRows;

    Scanner(List<Integer> positions) {
      this.positions = positions;
    }

    @Override
    public BatchStream read(int morsel) {
      control
          .progress()
          .expect(sources.stream().mapToLong(each -> each.schema().stamp().size()).sum());
      positions.stream().filter(position -> position < columns.size()).forEach(this::warnOf);
      return BatchStream.concat(sources.size(), at -> rowsOf(sources.get(at)));
    }

    private void warnOf(int place) {
      MergedColumn column = columns.get(place);
      if (column.warning() != null) {
        warnings.accept(name + ": " + column.warning());
      }
      List<SourceFile> lacking = sources.stream().filter(source -> !source.has(place)).toList();
      if (!lacking.isEmpty()) {
        warnings.accept(
            "column %s is NULL for %s%s, which lacks it"
                .formatted(
                    column.column().name(),
                    lacking.size() > 1 ? lacking.size() + " files such as " : "",
                    lacking.get(0).schema().file()));
      }
    }

    private BatchStream rowsOf(SourceFile source) {
      FileSchema file = source.schema();
      List<Column> own = new ArrayList<>();
      for (FileColumn column : file.columns()) {
        own.add(columnAt(source.places().get(own.size())).withName(column.name()));
      }
      positions.forEach(position -> own.add(columnAt(position)));
      LoadTarget target = new LoadTarget(file.file().getFileName().toString(), own);
      List<ColumnMapping> mappings = new ArrayList<>();
      List<Function<Batch, Vector>> outputs = new ArrayList<>();
      for (int position : positions) {
        int place = file.columns().size() + outputs.size();
        int inFile = source.places().indexOf(position % columns.size());
        HivePartitions.Folder folder = source.folders().get(position % columns.size());
        if (inFile >= 0) {
          int inBatch = mappings.size();
          mappings.add(new ColumnMapping(inFile, position < columns.size() ? inFile : place));
          outputs.add(rows -> rows.column(inBatch));
        } else {
          IntFunction<Vector> constant =
              folder == null
                  ? count -> Vectors.repeat(own.get(place).type(), null, count)
                  : folder.columnOf(target, place, file.file());
          outputs.add(rows -> constant.apply(rows.size()));
        }
      }
      RowReader reader =
          file.scan(new FileFormat.Request(file.file(), options, target, mappings, control));
      open = reader;
      fileHasRows = false;
      BatchStream batches = () -> next(reader, file);
      return batches
          .map(
              rows ->
                  new Batch(outputs.stream().map(each -> each.apply(rows)).toList(), rows.size()))
          .flatMap(BatchStream::slicing);
    }

    private @Nullable Batch next(RowReader reader, FileSchema file) {
      FileBatch batch = reader.next();
      if (batch == null) {
        reader.warnings().forEach(warnings);
        if (!fileHasRows && file.format() == FileFormats.CSV) {
          warnings.accept(file.file() + " has a header and no rows");
        }
        close();
        return null;
      }
      List<FileBatch.Reject> bad = batch.rejects(batch.faults());
      if (!bad.isEmpty()) {
        throw bad.get(0).fault().cause().at(file.format().placeOf(file.file(), bad.get(0).line()));
      }
      fileHasRows |= batch.rows().size() > 0;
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
