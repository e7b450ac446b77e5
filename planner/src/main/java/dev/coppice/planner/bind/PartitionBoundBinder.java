package dev.coppice.planner.bind;

import static dev.coppice.planner.list.ShortLists.allMatch;
import static dev.coppice.planner.list.ShortLists.mapList;
import static java.util.Objects.requireNonNull;

import dev.coppice.planner.expression.Cast;
import dev.coppice.planner.expression.Comparison;
import dev.coppice.planner.expression.Expression;
import dev.coppice.planner.expression.FunctionLibrary;
import dev.coppice.planner.expression.Parameter;
import dev.coppice.planner.expression.Variable;
import dev.coppice.planner.parse.grammar.ParsedQuery;
import dev.coppice.planner.statement.PartitionBoundDefinition;
import dev.coppice.planner.statement.PartitionName;
import dev.coppice.planner.statement.Query;
import dev.coppice.planner.typing.BindContext;
import dev.coppice.planner.typing.TypeChecker;
import dev.coppice.storage.catalog.table.Column;
import dev.coppice.storage.catalog.table.PartitionRef;
import dev.coppice.storage.catalog.table.Table;
import dev.coppice.storage.core.error.CoppiceException;
import dev.coppice.storage.core.error.ErrorCode;
import dev.coppice.storage.core.type.DataType;
import dev.coppice.storage.core.type.Values;
import dev.coppice.storage.partition.PartitionBound;
import dev.coppice.storage.partition.PartitionInterval;
import dev.coppice.storage.partition.PartitionScheme;
import java.math.BigDecimal;
import java.time.Duration;
import java.time.Period;
import java.time.temporal.ChronoUnit;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.function.Predicate;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;

/**
 * Evaluates the constants of partition clauses. A key's type must hold each exactly, because a
 * rounded bound would move rows.
 */
public record PartitionBoundBinder(Binder binder, FunctionLibrary functions) {
  private static final long WIDEST_INTERVAL_YEARS = 10_000;

  /** The bound of a partition or a subpartition of a table with these columns. */
  @SuppressWarnings("NullAway") // It cannot see that another module's keys may hold nulls.
  public PartitionBound boundOf(
      String name, PartitionBoundDefinition bound, List<Column> columns, PartitionScheme scheme) {
    requireMethod(name, bound, scheme);
    String subject = "the bound of partition " + name;
    List<Column> key = mapList(scheme.columns(), columns::get);
    return switch (scheme.method()) {
      case HASH -> PartitionBound.BUCKET;
      case RANGE -> {
        requireWidth(subject, bound.width() == 0 ? key.size() : bound.width(), key);
        List<Object> limit = new ArrayList<>();
        for (Query value : bound.keys().get(0)) {
          limit.add(requireNonNull(valueOf(subject, value, key.get(limit.size()).type(), false)));
        }
        yield new PartitionBound.Below(List.copyOf(limit));
      }
      case LIST -> {
        // One key of several columns needs no brackets of its own.
        boolean bare =
            key.size() > 1
                && bound.keys().size() == key.size()
                && allMatch(bound.keys(), each -> each.size() == 1);
        List<List<Query>> keys =
            bare ? List.of(bound.keys().stream().flatMap(List::stream).toList()) : bound.keys();
        yield new PartitionBound.Among(mapList(keys, each -> keyOf(subject, each, key)));
      }
    };
  }

  private static void requireMethod(
      String name, PartitionBoundDefinition bound, PartitionScheme scheme) {
    if (bound.method() != scheme.method()) {
      String form =
          switch (scheme.method()) {
            case RANGE -> "VALUES LESS THAN (...)";
            case LIST -> "VALUES (...)";
            case HASH -> "no VALUES clause";
          };
      throw new CoppiceException(
          ErrorCode.BOUND_OF_OTHER_METHOD,
          "partition %s is one of a %s, so it takes %s".formatted(name, scheme.method(), form));
    }
  }

  /** What a PARTITION or SUBPARTITION clause picks, whichever partitions the table has. */
  @SuppressWarnings("NullAway") // It cannot see that another module's keys may hold nulls.
  public PartitionRef resolve(PartitionName name, Table table) {
    if (name.name() != null) {
      return new PartitionRef(name.subpartition(), name.name(), List.of());
    }
    String subject = name.subpartition() ? "SUBPARTITION FOR" : "PARTITION FOR";
    table.requirePartitioned(name.subpartition(), subject + " finds nothing");
    List<Integer> key =
        name.subpartition()
            ? table.partitionColumns()
            : table.map().partitioner().scheme().columns();
    return new PartitionRef(
        name.subpartition(), null, keyOf(subject, name.key(), mapList(key, table.columns()::get)));
  }

  /** The width of the partitions of INTERVAL. */
  public PartitionInterval intervalOf(Query width, List<Column> key) {
    Column column = key.get(0);
    DataType type = column.type();
    if (key.size() > 1) {
      throw new CoppiceException(
          ErrorCode.INTERVAL_ON_SEVERAL_COLUMNS,
          "INTERVAL needs a key of one column, not (%s)".formatted(namesOf(key)));
    } else if (!type.isNumber() && !type.isDatetime()) {
      throw new CoppiceException(
          ErrorCode.INVALID_INTERVAL_KEY,
          "INTERVAL needs a number, a date or a timestamp as its key, and %s is %s"
              .formatted(column.name(), type));
    }
    try {
      BindContext context = binder.contextOf(width, null);
      Expression constant = constantOf(width, context);
      PartitionInterval interval =
          type.isNumber()
              ? numberInterval(requireNonNull(exactValue(constant, type, context.typing(), false)))
              : timeInterval(functions.fold(constant), type);
      if (interval.amount().signum() <= 0) {
        throw invalid("it must be more than zero");
      }
      return interval;
    } catch (CoppiceException failure) {
      throw unsuitable(ErrorCode.INVALID_INTERVAL, "the interval", width, type, failure);
    }
  }

  private static PartitionInterval numberInterval(Object width) {
    if (width instanceof Double real && !Double.isFinite(real)) {
      throw invalid("it must be finite");
    }
    return new PartitionInterval(
        new BigDecimal(width.toString()).stripTrailingZeros(), PartitionInterval.Unit.NUMBER);
  }

  private static PartitionInterval timeInterval(@Nullable Object width, DataType type) {
    if (width == null || !Values.typeOf(width).isInterval()) {
      throw invalid("write it as NUMTOYMINTERVAL(1, 'MONTH') or INTERVAL '1' DAY");
    }
    Period period = width instanceof Period given ? given : Period.ZERO;
    Duration time =
        width instanceof Duration given ? given : Duration.ofDays(period.get(ChronoUnit.DAYS));
    if (Math.max(period.toTotalMonths() / 12, time.abs().toDays() / 366) > WIDEST_INTERVAL_YEARS) {
      throw invalid("it must be at most %s years".formatted(WIDEST_INTERVAL_YEARS));
    } else if (type.equals(DataType.DATE) && !time.equals(Duration.ofDays(time.toDays()))) {
      throw invalid("it must be whole days");
    }
    return period.toTotalMonths() != 0
        ? new PartitionInterval(
            BigDecimal.valueOf(period.toTotalMonths()), PartitionInterval.Unit.MONTH)
        : new PartitionInterval(
            Values.toNumber(time, DataType.TIME_INTERVAL), PartitionInterval.Unit.MICROSECOND);
  }

  private List<@Nullable Object> keyOf(String subject, List<Query> values, List<Column> key) {
    requireWidth(subject, values.size(), key);
    List<@Nullable Object> evaluated = new ArrayList<>();
    for (Query value : values) {
      evaluated.add(valueOf(subject, value, key.get(evaluated.size()).type(), true));
    }
    return Collections.unmodifiableList(evaluated);
  }

  private static void requireWidth(String subject, int width, List<Column> key) {
    if (width != key.size()) {
      throw invalid(
          "%s needs one value for each column of the key (%s), but has %s"
              .formatted(subject, namesOf(key), width));
    }
  }

  private static String namesOf(List<Column> key) {
    return key.stream().map(Column::name).collect(Collectors.joining(", "));
  }

  private @Nullable Object valueOf(String subject, Query value, DataType type, boolean mayBeNull) {
    try {
      BindContext context = binder.contextOf(value, null);
      return exactValue(constantOf(value, context), type, context.typing(), mayBeNull);
    } catch (CoppiceException failure) {
      throw unsuitable(ErrorCode.INVALID_BOUND, subject, value, type, failure);
    }
  }

  private Expression constantOf(Query value, BindContext context) {
    Predicate<Expression> varies =
        each -> each instanceof Parameter || TypeChecker.isStableCall(each);
    return binder
        .constantOf(value, context)
        .filter(constant -> !constant.contains(varies))
        .orElseThrow(() -> invalid("it must be a constant"));
  }

  private @Nullable Object exactValue(
      Expression constant, DataType keyType, TypeChecker typing, boolean mayBeNull) {
    Variable key = new Variable(-1, "KEY", keyType);
    Expression comparable = typing.compare(Comparison.Operator.LESS, key, constant).right();
    Object value = functions.fold(comparable);
    if (value == null && mayBeNull) {
      return null;
    } else if (value == null) {
      throw invalid("it is NULL; NULL keys go to the MAXVALUE partition");
    }
    Object converted = requireNonNull(functions.fold(new Cast(comparable, keyType, null)));
    if (Values.compare(value, converted) != 0) {
      throw invalid("the type cannot hold %s exactly".formatted(Values.toSql(value)));
    }
    return Values.asDeclared(converted, keyType);
  }

  private static CoppiceException unsuitable(
      ErrorCode code, String subject, Query value, DataType type, CoppiceException reason) {
    String message =
        "%s does not suit a key of type %s: %s".formatted(subject, type, reason.getMessage());
    return ((ParsedQuery) value).position().error(code, message);
  }

  private static CoppiceException invalid(String reason) {
    return new CoppiceException(ErrorCode.INVALID_BOUND, reason);
  }
}
