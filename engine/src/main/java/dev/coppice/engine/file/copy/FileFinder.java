package dev.coppice.engine.file.copy;

import dev.coppice.engine.file.CopyOption;
import dev.coppice.engine.file.CopyOptions;
import dev.coppice.engine.file.FileAccess;
import dev.coppice.engine.file.FileColumn;
import dev.coppice.engine.file.LoadTarget;
import dev.coppice.engine.runtime.schedule.StatementControl;
import dev.coppice.planner.plan.scan.FileRows;
import dev.coppice.planner.resolve.FileCatalog;
import dev.coppice.planner.statement.FileOptions;
import dev.coppice.planner.statement.FileReference;
import dev.coppice.storage.core.error.CoppiceException;
import dev.coppice.storage.core.error.ErrorCode;
import dev.coppice.storage.core.error.ProductLimit;
import dev.coppice.storage.core.type.DataType;
import java.nio.file.Path;
import java.time.ZoneId;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Set;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import java.util.stream.IntStream;

/** Finds the files that a statement names in FROM, and the union of their columns. */
public record FileFinder(FileAccess access, ZoneId zone, StatementControl control)
    implements FileCatalog {
  private static final Pattern PLAIN_NAME = Pattern.compile("[\\p{L}_][\\p{L}\\p{M}_0-9$#]*");

  @Override
  public FileRows find(FileReference reference) {
    List<Path> paths = access.resolveAll(reference.path());
    CopyOptions options = CopyOptions.of(reference.options(), zone);
    List<FileSchema> found =
        paths.stream().map(path -> FileSchema.of(path, options, control)).toList();
    List<FileSchema> files = found.stream().filter(file -> !file.columns().isEmpty()).toList();
    if (files.isEmpty()) {
      throw new CoppiceException(
          ErrorCode.BAD_INPUT_FILE, paths.get(0) + " is empty, and so has no columns");
    }
    requireClearHeaders(files, reference, options);
    List<String> names = new ArrayList<>();
    List<List<Integer>> places =
        files.stream().map(file -> placesAmong(names, namesOf(file))).toList();
    List<SourceFile> sources = new ArrayList<>();
    for (FileSchema file : files) {
      List<Integer> own = places.get(sources.size());
      Map<Integer, HivePartitions.Folder> folders = new HashMap<>();
      for (HivePartitions.Folder folder : HivePartitions.of(file.file())) {
        folders.put(placesAmong(names, List.of(unquoted(folder.key()))).get(0), folder);
      }
      own.forEach(folders::remove);
      sources.add(new SourceFile(file, own, folders));
    }
    ProductLimit.COLUMNS.check(names.size());
    Map<Integer, DataType> types = applyGiven(names, reference, options);
    List<MergedColumn> columns =
        IntStream.range(0, names.size())
            .mapToObj(place -> MergedColumn.of(names.get(place), place, types.get(place), sources))
            .toList();
    return new FileTable(reference.path(), columns, sources, options, found);
  }

  @Override
  public boolean isCurrent(FileRows rows) {
    FileTable table = (FileTable) rows;
    List<Path> paths = access.resolveAll(table.name());
    return paths.size() == table.found().size()
        && IntStream.range(0, paths.size())
            .allMatch(at -> table.found().get(at).describes(paths.get(at)));
  }

  /**
   * A line that could be a row is a header if the statement uses one of its names, or another file
   * starts with it too.
   */
  private static void requireClearHeaders(
      List<FileSchema> files, FileReference reference, CopyOptions options) {
    Set<String> used = new HashSet<>(reference.namesUsed());
    options.columns(CopyOption.TYPES).forEach(column -> used.add(column.name()));
    Map<Set<String>, Long> counts =
        files.stream()
            .collect(
                Collectors.groupingBy(file -> Set.copyOf(namesOf(file)), Collectors.counting()));
    for (FileSchema file : files) {
      String doubt = file.contents().doubt();
      Set<String> names = Set.copyOf(namesOf(file));
      boolean isUsed = false;
      for (int at = 0; at < names.size(); at++) {
        String name = file.columns().get(at).name();
        isUsed |= used.contains(unquoted(name)) && !name.equals(FileColumn.nameAt(at));
      }
      if (doubt != null && !isUsed && counts.getOrDefault(names, 0L) < 2) {
        throw new CoppiceException(ErrorCode.BAD_INPUT_FILE, doubt);
      } else if (file.contents().hasNames() != files.get(0).contents().hasNames()) {
        throw new CoppiceException(
            ErrorCode.BAD_INPUT_FILE,
            "%s does not go with %s, as only one of them names its columns; read them apart, and join them with UNION ALL"
                .formatted(file.file(), files.get(0).file()));
      }
    }
  }

  /** Those of the file's columns, distinct, and in no need of quotes where that can be. */
  private static List<String> namesOf(FileSchema file) {
    Set<String> names = new LinkedHashSet<>();
    for (FileColumn column : file.columns()) {
      String name =
          column.name().isEmpty() ? FileColumn.nameAt(names.size()) : unquoted(column.name());
      while (!names.add(name)) {
        name += "_" + (names.size() + 1);
      }
    }
    return List.copyOf(names);
  }

  private static String unquoted(String name) {
    return PLAIN_NAME.matcher(name).matches() ? name.toUpperCase(Locale.ROOT) : name;
  }

  /** The places of some names among all, to which it adds the new ones. */
  private static List<Integer> placesAmong(List<String> all, List<String> names) {
    if (all.equals(names)) {
      return IntStream.range(0, all.size()).boxed().toList();
    }
    LoadTarget known = LoadTarget.ofNames(all);
    Set<String> own = Set.copyOf(names);
    Set<Integer> places = new LinkedHashSet<>();
    for (String name : names) {
      int place = known.placeOf(name);
      boolean isAnothers =
          place != LoadTarget.UNKNOWN
              && !all.get(place).equals(name)
              && own.contains(all.get(place));
      if (place == LoadTarget.UNKNOWN || isAnothers || !places.add(place)) {
        places.add(all.size());
        all.add(name);
      }
    }
    return List.copyOf(places);
  }

  /** Puts in the names that the statement gives, and returns the types that it gives, by place. */
  private static Map<Integer, DataType> applyGiven(
      List<String> names, FileReference reference, CopyOptions options) {
    Map<Integer, DataType> types = new HashMap<>();
    LoadTarget known = LoadTarget.ofNames(names);
    for (FileOptions.Listed column : options.columns(CopyOption.TYPES)) {
      int place = known.placeOf(column.name());
      if (place == LoadTarget.UNKNOWN) {
        throw new CoppiceException(
            ErrorCode.NO_SUCH_COLUMN,
            "%s has no column %s; it has %s"
                .formatted(reference.path(), column.name(), known.names()));
      } else if (column.type() == null || types.put(place, column.type()) != null) {
        throw new CoppiceException(
            ErrorCode.INVALID_SETTING,
            "TYPES must give column %s one type".formatted(column.name()));
      }
    }
    List<FileOptions.Listed> listed = reference.columns();
    if (!listed.isEmpty() && listed.size() != names.size()) {
      throw new CoppiceException(
          ErrorCode.INVALID_QUERY,
          "the alias lists %s columns, but %s has %s (%s)"
              .formatted(listed.size(), reference.path(), names.size(), known.names()));
    }
    for (int place = 0; place < listed.size(); place++) {
      FileOptions.Listed column = listed.get(place);
      if (names.subList(0, place).contains(column.name())) {
        throw new CoppiceException(
            ErrorCode.DUPLICATE_COLUMN, "the alias lists column %s twice".formatted(column.name()));
      } else if (column.type() != null && types.put(place, column.type()) != null) {
        throw new CoppiceException(
            ErrorCode.INVALID_SETTING,
            "both TYPES and the alias give column %s a type".formatted(column.name()));
      }
      names.set(place, column.name());
    }
    return types;
  }
}
