package dev.coppice.planner.statement;

import java.util.List;
import java.util.Locale;

/** The procedures and functions of DBMS_STATS, with Oracle's parameters in Oracle's order. */
public enum Routine {
  GATHER_TABLE_STATS(
      2,
      "ownname tabname partname estimate_percent block_sample method_opt degree granularity cascade"
          + " stattab statid statown no_invalidate stattype force context options"),
  GATHER_SCHEMA_STATS(
      1,
      "ownname estimate_percent block_sample method_opt degree granularity cascade stattab statid"
          + " options statown no_invalidate force obj_filter_list"),
  DELETE_TABLE_STATS(
      2,
      "ownname tabname partname stattab statid cascade_parts cascade_columns cascade_indexes statown"
          + " no_invalidate force"),
  SET_TABLE_PREFS(4, "ownname tabname pname pvalue"),
  GET_PREFS(1, "pname ownname tabname");

  public static final String PACKAGE = "DBMS_STATS";

  private final int required;
  private final String parameters;

  Routine(int required, String parameters) {
    this.required = required;
    this.parameters = parameters;
  }

  /** In upper case. */
  public List<String> parameters() {
    return List.of(parameters.toUpperCase(Locale.ROOT).split(" ", -1));
  }

  public List<String> requiredParameters() {
    return parameters().subList(0, required);
  }

  public String fullName() {
    return PACKAGE + "." + name();
  }
}
