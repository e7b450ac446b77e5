package dev.coppice.bench.selectivity;

import dev.coppice.bench.suite.Sql;
import java.sql.Connection;
import java.sql.SQLException;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/**
 * What a run of a query did with indexes, by EXPLAIN ANALYZE.
 *
 * @param segmentsRead by the scans whose plan offered an index, so 0 if none did
 */
record BitmapUse(int segmentsByBitmap, int segmentsRead) {
  private static final Pattern NOTE =
      Pattern.compile("used bitmaps in (\\d+) of the (\\d+) segment");

  static BitmapUse of(String sql, Connection coppice) throws SQLException {
    String plan = Sql.text(coppice, "EXPLAIN ANALYZE " + sql);
    Matcher note = NOTE.matcher(plan);
    if (note.find()) {
      return new BitmapUse(Integer.parseInt(note.group(1)), Integer.parseInt(note.group(2)));
    }
    if (plan.contains("BITMAP")) {
      throw new SQLException("the plan does not say where it used its bitmaps:\n" + plan);
    }
    return new BitmapUse(0, 0);
  }

  boolean isEverywhere() {
    return segmentsRead > 0 && segmentsByBitmap == segmentsRead;
  }

  @Override
  public String toString() {
    return segmentsRead == 0 ? "not offered" : segmentsByBitmap + " of " + segmentsRead;
  }
}
