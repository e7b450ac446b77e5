package dev.coppice.storage.catalog.table;

import dev.coppice.storage.core.error.CoppiceException;
import dev.coppice.storage.core.error.ErrorCode;
import dev.coppice.storage.partition.PartitionBound;
import dev.coppice.storage.partition.PartitionInterval;
import dev.coppice.storage.partition.PartitionKeys;
import dev.coppice.storage.partition.PartitionMethod;
import dev.coppice.storage.partition.PartitionScheme;
import java.time.temporal.ChronoField;
import java.time.temporal.TemporalAccessor;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** What must hold of a table's partitions, whichever statement shaped them. */
public final class PartitionRules {
  private static final int DAYS_IN_EVERY_MONTH = 28;

  private final Table table;
  private final PartitionScheme scheme;
  private final String kind;

  private PartitionRules(Table table, PartitionScheme scheme, String kind) {
    this.table = table;
    this.scheme = scheme;
    this.kind = kind;
  }

  /** Throws unless names are distinct and every key has at most one place. */
  public static void check(Table table) {
    Partitioning partitioning = table.partitioning();
    if (partitioning == null) {
      return;
    }
    PartitionMap map = table.map();
    List<PartitionHeader> partitions =
        IntStream.range(0, map.size()).mapToObj(map::header).toList();
    Stream<Partition> subpartitions = table.partitions().stream().filter(leaf -> map.isComposite());
    table
        .definition()
        .requireDistinct(
            Stream.concat(
                partitions.stream().map(PartitionHeader::name), subpartitions.map(Partition::name)),
            "partition",
            ErrorCode.DUPLICATE_PARTITION);
    new PartitionRules(table, partitioning.scheme(), "partition").check(partitions);
    PartitionScheme subscheme = partitioning.subscheme();
    if (subscheme != null) {
      PartitionRules rules = new PartitionRules(table, subscheme, "subpartition");
      table
          .definition()
          .requireDistinct(
              partitioning.template().stream().map(PartitionHeader::name),
              "subpartition",
              ErrorCode.DUPLICATE_PARTITION);
      rules.check(partitioning.template());
      for (int position = 0; position < map.size(); position++) {
        rules.check(
            map.leavesOf(position).of(table.partitions()).stream()
                .map(Partition::ownHeader)
                .toList());
      }
    }
  }

  private void check(List<PartitionHeader> siblings) {
    if (scheme.method() == PartitionMethod.LIST) {
      checkLists(siblings);
    } else if (scheme.method() == PartitionMethod.RANGE) {
      List<PartitionHeader> declared =
          siblings.stream().filter(each -> each.bound() instanceof PartitionBound.Below).toList();
      for (int at = 1; at < declared.size(); at++) {
        checkAscending(declared.get(at - 1), declared.get(at));
      }
      if (scheme.interval() != null) {
        checkOrigin(declared.get(declared.size() - 1), scheme.interval());
      }
    }
  }

  public static boolean ascends(PartitionBound lower, PartitionBound upper) {
    return PartitionKeys.compare(
            ((PartitionBound.Below) lower).limit(), ((PartitionBound.Below) upper).limit())
        < 0;
  }

  private void checkAscending(PartitionHeader lower, PartitionHeader upper) {
    if (!ascends(lower.bound(), upper.bound())) {
      throw new CoppiceException(
          ErrorCode.BOUNDS_OUT_OF_ORDER,
          "the bound of %s, %s, is not above that of %s %s, %s; list the %ss in ascending order, with MAXVALUE last"
              .formatted(
                  describe(upper),
                  upper.bound().toSql(scheme),
                  kind,
                  lower.name(),
                  lower.bound().toSql(scheme),
                  kind));
    }
  }

  private void checkOrigin(PartitionHeader highest, PartitionInterval interval) {
    List<Object> limit = ((PartitionBound.Below) highest.bound()).limit();
    if (limit.isEmpty() || (limit.get(0) instanceof Double real && !Double.isFinite(real))) {
      throw new CoppiceException(
          ErrorCode.MAXVALUE_WITH_INTERVAL,
          "%s ends at %s, which leaves no room for intervals; give it a value as its bound"
              .formatted(describe(highest), highest.bound().toSql(scheme)));
    }
    if (interval.unit() == PartitionInterval.Unit.MONTH
        && ((TemporalAccessor) limit.get(0)).get(ChronoField.DAY_OF_MONTH) > DAYS_IN_EVERY_MONTH) {
      throw new CoppiceException(
          ErrorCode.INTERVAL_FROM_MONTH_END,
          "%s ends at %s, a day that not every month has; to count months from it, end it by the 28th"
              .formatted(describe(highest), highest.bound().toSql(scheme)));
    }
  }

  private void checkLists(List<PartitionHeader> siblings) {
    Map<List<@Nullable Object>, String> owners = new TreeMap<>(PartitionKeys::compare);
    for (int at = 0; at < siblings.size(); at++) {
      PartitionHeader each = siblings.get(at);
      if (each.bound().equals(PartitionBound.DEFAULT) && scheme.automatic()) {
        throw new CoppiceException(
            ErrorCode.DEFAULT_WITH_AUTOMATIC,
            describe(each)
                + " is a DEFAULT, which leaves no key to AUTOMATIC; drop one of the two");
      } else if (each.bound().equals(PartitionBound.DEFAULT) && at < siblings.size() - 1) {
        throw new CoppiceException(
            ErrorCode.DEFAULT_NOT_LAST, describe(each) + " is a DEFAULT, so it must come last");
      }
      for (List<@Nullable Object> key : ((PartitionBound.Among) each.bound()).keys()) {
        String owner = owners.put(key, each.name());
        if (owner != null) {
          throw new CoppiceException(
              ErrorCode.VALUE_ALREADY_LISTED,
              "%s and %s %s both list %s; list each value once"
                  .formatted(describe(each), kind, owner, PartitionKeys.toSql(key)));
        }
      }
    }
  }

  private String describe(PartitionHeader header) {
    return "%s %s of table %s".formatted(kind, header.name(), table.name());
  }
}
