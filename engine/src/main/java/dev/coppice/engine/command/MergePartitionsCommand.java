package dev.coppice.engine.command;

import static java.util.Objects.requireNonNull;

import dev.coppice.storage.catalog.Heading;
import dev.coppice.storage.catalog.Partition;
import dev.coppice.storage.catalog.Segment;
import dev.coppice.storage.error.ErrorCode;
import dev.coppice.storage.partition.Bound;
import dev.coppice.storage.partition.KeyHash;
import dev.coppice.storage.partition.Method;
import dev.coppice.storage.partition.Scheme;
import java.util.ArrayList;
import java.util.Collections;
import java.util.Comparator;
import java.util.List;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/**
 * MERGE and COALESCE. The segments are put side by side, and none is rewritten unless composite
 * partitions are subdivided differently.
 */
final class MergePartitionsCommand {
  private MergePartitionsCommand() {}

  static void merge(List<Division> sources, @Nullable String name, Context context) {
    Division first = sources.get(0);
    first.requireMethod("merge", ErrorCode.WRONG_METHOD, Method.RANGE, Method.LIST);
    if (sources.size() < 2
        || Set.copyOf(sources.stream().map(Division::name).toList()).size() < sources.size()) {
      throw first.refusal(
          ErrorCode.INVALID_DEFINITION, "merge", "name two or more, each of them once");
    }
    for (int at = 1; at < sources.size(); at++) {
      requireMergeable(sources.get(at - 1), sources.get(at), name);
    }
    Division last = Collections.max(sources, Comparator.comparingInt(Division::position));
    Bound bound =
        first.scheme().method() == Method.RANGE
            ? new Bound.Below(SplitCommand.limitOf(last.bound()))
            : ListedValues.union(sources.stream().map(Division::bound).toList());
    Reshaping reshaping = new Reshaping(first.table());
    join(sources, last, new Heading(reshaping.nameOr(name), bound), reshaping, context);
  }

  private static void requireMergeable(Division lower, Division upper, @Nullable String name) {
    if (lower.owner() != upper.owner()) {
      throw lower.refusal(
          ErrorCode.MERGE_ACROSS_PARTITIONS,
          "merge",
          "%s lies in another partition; merge the subpartitions of one".formatted(upper.name()));
    } else if (lower.scheme().method() != Method.RANGE) {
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
  static void coalesce(Division last, Context context) {
    last.requireMethod("coalesce", ErrorCode.NOT_HASH, Method.HASH);
    if (last.position() == 0) {
      throw last.refusal(ErrorCode.COALESCE_ONLY_PARTITION, "coalesce", "it is the only one");
    }
    Division heir = last.sibling(KeyHash.donorOf(last.position()));
    join(List.of(heir, last), heir, heir.heading(), new Reshaping(last.table()), context);
  }

  /** The result stands where the heir stood. */
  private static void join(
      List<Division> sources,
      Division heir,
      Heading heading,
      Reshaping reshaping,
      Context context) {
    boolean alike =
        !heir.hasSubpartitions()
            || sources.stream()
                .allMatch(source -> boundsOf(source.leaves()).equals(boundsOf(heir.leaves())));
    List<Partition> empty =
        alike
            ? heir.leavesUnder(heading, leaf -> List.of())
            : heir.table().map().partitioning().leavesOf(heading);
    sources.forEach(source -> reshaping.replace(source, List.of()));
    reshaping.replace(heir, empty).rehearse(context);
    List<List<List<Segment>>> shares =
        sources.stream().map(source -> share(source, empty, context)).toList();
    List<Partition> filled = new ArrayList<>();
    for (Partition leaf : empty) {
      int at = filled.size();
      filled.add(
          leaf.filledWith(shares.stream().flatMap(share -> share.get(at).stream()).toList()));
    }
    reshaping.replace(heir, filled).apply(context);
  }

  /** The segments that a source gives to each of the new leaves. */
  private static List<List<Segment>> share(
      Division source, List<Partition> leaves, Context context) {
    if (!source.hasSubpartitions() || boundsOf(source.leaves()).equals(boundsOf(leaves))) {
      return source.leaves().stream().map(Partition::segments).toList();
    }
    Scheme subscheme = requireNonNull(source.table().map().partitioning().subscheme());
    return Rewriter.deal(source.segments(), source.routing(subscheme, boundsOf(leaves)), context);
  }

  private static List<Bound> boundsOf(List<Partition> leaves) {
    return leaves.stream().map(Partition::bound).toList();
  }
}
