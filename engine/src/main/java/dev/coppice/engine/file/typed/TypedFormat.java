package dev.coppice.engine.file.typed;

import dev.coppice.engine.file.CopyOption;
import dev.coppice.engine.file.CopyOptions;
import dev.coppice.engine.file.FileColumn;
import dev.coppice.engine.file.FileContents;
import dev.coppice.engine.file.FileFormat;
import dev.coppice.engine.file.RowReader;
import dev.coppice.engine.runtime.schedule.StatementControl;
import dev.coppice.storage.core.error.ProductLimit;
import dev.coppice.storage.core.type.DataType;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Set;
import java.util.function.Function;

/** Reads a format whose files declare their types. */
public abstract class TypedFormat implements FileFormat {
  private final String name;
  private final Function<InputFile, TypedFile> parser;

  protected TypedFormat(String name, Function<InputFile, TypedFile> parser) {
    this.name = name;
    this.parser = parser;
  }

  @Override
  public final Set<CopyOption> readOptions() {
    return Set.of(CopyOption.TIMEZONE);
  }

  @Override
  public final FileContents contentsOf(Path file, CopyOptions options, StatementControl control) {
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
      return new FileContents(columns, true, null, contents.rowCount());
    }
  }

  @Override
  public final RowReader open(Request request) {
    InputFile input = new InputFile(request.file(), name, request.control());
    try {
      return new TypedReader(input, parsed(input), request);
    } catch (RuntimeException | Error e) {
      input.close();
      throw e;
    }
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
