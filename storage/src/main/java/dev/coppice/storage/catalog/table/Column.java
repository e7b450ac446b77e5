package dev.coppice.storage.catalog.table;

import dev.coppice.storage.core.type.DataType;
import org.jspecify.annotations.Nullable;

/**
 * A column of a table.
 *
 * @param defaultValue SQL text, whose names are resolved in the table's schema
 */
public record Column(
    String name,
    DataType type,
    boolean nullable,
    @Nullable String defaultValue,
    @Nullable Identity identity,
    @Nullable String comment) {
  public Column(String name, DataType type, boolean nullable) {
    this(name, type, nullable, null, null, null);
  }

  public Column withName(String next) {
    return new Column(next, type, nullable, defaultValue, identity, comment);
  }

  public Column withType(DataType next) {
    return new Column(name, next, nullable, defaultValue, identity, comment);
  }

  public Column withNullable(boolean next) {
    return new Column(name, type, next, defaultValue, identity, comment);
  }

  public Column withDefault(@Nullable String next) {
    return new Column(name, type, nullable, next, identity, comment);
  }

  public Column withComment(@Nullable String next) {
    return new Column(name, type, nullable, defaultValue, identity, next);
  }
}
