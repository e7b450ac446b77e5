package dev.coppice.storage.write;

import dev.coppice.storage.catalog.segment.Segment;
import dev.coppice.storage.format.segment.SegmentWriter;
import java.util.ArrayList;
import java.util.List;

/**
 * Chooses the segments of a partition that are worth merging. Only neighbours merge, so that rows
 * keep their order, and only those of about one size, so that a row is rewritten once for each
 * eightfold growth of its segment.
 */
public final class MergePolicy {
  /** The most memory that the rows of one merge need. */
  public static final long BUFFER_BYTES =
      Math.min(128L << 20, Runtime.getRuntime().maxMemory() / 8);

  private static final int FAN_IN = 8;

  /** A tier reaches from its largest segment down to those with this fraction of its rows. */
  private static final int TIER_DIVISOR = 4;

  /** Fewer deleted rows cost less to skip than to drop. */
  private static final int FEW_DELETED = 1000;

  private MergePolicy() {}

  /** Runs of adjacent segments that do not overlap, each to be rewritten as one. */
  public static List<List<Segment>> runsToMerge(List<Segment> segments) {
    List<List<Segment>> runs = new ArrayList<>();
    int first = 0;
    for (int at = 0; at < segments.size(); at++) {
      Segment segment = segments.get(at);
      boolean mostlyDeleted = isMostlyDeleted(segment);
      if (mostlyDeleted || isLarge(segment)) {
        addTiers(segments.subList(first, at), runs);
        first = at + 1;
      }
      if (mostlyDeleted) {
        runs.add(List.of(segment));
      }
    }
    addTiers(segments.subList(first, segments.size()), runs);
    return runs;
  }

  /** About how much memory the live rows take once they are read. */
  public static long weightOf(Segment segment) {
    long textAndCodes = segment.bytes() * segment.liveRows() / segment.rowCount();
    return textAndCodes + (long) Long.BYTES * segment.liveRows() * segment.columns().size();
  }

  private static boolean isMostlyDeleted(Segment segment) {
    return segment.rowCount() - segment.liveRows() >= Math.max(FEW_DELETED, segment.liveRows());
  }

  /** Whether a run of such segments would overflow one segment, or half the buffer. */
  private static boolean isLarge(Segment segment) {
    return segment.liveRows() > SegmentWriter.MAX_ROWS / FAN_IN
        || weightOf(segment) > BUFFER_BYTES / 2 / FAN_IN;
  }

  /** A tier takes in the smaller segments between its own, or they would stay there for ever. */
  private static void addTiers(List<Segment> small, List<List<Segment>> runs) {
    for (List<Segment> rest = small; rest.size() >= FAN_IN; ) {
      int largest = rest.stream().mapToInt(Segment::liveRows).max().orElseThrow();
      int end = rest.size();
      while (rest.get(end - 1).liveRows() * TIER_DIVISOR < largest) {
        end--;
      }
      for (int first = 0; first + FAN_IN <= end; first += FAN_IN) {
        runs.add(rest.subList(first, first + FAN_IN));
      }
      rest = rest.subList(end, rest.size());
    }
  }
}
