package dev.coppice.storage.check;

import dev.coppice.storage.catalog.PlacedSegment;
import dev.coppice.storage.catalog.Snapshot;
import dev.coppice.storage.catalog.segment.Segment;
import dev.coppice.storage.catalog.segment.SegmentColumn;
import dev.coppice.storage.catalog.segment.ZoneMap;
import dev.coppice.storage.catalog.table.Column;
import dev.coppice.storage.core.error.CoppiceException;
import dev.coppice.storage.core.error.ErrorCode;
import dev.coppice.storage.core.set.Range;
import dev.coppice.storage.core.type.DataType;
import dev.coppice.storage.core.vector.Vector;
import dev.coppice.storage.core.work.YieldPoint;
import dev.coppice.storage.file.DataDirectory;
import dev.coppice.storage.file.DataFile;
import dev.coppice.storage.file.DataFiles;
import dev.coppice.storage.format.arrow.ArrowColumn;
import dev.coppice.storage.format.column.SelectionVector;
import dev.coppice.storage.format.column.StoredColumn;
import dev.coppice.storage.format.column.ZoneMapBuilder;
import dev.coppice.storage.format.index.IndexCheck;
import dev.coppice.storage.format.index.SegmentIndex;
import dev.coppice.storage.write.PartitionKeyCheck;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/**
 * Checks all the files of a snapshot, and goes on past those that are damaged so as to name them
 * all. It reads past the cache of mappings, which remembers that a file once was sound, and onto
 * the heap, where a failing disk gives an error and not a crash.
 */
public final class DatabaseCheck {
  private final DataDirectory data;
  private final DataFiles files;
  private final List<String> findings = new ArrayList<>();
  private final Set<DataFile> rankFiles = new HashSet<>();

  public DatabaseCheck(DataDirectory data, DataFiles files) {
    this.data = data;
    this.files = files;
  }

  /**
   * Checks a snapshot that is pinned.
   *
   * @param checkLog throws if the log is damaged
   */
  public CheckReport run(Snapshot snapshot, Runnable checkLog) {
    YieldPoint.pass();
    attempt("the catalog", null, checkLog);
    PlacedSegment.allIn(snapshot).forEach(this::check);
    if (!findings.isEmpty()) {
      throw new CoppiceException(
          ErrorCode.DAMAGED_FILE,
          "the database has %s damaged %s:\n%s"
              .formatted(
                  findings.size(),
                  findings.size() == 1 ? "file" : "files",
                  String.join("\n", findings)));
    }
    return CheckReport.of(snapshot);
  }

  private void check(PlacedSegment placed) {
    Segment segment = placed.segment();
    Map<Integer, StoredColumn> columns = new HashMap<>();
    int foundBefore = findings.size();
    for (DataFile file : segment.columnFiles()) {
      attempt(placed.place(), file, () -> checkColumns(placed, file, columns));
    }
    if (findings.size() == foundBefore) {
      attempt(placed.place(), segment.file(), () -> checkBounds(placed));
    }
    for (DataFile file :
        segment.files().filter(DataFile::holdsRanks).filter(rankFiles::add).toList()) {
      attempt(
          placed.place() + ", zone map",
          file,
          () -> Checksums.verify(segment, file, data.read(file)));
    }
    for (int position = 0; position < segment.columns().size(); position++) {
      DataFile indexFile = segment.column(position).indexFile();
      Column declared = placed.table().columns().get(position);
      StoredColumn column = columns.get(position);
      if (indexFile != null) {
        DataType type = workingType(placed, position);
        attempt(
            placed.place() + ", index on " + declared.name(),
            indexFile,
            () -> checkIndex(indexFile, column, type));
      }
    }
  }

  /** Checks one file, and adds its columns to those that have been read. */
  private void checkColumns(
      PlacedSegment placed, DataFile file, Map<Integer, StoredColumn> byPosition) {
    YieldPoint.pass();
    Segment segment = placed.segment();
    List<ArrowColumn> slots = Checksums.columnsOf(file, data.read(file));
    for (int position = 0; position < segment.columns().size(); position++) {
      SegmentColumn column = segment.column(position);
      if (column.constant() == null && segment.fileOf(position).equals(file)) {
        StoredColumn stored = StoredColumn.of(slots.get(column.slot()), segment.rowCount());
        byPosition.put(position, stored);
        checkStatistics(placed, position, stored);
      }
    }
  }

  /** Statistics decide which segments a query skips, so wrong ones give wrong answers. */
  private void checkStatistics(PlacedSegment placed, int position, StoredColumn column) {
    YieldPoint.pass();
    Column declared = placed.table().columns().get(position);
    ZoneMap recorded = placed.segment().column(position).statistics();
    Vector values =
        column.read(SelectionVector.ofRun(0, column.rowCount()), workingType(placed, position));
    Range actual = ZoneMapBuilder.range(values, declared.type());
    Range range = recorded.range();
    if (ZoneMapBuilder.nullCount(values) != recorded.nullCount()
        || (actual != null && (range == null || !range.encloses(actual)))) {
      throw unsound(
          placed.segment().fileOf(position),
          "disagrees with the statistics that the catalog has of column " + declared.name());
    }
  }

  private void checkBounds(PlacedSegment placed) {
    if (placed.table().isPartitioned()) {
      Optional<String> stray =
          PartitionKeyCheck.findStrayKey(
              List.of(placed.segment()), placed.table(), placed.position(), files);
      if (stray.isPresent()) {
        throw unsound(
            placed.segment().file(),
            "holds the key " + stray.get() + ", which does not belong in the partition");
      }
    }
  }

  /** The index of a column that cannot be read has only its checksums verified. */
  private void checkIndex(DataFile file, @Nullable StoredColumn column, DataType type) {
    YieldPoint.pass();
    SegmentIndex index = Checksums.indexOf(file, data.read(file));
    if (column != null && !IndexCheck.agrees(index, column, type)) {
      throw new CoppiceException(
          ErrorCode.DAMAGED_FILE,
          "data file %s disagrees with its column; run ALTER INDEX ... REBUILD"
              .formatted(file.name()));
    }
  }

  private static DataType workingType(PlacedSegment placed, int position) {
    return placed.table().workingType(position, List.of(placed.segment()));
  }

  private static CoppiceException unsound(DataFile file, String finding) {
    return new CoppiceException(
        ErrorCode.DAMAGED_FILE,
        "data file %s %s; load the partition again".formatted(file.name(), finding));
  }

  private void attempt(String place, @Nullable DataFile file, Runnable check) {
    try {
      check.run();
    } catch (CoppiceException e) {
      if (e.code() != ErrorCode.DAMAGED_FILE && e.code() != ErrorCode.IO) {
        throw e;
      }
      findings.add(e.at(place).getMessage());
      if (file != null) {
        data.unmap(file.name()); // So that queries stop trusting it.
      }
    }
  }
}
