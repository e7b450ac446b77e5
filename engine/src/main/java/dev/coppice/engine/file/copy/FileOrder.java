package dev.coppice.engine.file.copy;

import static java.util.Objects.requireNonNull;

import dev.coppice.engine.file.typed.Extent;
import dev.coppice.storage.core.set.Range;
import dev.coppice.storage.core.set.ValueSet;
import dev.coppice.storage.core.type.Values;
import java.util.Comparator;
import java.util.Optional;
import java.util.function.IntFunction;
import org.jspecify.annotations.Nullable;

/**
 * Says that only the first rows by one column are wanted of a scan of files.
 *
 * @param tighten makes the threshold as strict as it can be, while no morsel is being read
 * @param wantedIn by morsel, the values that are still of use; empty while all are
 */
public record FileOrder(
    int position,
    boolean descending,
    boolean nullsFirst,
    Runnable tighten,
    IntFunction<Optional<ValueSet>> wantedIn) {
  /** Puts first the run that may hold the best value. */
  Comparator<Extent> bestFirst() {
    Comparator<Object> values =
        descending ? (one, other) -> Values.compare(other, one) : Values::compare;
    return Comparator.comparingInt(this::tierOf)
        .thenComparing(
            (one, other) ->
                tierOf(one) == 1
                    ? values.compare(requireNonNull(bestOf(one)), requireNonNull(bestOf(other)))
                    : 0);
  }

  /** 0 if it may have anything, or NULLs that come first; 2 if it has only NULLs that come last. */
  private int tierOf(Extent run) {
    return nullsFirst && run.hasNulls() ? 0 : run.range() == null ? 2 : bestOf(run) == null ? 0 : 1;
  }

  private @Nullable Object bestOf(Extent run) {
    Range range = requireNonNull(run.range());
    return descending ? range.high() : range.low();
  }
}
