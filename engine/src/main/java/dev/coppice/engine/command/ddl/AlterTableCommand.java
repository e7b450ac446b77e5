package dev.coppice.engine.command.ddl;

import dev.coppice.engine.command.CommandContext;
import dev.coppice.engine.command.partition.MaintenanceCommands;
import dev.coppice.engine.command.partition.PartitionCommands;
import dev.coppice.planner.statement.Alteration;
import dev.coppice.planner.statement.Definition;
import dev.coppice.planner.statement.PartitionMaintenance;
import dev.coppice.storage.catalog.change.Change;
import dev.coppice.storage.catalog.table.Table;

/** ALTER TABLE: takes its steps in order, each on the table that the one before left. */
public final class AlterTableCommand {
  private AlterTableCommand() {}

  public static void run(Definition.AlterTable alter, CommandContext context) {
    if (alter.ifExists() && context.snapshot().kindOf(alter.table()).isEmpty()) {
      return;
    }
    String name = context.snapshot().table(alter.table()).name();
    for (Alteration step : alter.alterations()) {
      if (step instanceof Alteration.RenameTable rename) {
        context.transaction().apply(Change.renameTable(name, rename.newName()));
        name = rename.newName();
      } else {
        take(step, context.snapshot().table(name), context);
      }
    }
  }

  private static void take(Alteration step, Table table, CommandContext context) {
    TableColumns columns = new TableColumns(table.name(), context);
    TableConstraints constraints = new TableConstraints(table.name(), context);
    if (step instanceof Alteration.AddPartition add) {
      PartitionCommands.add(table, add, context);
    } else if (step instanceof Alteration.SetInterval set) {
      PartitionCommands.setInterval(table, set.width(), context);
    } else if (step instanceof Alteration.DropPartition drop) {
      PartitionCommands.drop(table, drop.partition(), context);
    } else if (step instanceof PartitionMaintenance maintenance) {
      MaintenanceCommands.run(table, maintenance, context);
    } else if (step instanceof Alteration.AddColumn add) {
      columns.add(add);
    } else if (step instanceof Alteration.ModifyColumn modify) {
      columns.modify(modify.column());
    } else if (step instanceof Alteration.RenameColumn rename) {
      columns.rename(rename);
    } else if (step instanceof Alteration.DropColumns drop) {
      columns.drop(drop);
    } else if (step instanceof Alteration.AddConstraints add) {
      constraints.add(add.constraints());
    } else if (step instanceof Alteration.DropConstraint drop) {
      constraints.drop(drop);
    } else if (step instanceof Alteration.SwitchConstraint change) {
      constraints.change(change);
    } else {
      throw new IllegalArgumentException("no command for " + step);
    }
  }
}
