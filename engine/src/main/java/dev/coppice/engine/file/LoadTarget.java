package dev.coppice.engine.file;

import dev.coppice.storage.catalog.table.Column;
import dev.coppice.storage.core.error.CoppiceException;
import dev.coppice.storage.core.error.ErrorCode;
import dev.coppice.storage.core.type.DataType;
import dev.coppice.storage.core.type.Values;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Set;
import java.util.function.Consumer;
import java.util.function.IntPredicate;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/** The columns that a file is read into. */
public final class LoadTarget {
  public static final int UNKNOWN = -1;

  /**
   * Which columns of a file are taken.
   *
   * @param isListed whether the statement lists the columns: the file must have those, and its
   *     others are left out
   * @param supplied the places of columns that have a value even if the file lacks them
   */
  public record Selection(
      boolean isListed, @Nullable IgnoredColumns ignored, Set<Integer> supplied) {}

  /** What pandas calls the row labels that it writes unasked. */
  private static final Pattern ROW_LABELS = Pattern.compile("__index_level_\\d+__");

  private static final Pattern GAPS = Pattern.compile("[\\s\\h_-]+");

  private final String table;
  private final List<Column> columns;
  private final Selection selection;
  private final Map<String, Integer> byName = new HashMap<>();
  private final Map<String, Integer> byPlainName = new HashMap<>();

  /** Without the gaps, some names are the same, and then stand for no column. */
  private final Map<String, Integer> byJoinedName = new HashMap<>();

  public LoadTarget(String table, List<Column> columns) {
    this(table, columns, new Selection(false, null, Set.of()));
  }

  public LoadTarget(String table, List<Column> columns, Selection selection) {
    this.table = table;
    this.columns = columns;
    this.selection = selection;
  }

  /** A scan makes a target for each file, and never asks it for a name. */
  private void indexNames() {
    for (int at = 0; at < columns.size(); at++) {
      byName.putIfAbsent(columns.get(at).name(), at);
      byPlainName.putIfAbsent(plain(columns.get(at).name()), at);
      byJoinedName.merge(joined(columns.get(at).name()), at, (one, other) -> UNKNOWN);
    }
  }

  /** A target of text columns, for matching names alone. */
  public static LoadTarget ofNames(List<String> names) {
    return new LoadTarget(
        "", names.stream().map(name -> new Column(name, DataType.TEXT, true)).toList());
  }

  public String table() {
    return table;
  }

  public List<Column> columns() {
    return columns;
  }

  /** The place of the column that a file means by a name: the exact one, or one spelt alike. */
  public synchronized int placeOf(String name) {
    if (byName.isEmpty()) {
      indexNames();
    }
    Integer exact = byName.get(name);
    return exact != null
        ? exact
        : byPlainName.getOrDefault(plain(name), byJoinedName.getOrDefault(joined(name), UNKNOWN));
  }

  private static String joined(String name) {
    return plain(name).replace(" ", "");
  }

  private static String plain(String name) {
    return GAPS.matcher(name).replaceAll(" ").strip().toUpperCase(Locale.ROOT);
  }

  /** Whether the statement leaves a file's column out by name or by position. */
  public boolean ignores(String name, int position) {
    return selection.ignored() != null && selection.ignored().has(name, position);
  }

  /** Whether these names have all the columns that the statement lists, if it lists any. */
  public boolean isListedIn(List<String> names) {
    return selection.isListed()
        && missingFrom(names.stream().map(this::placeOf).toList()).isEmpty();
  }

  private List<String> missingFrom(List<Integer> places) {
    return IntStream.range(0, columns.size())
        .filter(place -> !places.contains(place) && !selection.supplied().contains(place))
        .mapToObj(place -> columns.get(place).name())
        .toList();
  }

  /** What the fields of a file without a header stand for, with or without the supplied columns. */
  public List<String> namesInOrder(boolean withSupplied) {
    List<String> names =
        new ArrayList<>(
            withSupplied ? columns.stream().map(Column::name).toList() : missingFrom(List.of()));
    for (int position :
        selection.ignored() == null ? List.<Integer>of() : selection.ignored().positions()) {
      if (position <= names.size() && placeOf(FileColumn.nameAt(position)) == UNKNOWN) {
        names.add(position, FileColumn.nameAt(position));
      }
    }
    return names;
  }

  /**
   * Finds the places of a file's columns. It throws unless they are distinct, enough, and all
   * either known or to be left out.
   *
   * @param isUnreadable by position. No table could have such a column, so none is expected to.
   * @param passedOver is told of those that are left out unasked
   */
  public List<ColumnMapping> mappingsOf(
      List<String> names, IntPredicate isUnreadable, Consumer<String> passedOver) {
    List<ColumnMapping> mappings = new ArrayList<>();
    List<Integer> places = new ArrayList<>();
    for (int position = 0; position < names.size(); position++) {
      String name = names.get(position);
      int place = placeOf(name);
      if (ignores(name, position) || (place == UNKNOWN && isListedIn(names))) {
        continue;
      }
      if (place == UNKNOWN && (isUnreadable.test(position) || ROW_LABELS.matcher(name).matches())) {
        passedOver.accept(name);
      } else if (place == UNKNOWN) {
        throw fault(
            "%s is not one of the columns (%s); rename it, or leave it out with the option IGNORE"
                .formatted(Values.toSql(name), names()));
      } else if (places.contains(place)) {
        throw fault("it names column %s twice".formatted(columns.get(place).name()));
      } else {
        places.add(place);
        mappings.add(new ColumnMapping(position, place));
      }
    }
    if (selection.isListed() && !missingFrom(places).isEmpty()) {
      throw fault(
          "it names %s of the %s columns (%s)".formatted(places.size(), columns.size(), names()));
    }
    return mappings;
  }

  public String names() {
    return columns.stream().map(Column::name).collect(Collectors.joining(", "));
  }

  public DataType typeOf(int place) {
    return columns.get(place).type();
  }

  /** The fault of a value whose error does not name the column yet. */
  public FileBatch.Fault faultIn(int place, CoppiceException cause) {
    return new FileBatch.Fault(columns.get(place).name(), cause.at("column " + fullNameOf(place)));
  }

  /** As errors name a column. */
  public String fullNameOf(int place) {
    return table + "." + columns.get(place).name();
  }

  private static CoppiceException fault(String message) {
    return new CoppiceException(ErrorCode.BAD_INPUT_FILE, message);
  }
}
