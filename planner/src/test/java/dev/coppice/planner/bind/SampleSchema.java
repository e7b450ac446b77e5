package dev.coppice.planner.bind;

import dev.coppice.planner.context.SessionContext;
import dev.coppice.planner.expression.Cast;
import dev.coppice.planner.expression.Expression;
import dev.coppice.planner.expression.FunctionLibrary;
import dev.coppice.planner.expression.Literal;
import dev.coppice.planner.fixture.Functions;
import dev.coppice.planner.function.ResolvedFunction;
import dev.coppice.planner.parse.StatementParser;
import dev.coppice.planner.resolve.FileCatalog;
import dev.coppice.planner.resolve.SystemTables;
import dev.coppice.planner.statement.Statement;
import dev.coppice.storage.catalog.Snapshot;
import dev.coppice.storage.catalog.table.Column;
import dev.coppice.storage.catalog.table.Partition;
import dev.coppice.storage.catalog.table.Partitioning;
import dev.coppice.storage.catalog.table.Table;
import dev.coppice.storage.catalog.table.TableDefinition;
import dev.coppice.storage.core.error.CoppiceException;
import dev.coppice.storage.core.error.ErrorCode;
import dev.coppice.storage.core.type.DataType;
import dev.coppice.storage.partition.PartitionBound;
import java.math.BigDecimal;
import java.math.RoundingMode;
import java.time.LocalDateTime;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** A few tables, a small function library and a system view, to plan against. */
public final class SampleSchema {
  public static final Table FACTS =
      new Table(
          TableDefinition.of(
                  1,
                  "F",
                  List.of(
                      column("K", DataType.INTEGER),
                      column("V", DataType.NUMBER),
                      column("S", DataType.varchar(5)),
                      column("DAY", DataType.DATE)))
              .withVersion(1)
              .withPartitioning(Partitioning.byRange(0)),
          List.of(
              new Partition(1, "P1", PartitionBound.below(10L), 1, List.of()),
              new Partition(2, "P2", PartitionBound.MAXVALUE, 1, List.of())));

  public static final Snapshot SNAPSHOT =
      snapshot(
          FACTS,
          table(
              2,
              "D",
              column("K", DataType.INTEGER),
              column("A", DataType.INTEGER),
              column("NAME", DataType.TEXT)),
          table(3, "DATE", column("YEAR", DataType.BIGINT), column("VALUE", DataType.DOUBLE)));

  public static final SystemTables SYSTEM =
      new SystemTables() {
        @Override
        public Optional<List<Column>> view(String name) {
          return Optional.of(List.of(column("TABLE_NAME", DataType.TEXT)))
              .filter(each -> name.equals("USER_TABLES"));
        }

        @Override
        public Optional<List<Column>> function(String name) {
          return Optional.of(List.of(column("LINE", DataType.TEXT)))
              .filter(each -> name.equals("DBMS_XPLAN.DISPLAY"));
        }
      };

  public static final FunctionLibrary FUNCTIONS = new SmallLibrary();

  private SampleSchema() {}

  public static Column column(String name, DataType type) {
    return new Column(name, type, true);
  }

  public static Table table(long id, String name, Column... columns) {
    List<Partition> whole = List.of(new Partition(id, name, PartitionBound.MAXVALUE, 1, List.of()));
    return new Table(TableDefinition.of(id, name, List.of(columns)).withVersion(1), whole);
  }

  public static Snapshot snapshot(Table... tables) {
    return new Snapshot(1, Stream.of(tables).collect(Collectors.toMap(Table::name, each -> each)));
  }

  static BoundQuery bind(String sql, List<DataType> parameterTypes) {
    Statement.RowSource source =
        (Statement.RowSource) StatementParser.parse(sql, SessionContext.defaults()).statement();
    return new Binder(FUNCTIONS, SYSTEM).bind(source, SNAPSHOT, FileCatalog.NONE, parameterTypes);
  }

  private static final class SmallLibrary implements FunctionLibrary {
    @Override
    public Map<String, ResolvedFunction> functions() {
      return Functions.byName(
          "+",
          "-",
          "*",
          "/",
          "||",
          "LIKE",
          "EXTRACT",
          "TRIM",
          "LTRIM",
          "SUBSTRING",
          "POSITION",
          "SYSDATE",
          "COUNT",
          "SUM",
          "MAX");
    }

    @Override
    public DataType resultType(ResolvedFunction function, List<Argument> arguments) {
      return switch (function.sqlName()) {
        case "SYSDATE" -> DataType.TIMESTAMP;
        case "COUNT" -> DataType.BIGINT;
        case "LIKE" -> DataType.BOOLEAN;
        case "EXTRACT", "POSITION" -> DataType.INTEGER;
        case "/" -> DataType.decimal(38, 16);
        case "+", "-", "*", "SUM" -> {
          if (arguments.stream().anyMatch(each -> each.type().isText())) {
            throw new CoppiceException(ErrorCode.TYPE_MISMATCH, function + " takes no text");
          }
          yield arguments.get(0).type();
        }
        default -> arguments.get(0).type();
      };
    }

    @Override
    public boolean canCast(DataType from, DataType to) {
      return from.isText() || to.isText() || from.commonWith(to).isPresent();
    }

    @Override
    public Object fold(Expression constant) {
      if (constant instanceof Literal literal) {
        return literal.value();
      } else if (constant instanceof Cast cast) {
        Object value = fold(cast.operand());
        if (value instanceof String text && cast.type().equals(DataType.TIMESTAMP)) {
          return LocalDateTime.parse(
              text.length() == 10 ? text + "T00:00" : text.replace(' ', 'T'));
        } else if (value instanceof LocalDateTime time && cast.type().equals(DataType.DATE)) {
          return time.toLocalDate();
        } else if (value instanceof BigDecimal number && cast.type().isInteger()) {
          return number.setScale(0, RoundingMode.HALF_UP).longValueExact();
        }
        return value;
      }
      throw new CoppiceException(ErrorCode.UNSUPPORTED, "this library folds only casts");
    }
  }
}
