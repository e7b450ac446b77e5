package dev.coppice.storage.transaction.commit;

import dev.coppice.storage.catalog.PlacedSegment;
import dev.coppice.storage.catalog.Sequence;
import dev.coppice.storage.catalog.Snapshot;
import dev.coppice.storage.catalog.change.SequenceChange.ReserveValues;
import dev.coppice.storage.check.Checksums;
import dev.coppice.storage.core.error.CoppiceException;
import dev.coppice.storage.core.error.ErrorCode;
import dev.coppice.storage.core.work.YieldPoint;
import dev.coppice.storage.file.DataDirectory;
import dev.coppice.storage.file.DataFile;
import dev.coppice.storage.file.Disk;
import dev.coppice.storage.file.DiskFailures;
import java.io.IOException;
import java.nio.ByteBuffer;
import java.nio.file.FileAlreadyExistsException;
import java.nio.file.Path;
import java.util.HashSet;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.function.Supplier;

/**
 * Copies a snapshot into a directory of its own. A marker file is the first thing to be durable
 * there and goes only when all else is, and no directory opens while it has one.
 */
final class Backup {
  private final DirectoryLayout target;
  private final Disk disk;
  private final Path marker;

  Backup(DirectoryLayout target) {
    this.target = target;
    this.disk = target.disk();
    this.marker = target.root().resolve(DirectoryLayout.UNFINISHED_BACKUP);
  }

  /**
   * Copies a snapshot that is pinned.
   *
   * @param newest the source's newest snapshot, whenever it is asked
   */
  void write(Snapshot snapshot, DataDirectory source, Supplier<Snapshot> newest)
      throws IOException {
    YieldPoint.pass();
    claimDirectory();
    try {
      disk.syncDirectory(target.root());
      target.syncParent();
      target.createSubdirectories();
      Set<DataFile> copied = new HashSet<>();
      for (PlacedSegment placed : PlacedSegment.allIn(snapshot)) {
        for (DataFile file : placed.segment().files().filter(copied::add).toList()) {
          YieldPoint.pass();
          target.data().write(file.name(), List.of(soundBytes(source, placed, file)));
        }
      }
      target.data().sync();
      target.logs().createFirstLog(withReservationsOf(newest.get(), snapshot));
    } catch (IOException | RuntimeException | Error e) {
      // The marker stays, since an empty directory would open as a new database.
      DiskFailures.tolerate(target::removeContents);
      throw e;
    }
    disk.delete(marker);
    disk.syncDirectory(target.root());
  }

  /** Of two that want the directory at once, for a backup or a new database, one fails here. */
  private void claimDirectory() throws IOException {
    target.createRootIfMissing();
    requireEmpty();
    boolean isFirstAttempt = !disk.exists(marker);
    if (isFirstAttempt) {
      disk.create(marker, List.of());
    }
    try {
      disk.create(target.root().resolve(LockFile.NAME), List.of());
    } catch (FileAlreadyExistsException e) {
      if (isFirstAttempt) {
        disk.delete(marker);
      }
      throw e;
    }
  }

  /** The marker that a failed backup left does not count. */
  private void requireEmpty() throws IOException {
    Optional<String> other =
        disk.list(target.root()).stream()
            .filter(name -> !name.equals(DirectoryLayout.UNFINISHED_BACKUP))
            .sorted()
            .findFirst();
    if (other.isPresent()) {
      throw new CoppiceException(
          ErrorCode.IO,
          "cannot back up to %s, which is not empty: it holds %s; name a new or empty directory"
              .formatted(target.root(), other.get()));
    }
  }

  /** The very bytes that were verified are the ones that get written. */
  private static ByteBuffer soundBytes(DataDirectory source, PlacedSegment placed, DataFile file) {
    try {
      ByteBuffer bytes = source.read(file);
      Checksums.verify(placed.segment(), file, bytes);
      return bytes;
    } catch (CoppiceException e) {
      throw e.at(placed.place());
    }
  }

  /** The copy must not hand out again what others drew while it was being made. */
  private static Snapshot withReservationsOf(Snapshot newest, Snapshot snapshot) {
    Snapshot result = snapshot;
    for (Sequence sequence : snapshot.sequences().values()) {
      Long count = newest.reserved().get(sequence.id());
      if (count != null) {
        result = new ReserveValues(sequence.id(), count).applyTo(result);
      }
    }
    return result;
  }
}
