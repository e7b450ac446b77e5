package dev.coppice.engine.constraint;

import dev.coppice.storage.catalog.segment.Segment;
import dev.coppice.storage.catalog.table.Table;
import dev.coppice.storage.file.DataFile;
import java.util.Collections;
import java.util.List;
import java.util.Set;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/**
 * What a statement did to one table. Of each segment, only the live rows are meant.
 *
 * @param arrived the new rows, and the new versions of updated ones that were inserted
 * @param updated the new versions of the rows that were updated in place
 * @param deleted the rows that are gone
 * @param replaced the old versions of updated rows
 * @param setColumns the positions in which the two versions of an updated row may differ
 * @param inserts whether some of the arrived rows are not versions of older ones
 */
public record RowChange(
    String table,
    List<Segment> arrived,
    List<Segment> updated,
    List<Segment> deleted,
    List<Segment> replaced,
    Set<Integer> setColumns,
    boolean inserts) {
  /** Whole rows came, went, or both. */
  public static RowChange moving(String table, List<Segment> arrived, List<Segment> left) {
    return new RowChange(table, arrived, List.of(), left, List.of(), Set.of(), true);
  }

  /**
   * This change and a later one of the same statement, as one. A row that both wrote is judged only
   * as it stands now, but for all that either did to it.
   */
  public RowChange then(RowChange later, Table now) {
    Set<DataFile> written =
        Stream.of(arrived, updated, later.arrived, later.updated)
            .flatMap(List::stream)
            .map(Segment::file)
            .collect(Collectors.toSet());
    return new RowChange(
        table,
        now.segments().stream().filter(segment -> written.contains(segment.file())).toList(),
        List.of(),
        both(deleted, later.deleted),
        both(replaced, later.replaced),
        Stream.concat(setColumns.stream(), later.setColumns.stream()).collect(Collectors.toSet()),
        inserts || later.inserts);
  }

  private static List<Segment> both(List<Segment> some, List<Segment> more) {
    return Stream.concat(some.stream(), more.stream()).toList();
  }

  /** The rows that may have new values in these columns. */
  List<Segment> bringing(List<Integer> columns) {
    return sets(columns) ? both(arrived, updated) : inserts ? arrived : List.of();
  }

  /** The rows whose values in these columns may be gone from the table. */
  List<Segment> losing(List<Integer> columns) {
    return sets(columns) ? both(deleted, replaced) : deleted;
  }

  private boolean sets(List<Integer> columns) {
    return !Collections.disjoint(columns, setColumns);
  }
}
