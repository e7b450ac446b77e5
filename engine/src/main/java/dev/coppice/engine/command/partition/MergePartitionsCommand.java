package dev.coppice.engine.command.partition;

import static java.util.Objects.requireNonNull;

import dev.coppice.engine.command.CommandContext;
import dev.coppice.storage.catalog.segment.Segment;
import dev.coppice.storage.catalog.table.Clustering;
import dev.coppice.storage.catalog.table.Partition;
import dev.coppice.storage.catalog.table.PartitionHeader;
import dev.coppice.storage.core.error.ErrorCode;
import dev.coppice.storage.partition.KeyHash;
import dev.coppice.storage.partition.PartitionBound;
import dev.coppice.storage.partition.PartitionMethod;
import dev.coppice.storage.partition.PartitionScheme;
import java.util.Collections;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * MERGE and COALESCE. The segments are put side by side, and none is rewritten unless composite
 * partitions are subdivided differently, or the table is clustered.
 */
record MergePartitionsCommand(CommandContext context) {

  void merge(List<PartitionHandle> sources, @Nullable String name) {
    PartitionHandle first = sources.get(0);
    first.requireMethod(
        "merge", ErrorCode.WRONG_METHOD, PartitionMethod.RANGE, PartitionMethod.LIST);
    if (sources.size() < 2
        || sources.stream().map(PartitionHandle::name).distinct().count() < sources.size()) {
      throw first.refusal(
          ErrorCode.INVALID_DEFINITION, "merge", "name two or more, each of them once");
    }
    for (int at = 1; at < sources.size(); at++) {
      requireMergeable(sources.get(at - 1), sources.get(at), name);
    }
    PartitionHandle last =
        Collections.max(sources, Comparator.comparingInt(PartitionHandle::position));
    PartitionBound bound =
        first.scheme().method() == PartitionMethod.RANGE
            ? new PartitionBound.Below(SplitCommand.limitOf(last.bound()))
            : ListValuesCommand.union(sources.stream().map(PartitionHandle::bound).toList());
    String merged = new PartitionReplacement(first.table()).nameOr(name);
    join(sources, last, new PartitionHeader(merged, bound));
  }

  private static void requireMergeable(
      PartitionHandle lower, PartitionHandle upper, @Nullable String name) {
    if (lower.owner() != upper.owner()) {
      throw lower.refusal(
          ErrorCode.MERGE_ACROSS_PARTITIONS,
          "merge",
          "%s lies in another partition; merge the subpartitions of one".formatted(upper.name()));
    } else if (lower.scheme().method() != PartitionMethod.RANGE) {
      return;
    }
    if (upper.position() < lower.position()) {
      throw lower.refusal(
          ErrorCode.MERGE_OUT_OF_ORDER,
          "merge",
          "%s lies below it; name them in ascending order".formatted(upper.name()));
    } else if (upper.position() > lower.position() + 1) {
      throw lower.refusal(
          ErrorCode.MERGE_NOT_ADJACENT,
          "merge",
          "it is not adjacent to %s; merge %s with them too"
              .formatted(upper.name(), lower.sibling(lower.position() + 1).name()));
    } else if (lower.name().equals(name)) {
      throw lower.refusal(
          ErrorCode.MERGE_INTO_LOWER,
          "merge",
          "the result cannot have the name of a lower range; give it the highest one's, or a new one");
    }
  }

  /** The last HASH partition gives its rows back to the one that it took its keys from. */
  void coalesce(PartitionHandle last) {
    last.requireMethod("coalesce", ErrorCode.NOT_HASH, PartitionMethod.HASH);
    if (last.position() == 0) {
      throw last.refusal(ErrorCode.COALESCE_ONLY_PARTITION, "coalesce", "it is the only one");
    }
    PartitionHandle survivor = last.sibling(KeyHash.donorOf(last.position()));
    join(List.of(survivor, last), survivor, survivor.header());
  }

  /** The result stands where the survivor stood. */
  private void join(
      List<PartitionHandle> sources, PartitionHandle survivor, PartitionHeader header) {
    boolean alike =
        !survivor.hasSubpartitions()
            || sources.stream()
                .allMatch(source -> boundsOf(source.leaves()).equals(boundsOf(survivor.leaves())));
    List<Partition> empty =
        alike
            ? survivor.leavesUnder(header, leaf -> List.of())
            : survivor.table().map().partitioning().leavesOf(header);
    PartitionReplacement replacement = new PartitionReplacement(survivor.table());
    sources.forEach(source -> replacement.replace(source, List.of()));
    replacement.replace(survivor, empty).validate(context);
    List<List<List<Segment>>> contributions =
        sources.stream().map(source -> segmentsFrom(source, empty)).toList();
    Map<Long, List<Segment>> rows = new HashMap<>();
    for (Partition leaf : empty) {
      int at = rows.size();
      rows.put(leaf.id(), contributions.stream().flatMap(each -> each.get(at).stream()).toList());
    }
    context
        .clusterSort(survivor.table(), Clustering::onMovement)
        .ifPresent(sort -> rows.putAll(sort.sort(rows, /* renews= */ false)));
    List<Partition> filled =
        empty.stream().map(leaf -> leaf.filledWith(requireNonNull(rows.get(leaf.id())))).toList();
    replacement.replace(survivor, filled).apply(context);
  }

  /** The segments that a source gives to each of the new leaves. */
  private List<List<Segment>> segmentsFrom(PartitionHandle source, List<Partition> leaves) {
    if (!source.hasSubpartitions() || boundsOf(source.leaves()).equals(boundsOf(leaves))) {
      return source.leaves().stream().map(Partition::segments).toList();
    }
    PartitionScheme subscheme = requireNonNull(source.table().map().partitioning().subscheme());
    return new SegmentRewriter(context)
        .distribute(source.segments(), source.routing(subscheme, boundsOf(leaves)));
  }

  private static List<PartitionBound> boundsOf(List<Partition> leaves) {
    return leaves.stream().map(Partition::bound).toList();
  }
}
