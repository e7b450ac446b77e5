package dev.coppice.planner.plan;

import dev.coppice.storage.catalog.table.Column;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/**
 * Where the values of a result's column come from.
 *
 * @param base the table's column that it shows unchanged, if there is one
 */
public record Origin(@Nullable BaseColumn base, Nullability nullability) {
  public static final Origin UNKNOWN = computed(Nullability.UNKNOWN);

  /** A column of the table that has this key. */
  public record BaseColumn(String table, String name, boolean isIdentity) {}

  /** Whether a column can hold NULL. A mix of two is the later one. */
  public enum Nullability {
    NOT_NULL,
    UNKNOWN,
    NULLABLE;

    public static Nullability of(Column column) {
      return column.nullable() ? NULLABLE : NOT_NULL;
    }

    public Nullability or(Nullability other) {
      return compareTo(other) >= 0 ? this : other;
    }
  }

  public static Origin of(String table, Column column) {
    return new Origin(
        new BaseColumn(table, column.name(), column.identity() != null), Nullability.of(column));
  }

  public static Origin computed(Nullability nullability) {
    return new Origin(null, nullability);
  }

  public Origin orNull() {
    return new Origin(base, Nullability.NULLABLE);
  }

  /** For a column that has the values of both. */
  public Origin or(Origin other) {
    return new Origin(
        Objects.equals(base, other.base) ? base : null, nullability.or(other.nullability));
  }
}
