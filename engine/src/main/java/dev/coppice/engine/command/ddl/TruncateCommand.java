package dev.coppice.engine.command.ddl;

import dev.coppice.engine.command.CommandContext;
import dev.coppice.engine.command.dml.ConstraintEnforcer;
import dev.coppice.planner.statement.Definition;
import dev.coppice.storage.catalog.ForeignKeyReference;
import dev.coppice.storage.catalog.change.Change;
import dev.coppice.storage.catalog.table.Table;
import dev.coppice.storage.core.error.CoppiceException;
import dev.coppice.storage.core.error.ErrorCode;
import java.util.List;

/** TRUNCATE. It never deletes from another table, whatever a foreign key says ON DELETE. */
public final class TruncateCommand {
  private TruncateCommand() {}

  public static void run(Definition.Truncate truncate, CommandContext context) {
    String name = truncate.table();
    if (truncate.ifExists() && context.snapshot().kindOf(name).isEmpty()) {
      return;
    }
    if (truncate.cascade()) {
      new TableConstraints(name, context).dropReferences();
    }
    Table table = context.snapshot().table(name);
    for (ForeignKeyReference reference : context.snapshot().referencesTo(name)) {
      Table child = reference.child();
      if (reference.key().enforced() && child.id() != table.id() && child.rowCount() > 0) {
        throw new CoppiceException(
            ErrorCode.OBJECT_IN_USE,
            "cannot truncate table %s: foreign key %s of table %s refers to it; empty that table first, disable the key, or add CASCADE CONSTRAINTS to drop it"
                .formatted(name, reference.key().name(), child.name()));
      }
    }
    context.transaction().apply(Change.truncate(name));
    ConstraintEnforcer.afterMove(table, List.of(), table.segments(), context);
  }
}
