package dev.coppice.planner.plan.scan;

import dev.coppice.storage.catalog.table.Column;
import dev.coppice.storage.core.set.Range;
import dev.coppice.storage.core.set.ValueSet;
import java.util.BitSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** The files that a name in FROM stood for at one moment. Threads and cached plans share them. */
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

  /** The columns of all the files together, which is a measure of the memory that this holds. */
  long size();

  /**
   * What the files say of a column's values, for estimates alone.
   *
   * @param distinct infinite if unknown
   * @param range encloses the values, if known
   */
  record ColumnStatistics(long nulls, double distinct, @Nullable Range range) {
    public static final ColumnStatistics UNKNOWN =
        new ColumnStatistics(0, Double.POSITIVE_INFINITY, null);
  }

  ColumnStatistics statisticsOf(int position);

  /** The files whose folders give them the same values, as {@code year=2024/month=6} does. */
  record Folder(String name, long rows) {}

  /** In the order of their paths. There is none unless folders give a column. */
  List<Folder> partitions();

  /** The positions of the columns that folders give. */
  Set<Integer> partitionColumns();

  /** The partitions in which a column may have one of these values. */
  BitSet admitting(int position, ValueSet values);
}
