package dev.coppice.engine.file.copy;

import dev.coppice.engine.file.FileBatch;
import dev.coppice.engine.file.RowReader;
import dev.coppice.engine.file.typed.RunScan;
import dev.coppice.engine.kernel.ValueTest;
import dev.coppice.engine.runtime.pipeline.BatchStream;
import dev.coppice.engine.runtime.pipeline.MorselReader;
import dev.coppice.engine.runtime.schedule.StatementControl;
import dev.coppice.storage.core.vector.Batch;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Reads text files for a scan, one after another, and tests their rows. */
final class TextReader implements MorselReader {
  private final List<ChosenFile> files;
  private final StatementControl control;
  private @Nullable RowReader open;

  TextReader(List<ChosenFile> files, StatementControl control) {
    this.files = files;
    this.control = control;
  }

  @Override
  public BatchStream read(int morsel) {
    return BatchStream.concat(files.size(), at -> rowsOf(files.get(at)));
  }

  private BatchStream rowsOf(ChosenFile file) {
    SourceColumns columns = file.columns().get();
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

  private @Nullable Batch next(RowReader reader, ChosenFile file) {
    FileSchema schema = file.source().schema();
    FileBatch batch = reader.next();
    if (batch == null) {
      reader.warnings().forEach(control::warn);
      if (file.source().rowCount() == 0) {
        control.warn(schema.file() + " has a header and no rows");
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
