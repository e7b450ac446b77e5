package dev.coppice.engine.command.ddl;

import dev.coppice.engine.command.CommandContext;
import dev.coppice.engine.command.dml.ColumnDefaults;
import dev.coppice.planner.parse.CheckText;
import dev.coppice.planner.plan.Generate;
import dev.coppice.planner.plan.QueryPlan;
import dev.coppice.planner.statement.Alteration;
import dev.coppice.planner.statement.ColumnDefinition;
import dev.coppice.planner.typing.ColumnNames;
import dev.coppice.storage.catalog.change.Change;
import dev.coppice.storage.catalog.change.SequenceChange.CreateSequence;
import dev.coppice.storage.catalog.change.SequenceChange.DropSequence;
import dev.coppice.storage.catalog.segment.SegmentColumn;
import dev.coppice.storage.catalog.segment.ZoneMap;
import dev.coppice.storage.catalog.table.Column;
import dev.coppice.storage.catalog.table.Constraint;
import dev.coppice.storage.catalog.table.Identity;
import dev.coppice.storage.catalog.table.Index;
import dev.coppice.storage.catalog.table.QualifiedNames;
import dev.coppice.storage.catalog.table.Table;
import dev.coppice.storage.core.error.CoppiceException;
import dev.coppice.storage.core.error.ErrorCode;
import dev.coppice.storage.format.segment.RowSearch;
import dev.coppice.storage.format.segment.SegmentWriter;
import java.util.ArrayList;
import java.util.Collections;
import java.util.Comparator;
import java.util.List;
import java.util.function.Predicate;
import org.jspecify.annotations.Nullable;

/** Adds, modifies, renames and drops the columns of one table. None of it rewrites a file. */
record TableColumns(String name, CommandContext context) {
  private TableConstraints constraints() {
    return new TableConstraints(name, context);
  }

  private Table table() {
    return context.table(name);
  }

  /** A new column, as yet with only its name and type. */
  static Column plain(ColumnDefinition definition) {
    if (definition.type() == null) {
      throw new CoppiceException(
          ErrorCode.INVALID_TYPE,
          "column %s needs a type, such as INTEGER or VARCHAR".formatted(definition.name()));
    }
    return new Column(definition.name(), definition.type(), true);
  }

  void add(Alteration.AddColumn add) {
    ColumnDefinition definition = add.column();
    if (add.ifNotExists() && table().findColumn(definition.name()).isPresent()) {
      return;
    }
    Column column = plain(definition);
    Object value = valueOfOldRows(column, definition);
    ZoneMap statistics =
        SegmentWriter.encodeConstant(new SegmentColumn.Constant(column.type(), value), 1)
            .statistics();
    context.apply(Change.addColumn(name, column, value, statistics));
    modify(definition);
  }

  private @Nullable Object valueOfOldRows(Column column, ColumnDefinition definition) {
    Table table = table();
    if (table.segments().isEmpty()
        || (definition.defaultValue() == null && definition.identity() == null)) {
      return null;
    }
    if (definition.identity() == null) {
      Table alone = table.withColumns(List.of(column.withDefault(definition.defaultValue())));
      QueryPlan plan = context.planner().defaultsOf(alone, List.of(0), context.snapshot());
      if (plan.root().flatten().noneMatch(Generate.class::isInstance)) {
        return ColumnDefaults.valueOf(plan, context);
      }
    }
    throw invalid(
        column,
        "the rows that there are cannot each draw a value; add the column without a default, then UPDATE it and give it one");
  }

  void modify(ColumnDefinition definition) {
    describe(List.of(definition));
    constraints().add(definition.constraints());
  }

  /** Gives existing columns what the definitions say about them, constraints aside. */
  void describe(List<ColumnDefinition> definitions) {
    Table before = table();
    Table next = before;
    for (ColumnDefinition definition : definitions) {
      int position = ColumnNames.positionIn(name, next.columns(), definition.name());
      next = with(next, position, described(next, position, definition));
    }
    if (!next.columns().equals(before.columns())) {
      context.apply(Change.redefine(table(), next));
      recheck(before, next);
    }
  }

  private Column described(Table table, int position, ColumnDefinition definition) {
    Column column = table.columns().get(position);
    if (definition.type() != null) {
      TypeChange.require(table, position, definition.type(), context.snapshot());
      column = column.withType(definition.type());
    }
    if (definition.identity() != null) {
      column = numbered(table, column, definition.identity());
    }
    if (definition.defaultValue() != null) {
      column =
          column.withDefault(
              definition.defaultValue().equalsIgnoreCase("NULL")
                  ? null
                  : definition.defaultValue());
    }
    return definition.nullable() == null ? column : column.withNullable(definition.nullable());
  }

  private Column numbered(Table table, Column column, ColumnDefinition.Numbering numbering) {
    for (Column other : table.columns()) {
      if (other.identity() != null) {
        throw invalid(
            column,
            "a table can have one identity column, and %s is that already".formatted(other.name()));
      }
    }
    String sequence = QualifiedNames.key(QualifiedNames.schemaOf(name), "ISEQ$$_" + table.id());
    context.apply(new CreateSequence(numbering.options().toSequence(sequence)));
    Identity identity = new Identity(numbering.generation(), sequence);
    return new Column(
        column.name(), column.type(), false, column.defaultValue(), identity, column.comment());
  }

  /** Demands that what has changed agrees with the rest of the definition, and with the rows. */
  private void recheck(Table before, Table after) {
    for (int position = 0; position < after.columns().size(); position++) {
      Column column = after.columns().get(position);
      Column old = before.columns().get(position);
      if (column.equals(old)) {
        continue;
      }
      if (column.identity() != null
          && (column.nullable()
              || column.defaultValue() != null
              || !column.type().isExactNumber())) {
        throw invalid(
            column, "an identity column is an exact number, NOT NULL and without a DEFAULT");
      }
      if (column.defaultValue() != null) {
        context.planner().defaultsOf(after, List.of(position), context.snapshot());
      }
      if (column.nullable()) {
        requireOutsidePrimaryKey(after, position);
      } else if (old.nullable()) {
        requireNoNulls(after, position, context);
      }
      if (!column.type().equals(old.type())) {
        constraints().revalidateChecksOn(position);
      }
    }
  }

  private void requireOutsidePrimaryKey(Table table, int position) {
    for (Constraint.Key key : table.keys()) {
      if (key.primary() && key.enforced() && key.columns().contains(position)) {
        throw invalid(
            table.columns().get(position),
            "it is part of primary key %s, and so must stay NOT NULL".formatted(key.name()));
      }
    }
  }

  static void requireNoNulls(Table table, int position, CommandContext context) {
    Column column = table.columns().get(position);
    if (RowSearch.anyNull(table.segments(), position, column.type(), context.dataFiles())) {
      throw new CoppiceException(
          ErrorCode.NULL_NOT_ALLOWED,
          "column %s of table %s cannot be NOT NULL, because some rows have no value in it; give them one, by UPDATE or a new column's DEFAULT"
              .formatted(column.name(), table.name()));
    }
  }

  void rename(Alteration.RenameColumn rename) {
    Table table = table();
    int position = ColumnNames.positionIn(name, table.columns(), rename.column());
    List<Constraint> following = new ArrayList<>(table.constraints());
    following.replaceAll(
        constraint ->
            constraint instanceof Constraint.Check check ? renamed(check, rename) : constraint);
    Column renamed = table.columns().get(position).withName(rename.newName());
    context.apply(
        Change.redefine(table(), with(table, position, renamed).withConstraints(following)));
  }

  private static Constraint renamed(Constraint.Check check, Alteration.RenameColumn rename) {
    String condition =
        new CheckText(check.condition())
            .withColumns(column -> column.equals(rename.column()) ? rename.newName() : column);
    return new Constraint.Check(check.name(), check.columns(), condition, check.enforced());
  }

  /** As in Oracle, their indexes go with them, and so do constraints on these columns alone. */
  void drop(Alteration.DropColumns drop) {
    Table table = table();
    List<Integer> dropped =
        ColumnNames.positionsIn(
            table,
            drop.columns().stream()
                .filter(column -> !drop.ifExists() || table.findColumn(column).isPresent())
                .toList());
    Predicate<Constraint> goesWithThem =
        constraint ->
            !Collections.disjoint(dropped, constraint.columns())
                && (drop.cascade() || dropped.containsAll(constraint.columns()));
    constraints().drop(goesWithThem, drop.cascade());
    for (Index index : table.indexes()) {
      if (!Collections.disjoint(dropped, index.columns())) {
        context.apply(Change.dropIndex(table(), index.name()));
      }
    }
    for (int position : dropped.stream().sorted(Comparator.reverseOrder()).toList()) {
      context.apply(Change.dropColumn(name, position));
      dropIdentityOf(table.columns().get(position), context);
    }
  }

  static Table with(Table table, int position, Column column) {
    List<Column> columns = new ArrayList<>(table.columns());
    columns.set(position, column);
    return table.withColumns(columns);
  }

  private CoppiceException invalid(Column column, String reason) {
    return new CoppiceException(
        ErrorCode.INVALID_DEFINITION,
        "cannot define column %s of table %s so: %s".formatted(column.name(), name, reason));
  }

  /** Drops the sequence, if any, of a column that is gone. */
  static void dropIdentityOf(Column column, CommandContext context) {
    if (column.identity() != null) {
      context.apply(new DropSequence(column.identity().sequence()));
    }
  }
}
