package dev.coppice.engine.file.typed;

import dev.coppice.engine.file.CopyOption;
import dev.coppice.engine.file.CopyOptions;
import dev.coppice.engine.file.FileColumn;
import dev.coppice.engine.file.FileFormat;
import dev.coppice.engine.file.RowEncoder;
import dev.coppice.engine.file.RowReader;
import dev.coppice.engine.runtime.schedule.StatementControl;
import dev.coppice.planner.plan.scan.FileRows;
import dev.coppice.storage.catalog.table.Column;
import dev.coppice.storage.core.error.CoppiceException;
import dev.coppice.storage.core.error.ErrorCode;
import dev.coppice.storage.core.error.ProductLimit;
import dev.coppice.storage.core.set.Range;
import dev.coppice.storage.core.type.DataType;
import dev.coppice.storage.core.type.TypeKind;
import dev.coppice.storage.core.type.Values;
import dev.coppice.storage.core.vector.LongBounds;
import dev.coppice.storage.core.vector.LongVector;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Set;
import java.util.function.Function;
import java.util.stream.IntStream;

/** A format whose files declare their types. */
public record TypedFormat(
    String name,
    Function<InputFile, TypedFile> parser,
    Set<CopyOption> writeOptions,
    EncoderFactory encoders)
    implements FileFormat {

  /** Makes the encoder of a file, whose columns all have types that can be stored. */
  public interface EncoderFactory {
    RowEncoder create(Path file, CopyOptions options, List<Column> columns);
  }

  @Override
  public Set<CopyOption> readOptions() {
    return Set.of(CopyOption.TIMEZONE);
  }

  @Override
  public Contents contentsOf(Path file, CopyOptions options, StatementControl control) {
    try (InputFile input = new InputFile(file, name, control)) {
      TypedFile contents = parsed(input);
      List<FileColumn> columns = new ArrayList<>();
      for (TypedFile.Declared column : contents.columns()) {
        LogicalTypeDecoder decoder = column.decoder();
        String refusal =
            decoder == null
                ? input.unsupported(column.name(), column.typeName()).getMessage()
                : null;
        columns.add(
            new FileColumn(
                column.name(),
                decoder == null ? DataType.NULL : decoder.type(),
                null,
                refusal,
                decoder == null
                    ? FileRows.ColumnStatistics.UNKNOWN
                    : statisticsOf(contents, columns.size(), decoder.type())));
      }
      long rows = contents.runs().stream().mapToLong(TypedFile.Run::rows).sum();
      return new Contents(columns, true, null, rows, new RunLayout(this, contents));
    }
  }

  /** A column has no more values than its range, and few if it has few in every run. */
  private static FileRows.ColumnStatistics statisticsOf(
      TypedFile file, int position, DataType type) {
    List<Zone> zones =
        IntStream.range(0, file.runs().size()).mapToObj(run -> file.zoneOf(run, position)).toList();
    long nulls = zones.stream().mapToLong(zone -> Math.max(0, zone.nulls())).sum();
    LongBounds units = LongBounds.EMPTY;
    double distinct = 0;
    for (Zone zone : zones) {
      if (zone.nulls() < zone.rows()) {
        units =
            units.union(
                zone.ends() instanceof LongVector ends
                    ? LongBounds.of(ends, 0, 2)
                    : LongBounds.ALL);
        distinct =
            Math.max(
                distinct,
                zone.distinct() > 0 && zone.distinct() <= zone.rows() / 2
                    ? (double) zone.distinct()
                    : Double.POSITIVE_INFINITY);
      }
    }
    boolean hasRange =
        units.spansAtMost(Long.MAX_VALUE)
            && (!type.isDatetime()
                || (units.least() >= type.kind().least()
                    && units.greatest() <= type.kind().greatest()));
    if (!hasRange) {
      return new FileRows.ColumnStatistics(nulls, distinct, null);
    }
    // Days come in order, so that each run has others.
    double span = units.greatest() - units.least() + 1.0;
    return new FileRows.ColumnStatistics(
        nulls,
        Math.min(span, distinct * zones.size()),
        Range.closed(
            Values.fromUnits(units.least(), type), Values.fromUnits(units.greatest(), type)));
  }

  @Override
  public RowReader open(Request request) {
    InputFile input = new InputFile(request.file(), name, request.control());
    try {
      return new TypedReader(input, parsed(input), request);
    } catch (RuntimeException | Error e) {
      input.close();
      throw e;
    }
  }

  @Override
  public RowEncoder encoder(Path file, CopyOptions options, List<Column> columns) {
    for (Column column : columns) {
      if (column.type().isInterval()) {
        throw new CoppiceException(
            ErrorCode.UNSUPPORTED,
            "column %s has the type %s, which is not written to %s; CAST it to VARCHAR"
                .formatted(column.name(), column.type(), name));
      }
    }
    List<Column> storable =
        columns.stream()
            .map(each -> each.type().kind() == TypeKind.NULL ? each.withType(DataType.TEXT) : each)
            .toList();
    return encoders.create(file, options, storable);
  }

  TypedFile parsed(InputFile input) {
    TypedFile contents = input.decoding("its schema", () -> parser.apply(input));
    if (contents.columns().isEmpty()) {
      throw input.invalid("has no columns");
    }
    ProductLimit.COLUMNS.check(contents.columns().size());
    return contents;
  }
}
