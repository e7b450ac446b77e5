package dev.coppice.planner.plan.scan;

import dev.coppice.storage.catalog.table.Column;
import java.util.List;
import java.util.Map;

/** The files that a name in FROM stood for at one moment. They serve one run of one statement. */
public interface FileRows {
  /** The path or pattern, as it was written. */
  String name();

  List<Column> columns();

  /**
   * For the position of each column whose type was guessed, the one at which a scan gives its text
   * as the files have it. Those lie beyond the columns.
   */
  Map<Integer, Integer> writtenTexts();

  /** The names of the columns that are text only because no other type was given or guessed. */
  List<String> leftAsText();

  long estimatedCount();
}
