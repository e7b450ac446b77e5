package dev.coppice.engine.command.dml;

import dev.coppice.storage.catalog.segment.Segment;
import dev.coppice.storage.catalog.table.Table;
import dev.coppice.storage.core.type.DataType;
import dev.coppice.storage.core.type.TypeKind;
import dev.coppice.storage.core.vector.Batch;
import dev.coppice.storage.core.vector.TextVector;
import dev.coppice.storage.core.vector.Vector;
import dev.coppice.storage.file.DataFiles;
import dev.coppice.storage.format.column.SelectionVector;
import dev.coppice.storage.format.segment.OpenSegment;
import java.util.ArrayList;
import java.util.List;
import java.util.function.Consumer;
import java.util.function.Supplier;

/** Makes whole rows of updated values, by reading the other columns from the old rows. */
record RowCompleter(Table table, List<Integer> setColumns, DataFiles files) {
  private static final int BATCH_BYTES = 1 << 19;

  /**
   * Hands over the new versions of some rows of a segment.
   *
   * @param types the working types of all the columns
   */
  void complete(
      Segment segment,
      PendingUpdates.OfSegment pending,
      List<DataType> types,
      Consumer<Batch> consumer) {
    try (OpenSegment open = new OpenSegment(segment, files)) {
      int step = batchRows(open);
      for (Supplier<Batch> stored : pending.parts()) {
        Batch part = stored.get();
        int[] rows = PendingUpdates.rowsOf(part);
        SelectionVector chosen = new SelectionVector(Math.min(step, rows.length));
        for (int from = 0; from < rows.length; from += step) {
          int count = Math.min(step, rows.length - from);
          List<Vector> columns = new ArrayList<>();
          for (DataType type : types) {
            int set = setColumns.indexOf(columns.size());
            chosen.setListed(rows, from, count);
            Vector values =
                set < 0
                    ? open.column(columns.size()).read(chosen, type)
                    : part.column(1 + set).slice(from, count);
            columns.add(
                type.kind() == TypeKind.CHAR ? ((TextVector) values).withoutPadding() : values);
          }
          consumer.accept(new Batch(columns, count));
        }
      }
    }
  }

  private int batchRows(OpenSegment open) {
    long rowBytes = 1;
    for (int position = 0; position < table.columns().size(); position++) {
      rowBytes += setColumns.contains(position) ? 0 : open.column(position).textBytesPerRow();
    }
    return (int) Math.min(Batch.TARGET_SIZE, 1 + BATCH_BYTES / rowBytes);
  }
}
