package dev.coppice.storage.scan;

import dev.coppice.storage.catalog.segment.Segment;
import dev.coppice.storage.catalog.segment.ZoneMap;
import dev.coppice.storage.core.set.Overlap;
import dev.coppice.storage.core.set.PaddedSet;
import dev.coppice.storage.core.set.ValueSet;
import dev.coppice.storage.core.type.DataType;
import dev.coppice.storage.core.type.TypeKind;
import dev.coppice.storage.format.column.RowFilter;
import dev.coppice.storage.format.index.Postings;
import dev.coppice.storage.format.index.RowBits;
import dev.coppice.storage.format.segment.OpenSegment;
import java.util.Map;
import java.util.Optional;

/**
 * The values that one column may have.
 *
 * @param position the column's place in the table
 * @param ranks the values as the zone maps of a clustering know them
 */
public record ColumnPredicate(
    int ordinal, int position, DataType type, ValueSet values, boolean indexed, RankSets ranks)
    implements ScanPredicate {

  public ColumnPredicate(
      int ordinal, int position, DataType type, ValueSet values, boolean indexed) {
    this(ordinal, position, type, values, indexed, RankSets.NONE);
  }

  @Override
  public Overlap overlap(Segment segment) {
    Overlap overlap = segment.overlap(position, stored());
    return overlap == Overlap.SOME
        ? ranks.overlap(segment.column(position).joinZoneMaps())
        : overlap;
  }

  @Override
  public RowFilter test(OpenSegment open) {
    RowFilter rows = open.column(position).test(stored(), type);
    return ranks.guiding(rows, open.segment().column(position).joinZoneMaps());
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
    return Postings.mayPay(open.column(position), stored(), type, budget)
        ? Optional.of(new Keys(ordinal, postings(open)))
        : Optional.empty();
  }

  /** The values as a segment may hold them. */
  private ValueSet stored() {
    return type.kind() == TypeKind.CHAR ? new PaddedSet(values) : values;
  }

  /** Whether the segment may have been placed by a key with trailing blanks. */
  boolean mayBePaddedIn(Segment segment) {
    return type.kind() == TypeKind.CHAR
        && segment.column(position).statistics().scale() != ZoneMap.UNPADDED;
  }

  /** How many rows match, by the index alone. */
  int countRows(OpenSegment open) {
    return postings(open).rowCount();
  }

  private Postings postings(OpenSegment open) {
    return open.index(position).find(open.column(position), stored(), type);
  }

  private record Keys(int ordinal, Postings postings) implements Lookup {
    @Override
    public double cost() {
      return postings.cost();
    }

    @Override
    public void fill(RowBits rows, int segmentRows, Map<Integer, Integer> given) {
      given.put(ordinal, postings.addTo(rows));
    }
  }
}
