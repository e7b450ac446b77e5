package dev.coppice.storage;

import dev.coppice.storage.catalog.Snapshot;
import dev.coppice.storage.catalog.segment.Segment;
import dev.coppice.storage.core.error.CoppiceException;
import dev.coppice.storage.core.error.ErrorCode;
import dev.coppice.storage.file.DataFiles;
import dev.coppice.storage.transaction.conflict.ConstraintRecheck;
import dev.coppice.storage.write.MergePolicy;
import dev.coppice.storage.write.WriteResources;
import java.util.List;
import java.util.function.Function;

/** Does the work that a commit needs when others have committed since its transaction began. */
public interface CommitHost {
  /** On the calling thread. It cannot check constraints, so any doubt about one is a conflict. */
  CommitHost PLAIN = new CommitHost() {};

  /** Runs a step at whose yield points the commit can still be given up, such as a lock wait. */
  default void runCancellable(Runnable step) {
    step.run();
  }

  /** Throws {@link ErrorCode#CONFLICT} unless the snapshot passes the check. */
  default void run(ConstraintRecheck recheck, Snapshot snapshot, DataFiles files) {
    throw new CoppiceException(
        ErrorCode.CONFLICT,
        "another transaction changed rows or constraints that bear on this one's after it began; the two conflict, so nothing was committed; try again");
  }

  /** Runs work that writes files, and returns its segments. */
  default List<Segment> write(DataFiles files, Function<WriteResources, List<Segment>> work) {
    return work.apply(() -> MergePolicy.BUFFER_BYTES);
  }
}
