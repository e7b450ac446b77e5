package dev.coppice.storage.log;

import dev.coppice.storage.catalog.CarryShares;
import dev.coppice.storage.catalog.Change;
import dev.coppice.storage.catalog.Dematerialize;
import dev.coppice.storage.catalog.DropIndex;
import dev.coppice.storage.catalog.DropPartition;
import dev.coppice.storage.catalog.DropSchema;
import dev.coppice.storage.catalog.DropSequence;
import dev.coppice.storage.catalog.DropTable;
import dev.coppice.storage.catalog.DropView;
import dev.coppice.storage.catalog.Guard;
import dev.coppice.storage.catalog.PutShares;
import dev.coppice.storage.catalog.ReplacePartitions;
import dev.coppice.storage.catalog.Truncate;
import dev.coppice.storage.codec.Decoder;
import dev.coppice.storage.codec.Encoder;
import java.nio.ByteBuffer;
import java.util.List;

/**
 * The changes of one transaction.
 *
 * @param baseVersion the snapshot that the transaction pinned. Its new files count as used from
 *     that version on, so that its own open results keep them without a second pin.
 */
public record Commit(long baseVersion, List<Change> changes) {
  static final char TAG = 'C';

  /** Whether it drops or empties something, and so must be possible on a full disk. */
  public boolean removes() {
    return changes.stream().anyMatch(Commit::isRemoval);
  }

  /** Whether it does no more than that, which format version 1 can say as well. */
  boolean onlyRemoves() {
    return removes()
        && changes.stream().flatMap(Change::namedFiles).findAny().isEmpty()
        && changes.stream()
            .allMatch(
                change ->
                    isRemoval(change)
                        || change instanceof Guard
                        || change instanceof PutShares
                        || change instanceof CarryShares);
  }

  private static boolean isRemoval(Change change) {
    return change instanceof DropTable
        || change instanceof DropPartition
        || change instanceof DropIndex
        || change instanceof DropView
        || change instanceof DropSequence
        || change instanceof DropSchema
        || change instanceof Dematerialize
        || change instanceof Truncate
        || change instanceof ReplacePartitions;
  }

  ByteBuffer toPayload() {
    Encoder out = new Encoder();
    out.tag(TAG);
    out.number(baseVersion);
    out.list(changes, ChangeCodec::write);
    return out.toBuffer();
  }

  /** Reads what follows the tag. */
  static Commit read(Decoder in) {
    return new Commit(in.number(), in.list(ChangeCodec::read));
  }
}
