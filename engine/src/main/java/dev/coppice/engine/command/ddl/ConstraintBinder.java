package dev.coppice.engine.command.ddl;

import dev.coppice.engine.command.CommandContext;
import dev.coppice.planner.parse.CheckText;
import dev.coppice.planner.statement.ConstraintDefinition;
import dev.coppice.planner.typing.ColumnNames;
import dev.coppice.storage.catalog.table.Column;
import dev.coppice.storage.catalog.table.Constraint;
import dev.coppice.storage.catalog.table.QualifiedNames;
import dev.coppice.storage.catalog.table.Table;
import dev.coppice.storage.core.error.CoppiceException;
import dev.coppice.storage.core.error.ErrorCode;
import java.util.List;
import java.util.Optional;
import java.util.stream.Collectors;

/** Resolves the names in a constraint's definition, and refuses one that makes no sense. */
record ConstraintBinder(Table table, ConstraintDefinition definition, CommandContext context) {

  Constraint bind() {
    if (definition.rule() instanceof ConstraintDefinition.Key key) {
      return key(key);
    } else if (definition.rule() instanceof ConstraintDefinition.Check check) {
      return check(check.condition());
    }
    return foreignKey((ConstraintDefinition.ForeignKey) definition.rule());
  }

  private Constraint key(ConstraintDefinition.Key key) {
    Optional<Constraint.Key> primary = primaryKeyOf(table);
    if (key.primary() && primary.isPresent()) {
      throw new CoppiceException(
          ErrorCode.INVALID_DEFINITION,
          "table %s has a primary key already, %s; make the other key UNIQUE"
              .formatted(table.name(), primary.get().name()));
    }
    String name = key.primary() ? name(List.of(), "PK") : name(key.columns(), "UK");
    return new Constraint.Key(
        name, ColumnNames.positionsIn(table, key.columns()), key.primary(), definition.enforced());
  }

  private Constraint check(String condition) {
    context.planner().checkOf(table, condition, context.snapshot());
    CheckText text = new CheckText(condition);
    return new Constraint.Check(
        name(text.columns(), "CK"),
        ColumnNames.positionsIn(table, text.columns()),
        text.withColumns(column -> column),
        definition.enforced());
  }

  private Constraint foreignKey(ConstraintDefinition.ForeignKey key) {
    Table parent = context.table(key.parent());
    List<Integer> columns = ColumnNames.positionsIn(table, key.columns());
    List<Integer> parentColumns = referenced(parent, key.parentColumns());
    String name = name(key.columns(), "FK");
    if (columns.size() != parentColumns.size()) {
      throw new CoppiceException(
          ErrorCode.INVALID_DEFINITION,
          "foreign key %s has %s columns, but refers to %s of table %s; list as many on both sides"
              .formatted(name, columns.size(), parentColumns.size(), parent.name()));
    }
    for (int at = 0; at < columns.size(); at++) {
      Column own = table.columns().get(columns.get(at));
      Column other = parent.columns().get(parentColumns.get(at));
      if (own.type().commonWith(other.type()).isEmpty()) {
        throw new CoppiceException(
            ErrorCode.TYPE_MISMATCH,
            "foreign key %s cannot compare %s, which is %s, with %s.%s, which is %s; give both one type"
                .formatted(
                    name, own.name(), own.type(), parent.name(), other.name(), other.type()));
      }
    }
    return new Constraint.ForeignKey(
        name, columns, parent.name(), parentColumns, key.onDelete(), definition.enforced());
  }

  private static List<Integer> referenced(Table parent, List<String> columns) {
    if (!columns.isEmpty()) {
      return ColumnNames.positionsIn(parent, columns);
    }
    return primaryKeyOf(parent)
        .orElseThrow(
            () ->
                new CoppiceException(
                    ErrorCode.NO_MATCHING_KEY,
                    "table %s has no primary key to refer to; give it one, or list the columns of a unique key"
                        .formatted(parent.name())))
        .columns();
  }

  private static Optional<Constraint.Key> primaryKeyOf(Table table) {
    return table.keys().stream().filter(Constraint.Key::primary).findFirst();
  }

  /** The given name, or one such as SALES_SHOP_FK, with a number if that is taken. */
  private String name(List<String> columns, String kind) {
    if (definition.name() != null) {
      return definition.name();
    }
    String stem =
        QualifiedNames.nameOf(table.name())
            + columns.stream().map(column -> "_" + column).collect(Collectors.joining())
            + "_"
            + kind;
    List<String> taken = table.constraints().stream().map(Constraint::name).toList();
    String name = stem;
    for (int number = 2; taken.contains(name); number++) {
      name = stem + number;
    }
    return name;
  }
}
