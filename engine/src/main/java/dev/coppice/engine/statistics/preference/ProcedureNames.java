package dev.coppice.engine.statistics.preference;

import dev.coppice.storage.catalog.Snapshot;
import dev.coppice.storage.catalog.table.Partition;
import dev.coppice.storage.catalog.table.QualifiedNames;
import dev.coppice.storage.catalog.table.Table;
import dev.coppice.storage.core.error.CoppiceException;
import dev.coppice.storage.core.error.ErrorCode;
import dev.coppice.storage.core.error.NameSuggestions;
import dev.coppice.storage.core.type.Values;
import java.util.ArrayList;
import java.util.Collection;
import java.util.Collections;
import java.util.HashSet;
import java.util.List;
import java.util.Locale;
import java.util.Optional;
import java.util.Set;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Resolves the names in a procedure's arguments. They fold to upper case unless quoted. */
public final class ProcedureNames {
  private static final String NAME = "\\s*(\"[^\"]+\"|[^\\s\".,]+)\\s*";

  /** A name, perhaps after its schema's, up to a comma that more follows or to the end. */
  private static final Pattern LISTED =
      Pattern.compile("\\G(?:" + NAME + "\\.)?" + NAME + "(?:,(?=.)|\\z)", Pattern.DOTALL);

  private ProcedureNames() {}

  static String identifier(String given) {
    String name = given.strip();
    return name.length() > 2 && name.startsWith("\"") && name.endsWith("\"")
        ? name.substring(1, name.length() - 1)
        : name.toUpperCase(Locale.ROOT);
  }

  /** With no owner it is the current schema. USER and the dictionary give names unquoted. */
  public static String schema(Snapshot snapshot, @Nullable String owner, String current) {
    return owner == null ? current : find("schema", owner, snapshot.schemas(), "");
  }

  public static Table table(Snapshot snapshot, String schema, @Nullable String name) {
    if (name == null) {
      throw new CoppiceException(
          ErrorCode.INVALID_PROCEDURE_ARGUMENT, "tabname is NULL; name a table");
    }
    List<String> known =
        snapshot.tables().keySet().stream()
            .filter(key -> QualifiedNames.schemaOf(key).equals(schema))
            .map(QualifiedNames::nameOf)
            .toList();
    return snapshot.table(
        QualifiedNames.key(schema, find("table", name, known, " in schema " + schema)));
  }

  public static boolean isMaterializedView(
      Snapshot snapshot, String schema, @Nullable String name) {
    return name != null && materializedKey(snapshot, schema, name).isPresent();
  }

  /** The keys of the materialized views in a list with commas, such as {@code a, sh.b}. */
  public static List<String> materializedViews(Snapshot snapshot, String list, String current) {
    List<String> keys = new ArrayList<>();
    Matcher item = LISTED.matcher(list);
    for (int end = 0; end < list.length(); end = item.end()) {
      if (!item.find()) {
        throw new CoppiceException(
            ErrorCode.INVALID_PROCEDURE_ARGUMENT,
            "%s is no list of names; write one like 'a, sh.b'".formatted(Values.toSql(list)));
      }
      String schema = item.group(1) == null ? current : identifier(item.group(1));
      String key =
          materializedKey(snapshot, schema, item.group(2))
              .orElse(QualifiedNames.key(schema, identifier(item.group(2))));
      keys.add(snapshot.materializedView(key).name());
    }
    return keys;
  }

  private static Optional<String> materializedKey(Snapshot snapshot, String schema, String given) {
    return Stream.of(identifier(given), given)
        .map(name -> QualifiedNames.key(schema, name))
        .filter(key -> snapshot.kindOf(key).isPresent())
        .findFirst()
        .filter(key -> snapshot.materialized().find(key).isPresent());
  }

  /** The leaves of a partition or a subpartition; with no name, all. */
  public static List<Partition> leaves(Table table, @Nullable String name) {
    if (name == null) {
      return table.partitions();
    }
    Set<String> known = new HashSet<>();
    if (table.isPartitioned()) {
      table
          .partitions()
          .forEach(leaf -> Collections.addAll(known, leaf.name(), leaf.header().name()));
    }
    String found = find("partition", name, known, " in table " + table.name());
    return table.partitions().stream()
        .filter(leaf -> leaf.name().equals(found) || leaf.header().name().equals(found))
        .toList();
  }

  private static String find(String kind, String given, Collection<String> known, String place) {
    String name = identifier(given);
    if (known.contains(name)) {
      return name;
    } else if (known.contains(given)) {
      return given;
    }
    throw new CoppiceException(
        ErrorCode.NOTHING_TO_ANALYZE,
        "there is no %s %s%s%s"
            .formatted(kind, name, place, NameSuggestions.suggestion(name, known)));
  }
}
