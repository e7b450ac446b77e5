package dev.coppice.engine.file.copy;

import com.google.common.collect.AbstractIterator;
import com.google.common.primitives.Ints;
import dev.coppice.engine.file.typed.Extent;
import dev.coppice.storage.core.set.Range;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.Iterator;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Set;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/**
 * Prunes the morsels of a scan by the thresholds of its orders, and has them read best first. They
 * come in growing waves, so that no thread starts on one that another is about to rule out.
 *
 * @param extents by morsel, and then by order
 */
record RunOrder(List<FileOrder> orders, List<List<Extent>> extents) {
  static final RunOrder NONE = new RunOrder(List.of(), List.of());

  /** Whether any order may still have a use for a morsel's rows. */
  boolean wants(int morsel) {
    return orders.isEmpty()
        || IntStream.range(0, orders.size())
            .anyMatch(
                at ->
                    orders
                        .get(at)
                        .wantedIn()
                        .apply(morsel)
                        .map(extents.get(morsel).get(at)::mayHold)
                        .orElse(true));
  }

  /** Null if the morsels' own order is as good. */
  @Nullable Iterable<int[]> waves() {
    boolean isKnown =
        extents.stream().flatMap(List::stream).anyMatch(each -> !Range.ALL.equals(each.range()));
    return isKnown ? this::nextWaves : null;
  }

  private Iterator<int[]> nextWaves() {
    Iterator<Integer> ranked = ranked().iterator();
    return new AbstractIterator<>() {
      private int size = orders.size();

      @Override
      protected int @Nullable [] computeNext() {
        orders.forEach(order -> order.tighten().run());
        List<Integer> wave = new ArrayList<>();
        while (wave.size() < size && ranked.hasNext()) {
          int morsel = ranked.next();
          if (wants(morsel)) {
            wave.add(morsel);
          }
        }
        size = Math.min(extents.size(), 4 * size);
        return wave.isEmpty() ? endOfData() : Ints.toArray(wave);
      }
    };
  }

  /** The best by each order, then the second best, and so on. */
  private Set<Integer> ranked() {
    List<List<Integer>> byOrder = new ArrayList<>();
    for (FileOrder order : orders) {
      int at = byOrder.size();
      byOrder.add(
          IntStream.range(0, extents.size())
              .boxed()
              .sorted(
                  Comparator.comparing(morsel -> extents.get(morsel).get(at), order.bestFirst()))
              .toList());
    }
    Set<Integer> ranked = new LinkedHashSet<>();
    for (int rank = 0; rank < extents.size(); rank++) {
      for (List<Integer> morsels : byOrder) {
        ranked.add(morsels.get(rank));
      }
    }
    return ranked;
  }
}
