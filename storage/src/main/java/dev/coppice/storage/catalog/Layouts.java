package dev.coppice.storage.catalog;

import dev.coppice.storage.file.DataFile;
import dev.coppice.storage.partition.Level;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** The segments that a partition's rows are laid out in, which may change while the rows do not. */
public final class Layouts {
  private Layouts() {}

  /** Empty if the table has no such leaf. */
  public static List<Segment> of(Table table, long leafId) {
    int position = table.positionOfId(leafId);
    return position == Level.NONE ? List.of() : table.partitions().get(position).segments();
  }

  static Table with(Table table, long leafId, List<Segment> segments) {
    int position = table.positionOfId(leafId);
    return table.replacing(Map.of(position, table.partitions().get(position).laidOutIn(segments)));
  }

  static Stream<DataFile> filesLeftOut(List<Segment> before, List<Segment> after) {
    Set<DataFile> kept = after.stream().flatMap(Segment::files).collect(Collectors.toSet());
    return before.stream().flatMap(Segment::files).filter(file -> !kept.contains(file));
  }
}
