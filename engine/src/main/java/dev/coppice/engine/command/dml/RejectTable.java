package dev.coppice.engine.command.dml;

import dev.coppice.engine.command.CommandContext;
import dev.coppice.engine.file.CopyOption;
import dev.coppice.engine.file.CopyOptions;
import dev.coppice.engine.file.FileBatch;
import dev.coppice.engine.file.copy.FileFormats;
import dev.coppice.engine.kernel.Conversions;
import dev.coppice.engine.kernel.text.Utf8;
import dev.coppice.storage.catalog.change.Change;
import dev.coppice.storage.catalog.table.Column;
import dev.coppice.storage.catalog.table.Table;
import dev.coppice.storage.core.error.CoppiceException;
import dev.coppice.storage.core.error.ErrorCode;
import dev.coppice.storage.core.error.ProductLimit;
import dev.coppice.storage.core.type.DataType;
import dev.coppice.storage.core.vector.Batch;
import dev.coppice.storage.core.vector.Vector;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.function.UnaryOperator;
import org.jspecify.annotations.Nullable;

/** The table, named by REJECTS, that takes the rows which COPY cannot load. */
final class RejectTable implements AutoCloseable {
  private static final List<Column> COLUMNS =
      List.of(
          new Column("FILE", DataType.TEXT, true),
          new Column("LINE", DataType.BIGINT, true),
          new Column("COLUMN_NAME", DataType.TEXT, true),
          new Column("REASON", DataType.TEXT, true),
          new Column("RAW_TEXT", DataType.TEXT, true));

  /** In characters, of which any so many are within the limit on a text's bytes. */
  private static final int LONGEST_TEXT = (int) ProductLimit.TEXT_BYTES.value() / 4;

  private final Table table;
  private final long limit;
  private final List<Integer> positions;
  private final UnaryOperator<Batch> defaults;
  private final TableLoad load;
  private long count;

  private RejectTable(Table table, long limit, CommandContext context) {
    this.table = table;
    this.limit = limit;
    positions = COLUMNS.stream().map(column -> positionOf(column.name())).toList();
    defaults = ColumnDefaults.spreading(table, positions, context);
    load = new TableLoad(table, null, context);
  }

  /** Creates the table unless it exists. Null if the options name none. */
  static @Nullable RejectTable open(CopyOptions options, String target, CommandContext context) {
    String name = options.text(CopyOption.REJECTS).orElse(null);
    boolean isUnlimited =
        options.text(CopyOption.REJECT_LIMIT).orElse("UNLIMITED").equalsIgnoreCase("UNLIMITED");
    long limit =
        isUnlimited ? Long.MAX_VALUE : options.count(CopyOption.REJECT_LIMIT).orElseThrow();
    if (name == null && limit > 0 && options.text(CopyOption.REJECT_LIMIT).isPresent()) {
      throw new CoppiceException(
          ErrorCode.INVALID_SETTING,
          "REJECT_LIMIT needs a table to keep the rows in; add REJECTS and its name");
    } else if (name == null) {
      return null;
    } else if (name.equals(target)) {
      throw options.invalid(CopyOption.REJECTS, "another table than the one that is loaded");
    } else if (context.snapshot().kindOf(name).isEmpty()) {
      context.apply(Change.createTable(name, COLUMNS));
    }
    return new RejectTable(context.table(name), limit, context);
  }

  private int positionOf(String column) {
    return table
        .findColumn(column)
        .orElseThrow(
            () ->
                new CoppiceException(
                    ErrorCode.NO_SUCH_COLUMN,
                    "table %s cannot take rejected rows, as it has no column %s; name a new table, and COPY creates it"
                        .formatted(table.name(), column)));
  }

  /** Keeps some rows, or throws if they are more than the limit allows. */
  void add(List<FileBatch.Reject> rejects, Path file, FileFormats format) {
    List<List<@Nullable Object>> rows = new ArrayList<>();
    for (FileBatch.Reject reject : rejects) {
      if (++count > limit) {
        CoppiceException fault = reject.fault().cause().at(format.placeOf(file, reject.line()));
        throw fault.at("nothing is loaded, as the bad rows pass REJECT_LIMIT " + limit);
      }
      String text = reject.text();
      rows.add(
          Arrays.asList(
              file.toString(),
              reject.line(),
              reject.fault().column(),
              reject.fault().message(),
              text.length() > LONGEST_TEXT ? Utf8.of(text).first(LONGEST_TEXT).toString() : text));
    }
    Batch given = Batch.ofRows(COLUMNS.stream().map(Column::type).toList(), rows);
    List<Vector> columns = new ArrayList<>();
    for (int position : positions) {
      Column column = table.columns().get(position);
      Vector values =
          Conversions.assign(
              given.column(columns.size()), column.type(), table.name() + "." + column.name());
      columns.add(Conversions.widen(values, column.type()));
    }
    load.add(defaults.apply(new Batch(columns, rows.size())));
  }

  /** Adds the rows to the transaction, and returns what to tell the user. */
  List<String> finish() {
    load.finish();
    return count == 0
        ? List.of()
        : List.of(
            "%s %s rejected; table %s says why"
                .formatted(count, count == 1 ? "row was" : "rows were", table.name()));
  }

  @Override
  public void close() {
    load.close();
  }
}
