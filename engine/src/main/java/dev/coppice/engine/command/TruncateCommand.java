package dev.coppice.engine.command;

import dev.coppice.planner.statement.Definition;
import dev.coppice.storage.catalog.Change;
import dev.coppice.storage.catalog.Reference;
import dev.coppice.storage.catalog.Table;
import dev.coppice.storage.error.CoppiceException;
import dev.coppice.storage.error.ErrorCode;
import java.util.List;

/** TRUNCATE. It never deletes from another table, whatever a foreign key says ON DELETE. */
final class TruncateCommand {
  private TruncateCommand() {}

  static void run(Definition.Truncate truncate, Context context) {
    String name = truncate.table();
    if (truncate.ifExists() && context.snapshot().kindOf(name).isEmpty()) {
      return;
    }
    if (truncate.cascade()) {
      new TableConstraints(name, context).dropReferences();
    }
    Table table = context.snapshot().table(name);
    for (Reference reference : context.snapshot().referencesTo(name)) {
      Table child = reference.child();
      if (reference.key().enforced() && child.id() != table.id() && child.rowCount() > 0) {
        throw new CoppiceException(
            ErrorCode.OBJECT_IN_USE,
            "cannot truncate table %s: foreign key %s of table %s refers to it; empty that table first, disable the key, or add CASCADE CONSTRAINTS to drop it"
                .formatted(name, reference.key().name(), child.name()));
      }
    }
    context.transaction().apply(Change.truncate(name));
    Integrity.afterMove(table, List.of(), table.segments(), context);
  }
}
