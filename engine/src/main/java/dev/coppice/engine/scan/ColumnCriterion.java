package dev.coppice.engine.scan;

import dev.coppice.storage.catalog.Segment;
import dev.coppice.storage.column.RowTest;
import dev.coppice.storage.index.Postings;
import dev.coppice.storage.index.RowBits;
import dev.coppice.storage.segment.OpenSegment;
import dev.coppice.storage.set.Overlap;
import dev.coppice.storage.set.ValueSet;
import dev.coppice.storage.type.DataType;
import java.util.Map;
import java.util.Optional;

/**
 * The values that one column may have.
 *
 * @param position the column's place in the table
 */
record ColumnCriterion(int ordinal, int position, DataType type, ValueSet values, boolean indexed)
    implements Criterion {
  @Override
  public Overlap overlap(Segment segment) {
    return segment.overlap(position, values);
  }

  @Override
  public RowTest test(OpenSegment open) {
    return open.column(position).test(values, type);
  }

  @Override
  public boolean hasIndexFiles(Segment segment) {
    return segment.column(position).indexFile() != null;
  }

  @Override
  public Optional<Lookup> find(OpenSegment open, int limit) {
    return open.index(position)
        .find(open.column(position), values, type, limit)
        .map(postings -> new Keys(ordinal, postings));
  }

  private record Keys(int ordinal, Postings postings) implements Lookup {
    @Override
    public long cost() {
      return postings.rowCount();
    }

    @Override
    public RowBits merge(int segmentRows, Map<Integer, Integer> given) {
      given.put(ordinal, postings.rowCount());
      return postings.merge(segmentRows);
    }
  }
}
