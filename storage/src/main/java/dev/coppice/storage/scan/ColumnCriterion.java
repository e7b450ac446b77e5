package dev.coppice.storage.scan;

import dev.coppice.storage.catalog.ColumnStatistics;
import dev.coppice.storage.catalog.Segment;
import dev.coppice.storage.column.RowTest;
import dev.coppice.storage.index.Postings;
import dev.coppice.storage.index.RowBits;
import dev.coppice.storage.segment.OpenSegment;
import dev.coppice.storage.set.Overlap;
import dev.coppice.storage.set.PaddedSet;
import dev.coppice.storage.set.ValueSet;
import dev.coppice.storage.type.DataType;
import dev.coppice.storage.type.Kind;
import java.util.Map;
import java.util.Optional;

/**
 * The values that one column may have.
 *
 * @param position the column's place in the table
 */
public record ColumnCriterion(
    int ordinal, int position, DataType type, ValueSet values, boolean indexed)
    implements Criterion {
  @Override
  public Overlap overlap(Segment segment) {
    return segment.overlap(position, stored());
  }

  @Override
  public RowTest test(OpenSegment open) {
    return open.column(position).test(stored(), type);
  }

  @Override
  public boolean hasIndexFiles(Segment segment) {
    return segment.column(position).indexFile() != null;
  }

  @Override
  public double guessCost(OpenSegment open) {
    return Postings.guessCost(open.column(position), stored(), type);
  }

  @Override
  public Optional<Lookup> find(OpenSegment open, double budget) {
    return postings(open, budget).map(postings -> new Keys(ordinal, postings));
  }

  /** The values as a segment may hold them. */
  private ValueSet stored() {
    return type.kind() == Kind.CHAR ? new PaddedSet(values) : values;
  }

  /** Whether the segment may have been placed by a key with trailing blanks. */
  boolean mayBePaddedIn(Segment segment) {
    return type.kind() == Kind.CHAR
        && segment.column(position).statistics().scale() != ColumnStatistics.UNPADDED;
  }

  /** How many rows match, by the index alone. */
  int countRows(OpenSegment open) {
    return postings(open, Double.POSITIVE_INFINITY).orElseThrow().rowCount();
  }

  private Optional<Postings> postings(OpenSegment open, double budget) {
    return open.index(position).find(open.column(position), stored(), type, budget);
  }

  private record Keys(int ordinal, Postings postings) implements Lookup {
    @Override
    public double cost() {
      return postings.cost();
    }

    @Override
    public void fill(RowBits rows, int segmentRows, Map<Integer, Integer> given) {
      given.put(ordinal, postings.rowCount());
      postings.addTo(rows);
    }
  }
}
