package dev.coppice.engine.file.typed;

import dev.coppice.engine.file.Contents;
import dev.coppice.engine.file.FileColumn;
import dev.coppice.engine.file.FileFormat;
import dev.coppice.engine.file.Instants;
import dev.coppice.engine.file.Link;
import dev.coppice.engine.file.Option;
import dev.coppice.engine.file.Options;
import dev.coppice.engine.file.RowReader;
import dev.coppice.engine.file.Target;
import dev.coppice.engine.schedule.StatementControl;
import dev.coppice.storage.error.Maximum;
import dev.coppice.storage.type.DataType;
import java.nio.file.Path;
import java.util.List;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** Reads a format whose files declare their types. */
public abstract class TypedFormat implements FileFormat {
  private final String name;

  protected TypedFormat(String name) {
    this.name = name;
  }

  protected abstract TypedFile parse(InputFile file);

  @Override
  public final Set<Option> readOptions() {
    return Set.of(Option.TIMEZONE);
  }

  @Override
  public final Contents contentsOf(Path file, Options options, StatementControl control) {
    try (InputFile input = new InputFile(file, name, control)) {
      TypedFile contents = parsed(input);
      List<FileColumn> columns =
          contents.columns().stream()
              .map(
                  each ->
                      each.meaning() == null
                          ? new FileColumn(
                              each.name(),
                              DataType.NULL,
                              null,
                              input.unsupported(each.name(), each.typeName()).getMessage())
                          : new FileColumn(each.name(), each.meaning().type(), null, null))
              .toList();
      return new Contents(columns, true, null, contents.rowCount());
    }
  }

  @Override
  public final RowReader open(Path file, Options options, Target target, StatementControl control) {
    return read(file, options, target, null, control);
  }

  @Override
  public final RowReader scan(
      Path file, Options options, Target target, List<Link> wanted, StatementControl control) {
    return read(file, options, target, wanted, control);
  }

  private RowReader read(
      Path file,
      Options options,
      Target target,
      @Nullable List<Link> wanted,
      StatementControl control) {
    InputFile input = new InputFile(file, name, control);
    try {
      return new TypedReader(input, parsed(input), wanted, target, Instants.of(options), control);
    } catch (RuntimeException | Error e) {
      input.close();
      throw e;
    }
  }

  private TypedFile parsed(InputFile input) {
    TypedFile contents = input.decoding("its schema", () -> parse(input));
    if (contents.columns().isEmpty()) {
      throw input.invalid("has no columns");
    }
    Maximum.COLUMNS.check(contents.columns().size());
    return contents;
  }
}
