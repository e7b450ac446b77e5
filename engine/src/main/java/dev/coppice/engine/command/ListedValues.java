package dev.coppice.engine.command;

import dev.coppice.storage.catalog.Heading;
import dev.coppice.storage.catalog.Table;
import dev.coppice.storage.error.ErrorCode;
import dev.coppice.storage.partition.Bound;
import dev.coppice.storage.partition.Keys;
import dev.coppice.storage.table.KeyCheck;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/** ADD VALUES and DROP VALUES, of a LIST partition or subpartition. Neither moves a row. */
final class ListedValues {
  private ListedValues() {}

  static void add(Division list, Bound values, Context context) {
    String verb = "add values to";
    requireNoDefault(list, list.bound(), verb);
    requireNoDefault(list, values, verb);
    Reshaping reshaping = new Reshaping(list.table());
    reshaping.replace(
        list, list.leavesUnder(new Heading(list.name(), union(List.of(list.bound(), values)))));
    reshaping.rehearse(context);
    Division last = list.lastSibling();
    if (last.bound().equals(Bound.DEFAULT)) {
      Optional<String> held = findHeld(last, values, context);
      if (held.isPresent()) {
        throw list.refusal(
            ErrorCode.DEFAULT_HOLDS_VALUE,
            verb,
            "the DEFAULT, %s, has rows with %s; SPLIT them off, and MERGE"
                .formatted(last.name(), held.get()));
      }
      // It loses keys, so a write that is under way there must conflict.
      reshaping.replace(last, last.leavesUnder(last.heading()));
    }
    reshaping.apply(context);
  }

  static void drop(Division list, Bound values, Context context) {
    String verb = "drop values from";
    requireNoDefault(list, list.bound(), verb);
    Bound rest = without(list, List.of(values), verb, ErrorCode.DROP_TAKES_ALL_VALUES);
    Optional<String> held = findHeld(list, values, context);
    if (held.isPresent()) {
      throw list.refusal(
          ErrorCode.PARTITION_HOLDS_VALUE,
          verb,
          "it has rows with %s; delete them first".formatted(held.get()));
    }
    new Reshaping(list.table())
        .replace(list, list.leavesUnder(new Heading(list.name(), rest)))
        .apply(context);
  }

  /** One of the values that a row of the division has, as SQL text. */
  private static Optional<String> findHeld(Division division, Bound values, Context context) {
    Table routing = division.routing(List.of(values, Bound.DEFAULT));
    return KeyCheck.findStrayKey(division.segments(), routing, 1, context.transaction().files());
  }

  /** A DEFAULT among the lists makes the whole a DEFAULT. */
  @SuppressWarnings("NullAway") // It misses @Nullable on the type arguments of another module.
  static Bound union(List<Bound> lists) {
    return lists.contains(Bound.DEFAULT)
        ? Bound.DEFAULT
        : new Bound.Among(lists.stream().flatMap(list -> keysOf(list).stream()).toList());
  }

  /** What is left of a division's list. It must take each of the values, and some other. */
  @SuppressWarnings("NullAway") // It misses @Nullable on the type arguments of another module.
  static Bound without(Division list, List<Bound> taken, String verb, ErrorCode ifNoneLeft) {
    List<List<@Nullable Object>> rest = new ArrayList<>(keysOf(list.bound()));
    for (Bound values : taken) {
      requireNoDefault(list, values, verb);
      for (List<@Nullable Object> key : keysOf(values)) {
        if (list.level().find(key) != list.position()) {
          throw list.refusal(
              ErrorCode.VALUE_NOT_LISTED,
              verb,
              "it takes %s, and not %s"
                  .formatted(list.level().describe(list.position()), Keys.toSql(key)));
        }
        rest.removeIf(own -> Keys.compare(own, key) == 0);
      }
    }
    if (rest.isEmpty() && !list.bound().equals(Bound.DEFAULT)) {
      throw list.refusal(ifNoneLeft, verb, "that would leave it no value; keep one at least");
    }
    return new Bound.Among(List.copyOf(rest));
  }

  private static void requireNoDefault(Division list, Bound values, String verb) {
    if (values.equals(Bound.DEFAULT)) {
      throw list.refusal(
          ErrorCode.DEFAULT_IS_NO_VALUE,
          verb,
          "DEFAULT is whatever no list has, and no list of values; name the values, or SPLIT the DEFAULT");
    }
  }

  @SuppressWarnings("NullAway") // It misses @Nullable on the type arguments of another module.
  private static List<List<@Nullable Object>> keysOf(Bound list) {
    return ((Bound.Among) list).keys();
  }
}
