package dev.coppice.storage.scan;

import dev.coppice.storage.catalog.segment.Segment;
import dev.coppice.storage.core.set.Overlap;
import dev.coppice.storage.format.column.RowFilter;
import dev.coppice.storage.format.column.SelectionVector;
import dev.coppice.storage.format.index.RowBits;
import dev.coppice.storage.format.segment.OpenSegment;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Optional;

/**
 * An OR or an AND of predicates, of which all or none are indexed. There is no NOT: the planner has
 * moved it into the sets of values, which know that it does not admit NULL.
 */
public record CompoundPredicate(int ordinal, boolean isOr, List<ScanPredicate> terms)
    implements ScanPredicate {
  @Override
  public boolean indexed() {
    return terms.get(0).indexed();
  }

  @Override
  public Overlap overlap(Segment segment) {
    return combined(terms.stream().map(term -> term.overlap(segment)).toList());
  }

  private Overlap combined(List<Overlap> overlaps) {
    Overlap deciding = isOr ? Overlap.ALL : Overlap.NONE;
    return overlaps.contains(deciding)
        ? deciding
        : overlaps.stream().reduce(Overlap::and).orElseThrow();
  }

  @Override
  public RowFilter test(OpenSegment open) {
    return new Test(this, terms.stream().map(term -> term.test(open)).toList());
  }

  @Override
  public boolean hasIndexFiles(Segment segment) {
    return terms.stream().allMatch(term -> term.hasIndexFiles(segment));
  }

  @Override
  public double guessCost(OpenSegment open) {
    return terms.stream().mapToDouble(term -> term.guessCost(open)).sum();
  }

  @Override
  public Optional<Lookup> find(OpenSegment open, double budget) {
    List<Lookup> found = new ArrayList<>();
    for (ScanPredicate term : terms) {
      Optional<Lookup> lookup = term.find(open, budget);
      if (lookup.isEmpty()) {
        return lookup;
      }
      found.add(lookup.get());
    }
    return Optional.of(new Lookups(this, found));
  }

  private record Lookups(CompoundPredicate of, List<Lookup> terms) implements Lookup {
    @Override
    public double cost() {
      return terms.stream().mapToDouble(Lookup::cost).sum();
    }

    @Override
    public void fill(RowBits rows, int segmentRows, Map<Integer, Integer> given) {
      terms.get(0).fill(rows, segmentRows, given);
      RowBits ofTerm = new RowBits(0);
      for (Lookup term : terms.subList(1, terms.size())) {
        term.fill(ofTerm.reset(segmentRows), segmentRows, given);
        if (of.isOr) {
          rows.or(ofTerm);
        } else {
          rows.and(ofTerm);
        }
      }
      given.put(of.ordinal, rows.count());
    }
  }

  private static final class Test implements RowFilter {
    private final CompoundPredicate of;
    private final List<RowFilter> terms;
    private final SelectionVector copy = new SelectionVector(SelectionVector.CHUNK_ROWS);

    Test(CompoundPredicate of, List<RowFilter> terms) {
      this.of = of;
      this.terms = terms;
    }

    @Override
    public Overlap overlapOfBlockAt(int row) {
      return of.combined(terms.stream().map(term -> term.overlapOfBlockAt(row)).toList());
    }

    @Override
    public double cost() {
      return terms.stream().mapToDouble(term -> term.cost() + (of.isOr ? 0.1 : 0)).sum();
    }

    @Override
    public void narrow(SelectionVector rows) {
      if (of.isOr) {
        rows.keepPassingAny(terms, copy);
        return;
      }
      for (int at = 0; at < terms.size() && rows.size() > 0; at++) {
        terms.get(at).narrow(rows);
      }
    }
  }
}
