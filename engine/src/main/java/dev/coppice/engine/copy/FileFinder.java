package dev.coppice.engine.copy;

import dev.coppice.engine.file.FileAccess;
import dev.coppice.engine.file.Options;
import dev.coppice.engine.file.Target;
import dev.coppice.engine.schedule.StatementControl;
import dev.coppice.planner.bind.FileCatalog;
import dev.coppice.planner.statement.FileReference;
import dev.coppice.storage.catalog.Column;
import dev.coppice.storage.error.CoppiceException;
import dev.coppice.storage.error.ErrorCode;
import dev.coppice.storage.type.DataType;
import dev.coppice.storage.type.Kind;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Locale;
import java.util.Optional;
import java.util.Set;
import java.util.function.Consumer;
import java.util.regex.Pattern;

/** Finds the files that one statement names in FROM, and the columns that they have in common. */
public record FileFinder(FileAccess access, StatementControl control, Consumer<String> warnings)
    implements FileCatalog {
  private static final Pattern PLAIN_NAME = Pattern.compile("[\\p{L}_][\\p{L}\\p{M}_0-9$#]*");

  @Override
  public FileTable find(FileReference reference) {
    String name = reference.path();
    List<Path> paths = access.resolveAll(name);
    Options options = Options.of(reference.options().values());
    List<Outline> files = paths.stream().map(path -> Outline.of(path, options, control)).toList();
    Outline first = files.get(0);
    List<Column> columns = new ArrayList<>(named(first));
    Target wanted = new Target(name, List.copyOf(columns), true);
    List<FileTable.Member> members = new ArrayList<>();
    for (Outline file : files) {
      try {
        List<Integer> places = wanted.placesOf(named(file).stream().map(Column::name).toList());
        for (int at = 0; at < places.size(); at++) {
          int place = places.get(at);
          columns.set(
              place, holding(columns.get(place), file.columns().get(at).type(), file.format()));
        }
        members.add(new FileTable.Member(file, places));
      } catch (CoppiceException e) {
        throw e.at("%s does not go with %s".formatted(file.file(), first.file()));
      }
    }
    columns.replaceAll(
        each -> each.type().kind() == Kind.NULL ? each.withType(DataType.TEXT) : each);
    return new FileTable(name, List.copyOf(columns), members, options, control, warnings);
  }

  /** The file's columns, by distinct names that need no quotes where that can be. */
  private static List<Column> named(Outline file) {
    Set<String> taken = new HashSet<>();
    List<Column> columns = new ArrayList<>();
    for (Column column : file.columns()) {
      String given = column.name().isEmpty() ? "COLUMN" + (columns.size() + 1) : column.name();
      String name = PLAIN_NAME.matcher(given).matches() ? given.toUpperCase(Locale.ROOT) : given;
      while (!taken.add(name)) {
        name += "_" + (columns.size() + 1);
      }
      columns.add(column.withName(name));
    }
    return columns;
  }

  private static Column holding(Column column, DataType other, Formats format) {
    Optional<DataType> common = column.type().commonWith(other);
    if (common.isEmpty() && format != Formats.CSV) {
      throw new CoppiceException(
          ErrorCode.TYPE_MISMATCH,
          "column %s is %s here, and %s before".formatted(column.name(), other, column.type()));
    }
    return column.withType(common.orElse(DataType.TEXT));
  }
}
