package dev.coppice.storage.write;

import static java.util.Objects.requireNonNull;

import dev.coppice.storage.catalog.table.PartitionHeader;
import dev.coppice.storage.catalog.table.PartitionMap;
import dev.coppice.storage.catalog.table.PartitionRef;
import dev.coppice.storage.catalog.table.Table;
import dev.coppice.storage.core.error.CoppiceException;
import dev.coppice.storage.core.error.ErrorCode;
import dev.coppice.storage.core.type.Values;
import dev.coppice.storage.core.vector.Vector;
import dev.coppice.storage.partition.PartitionKeys;
import dev.coppice.storage.partition.PartitionMethod;
import dev.coppice.storage.partition.PartitionScheme;
import dev.coppice.storage.partition.Partitioner;
import java.util.ArrayList;
import java.util.List;
import java.util.function.IntFunction;
import org.jspecify.annotations.Nullable;

/** A row that cannot go where it should, given the key's columns by their place in the table. */
record MisplacedRow(Table table, IntFunction<Vector> columns, int row) {
  List<@Nullable Object> keyIn(List<Integer> positions) {
    List<@Nullable Object> key = new ArrayList<>();
    for (int position : positions) {
      Object value = columns.apply(position).get(row);
      key.add(
          value == null ? null : Values.asDeclared(value, table.columns().get(position).type()));
    }
    return key;
  }

  private String describe(List<Integer> positions) {
    String names = String.join(", ", table.columnNames(positions));
    return (positions.size() == 1 ? names : "(" + names + ")")
        + " = "
        + PartitionKeys.toSql(keyIn(positions));
  }

  CoppiceException refusal(@Nullable PartitionRef named) {
    PartitionMap map = table.map();
    if (named != null) {
      return new CoppiceException(
          ErrorCode.KEY_OUTSIDE_PARTITION,
          "a row with %s does not belong in %s of %s; leave out the PARTITION clause to route it"
              .formatted(describe(map.partitioning().columns()), named, table.name()));
    }
    PartitionScheme scheme = map.partitioner().scheme();
    List<@Nullable Object> key = keyIn(scheme.columns());
    int position = map.partitioner().find(key);
    if (position != Partitioner.NONE || map.partitioner().boundToMake(key).isPresent()) {
      return new CoppiceException(
          ErrorCode.NO_PARTITION_FOR_KEY,
          "no subpartition of %s of %s takes a row with %s; use ALTER TABLE ... MODIFY PARTITION ... ADD SUBPARTITION"
              .formatted(
                  position == Partitioner.NONE
                      ? "the template"
                      : "partition " + map.header(position).name(),
                  table.name(),
                  describe(requireNonNull(map.partitioning().subscheme()).columns())));
    }
    return new CoppiceException(
        scheme.interval() == null ? ErrorCode.NO_PARTITION_FOR_KEY : ErrorCode.NO_SLOT_FOR_KEY,
        "no partition of %s takes a row with %s: %s"
            .formatted(table.name(), describe(scheme.columns()), reason(scheme, key.get(0))));
  }

  private String reason(PartitionScheme scheme, @Nullable Object first) {
    if (scheme.interval() != null) {
      return first == null
          ? "NULL lies in no interval; give the row a key"
          : "it lies more than %s intervals out; correct the key, or SET INTERVAL to a wider one"
              .formatted(Partitioner.MAX_PARTITIONS);
    }
    PartitionHeader last = table.map().header(table.map().size() - 1);
    String reason =
        "the last, %s, ends before %s".formatted(last.name(), last.bound().toSql(scheme));
    if (scheme.method() == PartitionMethod.LIST) {
      reason = "none lists it, and there is no DEFAULT";
    } else if (first == null) {
      reason = "only a MAXVALUE partition takes NULL";
    }
    return reason + "; use ALTER TABLE ... ADD PARTITION";
  }
}
