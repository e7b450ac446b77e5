package dev.coppice.storage.check;

import dev.coppice.storage.catalog.PlacedSegment;
import dev.coppice.storage.catalog.Snapshot;
import dev.coppice.storage.core.error.CoppiceException;
import dev.coppice.storage.core.error.ErrorCode;
import dev.coppice.storage.core.work.YieldPoint;
import dev.coppice.storage.file.DataDirectory;
import dev.coppice.storage.file.DataFile;
import dev.coppice.storage.file.DataFiles;
import java.nio.ByteBuffer;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Set;

/**
 * Replaces damaged and missing data files by their copies in a backup. A file is replaced by a
 * rename, since writing to it could kill any process that has it mapped.
 */
public final class Restore {
  private final DataDirectory data;
  private final DataFiles files;
  private final DataDirectory backup;
  private final List<String> restored = new ArrayList<>();
  private final List<String> left = new ArrayList<>();

  /** The copies are first written as files of a transaction, so that a crash leaves none behind. */
  public Restore(DataDirectory data, DataFiles files, DataDirectory backup) {
    this.data = data;
    this.files = files;
    this.backup = backup;
  }

  /**
   * Restores what it can of a snapshot that is pinned, and throws if that is not all.
   *
   * @return a line for each file that was restored
   */
  public List<String> run(Snapshot snapshot) {
    Set<DataFile> seen = new HashSet<>(); // Segments share files of ranks.
    for (PlacedSegment placed : PlacedSegment.allIn(snapshot)) {
      for (DataFile file : placed.segment().files().filter(seen::add).toList()) {
        YieldPoint.pass();
        if (!isSound(placed, file)) {
          restore(placed, file);
        }
      }
    }
    if (!left.isEmpty()) {
      left.addAll(restored);
      throw new CoppiceException(
          ErrorCode.DAMAGED_FILE,
          "not every damaged file could be restored; name another backup, or drop the partitions or indexes that they belong to:\n"
              + String.join("\n", left));
    }
    return restored;
  }

  private boolean isSound(PlacedSegment placed, DataFile file) {
    try {
      Checksums.verify(placed.segment(), file, data.read(file));
      return true;
    } catch (CoppiceException e) {
      return false;
    }
  }

  private void restore(PlacedSegment placed, DataFile file) {
    ByteBuffer copy;
    try {
      copy = backup.read(file);
      Checksums.verify(placed.segment(), file, copy);
    } catch (CoppiceException e) {
      String reason =
          e.code() == ErrorCode.IO
              ? e.getMessage()
              : backup.has(file.name()) ? "its copy is damaged too" : "the backup has no copy";
      left.add(
          "%s: data file %s was not restored: %s".formatted(placed.place(), file.name(), reason));
      return;
    }
    data.replace(file.name(), files.write("restored", List.of(copy)));
    restored.add("%s: data file %s was restored".formatted(placed.place(), file.name()));
  }
}
