package dev.coppice.engine.command.partition;

import dev.coppice.engine.command.CommandContext;
import dev.coppice.storage.catalog.change.ReplacePartitions;
import dev.coppice.storage.catalog.segment.Segment;
import dev.coppice.storage.catalog.table.Partition;
import dev.coppice.storage.catalog.table.Table;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** The new leaves that one maintenance statement puts in the place of old ones. */
final class PartitionReplacement {
  private final Table table;
  private final Map<Long, List<Partition>> successors = new LinkedHashMap<>();
  private final Set<String> madeUpNames = new HashSet<>();

  PartitionReplacement(Table table) {
    this.table = table;
  }

  PartitionReplacement replace(PartitionHandle old, List<Partition> next) {
    old.leaves().forEach(leaf -> successors.put(leaf.id(), List.of()));
    successors.put(old.leaves().get(0).id(), next);
    return this;
  }

  /** The leaf keeps its name and its bound. */
  void refill(Partition old, List<Segment> segments) {
    Partition next = Partition.empty(old.name(), old.bound(), old.parent());
    successors.put(old.id(), List.of(next.filledWith(segments)));
  }

  /** The name that the statement gives, or else one that is free. */
  String nameOr(@Nullable String given) {
    String name = given;
    for (int number = table.partitions().size() + 1; name == null; number++) {
      String candidate = "SYS_P" + number;
      name = !table.map().has(candidate) && madeUpNames.add(candidate) ? candidate : null;
    }
    return name;
  }

  /** Refuses bad names and bounds, so that no file is written for nothing. */
  void validate(CommandContext context) {
    new ReplacePartitions(table.name(), successors).applyTo(context.snapshot());
  }

  void apply(CommandContext context) {
    context.apply(new ReplacePartitions(table.name(), Map.copyOf(successors)));
  }
}
