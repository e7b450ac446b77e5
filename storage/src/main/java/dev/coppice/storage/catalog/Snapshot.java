package dev.coppice.storage.catalog;

import dev.coppice.storage.error.CoppiceException;
import dev.coppice.storage.error.ErrorCode;
import java.util.Collections;
import java.util.LinkedHashMap;
import java.util.Map;
import java.util.Optional;

/**
 * The whole catalog at one moment.
 *
 * @param version how many commits came before
 * @param tables by name
 */
public record Snapshot(long version, Map<String, Table> tables) {
  public Optional<Table> findTable(String name) {
    return Optional.ofNullable(tables.get(name));
  }

  public Table table(String name) {
    return findTable(name)
        .orElseThrow(
            () -> new CoppiceException(ErrorCode.NO_SUCH_TABLE, "there is no table " + name));
  }

  public Optional<Table> findTableWithIndex(String indexName) {
    return tables.values().stream()
        .filter(table -> table.indexes().stream().anyMatch(index -> index.name().equals(indexName)))
        .findFirst();
  }

  Snapshot with(Table table) {
    Map<String, Table> next = new LinkedHashMap<>(tables);
    next.put(table.name(), table);
    return new Snapshot(version, Collections.unmodifiableMap(next));
  }

  Snapshot without(Table table) {
    Map<String, Table> next = new LinkedHashMap<>(tables);
    next.remove(table.name());
    return new Snapshot(version, Collections.unmodifiableMap(next));
  }
}
