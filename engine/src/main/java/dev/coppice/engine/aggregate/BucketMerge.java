package dev.coppice.engine.aggregate;

import dev.coppice.engine.pipeline.BatchStream;
import dev.coppice.engine.pipeline.Runner;
import dev.coppice.engine.pipeline.Stage;
import dev.coppice.engine.spill.Dealt;
import dev.coppice.engine.spill.RowBuckets;
import dev.coppice.storage.vector.Batch;
import java.util.Iterator;
import java.util.List;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/**
 * Finishes a GROUP BY of many groups. Each bucket of keys is a morsel: a thread gathers what every
 * {@link Grouper} has of it into a table that fits the cache, and passes that table's rows on.
 */
final class BucketMerge {
  /** A thread's groups, ready to be taken apart, and the rows that it set aside. */
  private record Source(GroupTable table, Batch keys, Dealt groups, RowBuckets setAside) {}

  private final List<Source> sources;
  private final Supplier<GroupTable> newTable;

  BucketMerge(List<Grouper> groupers, Supplier<GroupTable> newTable, Runner runner) {
    this.sources = runner.inParallel(groupers, BucketMerge::sourceOf);
    this.newTable = newTable;
  }

  private static Source sourceOf(Grouper grouper) {
    grouper.setAside().finish();
    Batch keys = grouper.table().keys();
    return new Source(grouper.table(), keys, new Dealt(keys, 0), grouper.setAside());
  }

  Stage stage() {
    return new Stage(Dealt.BUCKETS, () -> Bucket::new);
  }

  private final class Bucket implements BatchStream {
    private final int number;
    private final GroupTable table = newTable.get();
    private final Iterator<Source> unread = sources.iterator();
    private BatchStream input = BatchStream.NONE;
    private @Nullable BatchStream output;

    Bucket(int number) {
      this.number = number;
    }

    @Override
    public @Nullable Batch next() {
      if (output != null) {
        return output.next();
      }
      Batch rows = input.next();
      if (rows == null && unread.hasNext()) {
        Source source = unread.next();
        int[] groups = source.groups.rowsOf(number);
        table.absorb(source.table, source.keys.take(groups, groups.length), groups);
        input = source.setAside.read(number);
      } else if (rows == null) {
        output = BatchStream.slicing(table.keys().plus(table.results()));
        table.release();
      } else if (rows.size() > 0) {
        table.accept(rows, number);
      }
      return Batch.EMPTY;
    }
  }
}
