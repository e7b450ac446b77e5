package dev.coppice.engine.command.partition;

import dev.coppice.engine.command.CommandContext;
import dev.coppice.storage.catalog.table.PartitionHeader;
import dev.coppice.storage.catalog.table.Table;
import dev.coppice.storage.core.error.ErrorCode;
import dev.coppice.storage.partition.PartitionBound;
import dev.coppice.storage.partition.PartitionKeys;
import dev.coppice.storage.write.PartitionKeyCheck;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/** ADD VALUES and DROP VALUES, of a LIST partition or subpartition. Neither moves a row. */
record ListValuesCommand(CommandContext context) {

  void add(PartitionHandle list, PartitionBound values) {
    String verb = "add values to";
    requireNoDefault(list, list.bound(), verb);
    requireNoDefault(list, values, verb);
    PartitionReplacement replacement = new PartitionReplacement(list.table());
    replacement.replace(
        list,
        list.leavesUnder(new PartitionHeader(list.name(), union(List.of(list.bound(), values)))));
    replacement.validate(context);
    PartitionHandle last = list.lastSibling();
    if (last.bound().equals(PartitionBound.DEFAULT)) {
      Optional<String> held = findHeld(last, values);
      if (held.isPresent()) {
        throw list.refusal(
            ErrorCode.DEFAULT_HOLDS_VALUE,
            verb,
            "the DEFAULT, %s, has rows with %s; SPLIT them off, and MERGE"
                .formatted(last.name(), held.get()));
      }
      // It loses keys, so a write that is under way there must conflict.
      replacement.replace(last, last.leavesUnder(last.header()));
    }
    replacement.apply(context);
  }

  void drop(PartitionHandle list, PartitionBound values) {
    String verb = "drop values from";
    requireNoDefault(list, list.bound(), verb);
    PartitionBound rest = without(list, List.of(values), verb, ErrorCode.DROP_TAKES_ALL_VALUES);
    Optional<String> held = findHeld(list, values);
    if (held.isPresent()) {
      throw list.refusal(
          ErrorCode.PARTITION_HOLDS_VALUE,
          verb,
          "it has rows with %s; delete them first".formatted(held.get()));
    }
    new PartitionReplacement(list.table())
        .replace(list, list.leavesUnder(new PartitionHeader(list.name(), rest)))
        .apply(context);
  }

  /** One of the values that a row of the partition has, as SQL text. */
  private Optional<String> findHeld(PartitionHandle handle, PartitionBound values) {
    Table routing = handle.routing(List.of(values, PartitionBound.DEFAULT));
    return PartitionKeyCheck.findStrayKey(handle.segments(), routing, 1, context.dataFiles());
  }

  /** A DEFAULT among the lists makes the whole a DEFAULT. */
  @SuppressWarnings("NullAway") // It misses @Nullable on the type arguments of another module.
  static PartitionBound union(List<PartitionBound> lists) {
    return lists.contains(PartitionBound.DEFAULT)
        ? PartitionBound.DEFAULT
        : new PartitionBound.Among(lists.stream().flatMap(list -> keysOf(list).stream()).toList());
  }

  /** What is left of a partition's list. It must take each of the values, and some other. */
  @SuppressWarnings("NullAway") // It misses @Nullable on the type arguments of another module.
  static PartitionBound without(
      PartitionHandle list, List<PartitionBound> taken, String verb, ErrorCode ifNoneLeft) {
    List<List<@Nullable Object>> rest = new ArrayList<>(keysOf(list.bound()));
    for (PartitionBound values : taken) {
      requireNoDefault(list, values, verb);
      for (List<@Nullable Object> key : keysOf(values)) {
        if (list.partitioner().find(key) != list.position()) {
          throw list.refusal(
              ErrorCode.VALUE_NOT_LISTED,
              verb,
              "it takes %s, and not %s"
                  .formatted(
                      list.partitioner().describe(list.position()), PartitionKeys.toSql(key)));
        }
        rest.removeIf(own -> PartitionKeys.compare(own, key) == 0);
      }
    }
    if (rest.isEmpty() && !list.bound().equals(PartitionBound.DEFAULT)) {
      throw list.refusal(ifNoneLeft, verb, "that would leave it no value; keep one at least");
    }
    return new PartitionBound.Among(List.copyOf(rest));
  }

  private static void requireNoDefault(PartitionHandle list, PartitionBound values, String verb) {
    if (values.equals(PartitionBound.DEFAULT)) {
      throw list.refusal(
          ErrorCode.DEFAULT_IS_NO_VALUE,
          verb,
          "DEFAULT is whatever no list has, and no list of values; name the values, or SPLIT the DEFAULT");
    }
  }

  @SuppressWarnings("NullAway") // It misses @Nullable on the type arguments of another module.
  private static List<List<@Nullable Object>> keysOf(PartitionBound list) {
    return ((PartitionBound.Among) list).keys();
  }
}
