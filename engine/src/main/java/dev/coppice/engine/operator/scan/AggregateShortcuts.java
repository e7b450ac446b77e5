package dev.coppice.engine.operator.scan;

import static java.util.Objects.requireNonNull;

import com.google.common.collect.Lists;
import dev.coppice.engine.operator.sort.Threshold;
import dev.coppice.engine.runtime.pipeline.Pipeline;
import dev.coppice.engine.runtime.pipeline.Projection;
import dev.coppice.planner.expression.Variable;
import dev.coppice.planner.function.StandardFunction;
import dev.coppice.planner.plan.Aggregate;
import dev.coppice.planner.plan.AggregateCall;
import dev.coppice.planner.plan.Scan;
import dev.coppice.storage.catalog.segment.Segment;
import dev.coppice.storage.catalog.segment.ZoneMap;
import dev.coppice.storage.core.type.DataType;
import dev.coppice.storage.core.type.TypeKind;
import dev.coppice.storage.core.type.Values;
import dev.coppice.storage.core.vector.Batch;
import dev.coppice.storage.core.vector.LongVector;
import dev.coppice.storage.core.vector.Vector;
import dev.coppice.storage.scan.CandidateSegment;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.function.UnaryOperator;
import org.jspecify.annotations.Nullable;

/**
 * Spares an aggregate without keys some rows. Zone maps give COUNT, MIN and MAX for the segments
 * that pass whole, and the best value so far is a threshold for the others.
 */
public final class AggregateShortcuts {
  /** A threshold's ties are of no use in any morsel. */
  private static final int NO_MORSEL = -1;

  private final Aggregate aggregate;
  private final List<AggregateCall> calls;

  /** For each MIN and MAX, by its output. */
  private final Map<Variable, Threshold> thresholds = new HashMap<>();

  /** For each call, what the zone maps have given: a count, or the best value and its segment. */
  private final long[] counts;

  private final Map<Integer, Extreme> extremes = new HashMap<>();
  private boolean hasAnswers;

  private record Extreme(Object value, int ordinal) {}

  AggregateShortcuts(Aggregate aggregate) {
    this.aggregate = aggregate;
    this.calls = aggregate.calls();
    this.counts = new long[calls.size()];
    if (aggregate.findsOnlyExtremes()) {
      calls.forEach(call -> thresholds.put(call.output(), new Threshold(signOf(call) > 0, false)));
    }
  }

  Map<Variable, Threshold> thresholds() {
    return thresholds;
  }

  private static int signOf(AggregateCall call) {
    return call.function() == StandardFunction.MAX ? 1 : -1;
  }

  boolean suitsZoneMaps(Scan scan) {
    return aggregate.keys().isEmpty()
        && scan.access().prunes()
        && scan.outputs().stream().noneMatch(column -> scan.positionOf(column) == Scan.ROW_ID)
        && calls.stream().allMatch(call -> call.isExtreme() || isPlainCount(call));
  }

  private static boolean isPlainCount(AggregateCall call) {
    return call.function() == StandardFunction.COUNT
        && call.arguments().size() <= 1
        && !call.distinct()
        && call.filter() == null;
  }

  /** Takes in a segment if its zone maps answer every call, and returns whether they do. */
  boolean answer(CandidateSegment candidate, Scan scan) {
    Segment segment = candidate.segment();
    if (!candidate.predicates().isEmpty()
        || !calls.stream().allMatch(call -> isKnown(call, segment, scan))) {
      return false;
    }
    hasAnswers = true;
    for (int at = 0; at < calls.size(); at++) {
      AggregateCall call = calls.get(at);
      ZoneMap zone = call.arguments().isEmpty() ? null : zoneMapOf(call, segment, scan);
      if (zone == null || !call.isExtreme()) {
        counts[at] += segment.liveRows() - (zone == null ? 0 : zone.nullCount());
      } else if (zone.range() != null) {
        Object value = requireNonNull(signOf(call) > 0 ? zone.range().high() : zone.range().low());
        if (isBetter(value, at)) {
          extremes.put(at, new Extreme(value, candidate.ordinal()));
          offer(call, value);
        }
      }
    }
    return true;
  }

  private static boolean isKnown(AggregateCall call, Segment segment, Scan scan) {
    if (call.arguments().isEmpty()) {
      return true;
    }
    ZoneMap zone = zoneMapOf(call, segment, scan);
    if (!call.isExtreme()) {
      return segment.deleted().isEmpty() || zone.nullCount() == 0;
    }
    // A CHAR may be stored with its blanks.
    return segment.deleted().isEmpty()
        && call.arguments().get(0).type().kind() != TypeKind.CHAR
        && zone.hasExactEnds();
  }

  private static ZoneMap zoneMapOf(AggregateCall call, Segment segment, Scan scan) {
    return segment.column(scan.positionOf(call.arguments().get(0))).statistics();
  }

  private boolean isBetter(Object value, int call) {
    Extreme best = extremes.get(call);
    return best == null || signOf(calls.get(call)) * Values.compare(value, best.value) > 0;
  }

  private void offer(AggregateCall call, Object value) {
    Threshold threshold = thresholds.get(call.output());
    if (threshold != null) {
      threshold.offer(value, NO_MORSEL);
    }
  }

  /** Whether the result owes something to a segment that has been answered. */
  boolean uses(CandidateSegment candidate) {
    return thresholds.isEmpty()
        || extremes.values().stream().anyMatch(each -> each.ordinal == candidate.ordinal());
  }

  /**
   * If a scan goes by the thresholds: just the best rows of each batch, which are offered to them.
   */
  public Projection bestRows(Projection all) {
    if (thresholds.values().stream().noneMatch(Threshold::isRead)) {
      return all;
    }
    Pipeline input = all.pipeline();
    int[] positions =
        input.layout().positionsOf(Lists.transform(calls, call -> call.arguments().get(0)));
    UnaryOperator<Batch> best =
        batch -> {
          int[] rows = new int[positions.length];
          for (int at = 0; at < rows.length; at++) {
            Vector values = batch.column(positions[at]);
            rows[at] = bestRow(values, signOf(calls.get(at)));
            Object value = values.get(rows[at]);
            if (value != null) {
              offer(calls.get(at), value);
            }
          }
          return batch.take(rows, rows.length);
        };
    return Projection.identity(input.map(input.layout(), () -> best), all.compiler());
  }

  /** A NULL row only if all are. */
  private static int bestRow(Vector values, int sign) {
    int best = 0;
    while (best < values.size() - 1 && values.isNull(best)) {
      best++;
    }
    if (values instanceof LongVector vector) {
      long[] longs = vector.values();
      long flip = sign >> 1;
      long greatest = longs[best] ^ flip;
      for (int row = best + 1; row < values.size(); row++) {
        if ((longs[row] ^ flip) > greatest && !values.isNull(row)) {
          greatest = longs[row] ^ flip;
          best = row;
        }
      }
      return best;
    }
    for (int row = best + 1; row < values.size(); row++) {
      if (!values.isNull(row) && sign * values.compare(row, values, best) > 0) {
        best = row;
      }
    }
    return best;
  }

  /** Adds what the zone maps gave to the aggregate's one row. */
  public Pipeline completed(Pipeline result) {
    return hasAnswers
        ? result.map(result.layout(), () -> row -> completed(row, result.layout().types()))
        : result;
  }

  private Batch completed(Batch row, List<DataType> types) {
    List<@Nullable Object> values = new ArrayList<>();
    for (int at = 0; at < calls.size(); at++) {
      Object value = row.column(at).get(0);
      Extreme known = extremes.get(at);
      if (!calls.get(at).isExtreme()) {
        value = (Long) requireNonNull(value) + counts[at];
      } else if (known != null && (value == null || !isBetter(value, at))) {
        value =
            types.get(at).isDecimal() ? Values.toNumber(known.value, types.get(at)) : known.value;
      }
      values.add(value);
    }
    return Batch.ofRows(types, List.of(values));
  }
}
