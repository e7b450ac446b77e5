package dev.coppice.engine.dictionary;

import dev.coppice.storage.catalog.Snapshot;
import dev.coppice.storage.catalog.table.Constraint;
import dev.coppice.storage.catalog.table.QualifiedNames;
import dev.coppice.storage.catalog.table.Table;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** The views of constraints. NOT NULL is part of a column, and so not among them. */
final class ConstraintViews {
  record ConstraintOf(Table table, Constraint constraint, Snapshot snapshot) {
    @Nullable Reference reference() {
      return constraint instanceof Constraint.ForeignKey key
          ? new Reference(key, snapshot.table(key.parent()))
          : null;
    }
  }

  record Reference(Constraint.ForeignKey key, Table parent) {}

  record ColumnOf(Table table, Constraint constraint, int place) {}

  private static final SystemView<Reference> FOREIGN_KEY =
      new SystemView<Reference>()
          .text("R_OWNER", row -> QualifiedNames.schemaOf(row.parent().name()))
          .name("R_TABLE_NAME", row -> row.parent().name())
          .text("R_CONSTRAINT_NAME", row -> row.parent().keyFor(row.key()).orElseThrow().name())
          .text("DELETE_RULE", row -> row.key().onDelete().name().replace('_', ' '));

  private ConstraintViews() {}

  static void defineIn(SystemViews views) {
    views
        .define("USER_CONSTRAINTS", ConstraintViews::constraints)
        .text("CONSTRAINT_NAME", row -> row.constraint().name())
        .text("CONSTRAINT_TYPE", row -> typeOf(row.constraint()))
        .name("TABLE_NAME", row -> row.table().name())
        .text(
            "SEARCH_CONDITION",
            row -> row.constraint() instanceof Constraint.Check check ? check.condition() : null)
        .include(FOREIGN_KEY, ConstraintOf::reference)
        .text("STATUS", row -> row.constraint().enforced() ? "ENABLED" : "DISABLED")
        .text("VALIDATED", row -> row.constraint().enforced() ? "VALIDATED" : "NOT VALIDATED");

    views
        .define("USER_CONS_COLUMNS", ConstraintViews::columns)
        .text("CONSTRAINT_NAME", row -> row.constraint().name())
        .name("TABLE_NAME", row -> row.table().name())
        .text(
            "COLUMN_NAME",
            row -> row.table().columnNames(row.constraint().columns()).get(row.place()))
        .count(
            "POSITION",
            row -> row.constraint() instanceof Constraint.Check ? null : row.place() + 1);
  }

  private static Stream<ConstraintOf> constraints(DictionaryState dictionary) {
    return dictionary
        .tables()
        .flatMap(
            table ->
                table.constraints().stream()
                    .map(constraint -> new ConstraintOf(table, constraint, dictionary.snapshot())));
  }

  private static Stream<ColumnOf> columns(DictionaryState dictionary) {
    return constraints(dictionary)
        .flatMap(
            row ->
                IntStream.range(0, row.constraint().columns().size())
                    .mapToObj(place -> new ColumnOf(row.table(), row.constraint(), place)));
  }

  private static String typeOf(Constraint constraint) {
    if (constraint instanceof Constraint.Key key) {
      return key.primary() ? "P" : "U";
    }
    return constraint instanceof Constraint.Check ? "C" : "R";
  }
}
