package dev.coppice.storage.transaction.log;

import dev.coppice.storage.catalog.change.Change;
import dev.coppice.storage.catalog.change.DropPartition;
import dev.coppice.storage.catalog.change.IndexChange.DropIndex;
import dev.coppice.storage.catalog.change.MaterializedViewChange.Dematerialize;
import dev.coppice.storage.catalog.change.MaterializedViewChange.KeepViewPartitions;
import dev.coppice.storage.catalog.change.MaterializedViewChange.PutViewPartitions;
import dev.coppice.storage.catalog.change.ReplacePartitions;
import dev.coppice.storage.catalog.change.RequireUnchanged;
import dev.coppice.storage.catalog.change.SchemaChange.DropSchema;
import dev.coppice.storage.catalog.change.SegmentChange.RestoreSegments;
import dev.coppice.storage.catalog.change.SequenceChange.DropSequence;
import dev.coppice.storage.catalog.change.ViewChange.DropView;
import dev.coppice.storage.catalog.change.WholeTableChange.DropTable;
import dev.coppice.storage.catalog.change.WholeTableChange.TruncateTable;
import dev.coppice.storage.file.DataFile;
import dev.coppice.storage.format.codec.BinaryDecoder;
import dev.coppice.storage.format.codec.BinaryEncoder;
import java.nio.ByteBuffer;
import java.util.List;
import java.util.stream.Stream;

/**
 * The changes of one transaction.
 *
 * @param baseVersion the snapshot that the transaction pinned. Its new files count as used from
 *     that version on, so that its own open results keep them without a second pin.
 */
public record CommitRecord(long baseVersion, List<Change> changes) {
  static final char TAG = 'C';

  /** Whether it drops or empties something, and so must be possible on a full disk. */
  public boolean removes() {
    return changes.stream().anyMatch(CommitRecord::isRemoval);
  }

  /** Whether it does no more than that, which format version 1 can say as well. */
  boolean onlyRemoves() {
    return removes()
        && changes.stream().flatMap(Change::namedFiles).findAny().isEmpty()
        && changes.stream()
            .allMatch(
                change ->
                    isRemoval(change)
                        || change instanceof RequireUnchanged
                        || change instanceof PutViewPartitions
                        || change instanceof KeepViewPartitions);
  }

  private static boolean isRemoval(Change change) {
    return change instanceof DropTable
        || change instanceof DropPartition
        || change instanceof DropIndex
        || change instanceof DropView
        || change instanceof DropSequence
        || change instanceof DropSchema
        || change instanceof Dematerialize
        || change instanceof TruncateTable
        || change instanceof ReplacePartitions;
  }

  /** Those of the files that it names which others may have retired since it began. */
  public Stream<DataFile> revivableFiles() {
    return changes.stream()
        .flatMap(
            change ->
                change
                    .namedFiles()
                    .filter(file -> change instanceof RestoreSegments || file.holdsRanks()));
  }

  ByteBuffer toPayload() {
    BinaryEncoder out = new BinaryEncoder();
    out.tag(TAG);
    out.number(baseVersion);
    out.list(changes, ChangeCodec::write);
    return out.toBuffer();
  }

  /** Reads what follows the tag. */
  static CommitRecord read(BinaryDecoder in) {
    return new CommitRecord(in.number(), in.list(ChangeCodec::read));
  }
}
