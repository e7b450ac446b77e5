package dev.coppice.engine.file.copy;

import dev.coppice.engine.file.ColumnMapping;
import dev.coppice.engine.file.FileColumn;
import dev.coppice.engine.file.FileFormat;
import dev.coppice.engine.file.LoadTarget;
import dev.coppice.engine.file.typed.RunScan;
import dev.coppice.engine.runtime.schedule.StatementControl;
import dev.coppice.storage.catalog.table.Column;
import dev.coppice.storage.core.set.ValueSet;
import dev.coppice.storage.core.vector.Batch;
import dev.coppice.storage.core.vector.Vector;
import java.util.ArrayList;
import java.util.List;
import java.util.function.Function;
import java.util.function.IntFunction;
import java.util.function.IntUnaryOperator;

/**
 * What one scan reads of one file, and how its outputs are made of that.
 *
 * @param read the position of each column of the request
 * @param outputs each takes those columns
 */
record SourceColumns(
    FileFormat.Request request,
    RunScan.Demand demand,
    List<Integer> read,
    List<Function<Batch, Vector>> outputs) {
  /** The values that the column at a position may have. */
  record Allowed(int position, ValueSet values) {}

  /** The sets on columns that the file lacks are left out, as they go for all its rows or none. */
  static SourceColumns of(
      FileTable table,
      SourceFile source,
      List<Integer> positions,
      List<Allowed> sets,
      boolean prunes,
      StatementControl control) {
    FileSchema file = source.schema();
    List<Integer> read = new ArrayList<>();
    IntUnaryOperator slotOf =
        position -> {
          if (!read.contains(position) && source.places().contains(table.placeOf(position))) {
            read.add(position);
          }
          return read.indexOf(position);
        };
    List<Function<Batch, Vector>> outputs = new ArrayList<>();
    for (int position : positions) {
      int slot = slotOf.applyAsInt(position);
      IntFunction<Vector> constant = slot < 0 ? table.constantIn(source, position) : null;
      outputs.add(rows -> constant == null ? rows.column(slot) : constant.apply(rows.size()));
    }
    int given = read.size();
    List<RunScan.Allowed> tested = new ArrayList<>();
    for (Allowed each : sets) {
      int slot = slotOf.applyAsInt(each.position());
      if (slot >= 0) {
        tested.add(new RunScan.Allowed(slot, each.values()));
      } else {
        // It throws if a folder's value does not fit its column.
        table.constantIn(source, each.position());
      }
    }

    List<Column> own = new ArrayList<>();
    for (FileColumn column : file.columns()) {
      own.add(table.columnAt(source.places().get(own.size())).withName(column.name()));
    }
    List<ColumnMapping> mappings = new ArrayList<>();
    for (int position : read) {
      int inFile = source.places().indexOf(table.placeOf(position));
      mappings.add(
          new ColumnMapping(inFile, position == table.placeOf(position) ? inFile : own.size()));
      own.add(table.columnAt(position));
    }
    LoadTarget target = new LoadTarget(file.file().getFileName().toString(), own);
    return new SourceColumns(
        new FileFormat.Request(
            file.file(),
            table.options(),
            target,
            new FileFormat.Wanted(mappings, file.contents().layout()),
            control),
        new RunScan.Demand(given, tested, prunes),
        read,
        outputs);
  }

  Batch outputsOf(Batch rows) {
    List<Vector> columns = new ArrayList<>(outputs.size());
    outputs.forEach(each -> columns.add(each.apply(rows)));
    return new Batch(columns, rows.size());
  }
}
