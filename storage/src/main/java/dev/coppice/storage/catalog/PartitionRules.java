package dev.coppice.storage.catalog;

import dev.coppice.storage.error.CoppiceException;
import dev.coppice.storage.error.ErrorCode;
import dev.coppice.storage.partition.Bound;
import dev.coppice.storage.partition.Interval;
import dev.coppice.storage.partition.Keys;
import dev.coppice.storage.partition.Method;
import dev.coppice.storage.partition.Scheme;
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
  private final Scheme scheme;
  private final String kind;

  private PartitionRules(Table table, Scheme scheme, String kind) {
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
    List<Heading> partitions = IntStream.range(0, map.size()).mapToObj(map::heading).toList();
    Stream<Partition> subpartitions = table.partitions().stream().filter(leaf -> map.isComposite());
    table.requireDistinct(
        Stream.concat(partitions.stream().map(Heading::name), subpartitions.map(Partition::name)),
        "partition",
        ErrorCode.DUPLICATE_PARTITION);
    new PartitionRules(table, partitioning.scheme(), "partition").check(partitions);
    Scheme subscheme = partitioning.subscheme();
    if (subscheme != null) {
      PartitionRules rules = new PartitionRules(table, subscheme, "subpartition");
      table.requireDistinct(
          partitioning.template().stream().map(Heading::name),
          "subpartition",
          ErrorCode.DUPLICATE_PARTITION);
      rules.check(partitioning.template());
      for (int position = 0; position < map.size(); position++) {
        rules.check(
            map.leavesOf(position).of(table.partitions()).stream()
                .map(leaf -> new Heading(leaf.name(), leaf.bound()))
                .toList());
      }
    }
  }

  private void check(List<Heading> siblings) {
    if (scheme.method() == Method.LIST) {
      checkLists(siblings);
    } else if (scheme.method() == Method.RANGE) {
      List<Heading> declared =
          siblings.stream().filter(each -> each.bound() instanceof Bound.Below).toList();
      for (int at = 1; at < declared.size(); at++) {
        checkAscending(declared.get(at - 1), declared.get(at));
      }
      if (scheme.interval() != null) {
        checkOrigin(declared.get(declared.size() - 1), scheme.interval());
      }
    }
  }

  static boolean ascends(Bound lower, Bound upper) {
    return Keys.compare(((Bound.Below) lower).limit(), ((Bound.Below) upper).limit()) < 0;
  }

  private void checkAscending(Heading lower, Heading upper) {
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

  private void checkOrigin(Heading highest, Interval interval) {
    List<Object> limit = ((Bound.Below) highest.bound()).limit();
    if (limit.isEmpty() || (limit.get(0) instanceof Double real && !Double.isFinite(real))) {
      throw new CoppiceException(
          ErrorCode.MAXVALUE_WITH_INTERVAL,
          "%s ends at %s, which leaves no room for intervals; give it a value as its bound"
              .formatted(describe(highest), highest.bound().toSql(scheme)));
    }
    if (interval.unit() == Interval.Unit.MONTH
        && ((TemporalAccessor) limit.get(0)).get(ChronoField.DAY_OF_MONTH) > DAYS_IN_EVERY_MONTH) {
      throw new CoppiceException(
          ErrorCode.INTERVAL_FROM_MONTH_END,
          "%s ends at %s, a day that not every month has; to count months from it, end it by the 28th"
              .formatted(describe(highest), highest.bound().toSql(scheme)));
    }
  }

  private void checkLists(List<Heading> siblings) {
    Map<List<@Nullable Object>, String> owners = new TreeMap<>(Keys::compare);
    for (int at = 0; at < siblings.size(); at++) {
      Heading each = siblings.get(at);
      if (each.bound().equals(Bound.DEFAULT) && scheme.automatic()) {
        throw new CoppiceException(
            ErrorCode.DEFAULT_WITH_AUTOMATIC,
            describe(each)
                + " is a DEFAULT, which leaves no key to AUTOMATIC; drop one of the two");
      } else if (each.bound().equals(Bound.DEFAULT) && at < siblings.size() - 1) {
        throw new CoppiceException(
            ErrorCode.DEFAULT_NOT_LAST, describe(each) + " is a DEFAULT, so it must come last");
      }
      for (List<@Nullable Object> key : ((Bound.Among) each.bound()).keys()) {
        String owner = owners.put(key, each.name());
        if (owner != null) {
          throw new CoppiceException(
              ErrorCode.VALUE_ALREADY_LISTED,
              "%s and %s %s both list %s; list each value once"
                  .formatted(describe(each), kind, owner, Keys.toSql(key)));
        }
      }
    }
  }

  private String describe(Heading heading) {
    return "%s %s of table %s".formatted(kind, heading.name(), table.name());
  }
}
