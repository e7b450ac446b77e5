package dev.coppice.tests.support;

import java.sql.Connection;
import java.sql.SQLException;

/** The ways to run a query, all of which must give the same answer. */
public enum Strategy {
  DEFAULT(true, true),
  WITHOUT_PRUNING(false, true),
  WITHOUT_BITMAPS(true, false),
  /** And without fusion. */
  WITHOUT_EITHER(false, false),
  FORCED_BITMAPS(true, true, "STAR_TRANSFORMATION"),
  EARLY_AGGREGATION(true, true, "PLACE_GROUP_BY"),
  FORCED_FUSION(true, true);

  private final boolean pruning;
  private final boolean bitmaps;

  private final String hint;

  Strategy(boolean pruning, boolean bitmaps) {
    this(pruning, bitmaps, "");
  }

  Strategy(boolean pruning, boolean bitmaps, String hint) {
    this.hint = hint;
    this.pruning = pruning;
    this.bitmaps = bitmaps;
  }

  /** Sets the session's switches, and returns the query with any hint that it needs. */
  public String prepare(Connection connection, String query) throws SQLException {
    Jdbc.execute(
        connection,
        "ALTER SESSION SET partition_pruning_enabled = " + pruning,
        "ALTER SESSION SET star_transformation_enabled = " + bitmaps,
        "ALTER SESSION SET fusion_enabled = "
            + (this == FORCED_FUSION ? "FORCE" : this != WITHOUT_EITHER));
    return hint.isEmpty()
        ? query
        : query.replaceFirst("(?s)SELECT( /\\*\\+.*?\\*/)?", "SELECT /*+ " + hint + " */");
  }
}
