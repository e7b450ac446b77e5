package dev.coppice.engine.file.typed;

import dev.coppice.engine.file.CopyOption;
import dev.coppice.engine.file.CopyOptions;
import dev.coppice.engine.file.FileColumn;
import dev.coppice.engine.file.FileFormat;
import dev.coppice.engine.file.RowEncoder;
import dev.coppice.engine.file.RowReader;
import dev.coppice.engine.runtime.schedule.StatementControl;
import dev.coppice.storage.catalog.table.Column;
import dev.coppice.storage.core.error.CoppiceException;
import dev.coppice.storage.core.error.ErrorCode;
import dev.coppice.storage.core.error.ProductLimit;
import dev.coppice.storage.core.type.DataType;
import dev.coppice.storage.core.type.TypeKind;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Set;
import java.util.function.Function;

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
                column.name(), decoder == null ? DataType.NULL : decoder.type(), null, refusal));
      }
      return new Contents(columns, true, null, contents.rowCount());
    }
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

  private TypedFile parsed(InputFile input) {
    TypedFile contents = input.decoding("its schema", () -> parser.apply(input));
    if (contents.columns().isEmpty()) {
      throw input.invalid("has no columns");
    }
    ProductLimit.COLUMNS.check(contents.columns().size());
    return contents;
  }
}
