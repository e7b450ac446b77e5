package dev.coppice.engine.operator.sort;

import dev.coppice.engine.expression.ExpressionCompiler;
import dev.coppice.planner.expression.Expression;
import dev.coppice.planner.expression.Variable;
import dev.coppice.planner.prune.Preimage;
import dev.coppice.storage.core.set.Range;
import dev.coppice.storage.core.set.RangeSet;
import dev.coppice.storage.core.type.DataType;
import dev.coppice.storage.core.type.Values;
import org.jspecify.annotations.Nullable;

/**
 * The last value that a top-N, a MIN or a MAX may still have a use for. It only ever gets stricter.
 * Any thread may offer a value, and the scans below skip what lies beyond the best.
 */
public final class Threshold {
  /**
   * A value, or NULL, and the morsels in which rows that tie with it are of use.
   *
   * @param lastMorsel the last of those
   */
  public record Bound(@Nullable Object value, int lastMorsel) {}

  private final boolean descending;
  private final boolean nullsFirst;
  private volatile @Nullable Bound bound;
  private Runnable tightener = () -> {};
  private boolean isRead;

  public Threshold(boolean descending, boolean nullsFirst) {
    this.descending = descending;
    this.nullsFirst = nullsFirst;
  }

  public boolean nullsFirst() {
    return nullsFirst;
  }

  /** Null while any row may be of use. */
  public @Nullable Bound bound() {
    return bound;
  }

  /** Takes the value of a row that comes before all that tie with it in later morsels. */
  public synchronized void offer(@Nullable Object value, int lastMorsel) {
    Bound old = bound;
    int order = old == null ? -1 : compare(value, old.value);
    if (old == null || order < 0 || (order == 0 && lastMorsel < old.lastMorsel)) {
      bound = new Bound(value, lastMorsel);
    }
  }

  private int compare(@Nullable Object value, @Nullable Object other) {
    if (value == null || other == null) {
      return Boolean.compare(value == null, other == null) * (nullsFirst ? -1 : 1);
    }
    return descending ? Values.compare(other, value) : Values.compare(value, other);
  }

  /**
   * The values of a column for which a key, the column or a function of it, may come before a
   * bound, or perhaps tie with it.
   */
  public RangeSet valuesBefore(
      Bound limit, boolean withTies, Expression key, ExpressionCompiler compiler) {
    RangeSet keys = keysBefore(limit, withTies, key.type());
    return key instanceof Variable ? keys : Preimage.of(key, keys, compiler::constant);
  }

  private RangeSet keysBefore(Bound limit, boolean withTies, DataType type) {
    Object value = limit.value;
    if (value == null) {
      return (nullsFirst ? RangeSet.none(type) : RangeSet.all(type)).withNull(withTies);
    }
    Range range =
        descending
            ? new Range(value, withTies, null, false)
            : new Range(null, false, value, withTies);
    return RangeSet.of(type, range).withNull(nullsFirst);
  }

  /** Notes that a scan goes by it, so that offers are worth making. */
  public void noteRead() {
    isRead = true;
  }

  public boolean isRead() {
    return isRead;
  }

  void tightenBy(Runnable action) {
    tightener = action;
  }

  /** Makes it as strict as all the threads' rows together allow. None of them may be running. */
  public void tighten() {
    tightener.run();
  }
}
