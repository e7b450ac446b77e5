package dev.coppice.storage.scan;

import dev.coppice.storage.catalog.segment.Segment;
import java.util.List;
import java.util.concurrent.atomic.LongAdder;

/**
 * A segment that may have matching rows.
 *
 * @param ordinal where it stands among all the segments of the table
 * @param predicates those that some of its rows may fail
 */
public record CandidateSegment(
    Segment segment, int ordinal, List<ScanPredicate> predicates, LongAdder rowsRead) {}
