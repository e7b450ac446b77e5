package dev.coppice.engine.command.ddl;

import dev.coppice.engine.command.CommandContext;
import dev.coppice.engine.command.partition.PartitionCommands;
import dev.coppice.planner.statement.Alteration;
import dev.coppice.planner.statement.Definition;
import dev.coppice.planner.statement.PartitionMaintenance;
import dev.coppice.storage.catalog.change.Change;

/** ALTER TABLE: takes its steps in order, each on the table that the one before left. */
final class AlterTableCommand implements Alteration.Visitor {
  private final CommandContext context;
  private String name;

  private AlterTableCommand(String name, CommandContext context) {
    this.name = name;
    this.context = context;
  }

  static void run(Definition.AlterTable alter, CommandContext context) {
    if (!alter.ifExists() || context.snapshot().kindOf(alter.table()).isPresent()) {
      AlterTableCommand command =
          new AlterTableCommand(context.table(alter.table()).name(), context);
      alter.alterations().forEach(step -> step.accept(command));
    }
  }

  @Override
  public void visit(Alteration.RenameTable rename) {
    context.apply(Change.renameTable(name, rename.newName()));
    name = rename.newName();
  }

  @Override
  public void visit(PartitionMaintenance step) {
    step.accept(new PartitionCommands(context.table(name), context));
  }

  @Override
  public void visit(Alteration.AddColumn add) {
    new TableColumns(name, context).add(add);
  }

  @Override
  public void visit(Alteration.ModifyColumn modify) {
    new TableColumns(name, context).modify(modify.column());
  }

  @Override
  public void visit(Alteration.RenameColumn rename) {
    new TableColumns(name, context).rename(rename);
  }

  @Override
  public void visit(Alteration.DropColumns drop) {
    new TableColumns(name, context).drop(drop);
  }

  @Override
  public void visit(Alteration.AddConstraints add) {
    new TableConstraints(name, context).add(add.constraints());
  }

  @Override
  public void visit(Alteration.DropConstraint drop) {
    new TableConstraints(name, context).drop(drop);
  }

  @Override
  public void visit(Alteration.SwitchConstraint change) {
    new TableConstraints(name, context).change(change);
  }

  @Override
  public void visit(Alteration.Cluster step) {
    new TableClustering(context.table(name), context).change(step);
  }
}
