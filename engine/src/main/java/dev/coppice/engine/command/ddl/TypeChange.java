package dev.coppice.engine.command.ddl;

import dev.coppice.storage.catalog.ForeignKeyReference;
import dev.coppice.storage.catalog.Snapshot;
import dev.coppice.storage.catalog.table.Column;
import dev.coppice.storage.catalog.table.Table;
import dev.coppice.storage.core.error.CoppiceException;
import dev.coppice.storage.core.error.ErrorCode;
import dev.coppice.storage.core.type.DataType;
import dev.coppice.storage.core.type.FloatingDecimal;
import dev.coppice.storage.core.type.TypeKind;
import java.util.Optional;
import java.util.stream.Stream;

/** Says which types a column may be given. Its files stay as they are, so their values must fit. */
final class TypeChange {
  private TypeChange() {}

  static void require(Table table, int position, DataType next, Snapshot snapshot) {
    Column column = table.columns().get(position);
    Optional<String> obstacle =
        widens(column.type(), next) ? Optional.empty() : obstacle(table, position, snapshot);
    if (obstacle.isPresent()) {
      throw new CoppiceException(
          ErrorCode.INVALID_DEFINITION,
          "cannot change column %s of table %s from %s to %s: %s, so its type can only be widened; add a column and fill it with UPDATE"
              .formatted(column.name(), table.name(), column.type(), next, obstacle.get()));
    }
  }

  private static boolean widens(DataType from, DataType to) {
    if (from.isText() && to.isText()) {
      // As a CHAR, 'a' and 'a ' would become one key.
      return (to.kind() != TypeKind.CHAR || from.kind() == TypeKind.CHAR)
          && (to.precision() == 0 || (from.precision() != 0 && to.precision() >= from.precision()));
    }
    if (from.isExactNumber() && (to.isDecimal() || (from.isInteger() && to.isInteger()))) {
      boolean keepsDigits =
          !to.isFloating()
              || from.isFloating()
              || from.scale() <= FloatingDecimal.PLACES
              || from.precision() <= FloatingDecimal.DIGITS;
      return keepsDigits
          && to.scale() >= from.scale()
          && to.precision() - to.scale() >= from.precision() - from.scale();
    }
    if (from.kind() == TypeKind.TIMESTAMP && to.kind() == TypeKind.TIMESTAMP) {
      return to.secondPlaces() >= from.secondPlaces();
    }
    return from.equals(to);
  }

  private static Optional<String> obstacle(Table table, int position, Snapshot snapshot) {
    if (!table.segments().isEmpty()) {
      return Optional.of("the table has rows");
    } else if (table.partitionColumns().contains(position)) {
      return Optional.of("it is the partition key");
    }
    return Stream.concat(
            table.foreignKeys().stream().filter(key -> key.columns().contains(position)),
            snapshot.referencesTo(table.name()).stream()
                .map(ForeignKeyReference::key)
                .filter(key -> key.parentColumns().contains(position)))
        .findFirst()
        .map(key -> "foreign key " + key.name() + " uses it");
  }
}
