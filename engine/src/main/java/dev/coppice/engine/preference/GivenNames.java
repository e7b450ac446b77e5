package dev.coppice.engine.preference;

import dev.coppice.planner.typing.Spelling;
import dev.coppice.storage.catalog.Names;
import dev.coppice.storage.catalog.Partition;
import dev.coppice.storage.catalog.Snapshot;
import dev.coppice.storage.catalog.Table;
import dev.coppice.storage.error.CoppiceException;
import dev.coppice.storage.error.ErrorCode;
import java.util.Collection;
import java.util.Collections;
import java.util.HashSet;
import java.util.List;
import java.util.Locale;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** Finds the objects that DBMS_STATS is given by name. A name folds to upper case unless quoted. */
public final class GivenNames {
  private GivenNames() {}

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
          ErrorCode.INVALID_STATISTICS_ARGUMENT, "tabname is NULL; name a table");
    }
    List<String> known =
        snapshot.tables().keySet().stream()
            .filter(key -> Names.schemaOf(key).equals(schema))
            .map(Names::nameOf)
            .toList();
    return snapshot.table(Names.key(schema, find("table", name, known, " in schema " + schema)));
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
          .forEach(leaf -> Collections.addAll(known, leaf.name(), leaf.heading().name()));
    }
    String found = find("partition", name, known, " in table " + table.name());
    return table.partitions().stream()
        .filter(leaf -> leaf.name().equals(found) || leaf.heading().name().equals(found))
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
        "there is no %s %s%s%s".formatted(kind, name, place, Spelling.suggestion(name, known)));
  }
}
