package dev.coppice.planner.list;

import java.util.ArrayList;
import java.util.Collection;
import java.util.List;
import java.util.function.Function;
import java.util.function.Predicate;

/**
 * Loops for the lists of a few items that planning is made of. For so few, setting up a stream
 * costs several times the work, and most planning runs before the JIT has compiled that away. A
 * loop also takes a tenth of the stack.
 */
public final class ShortLists {
  private ShortLists() {}

  public static <T, R> List<R> mapList(
      Collection<T> items, Function<? super T, ? extends R> function) {
    List<R> results = new ArrayList<>(items.size());
    for (T item : items) {
      results.add(function.apply(item));
    }
    return List.copyOf(results);
  }

  public static <T> List<T> filterList(Collection<T> items, Predicate<? super T> test) {
    List<T> kept = new ArrayList<>(items.size());
    for (T item : items) {
      if (test.test(item)) {
        kept.add(item);
      }
    }
    return List.copyOf(kept);
  }

  public static <T> boolean anyMatch(Collection<T> items, Predicate<? super T> test) {
    for (T item : items) {
      if (test.test(item)) {
        return true;
      }
    }
    return false;
  }

  public static <T> boolean allMatch(Collection<T> items, Predicate<? super T> test) {
    for (T item : items) {
      if (!test.test(item)) {
        return false;
      }
    }
    return true;
  }

  public static <T> boolean noneMatch(Collection<T> items, Predicate<? super T> test) {
    return !anyMatch(items, test);
  }
}
