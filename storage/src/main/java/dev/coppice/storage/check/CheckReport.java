package dev.coppice.storage.check;

import dev.coppice.storage.catalog.Snapshot;
import dev.coppice.storage.catalog.segment.Segment;
import dev.coppice.storage.catalog.table.Table;
import dev.coppice.storage.file.DataFile;
import java.util.Collection;
import java.util.List;

/**
 * What a check found sound.
 *
 * @param rows those that are not deleted
 * @param bytes of the segment and index files
 */
public record CheckReport(
    long tables, long partitions, long segments, long indexFiles, long rows, long bytes) {
  static CheckReport of(Snapshot snapshot) {
    Collection<Table> tables = snapshot.tables().values();
    List<Segment> segments = tables.stream().flatMap(table -> table.segments().stream()).toList();
    List<DataFile> files = segments.stream().flatMap(Segment::files).distinct().toList();
    return new CheckReport(
        tables.size(),
        tables.stream().mapToLong(table -> table.partitions().size()).sum(),
        segments.size(),
        files.stream().filter(file -> !file.holdsRanks()).count() - segments.size(),
        tables.stream().mapToLong(Table::rowCount).sum(),
        files.stream().mapToLong(DataFile::length).sum());
  }
}
