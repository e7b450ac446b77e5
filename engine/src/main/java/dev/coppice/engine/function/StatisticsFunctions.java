package dev.coppice.engine.function;

import static dev.coppice.planner.function.FunctionTrait.STABLE;

import dev.coppice.engine.statistics.preference.Preference;
import dev.coppice.engine.statistics.preference.ProcedureNames;
import dev.coppice.planner.statement.Routine;
import dev.coppice.storage.core.type.DataType;
import org.jspecify.annotations.Nullable;

/** The function of DBMS_STATS. */
final class StatisticsFunctions extends Functions.Family {
  StatisticsFunctions() {
    define(Routine.GET_PREFS.fullName(), ParameterType.TEXT)
        .optional(ParameterType.TEXT, ParameterType.TEXT)
        .with(STABLE)
        .returning(DataType.TEXT)
        .as(in -> in.writeText(null, (row, out) -> out.append(preference(in, row))));
  }

  private static String preference(KernelArguments in, int row) {
    Preference preference = Preference.named(argument(in, 0, row));
    String table = argument(in, 2, row);
    if (table == null) {
      return preference.usual();
    }
    String schema =
        ProcedureNames.schema(in.catalog(), argument(in, 1, row), in.session().schema());
    return ProcedureNames.isMaterializedView(in.catalog(), schema, table)
        ? preference.usual()
        : preference.of(ProcedureNames.table(in.catalog(), schema, table));
  }

  private static @Nullable String argument(KernelArguments in, int position, int row) {
    return position < in.count() ? (String) in.get(position).get(row) : null;
  }
}
