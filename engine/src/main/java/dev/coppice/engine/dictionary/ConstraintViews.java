package dev.coppice.engine.dictionary;

import dev.coppice.storage.catalog.Snapshot;
import dev.coppice.storage.catalog.table.Constraint;
import dev.coppice.storage.catalog.table.QualifiedNames;
import dev.coppice.storage.catalog.table.Table;
import java.util.List;
import java.util.function.Function;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/** The views of constraints. NOT NULL is part of a column, and so not among them. */
final class ConstraintViews {
  record ConstraintOf(Table table, Constraint constraint, Snapshot snapshot) {}

  record ColumnOf(Table table, Constraint constraint, int place) {}

  static final SystemView<ConstraintOf> CONSTRAINTS =
      new SystemView<ConstraintOf>()
          .text("CONSTRAINT_NAME", row -> row.constraint().name())
          .text("CONSTRAINT_TYPE", row -> typeOf(row.constraint()))
          .name("TABLE_NAME", row -> row.table().name())
          .text(
              "SEARCH_CONDITION",
              row -> row.constraint() instanceof Constraint.Check check ? check.condition() : null)
          .text("R_OWNER", row -> ofForeignKey(row, key -> QualifiedNames.schemaOf(key.parent())))
          .text(
              "R_TABLE_NAME", row -> ofForeignKey(row, key -> QualifiedNames.nameOf(key.parent())))
          .text(
              "R_CONSTRAINT_NAME",
              row ->
                  ofForeignKey(
                      row,
                      key -> row.snapshot().table(key.parent()).keyFor(key).orElseThrow().name()))
          .text(
              "DELETE_RULE",
              row -> ofForeignKey(row, key -> key.onDelete().name().replace('_', ' ')))
          .text("STATUS", row -> row.constraint().enforced() ? "ENABLED" : "DISABLED")
          .text("VALIDATED", row -> row.constraint().enforced() ? "VALIDATED" : "NOT VALIDATED");

  static final SystemView<ColumnOf> COLUMNS =
      new SystemView<ColumnOf>()
          .text("CONSTRAINT_NAME", row -> row.constraint().name())
          .name("TABLE_NAME", row -> row.table().name())
          .text(
              "COLUMN_NAME",
              row -> row.table().columnNames(row.constraint().columns()).get(row.place()))
          .count(
              "POSITION",
              row -> row.constraint() instanceof Constraint.Check ? null : row.place() + 1);

  private ConstraintViews() {}

  static List<ConstraintOf> constraints(SchemaContents schema) {
    return schema.tables().stream()
        .flatMap(
            table ->
                table.constraints().stream()
                    .map(constraint -> new ConstraintOf(table, constraint, schema.snapshot())))
        .toList();
  }

  static List<ColumnOf> columns(SchemaContents schema) {
    return constraints(schema).stream()
        .flatMap(
            row ->
                IntStream.range(0, row.constraint().columns().size())
                    .mapToObj(place -> new ColumnOf(row.table(), row.constraint(), place)))
        .toList();
  }

  private static String typeOf(Constraint constraint) {
    if (constraint instanceof Constraint.Key key) {
      return key.primary() ? "P" : "U";
    }
    return constraint instanceof Constraint.Check ? "C" : "R";
  }

  private static @Nullable String ofForeignKey(
      ConstraintOf row, Function<Constraint.ForeignKey, String> getter) {
    return row.constraint() instanceof Constraint.ForeignKey key ? getter.apply(key) : null;
  }
}
